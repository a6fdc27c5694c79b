// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// also: subgroups-64
// Parts of one warp run different masked shuffles and votes in different branches, a different
// number of times, and then meet again for a full-warp operation.
#include "check.h"

#include <initializer_list>

const int threads = 96;

__global__ void halves(const int *in, int *out) {
    int lane = threadIdx.x % 32, value = in[threadIdx.x];
    if (lane < 16) {
        for (int offset = 8; offset > 0; offset /= 2)
            value += __shfl_xor_sync(0x0000ffff, value, offset);
    } else {
        value = 2 * __shfl_sync(0xffff0000, value, 47 - lane);
    }
    out[2 * threadIdx.x] = value;
    out[2 * threadIdx.x + 1] = __shfl_xor_sync(~0u, value, 16);
}

__device__ __noinline__ int sum_over(unsigned mask, int value) {
    int sum = 0;
    for (unsigned left = mask; left; left &= left - 1)
        sum += __shfl_sync(mask, value, __ffs(left) - 1);
    return sum;
}

__global__ void by_data(const int *in, int *out) {
    int value = in[threadIdx.x], result = -1;
    unsigned odd = __ballot_sync(~0u, value & 1);
    if (value & 1) {
        unsigned large = __ballot_sync(odd, value >= 500) & odd;
        if (value >= 500) result = sum_over(large, value);
    } else {
        result = __shfl_sync(~odd, value, 31 - __clz(~odd)) + 1000 * sum_over(~odd, 1);
    }
    out[2 * threadIdx.x] = result;
    out[2 * threadIdx.x + 1] = __ballot_sync(~0u, result < 0);
}

// Lanes that skip the first turns come to the shuffle early, with the mask of a later turn.
__global__ void growing(const int *in, int *out, int lanes) {
    int lane = threadIdx.x % 32, value = in[threadIdx.x];
    for (int step = 1; step < lanes; step *= 2)
        if (lane < 2 * step) value += __shfl_xor_sync(~0u >> (32 - 2 * step), value, step);
    out[threadIdx.x] = value;
}

__device__ int add_partner(int value, int step) {
    return value + __shfl_xor_sync(~0u >> (32 - 2 * step), value, step);
}

__device__ int first_step(int lane) { return 1 << (31 - __clz(lane | 1)); }

// The same with no branch: all lanes come to the shuffle together, each starting at its own step.
__global__ void starting_late(const int *in, int *out, int lanes) {
    int value = in[threadIdx.x];
    for (int step = first_step(threadIdx.x % 32); step < lanes; step *= 2)
        value = add_partner(value, step);
    out[threadIdx.x] = value;
}

__global__ void starting_late_unrolled(const int *in, int *out, int lanes) {
    int value = in[threadIdx.x], step = first_step(threadIdx.x % 32);
#pragma unroll
    for (int turn = 0; turn < 5; turn++, step *= 2) {
        if (step >= lanes) break;
        value = add_partner(value, step);
    }
    out[threadIdx.x] = value;
}

// Every thread makes every turn. Each half of a warp swaps with the other and shuffles by itself,
// but the halves do those in opposite orders.
__global__ void out_of_turn(const int *in, int *out, int turns) {
    int half = threadIdx.x / 16 % 2, value = in[threadIdx.x];
    for (int turn = 0; turn < turns; turn++) {
        bool swaps = turn % 2 == half;
        value += __shfl_xor_sync(swaps ? ~0u : 0xffffu << 16 * half, value, swaps ? 16 : 1);
    }
    __syncthreads();
    out[threadIdx.x] = value;
}

int main() {
    int in[threads], got[threads][2], want[threads], *d_in, *out;
    unsigned state = 4;
    for (int &value : in) value = next_random(&state) % 1000;
    for (int t = 64; t < threads; t++) in[t] &= ~1; // One warp does not split.
    OK(cudaMalloc(&d_in, sizeof in));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice));

    halves<<<1, threads>>>(d_in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) {
        int lane = t % 32, *warp = in + t - lane, sum = 0;
        for (int k = 0; k < 16; k++) sum += warp[k];
        want[t] = lane < 16 ? sum : 2 * warp[47 - lane];
    }
    for (int t = 0; t < threads; t++) {
        CHECK_EQ(got[t][0], want[t]);
        CHECK_EQ(got[t][1], want[t ^ 16]);
    }

    by_data<<<1, threads>>>(d_in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) {
        int *warp = in + t / 32 * 32, large_sum = 0, last_even = 0, evens = 0;
        unsigned small = 0;
        for (int k = 0; k < 32; k++) {
            if (warp[k] % 2 == 0)
                last_even = warp[k], evens++;
            else if (warp[k] >= 500)
                large_sum += warp[k];
            else
                small |= 1u << k;
        }
        int if_odd = in[t] >= 500 ? large_sum : -1;
        CHECK_EQ(got[t][0], in[t] % 2 ? if_odd : last_even + 1000 * evens);
        CHECK_EQ((unsigned)got[t][1], small);
    }

    int sums[threads];
    out_of_turn<<<1, threads>>>(d_in, out, 2);
    OK(cudaMemcpy(sums, out, sizeof sums, cudaMemcpyDeviceToHost));
    for (int t = 0; t < threads; t++) {
        int low = t & ~16, high = t | 16;
        int swapped = in[low] + in[high] + in[high ^ 1];
        CHECK_EQ(sums[t], t == high ? swapped : swapped + in[low ^ 1] + in[high ^ 1] + in[high]);
    }

    for (int step = 1; step < 32; step *= 2)
        for (int t = 0; t < threads; t++)
            if (t % 32 < step) in[t] = in[t + step] += in[t];
    for (auto kernel : {growing, starting_late, starting_late_unrolled}) {
        OK(cudaMemset(out, 0, sizeof sums));
        kernel<<<1, threads>>>(d_in, out, 32);
        OK(cudaMemcpy(sums, out, sizeof sums, cudaMemcpyDeviceToHost));
        for (int t = 0; t < threads; t++) CHECK_EQ(sums[t], in[t]);
    }
    return pass();
}
