; The wrapping increment is of 32 bits only, and a wider one must not be cut to that.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p) {
  %r = call i64 asm sideeffect "atom.inc.u64 $0, [$1], 9;", "=l,l"(ptr %p)
  store i64 %r, ptr %p
  ret void
}
