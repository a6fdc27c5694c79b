; Where a kernel reaches it, the error says what it needs.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k() {
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  ret void
}
