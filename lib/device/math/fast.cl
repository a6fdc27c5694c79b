// CUDA's fast, approximate intrinsics. On NVIDIA they are the instructions that nvcc uses. OpenCL
// promises no accuracy at all for its native_ functions, so other devices get our full versions.

#define cocl_fast_fdividef(a, b) COCL_PTX_2(float, f, "div.approx.f32", a, b, (a) / (b))

#define cocl_fast_sqrtf(x) COCL_PTX_1(float, f, "sqrt.approx.f32", f, x, COCL_BUILTIN_F32(sqrt)(x))
