// Across grid.sync() a thread keeps its arrays, the pointers that it has chosen and its dynamic
// shared memory, with block barriers in between.
#include "check.h"
#include <cooperative_groups.h>

const int THREADS = 48, STEPS = 5;

__global__ void rotate(double *ring, double *out) {
    extern __shared__ unsigned char tile[];
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    int t = threadIdx.y * blockDim.x + threadIdx.x, rank = grid.thread_rank(), size = grid.size();
    double seen[STEPS], spare = 0, *kept = rank % 2 ? &spare : &out[rank];
    *kept = tile[t] = 0;
    for (int step = 0; step < STEPS; step++) {
        ring[rank] = rank * 10 + step;
        grid.sync();
        seen[(step + rank) % STEPS] = ring[(rank + THREADS + 1) % size];
        tile[t] += t + step;
        __syncthreads();
        *kept += tile[THREADS - 1 - t];
        grid.sync();
    }
    out[rank] = *kept + 1000 * seen[(rank + 2) % STEPS];
}

int main() {
    int processors = 0, per_processor = 0;
    OK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_processor, rotate, THREADS, THREADS));
    int blocks = min(processors * per_processor, 6), size = blocks * THREADS;
    double *ring, *out, got[6 * THREADS];
    OK(cudaMalloc(&ring, sizeof got));
    OK(cudaMalloc(&out, sizeof got));
    void *arguments[] = {&ring, &out};
    for (int run = 0; run < 2; run++) {
        OK(cudaMemset(out, 0xff, sizeof got));
        OK(cudaLaunchCooperativeKernel(rotate, blocks, dim3(8, THREADS / 8), arguments, THREADS));
        OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
        for (int rank = 0; rank < size; rank++) {
            int want = 1000 * ((rank + THREADS + 1) % size * 10 + 2), byte = 0;
            for (int step = 0; step < STEPS; step++)
                want += byte = (byte + THREADS - 1 - rank % THREADS + step) % 256;
            CHECK_EQ(got[rank], want);
        }
    }
    return pass();
}
