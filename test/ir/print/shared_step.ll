; An index into shared memory is scaled by the device library, which does so in 32 bits on a GPU.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(i64 %index) {
  %at = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %index
  store volatile i32 1, ptr addrspace(3) %at
  ret void
}
