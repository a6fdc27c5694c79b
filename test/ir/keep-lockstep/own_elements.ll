; Lanes that never touch each other's elements pay nothing: half a warp adds the other half's, and
; each then walks its own column of an array in place.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] undef, align 4

define ptx_kernel void @k(ptr %cells, i32 %rows) "target-cpu"="sm_70" {
start:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %own = getelementptr i32, ptr addrspace(3) @tile, i32 %t
  %is_low = icmp ult i32 %t, 16
  br i1 %is_low, label %add, label %walk

add:
  %other = getelementptr i32, ptr addrspace(3) %own, i32 16
  %got = load i32, ptr addrspace(3) %other
  store i32 %got, ptr addrspace(3) %own
  br label %walk

walk:
  %i = phi i32 [ %t, %start ], [ %t, %add ], [ %next, %walk ]
  %cell = getelementptr i32, ptr %cells, i32 %i
  %value = load i32, ptr %cell
  %next = add i32 %i, %width
  %below = getelementptr i32, ptr %cells, i32 %next
  store i32 %value, ptr %below
  %goes_on = icmp ult i32 %next, %rows
  br i1 %goes_on, label %walk, label %done

done:
  ret void
}
