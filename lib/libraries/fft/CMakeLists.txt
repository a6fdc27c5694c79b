find_path(VKFFT_INCLUDE_DIR vkFFT.h PATH_SUFFIXES vkFFT)
if(NOT VKFFT_INCLUDE_DIR)
  message(WARNING "Skipping cuFFT, which needs VkFFT. On Debian: apt install libvkfft-dev")
  return()
endif()

set(kernels ../common/index.h layout.h layout.cl)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
embed(fft_kernel_source 0a ${kernels})
cocl_cuda_library(cocl-fft cufft VERSIONS 10 11 12 VERSIONED_SYMBOLS
                  SOURCES engine.c execute.c plan.c unsupported.c fft_kernel_source.c)
target_include_directories(cocl-fft SYSTEM PRIVATE ${VKFFT_INCLUDE_DIR})
# VkFFT's host code only prints kernels and queues them, and takes long to optimise.
set_source_files_properties(engine.c PROPERTIES COMPILE_OPTIONS -O0)
