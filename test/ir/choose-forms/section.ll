; Lanes with any mask must look for their partners. The code after the next barrier need not.
target triple = "nvptx64-nvidia-cuda"

declare i32 @__cocl_shuffle_xor(i32, i32, i32, i32) convergent
declare i32 @__cocl_ballot(i32, i32) convergent
declare void @__cocl_barrier() convergent

define ptx_kernel void @k(ptr %out, i32 %mask) {
start:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %goes = icmp slt i32 %t, 7
  br i1 %goes, label %some, label %all
some:
  %got = call i32 @__cocl_shuffle_xor(i32 %mask, i32 %t, i32 2, i32 31)
  br label %all
all:
  %value = phi i32 [ %got, %some ], [ 0, %start ]
  call void @__cocl_barrier()
  %votes = call i32 @__cocl_ballot(i32 -1, i32 %value)
  store i32 %votes, ptr %out
  ret void
}
