; A value that lives across the barrier is saved, but an address is computed again.
target triple = "nvptx64-nvidia-cuda"

declare void @__cocl_grid_barrier() convergent

define ptx_kernel void @k(ptr %data, i32 %i) {
  %at = getelementptr float, ptr %data, i32 %i
  %x = load float, ptr %at
  call void @__cocl_grid_barrier()
  store float %x, ptr %at
  ret void
}
