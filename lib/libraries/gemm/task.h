// What the planner (plan.c) tells the kernels of the matrix product (kernels.cu).
#pragma once

#include "libraries/common/divisor.h"
#include "libraries/gemm/gemm.h"

// A block has this many threads. A tile is this many words deep, where a word is one float or
// double, or as many smaller elements as fill 32 bits.
enum { GEMM_THREADS = 256, TILE_WORDS = 16 };
// On a CPU, a tile has this many rows and columns, and a block this many threads.
enum { CPU_TILE = 64 };

typedef struct {
    int count, role;
    Divisor sizes[GEMM_AXES - 1];
    int steps[2][GEMM_AXES], origins[2];
} TaskIndex;

typedef union {
    double as_double;
    float as_float;
    int as_int;
} Scale;

// The fields that choose between paths come first, where a specialised build fixes them.
typedef struct {
    // Neighbours in a factor's memory lie along the depth, or else along its *lines*, which are the
    // rows of A and the columns of B.
    int a_along_depth, b_along_depth;
    int results, has_device_scales;
    int row_lanes; // of the thin kernel: how many of a block's threads take different rows
    TaskIndex depth, rows, columns;
    GemmWindow windows[GEMM_WINDOWS];
    // Block x takes a tile, and block y a part of the depth. Each part has results of its own.
    Divisor minor_tiles;
    int columns_are_minor, part_depth, parts;
    long long a_batch_step, b_batch_step, c_batch_step, c_part_step;
    const void *a, *b, *device_alpha, *device_beta;
    void *c;
    Scale alpha, beta;
} GemmTask;

typedef struct {
    cudaDataType factors;
    int rows, columns; // of a tile; the thin kernel has one column
    bool is_wide;      // it reads runs of 16 bytes, which both factors must allow
    int speed;         // on a GPU, in hundredths of the speed of the largest tile of floats
    Kernel kernel;
} Tiling;

#ifdef __cplusplus
extern "C" {
#endif
// Each ends with a null kernel.
extern const Tiling gemm_tilings[], gemm_cpu_tilings[];
// These add up the parts, which are the task's A, for sums that are floats, doubles and ints.
extern const Kernel gemm_part_kernels[];
#ifdef __cplusplus
}
#endif
