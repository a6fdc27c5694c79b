# shellcheck shell=bash
# A program may exit while the driver is still compiling its last launch.
cat >hasty.cu <<'CU'
__global__ void say(int n) { printf("%d", n); }
int main() {
    say<<<1, 1>>>(1);
    cudaDeviceSynchronize();
    say<<<1, 2>>>(2);
}
CU
"$COCL" hasty.cu -o hasty
prints 122 env COCL_CACHE_LIMIT=0 POCL_KERNEL_CACHE=0 ./hasty
