// also: resumable
// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// A named barrier counts whole warps: one whose last lanes have exited, or never existed, counts as
// 32. A warp that it does not count may exit.
#include "check.h"

#include <initializer_list>
#include <unistd.h>

__global__ void reverse(int *out, int n) {
    __shared__ int values[96];
    int t = threadIdx.x;
    if (t >= n) return;
    values[t] = t;
    asm volatile("bar.sync 1, 64;" ::: "memory");
    out[t] = values[n - 1 - t];
}

// The last warp, which is short and has lost its first lanes, feeds the first warp.
__global__ void pipeline(int *out) {
    __shared__ int item;
    int t = threadIdx.x, sum = 0;
    if (t >= 32 && t < 67) return;
    for (int turn = 1; turn <= 5; turn++) {
        if (t >= 64) {
            if (t == 69) item = turn * turn;
            asm volatile("bar.arrive 2, 64;" ::: "memory");
            asm volatile("barrier.sync 3, 64;" ::: "memory");
        } else {
            asm volatile("barrier.sync 2, 64;" ::: "memory");
            sum += item;
            asm volatile("bar.arrive 3, 64;" ::: "memory");
        }
    }
    out[t] = sum;
}

// Each pair of warps votes by itself. Then one pair passes its result to the other.
__global__ void votes(int *out) {
    __shared__ int last;
    int t = threadIdx.x, count;
    asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; bar.red.popc.u32 %0, %1, 64, p; }"
                 : "=r"(count)
                 : "r"(1 + t / 64), "r"(t % 2)
                 : "memory");
    if (t >= 64) {
        if (t == 100) last = count;
        asm volatile("bar.arrive 0, 128;" ::: "memory");
    } else {
        asm volatile("bar.sync 0, 128;" ::: "memory");
        out[t] = 100 * count + last;
    }
    asm volatile("barrier.sync 4, 128;" ::: "memory");
}

int main() {
    alarm(100); // ends a hang
    int *out, got[128];
    OK(cudaMalloc(&out, sizeof got));
    for (int threads : {64, 50, 96}) {
        OK(cudaMemset(out, 0, sizeof got));
        reverse<<<1, threads>>>(out, 50);
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
        for (int i = 0; i < 50; i++) CHECK_EQ(got[i], 49 - i);
    }
    pipeline<<<1, 70>>>(out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 32; i++) CHECK_EQ(got[i], 55);
    votes<<<1, 110>>>(out);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 64; i++) CHECK_EQ(got[i], 3223);
    return pass();
}
