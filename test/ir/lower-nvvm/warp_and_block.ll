; NVVM's intrinsics become our primitives.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, float %x, i1 %vote) {
  %moved = call float @llvm.nvvm.shfl.sync.down.f32(i32 -1, float %x, i32 1, i32 31)
  store float %moved, ptr %out
  call void @llvm.nvvm.barrier0()
  %all = call i1 @llvm.nvvm.vote.all.sync(i32 -1, i1 %vote)
  store i1 %all, ptr %out
  ret void
}
