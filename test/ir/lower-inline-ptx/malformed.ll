; Text that is not PTX is an error.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k() {
  call void asm sideeffect "mov.b64 {a, b, 0;", ""()
  ret void
}
