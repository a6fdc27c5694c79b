; A list's first pointer and its next one share a look-up, at the top of the loop.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %head) {
entry:
  %first = load ptr, ptr %head
  br label %loop
loop:
  %node = phi ptr [ %first, %entry ], [ %next, %loop ]
  %value = getelementptr i8, ptr %node, i64 8
  store i32 1, ptr %value
  %next = load ptr, ptr %node
  %ends = icmp eq ptr %next, null
  br i1 %ends, label %done, label %loop
done:
  ret void
}
