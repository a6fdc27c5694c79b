set(kernels ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cu)
add_custom_command(
  OUTPUT kernels.o
  COMMAND cocl-driver -O2 -Xcompiler -fPIC,-fno-exceptions -c ${kernels} -o kernels.o
  DEPENDS cocl-driver ${COCL_HEADERS_STAMP} ${kernels} lanes.h
  VERBATIM)
cocl_cuda_library(cocl-rand curand VERSIONS 10 VERSIONED_SYMBOLS
                  SOURCES generator.c unsupported.c kernels.o)
