; An access below its natural alignment is split.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %in, ptr %out) {
  %real = load volatile double, ptr %in, align 2
  store double %real, ptr %out, align 8
  ret void
}
