; An integer type must not reach the lowering of floats because a later type is one.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %p) {
  %r = call i32 asm "add.u32.f16x2 $0, 0, 1;", "=r"()
  store i32 %r, ptr %p
  ret void
}
