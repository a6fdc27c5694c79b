; A shift that is provably in range, or a division by a constant, stays an operator.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i32 %a, i32 %n) {
  %lane = and i32 %n, 31
  %safe = shl i32 %a, %lane
  %open = lshr i32 %a, %n
  %third = sdiv i32 %a, 3
  %rest = urem i32 %a, %n
  store volatile i32 %safe, ptr %out
  store volatile i32 %open, ptr %out
  store volatile i32 %third, ptr %out
  store volatile i32 %rest, ptr %out
  ret void
}
