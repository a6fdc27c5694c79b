// What cuSPARSE's C code shares with its kernels: the views of matrices, and each kernel's task
// (common/work.h). Kernels count with ints, and compute in one of four precisions. The C code first
// copies an array of any other type of index or number.
#pragma once

#include <library_types.h>

#include "libraries/common/work.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { SINGLE, DOUBLE, SINGLE_COMPLEX, DOUBLE_COMPLEX, PRECISIONS } Precision;

// A number in the kernel's precision. It is at `pointer` in device memory, or else in `bits`.
typedef struct {
    const void *pointer;
    unsigned long long bits[2];
} Scalar;

// A dense matrix. A vector is a column.
typedef struct {
    void *data;
    long long row_step, column_step; // in elements
    int rows, columns;
    cudaDataType type;
    bool is_conjugated;
} Dense;

typedef enum {
    COMPRESSED,  // CSR, or CSC as its transpose
    BLOCKS,      // BSR
    COORDINATES, // COO: `offsets` has each entry's row
    NUMBERED,    // `indices` has each entry's place in a dense matrix that is stored by rows
    SLICES,      // sliced ELLPACK, in slices of `block_rows`
    FIXED_WIDTH  // blocked ELLPACK, with `width` values in each row
} Format;

// A sparse matrix. An *entry* is a stored value, and its number is its place in `values`. The sizes
// are those of what is stored, before any transposition, and count single rows and columns.
typedef struct {
    const int *offsets, *indices;
    void *values;
    cudaDataType type;
    Format format;
    int rows, columns, count, base;
    int block_rows, block_columns, width;
    bool blocks_by_columns, is_transposed, is_conjugated;
} Matrix;

// The row and column of each of some entries. Padding has the row `height`, and so is sorted last.
typedef struct {
    int *rows, *columns;
    int count, height, width;
} Entries;

// indices.cu

// Finds the row and column of every `step`th entry, counted in the given units from 0. Padding gets
// the row `no_row`. `columns` may be null, and then so may the indices of a compressed matrix.
typedef struct {
    Matrix matrix;
    int *rows, *columns;
    int count, step, row_unit, column_unit, no_row;
} EntriesTask;

// to[i] = from[j] - less[i] + add, where j is order[i], or else i * step. A null
// `from` holds its own places. `limit` may point to a smaller count. Wide arrays have 64 bits.
typedef struct {
    void *to;
    const void *from;
    const int *order, *less, *limit;
    int count, step, add;
    bool to_is_wide, from_is_wide;
} MapTask;

// to[to_places[i] - base] = from[from_places[i] - base], for elements of `size` bytes. Null places
// are i, and a negative one is skipped. A null `from` gives zeros.
typedef struct {
    void *to;
    const void *from;
    const int *to_places, *from_places;
    int count, size, base;
} MoveTask;

// Keeps the items whose rank is below the next one's: to[ranks[i]] = from[i].
typedef struct {
    int *to;
    const int *from, *ranks;
    int count;
} CompactTask;

// Some of a dense matrix's elements, taken by rows. Each has a bit, and each word of 32 bits has
// the count of those that are set in earlier words. The last word has room for one bit more.
typedef struct {
    unsigned *bits;
    int *ranks;
    int words;
} Marks;

// One kernel gives to[i] the count of marks before the element places[i] - base, or else i * step.
// The other lists the first `count` marked elements.
typedef struct {
    Marks marks;
    int *to;
    const int *places;
    int count, step, base;
} MarksTask;

// Copies values between a sparse matrix and their places in a dense one.
typedef struct {
    Matrix matrix;
    Dense dense;
    int size;
    bool is_to_dense;
} ExchangeTask;

// Each block takes SCAN_TILE of `count` numbers. With `totals` it only adds them up. Otherwise it
// replaces each by the sum of those before, from its tile's `starts`. Sums stop at INT_MAX.
enum { SCAN_TILE = 8 * WORK_BLOCK };
typedef struct {
    int *numbers, *totals;
    const int *starts;
    int count;
} ScanTask;

// A step of a stable sort of `order` by `keys`, a byte at a time. The first kernel fills both sides
// from `source`, and the others do nothing unless it has set `is_unsorted`. A warp takes a tile.
enum { SORT_TILE = 1024, SORT_DIGITS = 256 };
typedef struct {
    const int *source;
    int *keys, *order, *next_keys, *next_order;
    int *places; // by digit, and then by tile
    int *is_unsorted;
    int count, shift;
} SortTask;

// offsets[i] is `base` and the number of sorted keys below i + base, for each i up to `lines`.
typedef struct {
    const int *keys;
    int *offsets;
    int count, lines, base;
} OffsetsTask;

// Marks each of the sorted entries that has a place other than the one before it.
typedef struct {
    const int *rows, *columns;
    int *marks;
    int count, no_row;
} HeadsTask;

// The terms of a product of sparse matrices: each entry of the left one meets a row of the right.
// One kernel counts each entry's terms in `starts`, and once those are summed the other lists them.
typedef struct {
    Entries left, terms;
    Matrix right;
    int *right_order; // its entries' first numbers, if it is a copy
    int *starts, *lefts, *rights;
} TermsTask;

