; Neighbouring aligned accesses become one vector.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %in, ptr %out) {
  %in1 = getelementptr float, ptr %in, i64 1
  %out1 = getelementptr float, ptr %out, i64 1
  %x = load float, ptr %in, align 8
  %y = load float, ptr %in1, align 4
  store float %y, ptr %out, align 8
  store float %x, ptr %out1, align 4
  ret void
}
