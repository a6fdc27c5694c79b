// How kernels see a matrix. This file is both C and OpenCL C.
//
// One description covers vectors and dense, banded and packed matrices, their transposes and their
// blocks. With i and j counted from the whole matrix's corner, an element is stored when it lies
// within `below` and `above` of the diagonal, and is then at
//
//     offset + i row_step + j column_step + row_packing i(i+1)/2 + column_packing j(j+1)/2.

#ifndef __OPENCL_C_VERSION__
#pragma once
#include "libraries/common/index.h"
#endif

enum {
    VIEW_SYMMETRIC = 1 << 0, // what is not stored mirrors what is; otherwise it is zero
    VIEW_HERMITIAN = 1 << 1, // the same, conjugated, and the diagonal is real
    VIEW_UNIT = 1 << 2,      // the diagonal is all ones, whatever is stored
    VIEW_CONJUGATED = 1 << 3,
};

// How `convert` finds an element in memory. 64-bit integers are only ever positions.
enum {
    FORMAT_NATIVE,
    FORMAT_HALF,
    FORMAT_BFLOAT,
    FORMAT_INT8,
    FORMAT_INT32,
    FORMAT_INT64,
    FORMAT_E4M3,
    FORMAT_E5M2
};

// The kinds of reduction.
enum { DOT, ABSOLUTE_SUM, NORM, LARGEST, SMALLEST };

typedef struct {
    Index offset, row_step, column_step, batch_step; // in elements
    int rows, columns;
    int first_row, first_column; // of this block in the whole matrix
    int below, above;
    int row_packing, column_packing; // -1, 0 or 1
    int flags, format;
} View;

// Every kernel takes buffers a, b and c, this, and the scalars alpha and beta.
typedef struct {
    View a, b, c;
    int option, unused;
} Views;

// The largest work-groups: for a panel of an LU factorisation, and for any other kernel.
#define PANEL_GROUP_LIMIT 1024
#define GROUP_LIMIT 256
// The order of a triangle that a work-group keeps in local memory, and how many right-hand sides
// it solves for.
#define TILE 32
#define TILE_SIDES 8
// The largest system that one work-group solves, for numbers of so many bytes.
#define SOLVE_ORDER(bytes) ((bytes) > 8 ? 2 * TILE : 4 * TILE)
// How many neighbouring elements a CPU's work-item takes at once.
#define STRIP 32
