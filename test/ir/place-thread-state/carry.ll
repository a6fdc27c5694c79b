; The carry flag passes from one asm statement to the next, and ends up in a register.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, i32 %a, i32 %b) {
  %low = call i32 asm sideeffect "add.cc.u32 $0, $1, $2;", "=r,r,r"(i32 %a, i32 %b)
  %high = call i32 asm sideeffect "addc.u32 $0, 0, 0;", "=r"()
  store i32 %high, ptr %out
  ret void
}
