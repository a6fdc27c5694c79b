find_path(CLBLAST_INCLUDE_DIR clblast_c.h)
find_library(CLBLAST_LIBRARY clblast)
if(NOT CLBLAST_INCLUDE_DIR OR NOT CLBLAST_LIBRARY)
  message(WARNING "Skipping cuBLAS, which needs CLBlast. On Debian: apt install libclblast-dev")
  return()
endif()

set(kernels ../common/index.h view.h common.cl matrix.cl matrix_vector.cl vector.cl lu.cl qr.cl
            cholesky.cl formats.cl epilogues.cl)
list(TRANSFORM kernels PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
embed(blas_kernel_source 0a ${kernels})

file(GLOB sources CONFIGURE_DEPENDS *.c)
cocl_cuda_library(cocl-blas cublas VERSIONS 11 12 13 VERSIONED_SYMBOLS
                  SOURCES ${sources} blas_kernel_source.c)
target_include_directories(cocl-blas SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})
target_link_libraries(cocl-blas PRIVATE cocl-cache cocl-gemm ${CLBLAST_LIBRARY})

# cuBLASLt is the same library under another name.
cocl_toolkit_links(cocl-blas cublasLt 11 12 13)
cocl_version_tags(cocl-blas cublasLt 11 12 13)

add_executable(cocl-tune-blas ${PROJECT_SOURCE_DIR}/cmd/tune-blas/main.c saved_tunings.c)
target_include_directories(cocl-tune-blas SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})
target_link_libraries(cocl-tune-blas PRIVATE cocl-blas cocl-runtime cocl-cache ${CLBLAST_LIBRARY}
                                             ${OpenCL_LIBRARY} m)
# The archive keeps CLBlast there too.
set_target_properties(cocl-tune-blas PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS cocl-tune-blas)
