// flags: -rdc=true
// Child grids see what the launching thread wrote; tail launches run in order once the parent and
// all its descendants are done; and the host's stream waits for the whole tree.
#include "check.h"

const int ROWS = 8, WIDTH = 256, LEVELS = 4;
struct Job {
    int *row;
    int length;
};
struct State {
    int bases[ROWS], rows[ROWS][WIDTH], visits[LEVELS], total, after, errors;
};

__host__ __device__ int length(int row) { return 10 + 30 * row; }

__global__ void fill(Job job, const int *base) {
    extern __shared__ int tile[];
    int i = blockIdx.x * blockDim.x + threadIdx.x, mirror = blockDim.x - 1 - threadIdx.x;
    tile[mirror] = *base + i;
    __syncthreads();
    if (i < job.length) job.row[i] = tile[threadIdx.x];
}

__global__ void branch(State *state, int level) {
    atomicAdd(&state->visits[level], 1);
    if (level + 1 < LEVELS) branch<<<1, 2, 0, cudaStreamFireAndForget>>>(state, level + 1);
}

__global__ void add_up(State *state) {
    int sum = 0;
    for (int row = 0; row < ROWS; row++) sum += state->rows[row][threadIdx.x];
    atomicAdd(&state->total, sum);
}

__global__ void finish(State *state) { state->after = state->total + state->visits[LEVELS - 1]; }

__global__ void parent(State *state) {
    int row = threadIdx.x, n = length(row);
    state->bases[row] = 1000 * (row + 1);
    fill<<<(n + 31) / 32, 32, 32 * sizeof(int), cudaStreamFireAndForget>>>(Job{state->rows[row], n},
                                                                           &state->bases[row]);
    if (row == 0) {
        add_up<<<1, WIDTH, 0, cudaStreamTailLaunch>>>(state);
        finish<<<1, 1, 0, cudaStreamTailLaunch>>>(state);
        branch<<<1, 2>>>(state, 0);
    }
    if (cudaGetLastError() != cudaSuccess) atomicAdd(&state->errors, 1);
}

int main() {
    static State got;
    State *state;
    OK(cudaMalloc(&state, sizeof got));
    OK(cudaMemset(state, 0, sizeof got));
    parent<<<1, ROWS>>>(state);
    OK(cudaGetLastError());
    OK(cudaMemcpy(&got, state, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got.errors, 0);
    int total = 0;
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < WIDTH; i++) {
            int want = i < length(row) ? 1000 * (row + 1) + (i ^ 31) : 0;
            CHECK_EQ(got.rows[row][i], want);
            total += want;
        }
    for (int level = 0; level < LEVELS; level++) CHECK_EQ(got.visits[level], 2 << level);
    CHECK_EQ(got.total, total);
    CHECK_EQ(got.after, total + (1 << LEVELS));
    return pass();
}
