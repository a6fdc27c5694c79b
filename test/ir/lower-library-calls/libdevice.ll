; libm's names, libdevice's integer functions and its results through pointers all have other forms.
target triple = "nvptx64-nvidia-cuda"

declare float @erff(float)
declare float @__nv_frexpf(float, ptr)
declare i32 @__nv_popc(i32)

define ptx_kernel void @k(ptr %out, ptr %exponent, float %x, i32 %n) {
  %error = call float @erff(float %x)
  %fraction = call float @__nv_frexpf(float %error, ptr %exponent)
  %ones = call i32 @__nv_popc(i32 %n)
  store volatile float %fraction, ptr %out
  store volatile i32 %ones, ptr %out
  ret void
}
