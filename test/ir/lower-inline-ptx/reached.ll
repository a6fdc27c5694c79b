; Where a kernel reaches an instruction with no translation, the error says what it needs.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k() {
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  ret void
}
