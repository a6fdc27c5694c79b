// also: oclgrind
// environment: COCL_CACHE_LIMIT=0
// Opening a device, and building and running a kernel, leave the C library's random numbers alone.
#include "check.h"

__global__ void store(int *place, int value) { *place = value; }

int main() {
    int wanted[4], drawn[4], *place;
    srand(2);
    for (int &number : wanted) number = rand();
    srand(2);
    drawn[0] = rand();
    OK(cudaMalloc(&place, sizeof *place));
    drawn[1] = rand();
    store<<<1, 1>>>(place, 1);
    OK(cudaLaunchHostFunc(
        0, [](void *number) { *(int *)number = rand(); }, &drawn[2]));
    OK(cudaDeviceSynchronize());
    drawn[3] = rand();
    for (int i = 0; i < 4; i++) CHECK_EQ(drawn[i], wanted[i]);
    return pass();
}
