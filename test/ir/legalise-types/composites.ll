; Structs and vectors of flags become scalars, in phis too, and a pointer in one stays a pointer.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %node, i32 %n) {
entry:
  br label %loop
loop:
  %state = phi { ptr, <2 x i1> } [ { ptr null, <2 x i1> <i1 true, i1 false> }, %entry ], [ %next, %loop ]
  %next = load volatile { ptr, <2 x i1> }, ptr %node
  store volatile { ptr, <2 x i1> } %state, ptr %node
  %more = load volatile i1, ptr %node
  br i1 %more, label %loop, label %done
done:
  ret void
}
