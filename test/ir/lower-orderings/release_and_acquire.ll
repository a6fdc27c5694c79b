; Ordered atomics get fences on the side that needs one.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %flag, ptr %out) {
  store atomic i32 1, ptr %flag release, align 4
  %seen = load atomic i32, ptr %out acquire, align 4
  store i32 %seen, ptr %out
  ret void
}
