// labels: slow (the warp group covers its shuffles and ballots)
// Order-preserving selection of detector hits by energy window: count per block with ballots,
// scan the counts, then scatter.
#include <algorithm>
#include <iterator>
#include <vector>

#include "check.h"

constexpr unsigned FULL = ~0u;
constexpr int THREADS = 256, WARPS = THREADS / 32, ROUNDS = 8, CHUNK = THREADS * ROUNDS;

// A hit has its energy in the top 8 bits and its channel in the rest.
struct EnergyWindow {
    unsigned low, high;
    __host__ __device__ bool operator()(unsigned hit) const {
        return (hit >> 24) >= low && (hit >> 24) < high;
    }
};

__device__ inline int warpInclusiveScan(int value) {
    const int lane = threadIdx.x & 31;
    for (int reach = 1; reach < 32; reach *= 2) {
        const int lower = __shfl_up_sync(FULL, value, reach);
        if (lane >= reach) value += lower;
    }
    return value;
}

template <class T, class Keep>
__global__ void countKept(const T *in, int n, Keep keep, int *counts) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    int kept = 0;
    for (int r = 0; r < ROUNDS; r++) {
        const int i = blockIdx.x * CHUNK + r * THREADS + threadIdx.x;
        kept += __popc(__ballot_sync(FULL, i < n && keep(in[i])));
    }
    if ((threadIdx.x & 31) == 0) atomicAdd(&total, kept);
    __syncthreads();
    if (threadIdx.x == 0) counts[blockIdx.x] = total;
}

// One block turns the counts into starting offsets.
__global__ void scanCounts(int *counts, int n, int *grandTotal) {
    __shared__ int warpTotal[WARPS];
    const int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
    int carry = 0;
    for (int base = 0; base < n; base += THREADS) {
        const int i = base + threadIdx.x, mine = i < n ? counts[i] : 0;
        const int upToMe = warpInclusiveScan(mine);
        if (lane == 31) warpTotal[warp] = upToMe;
        __syncthreads();
        const int own = lane < WARPS ? warpTotal[lane] : 0, running = warpInclusiveScan(own);
        const int earlierWarps = __shfl_sync(FULL, running - own, warp);
        if (i < n) counts[i] = carry + earlierWarps + upToMe - mine;
        carry += __shfl_sync(FULL, running, 31);
        __syncthreads();
    }
    if (threadIdx.x == 0) *grandTotal = carry;
}

// Each warp takes a contiguous run of the block's chunk.
template <class T, class Keep>
__global__ void scatterKept(const T *in, int n, Keep keep, const int *offsets, T *out) {
    __shared__ int warpStart[WARPS];
    const int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
    T item[ROUNDS];
    unsigned votes[ROUNDS];
    int kept = 0;
#pragma unroll
    for (int r = 0; r < ROUNDS; r++) {
        const int i = blockIdx.x * CHUNK + (warp * ROUNDS + r) * 32 + lane;
        item[r] = i < n ? in[i] : T();
        votes[r] = __ballot_sync(FULL, i < n && keep(item[r]));
        kept += __popc(votes[r]);
    }
    if (lane == 0) warpStart[warp] = kept;
    __syncthreads();
    if (warp == 0) {
        const int own = lane < WARPS ? warpStart[lane] : 0, before = warpInclusiveScan(own) - own;
        if (lane < WARPS) warpStart[lane] = offsets[blockIdx.x] + before;
    }
    __syncthreads();
    int at = warpStart[warp];
#pragma unroll
    for (int r = 0; r < ROUNDS; r++) {
        if (votes[r] >> lane & 1) out[at + __popc(votes[r] & ((1u << lane) - 1))] = item[r];
        at += __popc(votes[r]);
    }
}

int main() {
    const int n = 140007, blocks = (n + CHUNK - 1) / CHUNK;

    // The first window keeps everything, the second nothing.
    std::vector<EnergyWindow> windows = {{0, 256}, {90, 90}};
    for (unsigned w = 0; w < 3; w++) windows.push_back({w + 20, 2 * w + 70});

    unsigned seed = 404;
    std::vector<unsigned> hits(n);
    std::vector<int> spectrum(256);
    for (int i = 0; i < n; i++) {
        const unsigned energy = next_random(&seed) >> 16;
        hits[i] = energy << 24 | (i & 0xffffff);
        spectrum[energy]++;
    }

    unsigned *dHits, *dKept;
    int *dCounts, *dTotals;
    OK(cudaMalloc(&dHits, n * sizeof(unsigned)));
    OK(cudaMalloc(&dKept, n * sizeof(unsigned)));
    OK(cudaMalloc(&dCounts, blocks * sizeof(int)));
    OK(cudaMalloc(&dTotals, windows.size() * sizeof(int)));
    OK(cudaMemcpy(dHits, hits.data(), n * sizeof(unsigned), cudaMemcpyHostToDevice));

    for (size_t w = 0; w < windows.size(); w++) {
        countKept<<<blocks, THREADS>>>(dHits, n, windows[w], dCounts);
        scanCounts<<<1, THREADS>>>(dCounts, blocks, dTotals + w);
        scatterKept<<<blocks, THREADS>>>(dHits, n, windows[w], dCounts, dKept);
    }

    std::vector<int> totals(windows.size());
    OK(cudaMemcpy(totals.data(), dTotals, totals.size() * sizeof(int), cudaMemcpyDeviceToHost));
    for (size_t w = 0; w < windows.size(); w++) {
        int inWindow = 0;
        for (unsigned e = windows[w].low; e < windows[w].high; e++) inWindow += spectrum[e];
        CHECK_EQ(totals[w], inWindow);
    }

    // The last selection lies at the front; beyond the longest, the first is still untouched.
    std::vector<unsigned> got(n), want;
    OK(cudaMemcpy(got.data(), dKept, n * sizeof(unsigned), cudaMemcpyDeviceToHost));
    want.reserve(totals.back());
    std::copy_if(hits.begin(), hits.end(), std::back_inserter(want), windows.back());
    for (size_t i = 0; i < want.size(); i++) CHECK_EQ(got[i], want[i]);
    const int longest = *std::max_element(totals.begin() + 1, totals.end());
    for (int i = longest; i < n; i++) CHECK_EQ(got[i], hits[i]);

    OK(cudaFree(dHits));
    OK(cudaFree(dKept));
    OK(cudaFree(dCounts));
    OK(cudaFree(dTotals));
    return pass();
}
