; A test that clamping leaves an index alone needs no clamp.
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)

define ptx_kernel void @k(ptr %out, i32 %index, i32 %last) {
  %below = call i32 @llvm.smin.i32(i32 %last, i32 %index)
  %clamped = call i32 @llvm.smax.i32(i32 %below, i32 0)
  %same = icmp eq i32 %clamped, %index
  %word = zext i1 %same to i32
  store i32 %word, ptr %out
  ret void
}
