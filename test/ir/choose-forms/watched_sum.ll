; A sum that other threads read while it grows is never taken out of memory.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %weights, ptr %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr float, ptr %weights, i32 %t
  %weight = load float, ptr %own
  %old = atomicrmw fadd ptr %weights, float %weight monotonic
  ret void
}
