// flags: -arch=sm_80
// Warp matrix fragments multiply in every shape and element type.
#include "check.h"
#include <limits.h>
#include <mma.h>
#include <type_traits>
#include <vector>

using namespace nvcuda::wmma;
const int STRIDE = 48, CELLS = STRIDE * STRIDE;

// a is stored by rows and b by columns, or the reverse; c is read by rows and written by columns.
template <int Rows, int Columns, int Depth, class Input, class Stored, class Sum, class OrderA,
          class OrderB>
__global__ void multiply(const Stored *a, const Stored *b, const Sum *c, Sum *d) {
    fragment<matrix_a, Rows, Columns, Depth, Input, OrderA> left;
    fragment<matrix_b, Rows, Columns, Depth, Input, OrderB> right;
    fragment<accumulator, Rows, Columns, Depth, Sum> sum;
    load_matrix_sync(left, a, STRIDE);
    load_matrix_sync(right, b, STRIDE);
    load_matrix_sync(sum, c, STRIDE, mem_row_major);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(d, sum, STRIDE, mem_col_major);
}

template <class Type> struct Matrix {
    std::vector<Type> host;
    Type *device;

    Matrix(unsigned seed, int lowest) : host(CELLS) {
        for (Type &x : host) x = Type(float(lowest + (int)(next_random(&seed) % 9)));
        OK(cudaMalloc(&device, CELLS * sizeof(Type)));
        OK(cudaMemcpy(device, host.data(), CELLS * sizeof(Type), cudaMemcpyHostToDevice));
    }
    ~Matrix() { cudaFree(device); }
    float at(int line, int place, bool flip) const {
        return (float)host[flip ? place * STRIDE + line : line * STRIDE + place];
    }
};

template <int Rows, int Columns, int Depth, class Input, class Sum, bool Flip, class Stored = Input>
void check_shape(int lowest = -4) {
    typedef typename std::conditional<Flip, col_major, row_major>::type OrderA;
    typedef typename std::conditional<Flip, row_major, col_major>::type OrderB;
    Matrix<Stored> a(1, lowest), b(2, lowest);
    Matrix<Sum> c(3, -4), d(4, 0), old(4, 0);
    multiply<Rows, Columns, Depth, Input, Stored, Sum, OrderA, OrderB>
        <<<1, 32>>>(a.device, b.device, c.device, d.device);
    OK(cudaGetLastError());
    OK(cudaMemcpy(d.host.data(), d.device, CELLS * sizeof(Sum), cudaMemcpyDeviceToHost));
    for (int i = 0; i < STRIDE; i++)
        for (int j = 0; j < STRIDE; j++) {
            float want = c.at(i, j, false);
            for (int k = 0; k < Depth; k++) want += a.at(i, k, Flip) * b.at(j, k, Flip);
            if (i >= Rows || j >= Columns) want = old.at(i, j, true);
            if (d.at(i, j, true) != want)
                FAIL("%s: element %d, %d is %g, want %g", __PRETTY_FUNCTION__, i, j,
                     d.at(i, j, true), want);
        }
}

// Elements of under a byte are packed, four words to a line.
__global__ void multiply_narrow(const unsigned *a, const unsigned *b, int (*d)[64]) {
    fragment<accumulator, 8, 8, 32, int> sum;
    fragment<matrix_a, 8, 8, 32, experimental::precision::s4, row_major> nibbles;
    fragment<matrix_b, 8, 8, 32, experimental::precision::s4, col_major> twos;
    load_matrix_sync(nibbles, a, 32);
    fill_fragment(twos, -2);
    fill_fragment(sum, INT_MAX - 5);
    mma_sync(sum, nibbles, twos, sum, true);
    store_matrix_sync(d[0], sum, 8, mem_row_major);

    fragment<accumulator, 8, 8, 128, int> count;
    fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> left;
    fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> right;
    load_matrix_sync(left, a, 128);
    load_matrix_sync(right, b, 128);
    fill_fragment(count, 1);
    bmma_sync(count, left, right, count);
    store_matrix_sync(d[1], count, 8, mem_row_major);
}

