; A variable with no definition is an error.
target triple = "nvptx64-nvidia-cuda"

@elsewhere = external addrspace(1) global i32

define ptx_kernel void @k() {
  store i32 1, ptr addrspace(1) @elsewhere
  ret void
}
