; A function with no definition is an error.
target triple = "nvptx64-nvidia-cuda"

declare void @_Z7missingi(i32)

define ptx_kernel void @k() {
  call void @_Z7missingi(i32 1)
  ret void
}
