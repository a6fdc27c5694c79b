; Code with its own barriers pays nothing, however old.
target triple = "nvptx64-nvidia-cuda"

declare void @__cocl_barrier() convergent
@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(ptr %out) "target-cpu"="sm_52" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  %other = getelementptr i32, ptr addrspace(3) %own, i32 1
  store i32 %t, ptr addrspace(3) %own
  call void @__cocl_barrier()
  %got = load i32, ptr addrspace(3) %other
  call void @__cocl_barrier()
  store i32 %got, ptr addrspace(3) %own
  ret void
}
