; A pointer that is chosen among known ones needs no slabs, whatever their spaces.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(ptr %image, ptr %out, i32 %i) {
entry:
  %inside = icmp ult i32 %i, 64
  %first = select i1 %inside, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %image
  br label %loop

loop:
  %at = phi ptr [ %first, %entry ], [ %next, %loop ]
  %value = load volatile i32, ptr %at
  %next = getelementptr i32, ptr %at, i32 %value
  %more = icmp ne i32 %value, 0
  br i1 %more, label %loop, label %done

done:
  store i32 1, ptr %out
  ret void
}
