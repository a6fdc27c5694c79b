; A call saves only what it needs, and a parameter that is passed on stays out of the stack.
target triple = "nvptx64-nvidia-cuda"

define i32 @sum(ptr %values, i32 %i) {
  %leaf = icmp sgt i32 %i, 99
  br i1 %leaf, label %read, label %split
read:
  %at = getelementptr i32, ptr %values, i32 %i
  %value = load i32, ptr %at
  ret i32 %value
split:
  %j = mul i32 %i, 2
  %left = call i32 @sum(ptr %values, i32 %j)
  %k = add i32 %j, 1
  %right = call i32 @sum(ptr %values, i32 %k)
  %both = sub i32 %left, %right
  ret i32 %both
}

define ptx_kernel void @k(ptr %values, i32 %n) {
  %total = call i32 @sum(ptr %values, i32 %n)
  store i32 %total, ptr %values
  ret void
}
