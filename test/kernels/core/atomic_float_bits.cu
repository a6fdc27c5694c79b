// environment: COCL_TYPED_ATOMICS=1
// An integer atomic takes the bits of a float that was just computed. Zink has made invalid code of
// that, so this runs the workaround.
#include "check.h"

#include <string.h>

constexpr int THREADS = 48;

struct Cells {
    int largest;
    unsigned claimed, winners;
    float last, displaced;
};

__global__ void offer(Cells *cells, float scale) {
    float value = scale * (threadIdx.x + 1);
    atomicMax(&cells->largest, __float_as_int(value));
    if (atomicCAS(&cells->claimed, 0, __float_as_uint(scale * 3)) == 0)
        atomicAdd(&cells->winners, 1);
    atomicAdd(&cells->displaced, atomicExch(&cells->last, value));
}

static float as_float(unsigned bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

int main() {
    Cells *cells;
    OK(cudaMallocManaged(&cells, sizeof *cells));
    *cells = {};
    offer<<<1, THREADS>>>(cells, 0.5f);
    OK(cudaDeviceSynchronize());
    CHECK(as_float(cells->largest) == 0.5f * THREADS);
    CHECK(as_float(cells->claimed) == 1.5f);
    CHECK_EQ(cells->winners, 1);
    CHECK(cells->last + cells->displaced == 0.25f * THREADS * (THREADS + 1));
    return pass();
}
