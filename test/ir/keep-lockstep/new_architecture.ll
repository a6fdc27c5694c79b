; From sm_70 too, lanes that pass data through plain shared memory are kept in step.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(ptr %out) "target-cpu"="sm_70" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  %other = getelementptr i32, ptr addrspace(3) %own, i32 1
  store i32 %t, ptr addrspace(3) %own
  %got = load i32, ptr addrspace(3) %other
  store i32 %got, ptr addrspace(3) %own
  ret void
}
