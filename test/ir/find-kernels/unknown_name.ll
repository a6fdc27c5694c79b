; A name that no kernel has gets the nearest ones.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @_Z4fillPi(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define ptx_kernel void @_Z5clearPi(ptr %out) {
  store i32 0, ptr %out
  ret void
}
