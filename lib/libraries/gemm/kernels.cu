// The kernels of the matrix product (gemm.h). Each block works out once where its lines lie, and
// does so for GEMM_THREADS depths at a time, so the layout of the arrays costs an addition and a
// test for each read.
#include "libraries/gemm/tiles.cuh"

namespace {

// Finds a depth for each thread, in both factors.
INLINE void locate_depths(const GemmTask &task, int first, Place *in_a, Place *in_b) {
    Places places = locate(task, task.depth, first + threadIdx.x, DEPTH_BIT);
    in_a[threadIdx.x] = places.first;
    in_b[threadIdx.x] = places.second;
}

// The bound leaves a thread few enough registers for two blocks to share a multiprocessor.
template <class Multiplier, bool IsWide> __global__ void __launch_bounds__(2 * GEMM_THREADS)
    gemm_tiled(GemmTask task) {
    using Element = typename Multiplier::Element;
    using Word = typename Multiplier::Word;
    using Sum = typename Multiplier::Sum;
    constexpr int ROWS = Multiplier::ROWS, COLUMNS = Multiplier::COLUMNS;
    constexpr int DEPTH = TILE_WORDS * sizeof(Word) / sizeof(Element);
    static_assert(COLUMNS <= ROWS && SLICE == 2 * TILE_WORDS, "a slice's room holds both tiles");
    __shared__ __align__(32) Word tiles[SLICE * pitch(ROWS)];
    __shared__ __align__(16) Place a_rows[ROWS], b_columns[COLUMNS], c_rows[ROWS],
        c_columns[COLUMNS], a_depths[GEMM_THREADS], b_depths[GEMM_THREADS];
    Word *a_tile = tiles, *b_tile = tiles + TILE_WORDS * pitch(ROWS);

    unsigned thread = threadIdx.x, major = blockIdx.x;
    unsigned minor = take_remainder(major, task.minor_tiles);
    if (thread < ROWS) {
        unsigned row = (task.columns_are_minor ? major : minor) * ROWS + thread;
        Places places = locate(task, task.rows, row, LINE_BIT);
        a_rows[thread] = places.first, c_rows[thread] = places.second;
    } else if (thread < ROWS + COLUMNS) {
        unsigned column = (task.columns_are_minor ? minor : major) * COLUMNS + thread - ROWS;
        Places places = locate(task, task.columns, column, LINE_BIT);
        b_columns[thread - ROWS] = places.first, c_columns[thread - ROWS] = places.second;
    }

    Results<Sum> results(task, blockIdx.z, blockIdx.y);
    Span span(task, !results.is_zero(results.alpha));
    Loader<Element, Word, ROWS, IsWide> a((const Element *)task.a + blockIdx.z * task.a_batch_step,
                                          task.a_along_depth, a_rows, a_depths, a_tile);
    Loader<Element, Word, COLUMNS, IsWide> b((const Element *)task.b +
                                                 blockIdx.z * task.b_batch_step,
                                             task.b_along_depth, b_columns, b_depths, b_tile);
    Multiplier multiplier;
    // Each turn fetches a tile, and multiplies the one that the last turn fetched.
    unsigned length = span.end - span.begin;
    for (unsigned done = 0; done < length + DEPTH;) {
        locate_depths(task, span.begin + done, a_depths, b_depths);
#pragma unroll 1
        do {
            a.store(), b.store();
            __syncthreads();
            if (done < length) a.fetch(done % GEMM_THREADS), b.fetch(done % GEMM_THREADS);
            if (done) multiplier.multiply(a_tile, b_tile);
            __syncthreads();
            done += DEPTH;
        } while (done % GEMM_THREADS && done < length + DEPTH);
    }

    // Neighbouring threads write neighbouring rows.
    constexpr int STEP = GEMM_THREADS / ROWS, TOGETHER = 4;
    Sum *slice = (Sum *)tiles;
    Place row = c_rows[thread % ROWS];
#pragma unroll 1
    for (int first = 0; first < COLUMNS && is_inside(c_columns[first]); first += SLICE) {
        multiplier.spill(first, slice);
        __syncthreads();
#pragma unroll 1
        for (int at = thread / ROWS; at < SLICE && is_inside(row); at += STEP * TOGETHER) {
            Sum old[TOGETHER] = {};
            Place columns[TOGETHER];
#pragma unroll
            for (int i = 0; i < TOGETHER; i++) {
                columns[i] = c_columns[first + at + i * STEP];
                if (is_inside(columns[i]))
                    old[i] = results.old_value(row.offset + columns[i].offset);
            }
#pragma unroll
            for (int i = 0; i < TOGETHER; i++)
                if (is_inside(columns[i]))
                    results.write(row.offset + columns[i].offset,
                                  slice[(at + i * STEP) * pitch(ROWS) + thread % ROWS], old[i]);
        }
        __syncthreads();
    }
}

// For products with too few columns to fill a tile. A block takes task.row_lanes rows of one
// column, and its other threads share each row's depth.
template <class Element, class Sum> __global__ void gemm_thin(GemmTask task) {
    constexpr int TOGETHER = 8;
    __shared__ Place a_depths[GEMM_THREADS];
    __shared__ Sum values[GEMM_THREADS];
    unsigned thread = threadIdx.x, tile = blockIdx.x;
    unsigned row_bits = __ffs(task.row_lanes) - 1, sharers = GEMM_THREADS >> row_bits;
    bool along_depth = task.a_along_depth;
    unsigned share = along_depth ? thread & (sharers - 1) : thread >> row_bits;
    unsigned lane =
        along_depth ? (thread << row_bits) / GEMM_THREADS : thread & (task.row_lanes - 1);
    Places column = locate(task, task.columns, take_remainder(tile, task.minor_tiles), LINE_BIT);
    Places row = locate(task, task.rows, (tile << row_bits) + lane, LINE_BIT);
    const Element *a = (const Element *)task.a + blockIdx.z * task.a_batch_step;
    const Element *b = (const Element *)task.b + blockIdx.z * task.b_batch_step;

    Results<Sum> results(task, blockIdx.z, blockIdx.y);
    Span span(task, !results.is_zero(results.alpha));
    Sum sum = 0;
    for (unsigned first = span.begin; first < (unsigned)span.end; first += GEMM_THREADS) {
        Places depth = locate(task, task.depth, first + thread, DEPTH_BIT);
        a_depths[thread] = depth.first;
        values[thread] = (Sum)read<Element>(b, column.first, depth.second);
        __syncthreads();
        unsigned count = min(span.end - first, (unsigned)GEMM_THREADS);
#pragma unroll 1
        for (unsigned i = share; i < count; i += TOGETHER * sharers) {
            Element some[TOGETHER] = {};
#pragma unroll
            for (int j = 0; j < TOGETHER; j++)
                if (i + j * sharers < count)
                    some[j] = read<Element>(a, row.first, a_depths[i + j * sharers]);
#pragma unroll
            for (int j = 0; j < TOGETHER; j++)
                if (i + j * sharers < count) sum += (Sum)some[j] * values[i + j * sharers];
        }
        __syncthreads();
    }
    for (unsigned half = sharers / 2; half; half /= 2) {
        values[thread] = sum;
        __syncthreads();
        if (share < half) sum += values[thread + (along_depth ? half : half << row_bits)];
        __syncthreads();
    }
    int offset = row.second.offset + column.second.offset;
    if (share == 0 && is_inside(row.second)) results.write(offset, sum, results.old_value(offset));
}

// For CPUs, whose vectors run across threads. A thread has a row of a tile. In each turn all
// threads use the same elements of B, and their sums lie side by side.
template <class Element, class Sum> __global__ void gemm_by_rows(GemmTask task) {
    constexpr int SIDE = CPU_TILE, DEPTH = 16, TOGETHER = 4;
    __shared__ Place a_depths[SIDE], b_depths[SIDE], c_columns[SIDE];
    __shared__ Sum sums[SIDE][SIDE], b_tile[DEPTH][SIDE];
    unsigned thread = threadIdx.x, major = blockIdx.x;
    unsigned minor = take_remainder(major, task.minor_tiles);
    unsigned first_row = (task.columns_are_minor ? major : minor) * SIDE;
    unsigned first_column = (task.columns_are_minor ? minor : major) * SIDE;
    Places row = locate(task, task.rows, first_row + thread, LINE_BIT);
    Places column = locate(task, task.columns, first_column + thread, LINE_BIT);
    int columns = min(task.columns.count - (int)first_column, SIDE);
    const Element *a = (const Element *)task.a + blockIdx.z * task.a_batch_step;
    const Element *b = (const Element *)task.b + blockIdx.z * task.b_batch_step;
    c_columns[thread] = column.second;
#pragma unroll 1
    for (int j = 0; j < SIDE; j++) sums[j][thread] = 0;

    Results<Sum> results(task, blockIdx.z, blockIdx.y);
    Span span(task, !results.is_zero(results.alpha));
    for (unsigned done = 0; done < (unsigned)(span.end - span.begin); done += DEPTH) {
        unsigned known = done % SIDE;
        if (!known) locate_depths(task, span.begin + done, a_depths, b_depths);
        __syncthreads();
        __shared__ Sum a_tile[DEPTH][SIDE];
#pragma unroll 1
        for (int i = 0; i < DEPTH; i++) {
            a_tile[i][thread] = (Sum)read<Element>(a, row.first, a_depths[known + i]);
            b_tile[i][thread] = (Sum)read<Element>(b, column.first, b_depths[known + i]);
        }
        __syncthreads();
#pragma unroll 1
        for (int first = 0; first < columns; first += TOGETHER) {
            Sum some[TOGETHER];
#pragma unroll
            for (int j = 0; j < TOGETHER; j++) some[j] = sums[first + j][thread];
#pragma unroll
            for (int e = 0; e < DEPTH * TOGETHER; e++) {
                int i = e / TOGETHER, j = e % TOGETHER;
                some[j] += a_tile[i][thread] * b_tile[i][first + j];
            }
#pragma unroll
            for (int j = 0; j < TOGETHER; j++) sums[first + j][thread] = some[j];
        }
        __syncthreads();
    }
    __syncthreads();
#pragma unroll 1
    for (int j = 0; j < columns; j++) {
        int offset = row.second.offset + c_columns[j].offset;
        if (is_inside(row.second))
            results.write(offset, sums[j][thread], results.old_value(offset));
    }
}

template <class Sum> __global__ void gemm_add_parts(GemmTask task) {
    unsigned column = blockIdx.x * GEMM_THREADS + threadIdx.x;
    const Sum *part = (const Sum *)task.a + blockIdx.z * task.a_batch_step + column;
    unsigned row = take_remainder(column, task.minor_tiles);
    if (column >= (unsigned)task.columns.count) return;
    Results<Sum> results(task, blockIdx.z, 0);
    Sum sum = 0;
    if (!results.is_zero(results.alpha))
#pragma unroll 4
        for (int i = 0; i < task.parts; i++) sum += part[i * task.c_part_step];
    int offset = locate(task, task.rows, row, LINE_BIT).second.offset +
                 locate(task, task.columns, column, LINE_BIT).second.offset;
    results.write(offset, sum, results.old_value(offset));
}

} // namespace

