; A barrier that only some threads reach needs another form.
target triple = "nvptx64-nvidia-cuda"

declare void @__cocl_barrier() convergent

define ptx_kernel void @k(ptr %out, i32 %n) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %goes = icmp slt i32 %t, 7
  br i1 %goes, label %meet, label %done
meet:
  call void @__cocl_barrier()
  store i32 %t, ptr %out
  br label %done
done:
  ret void
}
