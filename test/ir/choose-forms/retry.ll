; Loops that take tickets, or retry a compare-and-swap until it succeeds, wait for no one.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %next, ptr %product, i32 %count) {
start:
  br label %take

take:
  %ticket = atomicrmw add ptr %next, i32 1 monotonic
  %has_work = icmp slt i32 %ticket, %count
  br i1 %has_work, label %retry, label %done

retry:
  %expected = phi i32 [ 1, %take ], [ %seen, %retry ]
  %wanted = mul i32 %expected, %ticket
  %pair = cmpxchg ptr %product, i32 %expected, i32 %wanted monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %has_failed = icmp ne i32 %seen, %expected
  br i1 %has_failed, label %retry, label %take

done:
  ret void
}
