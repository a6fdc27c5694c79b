; Registers and predicates become plain values, and a pointer operand stays a pointer.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p, i32 %a) {
  %r = call i32 asm "{ .reg .pred p; setp.gt.s32 p, $2, 0; @p ld.global.u32 $0, [$1+$3]; }", "=r,l,r,n,0"(ptr %p, i32 %a, i32 8, i32 7)
  store i32 %r, ptr %p
  ret void
}
