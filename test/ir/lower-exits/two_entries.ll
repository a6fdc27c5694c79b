; A loop with two entries is given one.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p, i1 %start) {
  br i1 %start, label %a, label %b
a:
  %x = load volatile i1, ptr %p
  br i1 %x, label %b, label %done
b:
  %y = load volatile i16, ptr %p
  %more = icmp ne i16 %y, 0
  br i1 %more, label %a, label %done
done:
  ret void
}