#define TILED(factors, Multiplier, Kind, rows, columns, is_wide, speed)                            \
    {                                                                                              \
        factors, rows, columns, is_wide, speed,                                                    \
            KERNEL(gemm_tiled<Multiplier<Kind, rows, columns>, is_wide>)                           \
    }
#define THIN(factors, Element, Sum)                                                                \
    { factors, GEMM_THREADS, 1, false, 3, KERNEL(gemm_thin<Element, Sum>) }

// The speeds are an H100's. A tile of 128 by 128 that is not wide is slower than the next smaller.
const Tiling gemm_tilings[] = {
    TILED(CUDA_R_32F, PlainMultiplier, float, 128, 128, true, 100),
    TILED(CUDA_R_32F, PlainMultiplier, float, 128, 64, true, 85),
    TILED(CUDA_R_32F, PlainMultiplier, float, 128, 64, false, 71),
    TILED(CUDA_R_32F, PlainMultiplier, float, 64, 64, true, 67),
    TILED(CUDA_R_32F, PlainMultiplier, float, 64, 64, false, 64),
    TILED(CUDA_R_64F, PlainMultiplier, double, 64, 64, false, 25),
    TILED(CUDA_R_16F, UnitMultiplier, HalfUnit, 128, 128, true, 445),

    TILED(CUDA_R_16F, UnitMultiplier, HalfUnit, 128, 64, false, 130),
    TILED(CUDA_R_16BF, UnitMultiplier, BfloatUnit, 128, 128, true, 445),
    TILED(CUDA_R_16BF, UnitMultiplier, BfloatUnit, 128, 64, false, 130),
    TILED(CUDA_R_8I, UnitMultiplier, ByteUnit, 128, 128, true, 770),
    TILED(CUDA_R_8I, UnitMultiplier, ByteUnit, 128, 64, false, 130),
    THIN(CUDA_R_32F, float, float),
    THIN(CUDA_R_64F, double, double),
    THIN(CUDA_R_16F, __half, float),
    THIN(CUDA_R_16BF, __nv_bfloat16, float),
    {},
};

#define BY_ROWS(factors, Element, Sum)                                                             \
    { factors, CPU_TILE, CPU_TILE, false, 100, KERNEL(gemm_by_rows<Element, Sum>) }

const Tiling gemm_cpu_tilings[] = {
    BY_ROWS(CUDA_R_32F, float, float),    BY_ROWS(CUDA_R_64F, double, double),
    BY_ROWS(CUDA_R_16F, __half, float),   BY_ROWS(CUDA_R_16BF, __nv_bfloat16, float),
    BY_ROWS(CUDA_R_8I, signed char, int), {},
};

const Kernel gemm_part_kernels[] = {KERNEL(gemm_add_parts<float>), KERNEL(gemm_add_parts<double>),
                                    KERNEL(gemm_add_parts<int>)};
