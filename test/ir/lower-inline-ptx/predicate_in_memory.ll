; A predicate has no form in memory.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p) {
  %r = call i32 asm sideeffect "atom.cas.pred $0, [$1], 0, 1;", "=r,l"(ptr %p)
  store i32 %r, ptr %p
  ret void
}
