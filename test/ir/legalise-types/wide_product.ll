; A 128-bit product is two limbs, which are stored together.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  store i128 %product, ptr %out, align 16
  ret void
}
