; A trap is reported, and the thread leaves by the one exit.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i1 %bad) {
  br i1 %bad, label %fail, label %fine
fail:
  call void @llvm.trap()
  unreachable
fine:
  store i32 1, ptr %out
  ret void
}
