; A large struct that is indexed at run time goes through a buffer.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(i8 %first, ptr byval([900 x i32]) align 4 %table, ptr %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr %table, i32 %t
  %value = load i32, ptr %at
  store i32 %value, ptr %out
  ret void
}
