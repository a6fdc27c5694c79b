; Constants come first in the segment, behind a restrict argument.
target triple = "nvptx64-nvidia-cuda"

@count = addrspace(1) externally_initialized global i32 5
@scale = addrspace(4) externally_initialized global [8 x i32] zeroinitializer

define ptx_kernel void @k() {
  %by = load i32, ptr addrspace(4) @scale
  store i32 %by, ptr addrspace(1) @count
  ret void
}
