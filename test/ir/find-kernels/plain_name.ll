; A kernel can be chosen by its plain name, and the others are left out.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @_Z4fillPi(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define ptx_kernel void @_Z5clearPi(ptr %out) {
  store i32 0, ptr %out
  ret void
}
