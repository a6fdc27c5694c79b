// How kernels find the row and column of a sparse matrix's entry, in any format.
#pragma once

#include "tasks.h"

// The first number from `low` for which `is_before` is false, or else `high`.
template <class Test> __device__ int search(int low, int high, Test is_before) {
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (is_before(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The same for a whole warp, which tries 32 numbers at a time.
template <class Test> __device__ int warp_search(int low, int high, Test is_before) {
    while (low < high) {
        int step = (high - low + 31) / 32, tried = low + (int)(threadIdx.x % 32 + 1) * step - 1;
        low += step * __popc(__ballot_sync(~0u, tried < high && is_before(tried)));
        high = low + min(high - low, step - 1);
    }
    return low;
}

// The test that finds which of a matrix's lines, such as rows or slices, holds an item.
struct EndsBy {
    const int *offsets;
    int item;
    __device__ bool operator()(int line) const { return offsets[line + 1] <= item; }
};

struct Place {
    int row, column;
    __device__ bool is_padding() const { return row < 0; }
};

// From a place as it is stored. One outside the matrix counts as padding.
__device__ inline Place oriented(const Matrix &a, int row, int column) {
    if ((unsigned)row >= (unsigned)a.rows || (unsigned)column >= (unsigned)a.columns)
        return {-1, 0};
    return a.is_transposed ? Place{column, row} : Place{row, column};
}

__device__ inline Place place_of(const Matrix &a, int entry) {
    int height = a.block_rows, width = a.block_columns, row, column;
    if (a.format == COORDINATES) {
        row = a.offsets[entry] - a.base, column = a.indices[entry] - a.base;
    } else if (a.format == NUMBERED) {
        row = a.indices[entry] / a.columns, column = a.indices[entry] % a.columns;
    } else if (a.format == FIXED_WIDTH) {
        int across = entry % a.width;
        row = entry / a.width;
        column = (a.indices[row / height * (a.width / width) + across / width] - a.base) * width +
                 across % width;
    } else {
        int size = a.format == BLOCKS ? height * width : 1, item = entry / size,
            within = entry % size;
        int lines = a.rows / height + (a.rows % height != 0);
        int line = search(0, lines, EndsBy{a.offsets, item + a.base});
        row = line * height, column = a.indices ? (a.indices[item] - a.base) * width : 0;
        if (a.format == SLICES) {
            row += (entry + a.base - a.offsets[line]) % height;
        } else {
            row += a.blocks_by_columns ? within % height : within / width;
            column += a.blocks_by_columns ? within / height : within % width;
        }
    }
    return oriented(a, row, column);
}
