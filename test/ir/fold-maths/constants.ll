; Functions of constants fold, through arithmetic too, unless the result is not an ordinary number.
target triple = "nvptx64-nvidia-cuda"

declare float @__nv_sqrtf(float)
declare float @__nv_logf(float)
declare float @__nv_expf(float)
declare double @__nv_pow(double, double)

define ptx_kernel void @k(ptr %out) {
  %root = call float @__nv_sqrtf(float 4.0)
  %one = fmul float %root, 0.5
  %zero = call float @__nv_logf(float %one)
  store volatile float %zero, ptr %out
  %power = call double @__nv_pow(double 2.0, double 10.0)
  store volatile double %power, ptr %out
  %denormal = call float @__nv_expf(float -100.0)
  store volatile float %denormal, ptr %out
  ret void
}
