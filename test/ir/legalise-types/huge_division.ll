; Division stops at 128 bits.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p) {
  %a = load volatile i256, ptr %p
  %b = load volatile i256, ptr %p
  %q = udiv i256 %a, %b
  store i256 %q, ptr %p
  ret void
}
