; Only a load that may follow a fence is made coherent. In a kernel with 64-bit atomics, a volatile
; access of that size must not tear against them.
target triple = "nvptx64-nvidia-cuda"

declare void @__cocl_fence_device()

define ptx_kernel void @k(ptr %data, ptr %sum) {
  %early = load i32, ptr %data, align 4
  store volatile i32 %early, ptr %sum, align 4
  call void @__cocl_fence_device()
  %late = load i16, ptr %data, align 4
  %wide = zext i16 %late to i64
  %old = atomicrmw add ptr %sum, i64 %wide monotonic, align 8
  store volatile i64 %old, ptr %data, align 8
  ret void
}
