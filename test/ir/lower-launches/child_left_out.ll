; A parent is no use without its child, which must not be taken for a function.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @child(i8 %a, ptr %out) {
  store i8 %a, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out) {
  call ptx_kernel void @child(i8 1, ptr %out)
  ret void
}
