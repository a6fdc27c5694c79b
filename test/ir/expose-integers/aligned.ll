; A pointer that is rounded down as an integer keeps its buffer.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p) {
  %bits = ptrtoint ptr %p to i64
  %down = and i64 %bits, -4
  %word = inttoptr i64 %down to ptr
  store i32 1, ptr %word
  ret void
}
