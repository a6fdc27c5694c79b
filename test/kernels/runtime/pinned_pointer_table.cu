// flags: -O2
// A kernel reaches pinned memory through a table of pointers, however the table got to the device.
#include "check.h"
__global__ void gather(float **rows, float *out) {
    out[threadIdx.x] = rows[threadIdx.x][5];
    rows[threadIdx.x][6] = 9;
}
int main() {
    float **table, **d_table, *d_out, out[4];
    OK(cudaMallocHost(&table, 4 * sizeof(float *)));
    for (int r = 0; r < 4; r++) {
        OK(cudaMallocHost(&table[r], 1024 * sizeof(float)));
        table[r][5] = r + 1;
        table[r][6] = 0;
    }
    OK(cudaMalloc(&d_table, 4 * sizeof(float *)));
    OK(cudaMalloc(&d_out, sizeof out));
    OK(cudaMemcpyAsync(d_table, table, 4 * sizeof(float *), cudaMemcpyHostToDevice));
    gather<<<1, 4>>>(d_table, d_out);
    OK(cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost));
    for (int r = 0; r < 4; r++) {
        CHECK_NEAR(out[r], r + 1, 0);
        CHECK_NEAR(table[r][6], 9, 0);
    }
    return pass();
}
