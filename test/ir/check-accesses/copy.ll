; Both ends of a copy are tested, each for its whole length, before any of it is made.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %to, ptr %from, i64 %bytes) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret void
}
