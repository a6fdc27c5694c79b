; An array sized at run time has no translation.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i32 %n) {
  %array = alloca i32, i32 %n
  store ptr %array, ptr %out
  ret void
}
