; An atomic on a half swaps the word around it, which it reaches by an offset.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %sum, half %x) {
  %old = atomicrmw fadd ptr %sum, half %x monotonic, align 2
  ret void
}
