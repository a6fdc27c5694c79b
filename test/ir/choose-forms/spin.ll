; A loop that polls memory lets other threads run.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %flag) {
  br label %poll
poll:
  %set = load volatile i32, ptr %flag
  %waits = icmp eq i32 %set, 0
  br i1 %waits, label %poll, label %done
done:
  ret void
}
