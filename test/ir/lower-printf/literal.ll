; With a literal format, nothing is read through a pointer, so no slab is bound.
target triple = "nvptx64-nvidia-cuda"

@format = private constant [7 x i8] c"%d %s\0A\00"
@word = private constant [3 x i8] c"ok\00"
declare i32 @vprintf(ptr, ptr)

define ptx_kernel void @k(i32 %n) {
  %fields = alloca { i32, ptr }
  store i32 %n, ptr %fields
  %second = getelementptr { i32, ptr }, ptr %fields, i32 0, i32 1
  store ptr @word, ptr %second
  call i32 @vprintf(ptr @format, ptr %fields)
  ret void
}
