; Nothing is known of where an argument leads, so its address is looked up when the kernel runs.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %data, i64 %i) {
  %element = getelementptr i32, ptr %data, i64 %i
  %old = atomicrmw add ptr %element, i32 1 monotonic, align 4
  ret void
}