// Finds where each entry goes among the values of `blocks`, from its block's rank.
typedef struct {
    Matrix matrix, blocks;
    const int *order, *ranks;
    int *places;
} BlockPlacesTask;

extern const Kernel entries_kernel, map_kernel, move_kernel, compact_kernel, rank_marks_kernel,
    list_marks_kernel, exchange_kernel, scan_kernel, sort_start_kernel, sort_count_kernel,
    sort_move_kernel, offsets_kernel, heads_kernel, count_terms_kernel, list_terms_kernel,
    block_places_kernel;

// values.cu

// to = factor * from, from any type to any other. A factor of 0 reads nothing. A block takes a tile
// that has 2 ^ width_bits columns.
typedef struct {
    Dense to, from;
    Scalar factor;
    unsigned width_bits, tiles_across;
} CopyTask;

// Marks the elements whose size is not at most the tolerance's real part, and counts each word's.
typedef struct {
    Dense from;
    Scalar tolerance;
    Marks marks;
} MarkTask;

// Adds c * x to y, or rotates them by c and s. `x` is one row.
typedef struct {
    Matrix x;
    void *y;
    Scalar c, s;
    bool is_rotation;
} UpdateTask;

// Adds up each run of sorted terms that share a rank: to = alpha * sum + beta * to. A term is a
// value of `left`, or with `lefts` its product with one of `right`.
typedef struct {
    const int *order, *ranks, *lefts, *rights;
    const void *left, *right;
    void *to;
    Scalar alpha, beta;
    int count;
    bool left_is_conjugated, right_is_conjugated;
} RunsTask;

extern const Kernel copy_kernels[PRECISIONS], mark_kernels[PRECISIONS], update_kernels[PRECISIONS],
    runs_kernels[PRECISIONS];

// A half, bfloat or byte in the host's memory.
float narrow_number(const void *number, cudaDataType type);

// products.cu

// The rows of blocks to multiply, where only some are, and where each ends.
typedef struct {
    int count;
    const int *rows, *ends;
} RowMask;

// y = alpha * a * x + beta * y. A compressed matrix is cut into tiles of equal numbers of entries
// and rows together. A tile's sum for a row that ends in a later tile is its *carry*.
#define TILE_SIZE(number_size) ((number_size) > 8 ? 4 * WORK_BLOCK : 8 * WORK_BLOCK)
enum { SCATTER_TILE = 4 * WORK_BLOCK };
typedef struct {
    Matrix a;
    const void *x;
    void *y, *carries;
    int *carry_rows;
    Scalar alpha, beta;
    RowMask mask;
    int count; // of tiles, or for a matrix of blocks or slices, of rows
} VectorProductTask;

// c = alpha * a * b + beta * c, where b's rows are made of aligned packs. A *team* of 2 ^ team_bits
// threads takes a row of `a`. Entries are cut into *pieces* of 2 ^ piece_bits. Pieces after a row's
// second are summed beforehand, by a launch in which each team takes one.
enum { PACK_BYTES = 16 };
typedef struct {
    Matrix a;
    Dense b, c, sums; // `sums` has a row for each piece
    const int *piece_rows;
    Scalar alpha, beta;
    int team_bits, piece_bits;
    bool is_for_pieces, c_is_packed;
} MatrixProductTask;

// values = alpha * (a row of a) . (a row of b) + beta * values, with a team for each entry.
typedef struct {
    Entries entries;
    void *values;
    Dense a, b;
    Scalar alpha, beta;
    int team_bits;
} SampleTask;

extern const Kernel tile_kernels[PRECISIONS], carry_kernels[PRECISIONS],
    scatter_kernels[PRECISIONS], block_row_kernels[PRECISIONS], team_kernels[PRECISIONS],
    sample_kernels[PRECISIONS];

// solvers.cu

// A square matrix with sorted rows. A *level* is a set of rows that depend only on earlier levels.
typedef struct {
    int *offsets, *columns;
    int *diagonals; // each row's first entry that is not left of the diagonal
    int *level_rows, *level_starts;
    int *pivot; // the first row whose pivot is zero
    void *values;
} Levels;

// Solves for `x` in place, or factorises, in some levels. If there are several, there is one block.
typedef struct {
    Levels levels;
    int first_level, end_level, team_bits;
    Dense x;
    bool is_upper, is_unit, is_conjugated;
    bool is_cholesky, has_boost;
    Scalar tolerance, boost;
} LevelsTask;

// Systems that are the columns of x. Their diagonals, from the lowest, may be null, and are laid
// out like x, unless all share them.
typedef struct {
    const void *diagonals[5];
    Dense x;
    int reach; // the diagonals on each side of the middle one
    bool are_shared;
} Bands;

// Elimination keeps 2 * reach + 1 numbers in `scratch` for each unknown. A step of cyclic reduction
// keeps four. It couples each equation with those at twice `distance`, and the last step solves.
typedef struct {
    Bands bands;
    void *scratch;
    const void *earlier;
    int distance;
} BandsTask;

extern const Kernel solve_kernels[PRECISIONS], factor_kernels[PRECISIONS],
    eliminate_kernels[PRECISIONS], reduce_kernels[PRECISIONS];

#ifdef __cplusplus
}
#endif
