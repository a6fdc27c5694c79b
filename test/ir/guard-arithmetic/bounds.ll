; Whole numbers and large constants need no test, and a sum's terms may be smaller than factors.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @whole(ptr %out, i32 %i, float %x) {
  %number = sitofp i32 %i to float
  %scaled = fmul float %number, 0x3EB0000000000000
  store volatile float %scaled, ptr %out
  %shifted = fadd float %x, 1.0
  %squared = fmul float %shifted, %shifted
  store volatile float %squared, ptr %out
  ret void
}

define ptx_kernel void @sums(ptr %out, float %a, float %b, float %c, float %d) {
  %ab = fadd float %a, %b
  %abc = fsub float %ab, %c
  %abcd = fadd float %abc, %d
  %mean = fmul float %abcd, 0.25
  store float %mean, ptr %out
  ret void
}
