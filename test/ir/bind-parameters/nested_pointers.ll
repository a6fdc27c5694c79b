; A field is a pointer if it is used as one, at any depth and of any type.
target triple = "nvptx64-nvidia-cuda"

%Outer = type { i8, { i16, i64, ptr } }

define ptx_kernel void @k(ptr byval(%Outer) align 8 %s) {
  %in.field = getelementptr %Outer, ptr %s, i32 0, i32 1, i32 1
  %out.field = getelementptr %Outer, ptr %s, i32 0, i32 1, i32 2
  %bits = load i64, ptr %in.field
  %in = inttoptr i64 %bits to ptr
  %out = load ptr, ptr %out.field
  %value = load i32, ptr %in
  store i32 %value, ptr %out
  ret void
}
