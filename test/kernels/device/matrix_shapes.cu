// flags: -arch=sm_80
// Warp matrix fragments multiply in every shape and element type.
#include "check.h"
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

int main() {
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
