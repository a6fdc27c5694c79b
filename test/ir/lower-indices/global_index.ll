; The usual index is named, so that a build for a small grid can say that it doesn't wrap.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %first = mul i32 %size, %block
  %index = add i32 %thread, %first
  store i32 %index, ptr %out
  ret void
}
