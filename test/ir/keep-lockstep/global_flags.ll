; Volatile global memory that is there for other blocks pays nothing: a block's flag that lanes
; watch, a lane's own element, another array, a counter that one thread reads back, and an element
; of an earlier block that each lane polls.
target triple = "nvptx64-nvidia-cuda"

@counter = addrspace(1) global i32 0, align 4

define ptx_kernel void @k(ptr %flags, ptr %values) "target-cpu"="sm_52" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %own = getelementptr i32, ptr %values, i32 %t
  store volatile i32 %t, ptr %own
  %raised = getelementptr i32, ptr %flags, i32 %block
  store volatile i32 1, ptr %raised
  %watched = getelementptr i32, ptr %flags, i32 %t
  %flag = load volatile i32, ptr %watched
  %value = load volatile i32, ptr %own
  store volatile i32 %flag, ptr addrspace(1) @counter
  %count = load volatile i32, ptr addrspace(1) @counter
  %earlier = getelementptr i32, ptr %own, i32 -256
  br label %poll

poll:
  %seen = load volatile i32, ptr %earlier
  %is_ready = icmp ne i32 %seen, 0
  br i1 %is_ready, label %done, label %poll

done:
  ret void
}
