; Without --check nothing is tested, and malloc keeps no shadow.
target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)

define ptx_kernel void @k(ptr %out, i64 %bytes) {
  %block = call ptr @malloc(i64 %bytes)
  store ptr %block, ptr %out
  ret void
}
