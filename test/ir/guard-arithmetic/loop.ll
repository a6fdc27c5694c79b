; A dot product is bare to its end. Only the loaded values are tested, and never the running sum.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %a, ptr %b, ptr %out, i64 %n) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %sum = phi float [ 0.0, %entry ], [ %more, %turn ]
  %at_a = getelementptr float, ptr %a, i64 %i
  %at_b = getelementptr float, ptr %b, i64 %i
  %x = load float, ptr %at_a
  %y = load float, ptr %at_b
  %product = fmul contract float %x, %y
  %more = fadd contract float %sum, %product
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %turn, label %done
done:
  store float %more, ptr %out
  ret void
}
