; A virtual call can reach only the methods at its place in a vtable.
target triple = "nvptx64-nvidia-cuda"

@_ZTV5Shape = constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr null, ptr @area, ptr @corners] }

define i32 @area(ptr %this) {
  ret i32 12
}

define i32 @corners(ptr %this) {
  ret i32 4
}

define ptx_kernel void @k(ptr %object, ptr %other) {
  store ptr getelementptr ({ [4 x ptr] }, ptr @_ZTV5Shape, i32 0, i32 0, i32 2), ptr %other
  %vtable = load ptr, ptr %object
  %slot = getelementptr ptr, ptr %vtable, i64 1
  %method = load ptr, ptr %slot
  %n = call i32 %method(ptr %object)
  store i32 %n, ptr %other
  ret void
}