static void check_narrow() {
    unsigned *words, seed = 1;
    int(*d)[64];
    OK(cudaMallocManaged(&words, 64 * sizeof *words));
    OK(cudaMallocManaged(&d, 2 * sizeof *d));
    for (int i = 0; i < 64; i++) words[i] = next_random(&seed) * 2654435761u;
    multiply_narrow<<<1, 32>>>(words, words + 32, d);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 64; i++) {
        const unsigned *row = words + i / 8 * 4, *column = words + 32 + i % 8 * 4;
        long long sum = INT_MAX - 5, count = 1;
        for (int k = 0; k < 32; k++) sum -= 2 * ((int)(row[k / 8] << k % 8 * 4) >> 28);
        for (int k = 0; k < 4; k++) count += __builtin_popcount(row[k] ^ column[k]);
        CHECK_EQ(d[0][i], sum < INT_MAX ? sum : INT_MAX);
        CHECK_EQ(d[1][i], count);
    }
}

#define EIGHT(letter, x)                                                                           \
    letter(x[0]), letter(x[1]), letter(x[2]), letter(x[3]), letter(x[4]), letter(x[5]),            \
        letter(x[6]), letter(x[7])

// Inline PTX, the compiler's built-ins and fragments agree on the registers.
__global__ void multiply_mixed(const half *a, const half *b, float *d) {
    int x[8], y[8];
    asm volatile("wmma.load.a.sync.aligned.row.m16n16k16.f16 {%0,%1,%2,%3,%4,%5,%6,%7}, [%8];"
                 : EIGHT("=r", x)
                 : "l"(a)
                 : "memory");
    __hmma_m16n16k16_ld_b(y, (const int *)b, STRIDE, 1);
    fragment<accumulator, 16, 16, 16, half> ones;
    fill_fragment(ones, half(1.0f));
    float z[8];
    __hmma_m16n16k16_mma_f32f16(z, x, y, (const int *)ones.x, 1, 0);
    asm volatile("wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32 {%0,%1,%2,%3,%4,%5,%6,%7}, "
                 "{%8,%9,%10,%11,%12,%13,%14,%15}, {%16,%17,%18,%19,%20,%21,%22,%23}, "
                 "{%0,%1,%2,%3,%4,%5,%6,%7};"
                 : EIGHT("+f", z)
                 : EIGHT("r", x), EIGHT("r", y));
    __hmma_m16n16k16_st_c_f32(d, z, STRIDE, 0);
}

static void check_mixed() {
    Matrix<half> a(1, -4), b(2, -4);
    Matrix<float> d(3, 0);
    multiply_mixed<<<1, 32>>>(a.device, b.device, d.device);
    OK(cudaMemcpy(d.host.data(), d.device, CELLS * sizeof(float), cudaMemcpyDeviceToHost));
    for (int i = 0; i < 256; i++) {
        float want = 1;
        for (int k = 0; k < 16; k++)
            want += 2 * a.at(0, i / 16 * 16 + k, false) * b.at(i % 16, k, false);
        CHECK_NEAR(d.at(i / 16, i % 16, false), want, 0);
    }
}

int main() {
    check_narrow();
    check_mixed();
    check_shape<16, 16, 16, half, half, false>();
    check_shape<32, 8, 16, half, float, true>();
    check_shape<8, 32, 16, half, half, true>();
    check_shape<8, 32, 16, __nv_bfloat16, float, false>();
    check_shape<16, 16, 16, signed char, int, false>();
    check_shape<32, 8, 16, unsigned char, int, true>(200);
    check_shape<8, 32, 16, signed char, int, false>();
    check_shape<16, 16, 8, precision::tf32, float, true, float>();
    check_shape<8, 8, 4, double, double, false>();
    return pass();
}
