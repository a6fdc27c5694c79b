// The kernels that multiply a sparse matrix by a dense vector or matrix. Work is shared out by
// entries, so a few long rows cost no more than many short ones. tasks.h describes the tasks.
#include "entries.cuh"
#include "numbers.cuh"

namespace {

const int WARPS = WORK_BLOCK / 32;

template <class T> __device__ T value_at(const Matrix &a, int entry) {
    return conjugate_if(a.is_conjugated, ((const T *)a.values)[entry]);
}

// A compressed matrix is read as one sequence, in which each row's entries are followed by its end.
// This gives the place of that end.
__device__ unsigned end_of_row(const Matrix &a, int row) {
    return (unsigned)(a.offsets[row + 1] - a.base) + row;
}

// Threads that sum rows of 16 or 32 would otherwise all use one bank of shared memory.
__device__ int spread(int i) { return i + (i >> 5); }

// A block puts its tile's terms in shared memory. Then a thread sums each short row, and a warp
// each long one.
template <class T> __global__ void __launch_bounds__(WORK_BLOCK)
    sparse_tiles(VectorProductTask task) {
    const int TILE = TILE_SIZE(sizeof(T)), EACH = TILE / WORK_BLOCK, SHORT = 64;
    __shared__ T terms[TILE + TILE / 32];
    __shared__ int bounds[2], long_rows[TILE / SHORT], long_count;
    const Matrix &a = task.a;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    unsigned start = blockIdx.x * TILE, stop = min(start + TILE, (unsigned)a.rows + a.count);
    if (warp < 2) {
        unsigned bound = warp ? stop : start;
        int ended = warp_search(0, a.rows, [&](int row) { return end_of_row(a, row) < bound; });
        if (lane == 0) bounds[warp] = ended;
    }
    if (threadIdx.x == 0) long_count = 0;
    __syncthreads();
    int first_row = bounds[0], last_row = bounds[1], first = start - first_row;
    int count = min((int)(stop - last_row), a.count) - first;
    auto part_of = [&](int row) {
        return make_int2(max(a.offsets[row] - a.base - first, 0),
                         row < last_row ? a.offsets[row + 1] - a.base - first : count);
    };
    int row = first_row + threadIdx.x;
    int2 part = part_of(min(row, last_row));
    if (count > 0) {
        int columns[EACH];
        T values[EACH];
#pragma unroll
        for (int i = 0; i < EACH; i++) {
            int entry = first + min(i * WORK_BLOCK + (int)threadIdx.x, count - 1);
            columns[i] = a.indices[entry] - a.base, values[i] = value_at<T>(a, entry);
        }
#pragma unroll
        for (int i = 0; i < EACH; i++) values[i] = values[i] * ((const T *)task.x)[columns[i]];
#pragma unroll
        for (int i = 0; i < EACH; i++) terms[spread(i * WORK_BLOCK + threadIdx.x)] = values[i];
    }
    T alpha = value_of<T>(task.alpha), beta = value_of<T>(task.beta);
    auto finish = [&](int row, T sum) {
        if (row < last_row)
            accumulate(((T *)task.y)[row], alpha, sum, beta);
        else if (task.carries)
            ((T *)task.carries)[blockIdx.x] = sum, task.carry_rows[blockIdx.x] = row;
    };
    __syncthreads();
    for (; row <= last_row; row += WORK_BLOCK) {
        int2 next = part_of(min(row + WORK_BLOCK, last_row));
        if (part.y - part.x > SHORT) {
            long_rows[atomicAdd(&long_count, 1)] = row;
        } else {
            T sum = T();
            for (int i = part.x; i < part.y; i++) sum = sum + terms[spread(i)];
            finish(row, sum);
        }
        part = next;
    }
    __syncthreads();
    for (int turn = 0; turn < long_count; turn += WARPS) {
        bool has_row = turn + warp < long_count;
        row = long_rows[has_row ? turn + warp : 0];
        part = has_row ? part_of(row) : make_int2(0, 0);
        T sum = T();
        for (int i = part.x + lane; i < part.y; i += 32) sum = sum + terms[spread(i)];
        sum = team_sum(sum, 5);
        if (has_row && lane == 0) finish(row, sum);
    }
}

// The thread of the first tile that has a carry for a row adds them all.
template <class T> __global__ void sparse_carries(VectorProductTask task) {
    FOR_EACH_ITEM(tile, task.count) {
        int row = task.carry_rows[tile];
        if (row == task.a.rows || (tile && task.carry_rows[tile - 1] == row)) continue;
        int end = min((int)(end_of_row(task.a, row) / TILE_SIZE(sizeof(T))), task.count);
        T sum = T(), &y = ((T *)task.y)[row];
#pragma unroll 8
        for (int i = (int)tile; i < end; i++) sum = sum + ((const T *)task.carries)[i];
        y = y + value_of<T>(task.alpha) * sum;
    }
}

// For entries in no order of rows: coordinates, or a compressed matrix that is transposed. It adds
// to y atomically, once for each run of a warp's lanes that share a row.
template <class T> __global__ void __launch_bounds__(WORK_BLOCK)
    sparse_scatter(VectorProductTask task) {
    const int EACH = SCATTER_TILE / WORK_BLOCK;
    const Matrix &a = task.a;
    int lane = threadIdx.x % 32, first = blockIdx.x * SCATTER_TILE + threadIdx.x / 32 * 32 * EACH;
    int lines[EACH], indices[EACH];
    T terms[EACH], alpha = value_of<T>(task.alpha);
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        int entry = min(first + 32 * i + lane, a.count - 1);
        indices[i] = a.indices[entry] - a.base, terms[i] = value_at<T>(a, entry);
        lines[i] = a.format == COORDINATES ? a.offsets[entry] - a.base : 0;
    }
    if (a.format == COMPRESSED) {
        int low = warp_search(0, a.rows, EndsBy{a.offsets, first + a.base});
        // Unless some are empty, the warp's entries have no more lines than this.
        int high = min(low + 32 * EACH, a.rows);
        if (a.offsets[high] - a.base < first + 32 * EACH) high = a.rows;
#pragma unroll
        for (int i = 0; i < EACH; i++)
            lines[i] = search(low, high, EndsBy{a.offsets, first + 32 * i + lane + a.base});
    }
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        Place place = oriented(a, first + 32 * i + lane < a.count ? lines[i] : -1, indices[i]);
        lines[i] = place.row, terms[i] = terms[i] * ((const T *)task.x)[place.column];
    }
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        bool is_head = __shfl_up_sync(~0u, lines[i], 1) != lines[i] || lane == 0;
        unsigned heads = __ballot_sync(~0u, is_head), later = heads >> lane >> 1;
        int run = later ? __ffs(later) : 32 - lane;
        for (int distance = 1; distance < 32; distance *= 2) {
            T other = shuffle(terms[i], (lane + distance) % 32);
            if (distance < run) terms[i] = terms[i] + other;
        }
        if (is_head && lines[i] >= 0) add_atomically((T *)task.y + lines[i], alpha * terms[i]);
    }
}

