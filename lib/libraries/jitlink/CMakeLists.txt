cocl_cuda_library(cocl-jitlink nvJitLink VERSIONS 12 13 VERSIONED_SYMBOLS STANDALONE
                  SOURCES jitlink.c)
target_compile_definitions(cocl-jitlink PRIVATE COCL_CUDA_MAJOR=${COCL_CUDA_MAJOR}
                                                COCL_CUDA_MINOR=${COCL_CUDA_MINOR})
target_link_libraries(cocl-jitlink PRIVATE cocl-image cocl-jit)
