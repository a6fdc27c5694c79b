; A kernel that allocates takes the context, where the runtime puts the heap.
target triple = "nvptx64-nvidia-cuda"

declare ptr @malloc(i64)

define ptx_kernel void @k(ptr %out) {
  %block = call ptr @malloc(i64 24)
  store ptr %block, ptr %out
  ret void
}
