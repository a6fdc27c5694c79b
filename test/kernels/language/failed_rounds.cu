// flags: -rdc=true
// A failure also stops the child launches and the rounds of grid.sync() that come after it. Work
// can still be queued behind a kernel that may fail and that is waiting for the host.
#undef NDEBUG
#include <assert.h>
#include <cooperative_groups.h>

#include "check.h"

__global__ void set(int *seen) { *seen = 1; }
__global__ void require(bool is_good) { assert(is_good); }
__global__ void parent(int *seen, bool is_good) {
    require<<<1, 1>>>(is_good);
    set<<<1, 1>>>(seen);
}
__global__ void require_and_meet(int *seen) {
    assert(threadIdx.x);
    cooperative_groups::this_grid().sync();
    *seen = 1;
}
__global__ void wait_and_trap(volatile int *flag) {
    while (!*flag) {
    }
    __trap();
}

static int *seen;

static void check_stops(cudaError_t error, void (*fail)()) {
    OK(cudaMallocHost(&seen, 2 * sizeof(int)));
    set<<<1, 1>>>(seen);
    OK(cudaDeviceSynchronize());
    seen[0] = seen[1] = 0;
    fail();
    set<<<1, 1>>>(seen);
    cudaMemsetAsync(seen, 1, 1);
    *(volatile int *)&seen[1] = 1;
    CHECK_EQ(cudaDeviceSynchronize(), error);
    CHECK_EQ(*seen, 0);
    OK(cudaDeviceReset());
}

int main() {
    check_stops(cudaErrorAssert, [] { parent<<<1, 1>>>(seen, false); });
    check_stops(cudaErrorAssert, [] {
        require<<<1, 1>>>(false);
        parent<<<1, 1>>>(seen, true);
    });
    check_stops(cudaErrorAssert, [] {
        void *arguments[] = {&seen};
        cudaLaunchCooperativeKernel((void *)require_and_meet, 1, 2, arguments);
    });
    check_stops(cudaErrorLaunchFailure, [] { wait_and_trap<<<1, 1>>>(seen + 1); });
    return pass();
}
