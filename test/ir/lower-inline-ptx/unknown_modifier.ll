; A modifier that is not understood is never ignored.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p, float %x) {
  %r = call float asm "max.oob.f32 $0, $1, $1;", "=f,f"(float %x)
  store float %r, ptr %p
  ret void
}
