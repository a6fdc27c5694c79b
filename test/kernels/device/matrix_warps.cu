// flags: -arch=sm_80
// also: subgroups rusticl-direct
// Each warp of a block multiplies its own matrices, and does so a different number of times. In
// a block whose rows are narrower than a warp, its lanes have to find each other first.
#include "check.h"
#include <mma.h>

using namespace nvcuda::wmma;
const int WARPS = 4, SIDE = 16, CELLS = WARPS * SIDE * SIDE;

template <class Input, class Sum> __global__ void multiply(const Input *a, const Input *b, Sum *d) {
    int warp = (threadIdx.y * blockDim.x + threadIdx.x) / 32, start = warp * SIDE * SIDE;
    fragment<matrix_a, SIDE, SIDE, SIDE, Input, row_major> left;
    fragment<matrix_b, SIDE, SIDE, SIDE, Input, col_major> right;
    fragment<accumulator, SIDE, SIDE, SIDE, Sum> sum;
    load_matrix_sync(left, a + start, SIDE);
    load_matrix_sync(right, b + start, SIDE);
    fill_fragment(sum, Sum(1.0f));
    for (int turn = 0; turn <= warp; turn++) mma_sync(sum, left, right, sum);
    store_matrix_sync(d + start, sum, SIDE, mem_row_major);
}

template <class Input, class Sum> void check_products(unsigned row) {
    Input *a, *b;
    Sum *d;
    OK(cudaMallocManaged(&a, CELLS * sizeof *a));
    OK(cudaMallocManaged(&b, CELLS * sizeof *b));
    OK(cudaMallocManaged(&d, CELLS * sizeof *d));
    unsigned seed = 1;
    for (int i = 0; i < CELLS; i++) {
        a[i] = Input((int)(next_random(&seed) % 9) - 4.0f);
        b[i] = Input((int)(next_random(&seed) % 9) - 4.0f);
    }
    multiply<<<1, dim3(row, 32 * WARPS / row)>>>(a, b, d);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < CELLS; i++) {
        int warp = i / (SIDE * SIDE);
        float product = 0;
        for (int k = 0; k < SIDE; k++)
            product +=
                (float)a[i / SIDE * SIDE + k] * (float)b[(warp * SIDE + i % SIDE) * SIDE + k];
        CHECK_EQ((int)(float)d[i], 1 + (warp + 1) * (int)product);
    }
}

int main() {
    check_products<half, float>(32);
    check_products<half, half>(16);
    check_products<__nv_bfloat16, float>(32 * WARPS);
    return pass();
}
