# The matrix product is compiled once, and linked into each library that uses it.
set(sources plan.c kernels.cu)
cocl_compile_kernels(sources)
add_library(cocl-gemm STATIC ${sources})
target_link_libraries(cocl-gemm PUBLIC cocl-library m)
