; Shared addresses wrap at 32 bits, so tile[~i] with an unsigned i steps backwards.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(i32 %back) {
  %end = getelementptr i32, ptr addrspace(3) @tile, i32 63
  %generic = addrspacecast ptr addrspace(3) %end to ptr
  %wide = zext i32 %back to i64
  %at = getelementptr i32, ptr %generic, i64 %wide
  store volatile i32 1, ptr %at
  ret void
}
