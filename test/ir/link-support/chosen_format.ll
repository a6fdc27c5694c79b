; A format chosen at run time is read by the support library.
target triple = "nvptx64-nvidia-cuda"

declare i32 @vprintf(ptr, ptr)

define ptx_kernel void @k(ptr %format) {
  call i32 @vprintf(ptr %format, ptr null)
  ret void
}
