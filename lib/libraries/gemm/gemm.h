// The matrix product that cuBLAS and cuDNN share. For each member of a batch it computes
//
//     C(row, column) = alpha * sum over depth of A(row, depth) * B(column, depth) + beta * C(...)
//
// Each of the three indices is a number with up to four digits, its *axes*, and each axis has a
// step in the two arrays that the index runs through. A plain matrix needs one axis:
//
//     Gemm gemm = {.a = a, .b = b, .c = c, .factors = CUDA_R_16F, .results = CUDA_R_32F,
//                  .rows = gemm_index(m, 1, 1), .columns = gemm_index(n, ldb, ldc),
//                  .depth = gemm_index(k, lda, 1), .batch = 1, .alpha = 1};
//     work_gemm(&work, &gemm);
//
// A convolution has the pixels of its output as one index and the taps of its filter as another,
// and *windows* that say where the two together lead outside the image, which reads as zero.
#pragma once

#include <library_types.h>

#include "libraries/common/work.h"

enum { GEMM_AXES = 4, GEMM_WINDOWS = 3, GEMM_MOST_TAPS = 30 };

// Window i takes its pixel from axis i of one index, and its tap from axis i of another, or from
// axis i + 1 if channels come first. One of the two indices is the depth.
typedef enum { GEMM_PLAIN, GEMM_PIXELS, GEMM_TAPS, GEMM_CHANNELS_AND_TAPS } GemmRole;

typedef struct {
    int size;     // 0 in an axis after the first stands for 1
    int steps[2]; // in elements: of rows, in A and C; of columns, in B and C; of depth, in A and B
} GemmAxis;

typedef struct {
    GemmAxis axes[GEMM_AXES]; // the fastest first
    GemmRole role;
} GemmIndex;

// An element counts if 0 <= start + pixel * stride + tap * dilation < size. A window with no taps
// tests nothing, and all together have at most GEMM_MOST_TAPS.
typedef struct {
    int taps, start, stride, dilation, size;
} GemmWindow;

typedef struct {
    const void *a, *b;
    void *c;
    // Doubles give doubles. Floats, halves and bfloats are summed as floats, and give any of the
    // three. Signed bytes are summed as CUDA_R_32I, and give that or floats.
    cudaDataType factors, results;
    GemmIndex rows, columns, depth;
    GemmWindow windows[GEMM_WINDOWS];
    int a_origin, b_origin; // added to every offset, so that a window may start outside the image
    int batch;
    long long a_batch_step, b_batch_step, c_batch_step;
    // A and B are not read if alpha is 0, nor C if beta is.
    double alpha, beta;
    // If set, the two are read from here on the device: as doubles or ints for such results, and
    // otherwise as floats.
    const void *device_alpha, *device_beta;
} Gemm;

static inline GemmIndex gemm_index(int size, int first_step, int second_step) {
    GemmIndex index = {{{size, {first_step, second_step}}}, GEMM_PLAIN};
    return index;
}

#ifdef __cplusplus
extern "C" {
#endif

// Whether the types are those above, and indices and offsets within a member fit in 31 bits.
bool gemm_is_supported(const Gemm *gemm);

// Gives cudaErrorNotSupported unless it is. The same product on the same device gives the same
// bits.
void work_gemm(Work *work, const Gemm *gemm);

#ifdef __cplusplus
}
#endif
