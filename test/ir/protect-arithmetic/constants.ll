; Operands that become constant give CUDA's answers, where LLVM would give poison.
target triple = "nvptx64-nvidia-cuda"

define void @store(ptr %out, i32 %a, i32 %n, float %x) {
  %shifted = shl i32 %a, %n
  %whole = fptosi float %x to i32
  store volatile i32 %shifted, ptr %out
  store volatile i32 %whole, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out, i32 %a) {
  call void @store(ptr %out, i32 %a, i32 32, float 0x4200000000000000)
  ret void
}
