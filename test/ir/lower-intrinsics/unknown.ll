; An intrinsic with no translation is named.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out) {
  %at = call ptr @llvm.returnaddress(i32 0)
  store ptr %at, ptr %out
  ret void
}
