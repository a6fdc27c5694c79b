// %globaltimer counts nanoseconds, while clock64 counts at the device's clock rate.
// skip: rusticl oclgrind (they have no cycle counter)
#include "check.h"

__device__ unsigned long long read_timer() {
    unsigned long long time;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
}

// The cycles are counted both inside and around the time, so no delay can upset the comparison.
__global__ void measure(long long *spans) {
    long long before = clock64(), start = (long long)read_timer(), first = clock64(), last;
    do last = clock64();
    while (last - first < 20000000);
    spans[1] = (long long)read_timer() - start;
    spans[2] = clock64() - before;
    spans[0] = last - first;
}

int main() {
    long long *spans;
    int kilohertz, is_integrated;
    OK(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0));
    OK(cudaDeviceGetAttribute(&is_integrated, cudaDevAttrIntegrated, 0));
    OK(cudaMallocManaged(&spans, 3 * sizeof *spans));
    measure<<<1, 1>>>(spans);
    OK(cudaDeviceSynchronize());
    double cycles = (double)spans[1] * kilohertz / 1e6;
    CHECK(cycles > 0.9 * (double)spans[0]);
    // A card's clock may be running well below its rate.
    if (is_integrated) CHECK(cycles < 1.1 * (double)spans[2]);
    return pass();
}
