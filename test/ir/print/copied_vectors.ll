; A vector that is copied whole is marked for NVIDIA's compiler, and one that is computed is not.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %copy, ptr %sum, ptr %in) {
  %v = load <4 x float>, ptr %in, align 16
  store <4 x float> %v, ptr %copy, align 16
  %twice = fadd <4 x float> %v, %v
  store <4 x float> %twice, ptr %sum, align 16
  ret void
}