// A thread takes one row of a matrix of blocks or of slices.
template <class T> __global__ void sparse_block_rows(VectorProductTask task) {
    const Matrix &a = task.a;
    const T *x = (const T *)task.x;
    int height = a.block_rows, width = a.block_columns;
    FOR_EACH_ITEM(item, task.count) {
        int line = (int)item / height, within = (int)item % height;
        if (task.mask.rows) line = task.mask.rows[line] - a.base;
        int first = a.offsets[line] - a.base,
            end = (task.mask.ends ? task.mask.ends[line] : a.offsets[line + 1]) - a.base;
        T sum = T();
        if (a.format == SLICES) {
#pragma unroll 4
            for (int entry = first + within; entry < end; entry += height) {
                int column = a.indices[entry] - a.base;
                T term = value_at<T>(a, entry) * x[max(column, 0)];
                if (column >= 0) sum = sum + term;
            }
        } else {
            int start = a.blocks_by_columns ? within : within * width,
                step = a.blocks_by_columns ? height : 1;
            for (int block = first; block < end; block++) {
                int column = (a.indices[block] - a.base) * width,
                    entry = block * height * width + start;
                for (int i = 0; i < width; i++)
                    sum = sum + value_at<T>(a, entry + i * step) * x[column + i];
            }
        }
        accumulate(((T *)task.y)[line * height + within], value_of<T>(task.alpha), sum,
                   value_of<T>(task.beta));
    }
}

template <class T> struct alignas(PACK_BYTES) Pack {
    static const int SIZE = PACK_BYTES / sizeof(T);
    T at[SIZE];
};

