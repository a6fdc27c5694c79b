// Threads that allocate and free at once, around blocks that stay, never get overlapping memory.
// Afterwards the heap is whole again.
#include "check.h"

const int BLOCKS = 8, THREADS = 64, HELD = 4, ROUNDS = 24;
const size_t HEAP = 1 << 20;
__device__ unsigned damaged, refused, got_large;

__global__ void churn() {
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x, state = id * 2654435761u;
    unsigned *held[HELD] = {}, lengths[HELD] = {};
    for (int round = 0; round < ROUNDS + HELD; round++) {
        state = state * 1664525u + 1013904223u;
        int slot = round < ROUNDS ? state >> 30 : round - ROUNDS;
        for (unsigned i = 0; i < lengths[slot]; i++)
            if (held[slot][i] != id * HELD + slot) atomicAdd(&damaged, 1);
        delete[] held[slot];
        if (round >= ROUNDS) continue;
        unsigned length = (state >> 8) % (state & 0x70 ? 40 : 400);
        held[slot] = new unsigned[length];
        lengths[slot] = held[slot] ? length : 0;
        if (!held[slot]) atomicAdd(&refused, 1);
        for (unsigned i = 0; i < lengths[slot]; i++) held[slot][i] = id * HELD + slot;
    }
}

__global__ void take_most() {
    char *block = (char *)malloc(HEAP / 16 * 15);
    got_large = block != nullptr;
    free(block);
}

static unsigned read(const unsigned &symbol) {
    unsigned value;
    OK(cudaMemcpyFromSymbol(&value, symbol, sizeof value));
    return value;
}

int main() {
    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, HEAP));
    churn<<<BLOCKS, THREADS>>>();
    take_most<<<1, 1>>>();
    OK(cudaDeviceSynchronize());
    CHECK_EQ(read(damaged), 0);
    CHECK_EQ(read(refused), 0);
    CHECK_EQ(read(got_large), 1);
    return pass();
}
