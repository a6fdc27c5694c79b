; A move of unknown size goes backwards when its target is above its source.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %n, i1 false)
  ret void
}
