; A call to a kernel queues it under its id, with its parameters in CUDA's layout.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @child(i8 %a, ptr %out) {
  store i8 %a, ptr %out
  ret void
}

define ptx_kernel void @k(ptr %out) {
  call ptx_kernel void @child(i8 1, ptr %out)
  ret void
}
