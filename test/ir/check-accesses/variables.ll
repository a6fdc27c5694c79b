; A variable's bounds follow its pointers through selects. A constant place within it needs no test.
target triple = "nvptx64-nvidia-cuda"

@front = internal addrspace(3) global [64 x i32] undef, align 4
@back = internal addrspace(3) global [32 x i32] undef, align 4

define ptx_kernel void @k(i1 %flips, i64 %i) {
  store volatile i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @front, i64 63)
  %tile = select i1 %flips, ptr addrspace(3) @front, ptr addrspace(3) @back
  %element = getelementptr i32, ptr addrspace(3) %tile, i64 %i
  store i32 2, ptr addrspace(3) %element
  ret void
}
