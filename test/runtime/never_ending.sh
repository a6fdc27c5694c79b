# shellcheck shell=bash
# A host function may wait for a thread that calls the runtime, even when it runs in the caller's
# thread. And a program may exit while a kernel is still waiting to be stopped.
cat >waits.cu <<'CUDA'
#include <stdio.h>
#include <thread>
__global__ void serve(volatile int *stop) { while (!*stop) {} }
int *stop;
int main(int count, char **) {
    cudaLaunchHostFunc(0, [](void *) { std::thread([] { cudaMalloc(&stop, 4); }).join(); }, nullptr);
    cudaDeviceSynchronize();
    cudaMemset(stop, 0, 4);
    if (count > 1) serve<<<count > 2 ? 1 : 64, 1>>>(stop);
    puts(cudaGetErrorName(cudaGetLastError()));
}
CUDA
"$COCL" waits.cu -o waits
prints cudaSuccess env COCL_INLINE_CALLBACKS=1 timeout 60 ./waits
prints cudaSuccess timeout 60 ./waits and-exits
prints cudaSuccess timeout 60 ./waits and-exits with-a-block-that-never-pauses
