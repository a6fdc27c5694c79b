; An adapter keeps a pointer to a by-value generator, in code that isn't optimised.
target triple = "nvptx64-nvidia-cuda"

%Generator = type { [4 x i32] }

define internal i32 @next(ptr %adapter) noinline optnone {
  %generator = load ptr, ptr %adapter
  %old = load i32, ptr %generator
  %new = add i32 %old, 1
  store i32 %new, ptr %generator
  ret i32 %new
}

define ptx_kernel void @k(ptr byval(%Generator) align 4 %generator, ptr %out) noinline optnone {
  %adapter = alloca ptr
  store ptr %generator, ptr %adapter
  call i32 @next(ptr %adapter)
  %second = call i32 @next(ptr %adapter)
  store i32 %second, ptr %out
  ret void
}
