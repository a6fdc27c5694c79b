; Only a pair that may contract is fused, and a double is touched only by calls.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @k(ptr %out, float %a, float %b, float %c, double %d) {
  %loose = fmul contract float %a, %b
  %fused = fsub contract float %c, %loose
  %strict = fmul float %a, %c
  %apart = fadd float %strict, %b
  %large = fcmp ugt double %d, 2.0
  %chosen = select i1 %large, float %fused, float %apart
  store float %chosen, ptr %out
  ret void
}
