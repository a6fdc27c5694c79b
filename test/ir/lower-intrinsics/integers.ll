; A minimum keeps the shape that OpenCL compilers know, and a narrow count uses a whole word.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i32 %a, i32 %b, i8 %c) {
  %least = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  %turned = call i32 @llvm.fshl.i32(i32 %a, i32 %a, i32 %b)
  %zeros = call i8 @llvm.ctlz.i8(i8 %c, i1 false)
  store volatile i32 %least, ptr %out
  store volatile i32 %turned, ptr %out
  store volatile i8 %zeros, ptr %out
  ret void
}
