; A pointer whose space is chosen at run time is followed by its tag.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(ptr %out, i32 %which, i32 %i) {
  %own = alloca [8 x i32]
  %is0 = icmp eq i32 %which, 0
  %is1 = icmp eq i32 %which, 1
  %near = select i1 %is0, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %own
  %any = select i1 %is1, ptr %out, ptr %near
  %at = getelementptr i32, ptr %any, i32 %i
  store volatile i32 7, ptr %at
  ret void
}
