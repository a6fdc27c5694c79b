; A shuffle that the whole block reaches goes through local memory.
target triple = "nvptx64-nvidia-cuda"

declare i32 @__cocl_shuffle_xor(i32, i32, i32, i32) convergent

define ptx_kernel void @k(ptr %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %other = call i32 @__cocl_shuffle_xor(i32 -1, i32 %t, i32 1, i32 31)
  store i32 %other, ptr %out
  ret void
}
