; An instruction with no translation is harmless where no kernel reaches it.
target triple = "nvptx64-nvidia-cuda"

define void @step(i1 %hopper) {
  br i1 %hopper, label %new, label %done
new:
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  br label %done
done:
  ret void
}

define ptx_kernel void @k(ptr %p) {
  call void @step(i1 false)
  store i32 5, ptr %p
  ret void
}
