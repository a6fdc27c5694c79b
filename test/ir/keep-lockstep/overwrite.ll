; Every lane reads its neighbour's volatile element before any lane overwrites it.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  %other = getelementptr i32, ptr addrspace(3) %own, i32 1
  %got = load volatile i32, ptr addrspace(3) %other
  store volatile i32 %got, ptr addrspace(3) %own
  ret void
}
