; Phis that take each other are copied in parallel.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i32 %x, i32 %y, i32 %n) {
start:
  br label %turn
turn:
  %a = phi i32 [%x, %start], [%b, %turn]
  %b = phi i32 [%y, %start], [%a, %turn]
  %i = phi i32 [0, %start], [%next, %turn]
  store volatile i32 %a, ptr %out
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}
