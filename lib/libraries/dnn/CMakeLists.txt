file(GLOB sources CONFIGURE_DEPENDS *.c *.cu)
cocl_cuda_library(cocl-dnn cudnn VERSIONS 9 VERSIONED_SYMBOLS SOURCES ${sources})
target_link_libraries(cocl-dnn PRIVATE cocl-gemm)
