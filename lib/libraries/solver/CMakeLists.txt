find_path(LAPACKE_INCLUDE_DIR lapacke.h)
find_library(LAPACKE_LIBRARY lapacke)
find_library(CBLAS_LIBRARY NAMES cblas blas)
if(NOT TARGET cocl-blas OR NOT LAPACKE_INCLUDE_DIR OR NOT LAPACKE_LIBRARY OR NOT CBLAS_LIBRARY)
  message(WARNING "Skipping cuSOLVER, which needs cuBLAS and LAPACKE. "
                  "On Debian: apt install liblapacke-dev")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
cocl_cuda_library(cocl-solver cusolver VERSIONS 11 12 VERSIONED_SYMBOLS
                  SOURCES ${sources} ../blas/matrix.c ../blas/numbers.c)
target_include_directories(cocl-solver SYSTEM PRIVATE ${LAPACKE_INCLUDE_DIR})
target_link_libraries(cocl-solver PRIVATE cocl-blas ${LAPACKE_LIBRARY} ${CBLAS_LIBRARY})
# These only gather arguments, in some hundreds of functions.
set_source_files_properties(typed.c generic.c refinement.c PROPERTIES COMPILE_OPTIONS -O0)

# Builds name the library for several GPUs even if they call nothing in it.
cocl_toolkit_links(cocl-solver cusolverMg)
