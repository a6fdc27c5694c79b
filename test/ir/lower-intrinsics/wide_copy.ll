; A long copy is a loop of 16-byte accesses, and its tail is as wide as fits.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 1030, i1 false)
  ret void
}
