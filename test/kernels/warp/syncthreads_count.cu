// also: subgroups
// The voting barriers give every thread the block's result, for any non-zero predicate and any
// block shape, can follow each other directly, and order shared memory like a plain barrier.
#include "check.h"

const int blocks = 3, results = 9;

__global__ void vote(int *out) {
    __shared__ int reached[256];
    int size = blockDim.x * blockDim.y * blockDim.z;
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out += (blockIdx.x * size + t) * results;
    out[0] = __syncthreads_count(-256 * (int)(t % (blockIdx.x + 2)));
    out[1] = __syncthreads_count(1);
    out[2] = __syncthreads_count(0);
    out[3] = __syncthreads_and(1 << t % 31) != 0;
    out[4] = __syncthreads_and(t != size - 1 || blockIdx.x == 1) != 0;
    out[5] = __syncthreads_or(t == size - 1 && blockIdx.x == 2 ? 512 : 0) != 0;
    out[6] = __syncthreads_or(0) != 0;

    // A mark spreads five places a turn until a turn changes nothing.
    int turns = 0;
    bool changed;
    reached[t] = t == 0;
    do {
        __syncthreads();
        changed = !reached[t] && reached[max(t - 5, 0)];
        turns++;
        if (__syncthreads_count(changed) == 0) break;
        if (changed) reached[t] = 1;
    } while (true);
    out[7] = turns;

    reached[t] = 7 * t;
    if (__syncthreads_or(t == 0)) out[8] = reached[size - 1 - t];
}

int main() {
    static int got[blocks * 256][results];
    int *out;
    OK(cudaMalloc(&out, sizeof got));
    for (dim3 block : {dim3(256), dim3(1), dim3(45), dim3(5, 7, 3)}) {
        int size = block.x * block.y * block.z;
        OK(cudaMemset(out, 0xff, sizeof got));
        vote<<<blocks, block>>>(out);
        OK(cudaGetLastError());
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
        for (int i = 0; i < blocks * size; i++) {
            int b = i / size, multiples = (size + b + 1) / (b + 2), turns = (size + 3) / 5 + 1;
            const int want[results] = {
                size - multiples, size, 0, 1, b == 1, b == 2, 0, turns, 7 * (size - 1 - i % size)};
            for (int k = 0; k < results; k++) CHECK_EQ(got[i][k], want[k]);
        }
    }
    return pass();
}
