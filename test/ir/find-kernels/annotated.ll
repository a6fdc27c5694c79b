; Clang 19 marks a kernel with metadata.
target triple = "nvptx64-nvidia-cuda"

define void @dot(ptr %out) {
  store i32 1, ptr %out
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @dot, !"kernel", i32 1}
