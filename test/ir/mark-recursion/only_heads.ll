; A function that calls itself outlives inlining, and one that doesn't is inlined.
target triple = "nvptx64-nvidia-cuda"

define internal i32 @plain(i32 %n) {
  %less = sub i32 %n, 1
  ret i32 %less
}

define internal void @descend(ptr %out, i32 %n) {
  %stops = icmp eq i32 %n, 0
  br i1 %stops, label %done, label %deeper
deeper:
  %less = call i32 @plain(i32 %n)
  call void @descend(ptr %out, i32 %less)
  store volatile i32 %n, ptr %out
  br label %done
done:
  ret void
}

define ptx_kernel void @k(ptr %out, i32 %n) {
  call void @descend(ptr %out, i32 %n)
  ret void
}
