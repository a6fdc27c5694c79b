cocl_cuda_library(cocl-rtc nvrtc VERSIONS 11.2 12 13 VERSIONED_SYMBOLS STANDALONE
                  SOURCES compile.c conventions.c nvrtc.c options.c)
target_compile_definitions(cocl-rtc PRIVATE COCL_CUDA_MAJOR=${COCL_CUDA_MAJOR}
                                            COCL_CUDA_MINOR=${COCL_CUDA_MINOR})
target_link_libraries(cocl-rtc PRIVATE cocl-image cocl-jit)
