// flags: -arch=sm_52
// Code from before sm_70 passes data within a warp through plain shared memory, and uses the warp
// functions that have no mask.
#include "check.h"

const int threads = 64;

__global__ void sum(const int *in, int *out) {
    __shared__ int tile[threads];
    int t = threadIdx.x;
    tile[t] = in[t];
    __syncthreads();
    if (t < 32) {
        tile[t] += tile[t + 32];
        if (t < 16) tile[t] += tile[t + 16];
        if (t < 8) tile[t] += tile[t + 8];
        for (int step = 4; step > 0; step /= 2)
            if (t < step) tile[t] += tile[t + step];
        out[t] = tile[0];
    }
}

// The lanes part in every turn, and are together again for the vote after it.
__global__ void votes(const int *in, int *out, int turns) {
    int value = in[threadIdx.x], score = 0;
    for (int turn = 0; turn < turns; turn++) {
        score += __popc(__ballot(1));
        if (value >> turn & 1) score += 100 * __popc(__ballot(1));
    }
    out[threadIdx.x] = score;
}

int main() {
    int in[threads], got[threads], total = 0, *d_in, *out;
    unsigned state = 3;
    for (int &value : in) total += value = next_random(&state) % 1000;
    OK(cudaMalloc(&d_in, sizeof in));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));
    sum<<<1, threads>>>(d_in, out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < 32; t++) CHECK_EQ(got[t], total);

    votes<<<1, threads>>>(d_in, out, 3);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) {
        int want = 3 * 32;
        for (int turn = 0; turn < 3; turn++)
            for (int lane = 0; lane < 32; lane++)
                want += 100 * (in[t] >> turn & in[t / 32 * 32 + lane] >> turn & 1);
        CHECK_EQ(got[t], want);
    }
    return pass();
}
