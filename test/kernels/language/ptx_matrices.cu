// flags: -arch=sm_80
// mma.sync and ldmatrix put each element in the lane and register that PTX's manual gives. The
// elements are small integers, so every type holds the products exactly.
#include "check.h"
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <string.h>

const int LANES = 32;

__host__ __device__ int a_at(int row, int k) { return (row * 5 + k * 3) % 7 - 2; }
__host__ __device__ int b_at(int column, int k) { return (column * 3 + k * k) % 5 - 1; }
__host__ __device__ int c_at(int row, int column) { return row - 2 * column; }

// One register of a row of A or a column of B.
template <class Factor> __device__ unsigned pack(int (*at)(int, int), int line, int chunk) {
    const int count = 4 / sizeof(Factor);
    Factor elements[count];
    for (int i = 0; i < count; i++)
        elements[i] = (Factor)(float)at(line, (chunk * 4 + threadIdx.x % 4) * count + i);
    unsigned word;
    memcpy(&word, elements, sizeof word);
    return word;
}

#define MMA_16(shape_and_types, Factor, Sum, letter, out)                                          \
    {                                                                                              \
        Sum d[4];                                                                                  \
        for (int i = 0; i < 4; i++) d[i] = c_at(g + i / 2 * 8, column + i % 2);                    \
        asm volatile("mma.sync.aligned." shape_and_types                                           \
                     " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"            \
                     : "+" letter(d[0]), "+" letter(d[1]), "+" letter(d[2]), "+" letter(d[3])      \
                     : "r"(pack<Factor>(a_at, g, 0)), "r"(pack<Factor>(a_at, g + 8, 0)),           \
                       "r"(pack<Factor>(a_at, g, 1)), "r"(pack<Factor>(a_at, g + 8, 1)),           \
                       "r"(pack<Factor>(b_at, g, 0)), "r"(pack<Factor>(b_at, g, 1)));              \
        for (int i = 0; i < 4; i++) out[g + i / 2 * 8][column + i % 2] = (int)d[i];                \
    }

struct Products {
    int of[7][16][8];
};
const int depths[] = {16, 16, 8, 32, 32, 8, 4}, heights[] = {16, 16, 16, 16, 16, 16, 8};

__global__ void multiply(Products *out) {
    int g = threadIdx.x / 4, column = threadIdx.x % 4 * 2;
    MMA_16("m16n8k16.row.col.f32.f16.f16.f32", __half, float, "f", out->of[0])
    MMA_16("m16n8k16.row.col.f32.bf16.bf16.f32", __nv_bfloat16, float, "f", out->of[1])
    MMA_16("m16n8k8.row.col.f32.tf32.tf32.f32", float, float, "f", out->of[2])
    MMA_16("m16n8k32.row.col.s32.s8.s8.s32", signed char, int, "r", out->of[3])
    MMA_16("m16n8k32.row.col.satfinite.s32.s8.s8.s32", signed char, int, "r", out->of[4])

    __half2 halves[2];
    unsigned words[2];
    for (int i = 0; i < 2; i++)
        halves[i] = __floats2half2_rn(c_at(g + i * 8, column), c_at(g + i * 8, column + 1));
    memcpy(words, halves, sizeof words);
    asm volatile(
        "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
        : "+r"(words[0]), "+r"(words[1])
        : "r"(pack<__half>(a_at, g, 0)), "r"(pack<__half>(a_at, g + 8, 0)),
          "r"(pack<__half>(b_at, g, 0)));
    memcpy((void *)halves, words, sizeof words);
    for (int i = 0; i < 2; i++) {
        out->of[5][g + i * 8][column] = (int)__low2float(halves[i]);
        out->of[5][g + i * 8][column + 1] = (int)__high2float(halves[i]);
    }

    double d[2] = {(double)c_at(g, column), (double)c_at(g, column + 1)};
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+d"(d[0]), "+d"(d[1])
                 : "d"((double)a_at(g, column / 2)), "d"((double)b_at(g, column / 2)));
    for (int i = 0; i < 2; i++) out->of[6][g][column + i] = (int)d[i];
}

// Lane r names row 31 - r.
__global__ void load(unsigned (*out)[6]) {
    __shared__ __align__(16) unsigned short rows[LANES][8];
    for (int i = 0; i < 8; i++) rows[LANES - 1 - threadIdx.x][i] = threadIdx.x * 8 + i;
    __syncwarp();
    unsigned address = (unsigned)__cvta_generic_to_shared(rows[LANES - 1 - threadIdx.x]),
             *r = out[threadIdx.x];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(address)
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                 : "=r"(r[4]), "=r"(r[5])
                 : "r"(address)
                 : "memory");
}

int main() {
    Products got, *products;
    OK(cudaMalloc(&products, sizeof got));
    multiply<<<1, LANES>>>(products);
    OK(cudaGetLastError());
    OK(cudaMemcpy(&got, products, sizeof got, cudaMemcpyDeviceToHost));
    for (int n = 0; n < 7; n++)
        for (int row = 0; row < heights[n]; row++)
            for (int column = 0; column < 8; column++) {
                int want = c_at(row, column);
                for (int k = 0; k < depths[n]; k++) want += a_at(row, k) * b_at(column, k);
                if (got.of[n][row][column] != want)
                    FAIL("product %d at %d, %d is %d, want %d", n, row, column,
                         got.of[n][row][column], want);
            }

    unsigned loaded[LANES][6];
    load<<<1, LANES>>>((unsigned(*)[6])products);
    OK(cudaMemcpy(loaded, products, sizeof loaded, cudaMemcpyDeviceToHost));
    for (unsigned lane = 0; lane < LANES; lane++) {
        for (unsigned m = 0; m < 4; m++)
            CHECK_EQ(loaded[lane][m], (m * 64 + lane * 2) * 0x10001 + 0x10000);
        for (unsigned m = 0; m < 2; m++)
            CHECK_EQ(loaded[lane][4 + m], (m * 64 + lane % 4 * 16 + lane / 4) * 0x10001 + 0x80000);
    }
    return pass();
}
