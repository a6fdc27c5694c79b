// Loops that a CPU runs across threads, a turn at a time. Threads start and stop at different
// turns, and the blocks' shapes give whole rows, parts of rows, and missing lanes.
#include "check.h"
#include <limits.h>

constexpr int MOST = 2 * 128, WIDTH = 75, DATA = 8 * WIDTH + MOST;

__device__ int rank_in_block() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ int rank_in_grid() { return blockIdx.x * blockDim.x * blockDim.y + rank_in_block(); }

// The counters of both loops are used after them, where they differ between threads.
__host__ __device__ unsigned wander(const unsigned *data, int x, int y, int turns) {
    unsigned hash = y;
    int outer = 0;
    for (; outer < turns; outer++) {
        if ((x + outer) % 37 == 0) continue;
        int i = x;
        for (; i < x + 9 * turns - y; i += turns) {
            hash = hash * 31 + data[i] + data[outer];
            if (hash % 97 == 0) break;
        }
        hash ^= i;
        if (hash % 89 == 0) break;
    }
    return hash + outer;
}

__global__ void wanderers(const unsigned *data, unsigned *out, int count, int turns) {
    if (rank_in_grid() < count) out[rank_in_grid()] = wander(data, threadIdx.x, threadIdx.y, turns);
}

__host__ __device__ unsigned digest(const unsigned *data, int x, int turns) {
    unsigned hash = 1;
    for (int k = 0; k < turns; k++) hash = hash * 33 + data[k + x];
    return hash;
}

// The barrier opens only when the threads that leave have finished.
__global__ void leavers_first(const unsigned *data, unsigned *out, int turns) {
    __shared__ unsigned left[128];
    int rank = rank_in_block(), half = blockDim.x * blockDim.y / 2;
    if (rank >= half) {
        left[rank - half] = digest(data, threadIdx.x, turns);
        return;
    }
    unsigned own = digest(data + 1, threadIdx.x, turns);
    own += __syncthreads_count(rank % 3 == 0);
    out[rank] = own - left[rank];
}

// A warp's number is the same for all its lanes only if the warp lies within a row.
__global__ void sum_rows(const unsigned *data, unsigned *out, int width) {
    int row = threadIdx.x / 32 + threadIdx.y;
    unsigned sum = 0;
    for (int i = threadIdx.x % 32; i < width - row; i += 32) sum += data[row * width + i];
    sum += __shfl_xor_sync(~0u, sum, 1);
    if (threadIdx.x % 2 == 0) out[rank_in_block()] = sum + row;
}

static unsigned row_sum(const unsigned *data, int x, int y) {
    int row = x / 32 + y;
    unsigned sum = 0;
    for (int i = x % 32; i < WIDTH - row; i += 32) sum += data[row * WIDTH + i];
    return sum;
}

// Threads skip different numbers of turns before they all reach the inner loop.
__host__ __device__ unsigned dawdle(const unsigned *data, int x, int turns) {
    unsigned hash = 0;
    for (unsigned turn = 0;; turn++) {
        if ((data[x] + turn) % 3) continue;
        hash += digest(data + turn, x, turns);
        if (data[turn] % 4 == 1) return hash + turn;
    }
}

__global__ void dawdlers(const unsigned *data, unsigned *out, int turns) {
    out[threadIdx.x] = dawdle(data, threadIdx.x, turns);
}

// Each counter starts at a value of the thread's own, and the translator splits it in two.
__host__ __device__ unsigned tally(const unsigned *data, int x, int turns) {
    constexpr int COUNTERS = 3;
    unsigned counters[COUNTERS], hash = 0;
    for (int i = 0; i < COUNTERS; i++) counters[i] = data[x + i];
    for (int turn = 0; turn < turns; turn++) {
        for (int i = 0; i < COUNTERS; i++) hash ^= counters[i], counters[i] += i + 1;
        hash += data[x + turn];
    }
    return hash;
}

__global__ void talliers(const unsigned *data, unsigned *out, int turns) {
    out[threadIdx.x] = tally(data, threadIdx.x, turns);
}

__global__ void divide(const unsigned *a, const unsigned *b, unsigned *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = a[i] / b[i];
    out[MOST + i] = a[MOST + i] % b[i];
    out[2 * MOST + i] = (int)a[i] / (int)b[i];
    out[3 * MOST + i] = (int)a[MOST + i] % (int)b[i];
}

static void check_shape(unsigned *data, unsigned *out, dim3 block) {
    int size = block.x * block.y, count = 2 * size - 5, turns = 7;
    out[count] = 12345;
    wanderers<<<2, block>>>(data, out, count, turns);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < count; i++)
        CHECK_EQ(out[i], wander(data, i % block.x, i % size / block.x, turns));
    CHECK_EQ(out[count], 12345);

    leavers_first<<<1, block>>>(data, out, turns);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < size / 2; i++)
        CHECK_EQ(out[i], digest(data + 1, i % block.x, turns) + (size / 2 + 2) / 3 -
                             digest(data, (i + size / 2) % block.x, turns));

    sum_rows<<<1, block>>>(data, out, WIDTH);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < size; i += 2) {
        int x = i % block.x, y = i / block.x;
        CHECK_EQ(out[i], row_sum(data, x, y) + row_sum(data, x + 1, y) + x / 32 + y);
    }
}

// Dividends at and just below a multiple of the divisor are the ones that rounding could move.
static void check_division(unsigned *a, unsigned *b, unsigned *out) {
    const unsigned divisors[] = {1, 2, 3, 49, 65537, INT_MAX, 1u << 31, -3u, -49u, ~0u};
    unsigned state = 3;
    for (int i = 0; i < MOST; i++) {
        b[i] = i < 160 ? divisors[i / 16] : next_random(&state) * 251 + 1;
        unsigned top = i & 4 ? ~0u : INT_MAX, multiple = top / b[i] * b[i] - (i & 1);
        a[i] = a[MOST + i] = (i & 2 ? -multiple : multiple) + (i & 8 ? b[i] : 0);
        if (b[i] == ~0u && a[i] == 1u << 31) a[i] = a[MOST + i] = 0;
    }
    divide<<<2, MOST / 2>>>(a, b, out);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < MOST; i++) {
        CHECK_EQ(out[i], a[i] / b[i]);
        CHECK_EQ(out[MOST + i], a[i] % b[i]);
        CHECK_EQ((int)out[2 * MOST + i], (int)a[i] / (int)b[i]);
        CHECK_EQ((int)out[3 * MOST + i], (int)a[i] % (int)b[i]);
    }
}

int main() {
    unsigned *data, *out, state = 1;
    OK(cudaMallocManaged(&data, DATA * sizeof *data));
    OK(cudaMallocManaged(&out, 4 * MOST * sizeof *out));
    for (int i = 0; i < DATA; i++) data[i] = next_random(&state);
    const dim3 blocks[] = {dim3(64, 2), dim3(16, 6), dim3(10, 5), dim3(70)};
    for (dim3 block : blocks) check_shape(data, out, block);
    dawdlers<<<1, 64>>>(data, out, 7);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) CHECK_EQ(out[i], dawdle(data, i, 7));
    talliers<<<1, 64>>>(data, out, 7);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) CHECK_EQ(out[i], tally(data, i, 7));
    check_division(data, data + 2 * MOST, out);
    return pass();
}
