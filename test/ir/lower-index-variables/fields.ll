; A field of threadIdx is read from its special register.
target triple = "nvptx64-nvidia-cuda"

@threadIdx = external addrspace(1) global [3 x i32]

define ptx_kernel void @k(ptr %out) {
  %y = load i32, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr), i64 4)
  store i32 %y, ptr %out
  ret void
}
