// also: resumable
// A lane outside a shuffle's mask reads as 0, so a full-width reduction sums only the mask's lanes.
#include "check.h"

__global__ void read_outside(int count, int *results) {
    int lane = threadIdx.x, value = lane + 1;
    unsigned mask = __ballot_sync(~0u, lane < count);
    if (lane >= count) return;
    int *own = results + 4 * lane;
    own[0] = __shfl_sync(mask, value, 2 * lane, 16);
    own[1] = __shfl_xor_sync(mask, value, 4);
    own[2] = __shfl_up_sync(mask, value, 3, 8);
    for (int step = 16; step; step /= 2) value += __shfl_down_sync(mask, value, step);
    own[3] = value;
}

int main() {
    int *results;
    OK(cudaMallocManaged(&results, 4 * 32 * sizeof(int)));
    for (int count = 1; count <= 32; count++) {
        read_outside<<<1, 32>>>(count, results);
        OK(cudaDeviceSynchronize());
        auto value_of = [=](int lane) { return lane < count ? lane + 1 : 0; };
        for (int lane = 0; lane < count; lane++) {
            CHECK_EQ(results[4 * lane], value_of(lane / 16 * 16 + 2 * lane % 16));
            CHECK_EQ(results[4 * lane + 1], value_of(lane ^ 4));
            CHECK_EQ(results[4 * lane + 2], value_of(lane % 8 < 3 ? lane : lane - 3));
        }
        CHECK_EQ(results[3], count * (count + 1) / 2);
    }
    return pass();
}
