; A compare-and-swap that retries with what it saw needs no one else to run.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %word) {
start:
  br label %try
try:
  %old = phi i32 [0, %start], [%seen, %try]
  %new = mul i32 %old, 3
  %pair = cmpxchg ptr %word, i32 %old, i32 %new monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %won = extractvalue { i32, i1 } %pair, 1
  br i1 %won, label %done, label %try
done:
  ret void
}