// A thread takes one pack of a row of c, or of a piece's sum.
template <class T> __global__ void __launch_bounds__(WORK_BLOCK)
    sparse_teams(MatrixProductTask task) {
    const int SIZE = Pack<T>::SIZE, AHEAD = 4;
    const Matrix &a = task.a;
    int bits = task.piece_bits,
        team = blockIdx.x * (WORK_BLOCK >> task.team_bits) + (threadIdx.x >> task.team_bits);
    int column =
        ((blockIdx.y << task.team_bits) + (threadIdx.x & ((1 << task.team_bits) - 1))) * SIZE;
    if (team >= (task.is_for_pieces ? task.sums.rows : a.rows) || column >= task.c.columns) return;
    int row = task.is_for_pieces ? task.piece_rows[team] : team;
    if (row == a.rows) return;
    int first = a.offsets[row] - a.base, row_end = min(a.offsets[row + 1] - a.base, a.count),
        piece = (first >> bits) + 2;
    if (task.is_for_pieces) {
        if (team < piece) return;
        first = team << bits, piece = team + 1;
    }
    int end = min(row_end, piece << bits);
    auto pack_of = [&](const Dense &matrix, int row) {
        return (Pack<T> *)((T *)matrix.data + row * matrix.row_step + column);
    };
    Pack<T> sum = {};
    for (; first < end; first += AHEAD) {
        T values[AHEAD];
        Pack<T> packs[AHEAD];
#pragma unroll
        for (int i = 0; i < AHEAD; i++) {
            int entry = min(first + i, end - 1);
            values[i] = value_at<T>(a, entry),
            packs[i] = *pack_of(task.b, a.indices[entry] - a.base);
        }
#pragma unroll
        for (int i = 0; i < AHEAD; i++)
#pragma unroll
            for (int j = 0; j < SIZE; j++)
                sum.at[j] = first + i < end ? sum.at[j] + values[i] * packs[i].at[j] : sum.at[j];
    }
    if (task.is_for_pieces) {
        *pack_of(task.sums, team) = sum;
        return;
    }
#pragma unroll 4
    for (int pieces = (row_end + (1 << bits) - 1) >> bits; piece < pieces; piece++) {
        Pack<T> more = *pack_of(task.sums, piece);
#pragma unroll
        for (int j = 0; j < SIZE; j++) sum.at[j] = sum.at[j] + more.at[j];
    }
    T alpha = value_of<T>(task.alpha), beta = value_of<T>(task.beta);
    if (task.c_is_packed) {
        Pack<T> c = {};
        if (!(beta == T())) c = *pack_of(task.c, row);
#pragma unroll
        for (int j = 0; j < SIZE; j++) accumulate(c.at[j], alpha, sum.at[j], beta);
        *pack_of(task.c, row) = c;
    } else {
#pragma unroll
        for (int j = 0; j < SIZE; j++)
            if (column + j < task.c.columns)
                accumulate(element<T>(task.c, row, column + j), alpha, sum.at[j], beta);
    }
}

template <class T> __global__ void sparse_sample(SampleTask task) {
    int lanes = 1 << task.team_bits, lane = threadIdx.x & (lanes - 1);
    int entry = blockIdx.x * (WORK_BLOCK >> task.team_bits) + (threadIdx.x >> task.team_bits);
    int row = entry < task.entries.count ? task.entries.rows[entry] : task.entries.height;
    bool has_entry = row < task.entries.height;
    T sum = T();
    if (has_entry) {
        const T *a = &element<T>(task.a, row, 0),
                *b = &element<T>(task.b, task.entries.columns[entry], 0);
#pragma unroll 4
        for (int i = lane; i < task.a.columns; i += lanes) sum = sum + a[i] * b[i];
    }
    sum = team_sum(sum, task.team_bits);
    if (has_entry && lane == 0)
        accumulate(((T *)task.values)[entry], value_of<T>(task.alpha), sum, value_of<T>(task.beta));
}

} // namespace

const Kernel tile_kernels[] = IN_EACH_PRECISION(sparse_tiles);
const Kernel carry_kernels[] = IN_EACH_PRECISION(sparse_carries);
const Kernel scatter_kernels[] = IN_EACH_PRECISION(sparse_scatter);
const Kernel block_row_kernels[] = IN_EACH_PRECISION(sparse_block_rows);
const Kernel team_kernels[] = IN_EACH_PRECISION(sparse_teams);
const Kernel sample_kernels[] = IN_EACH_PRECISION(sparse_sample);
