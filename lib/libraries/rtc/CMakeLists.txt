add_library(cocl-rtc SHARED compile.c nvrtc.c options.c)
target_include_directories(cocl-rtc PRIVATE ${PROJECT_SOURCE_DIR}/include/cocl)
target_compile_definitions(cocl-rtc PRIVATE COCL_CUDA_MAJOR=${COCL_CUDA_MAJOR}
                                            COCL_CUDA_MINOR=${COCL_CUDA_MINOR})
target_link_libraries(cocl-rtc PRIVATE cocl-jit)
# NVIDIA's library may be in the same process.
target_link_options(cocl-rtc PRIVATE LINKER:-Bsymbolic-functions)
cocl_toolkit_library(cocl-rtc nvrtc 11.2 12)
