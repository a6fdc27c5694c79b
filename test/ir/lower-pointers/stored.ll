; A pointer from memory is looked up once, and is global if no other kind escapes.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %rows) {
  %row = load ptr, ptr %rows
  %far = getelementptr i32, ptr %row, i64 9
  store i32 1, ptr %row
  store i32 2, ptr %far
  ret void
}
