; Dynamic shared memory follows the static, suitably aligned.
target triple = "nvptx64-nvidia-cuda"

@flag = internal addrspace(3) global i8 undef
@rest = external addrspace(3) global [0 x i32], align 4

define ptx_kernel void @k() {
  store volatile i8 1, ptr addrspace(3) @flag
  store i32 2, ptr addrspace(3) @rest
  ret void
}
