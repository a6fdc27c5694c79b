# shellcheck shell=bash
# The flags that change a kernel's numbers.
cat >numbers.cu <<'END'
__global__ void compute(float *x) {
    x[0] = x[0] * x[0] - x[1];
    x[2] = x[2] * 0.25f;
}
int main() {
    float host[3] = {1 + 0x1p-12f, 1 + 0x1p-11f, 0x1p-126f}, *x;
    cudaMalloc(&x, sizeof host);
    cudaMemcpy(x, host, sizeof host, cudaMemcpyHostToDevice);
    compute<<<1, 1>>>(x);
    cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);
    printf("%a %a\n", host[0], host[2]);
}
END
prints '0x0p+0 0x1p-128' "$COCL" -run -fmad=false numbers.cu
prints '0x0p+0 0x0p+0' "$COCL" -run -fmad=false -ftz=true numbers.cu
prints '0x0p+0 0x0p+0' "$COCL" -run -fmad=false --use_fast_math -rdc=true numbers.cu
prints '0x0p+0 0x1p-128' "$COCL" -run -ftz=false --use_fast_math -fmad=false numbers.cu
