// The kernels of cuSPARSE that need no arithmetic on values: they list, sort, count and move
// entries. tasks.h says what each does.
#include <limits.h>

#include "entries.cuh"

namespace {

__global__ void sparse_entries(EntriesTask task) {
    FOR_EACH_ITEM(i, task.count) {
        Place place = place_of(task.matrix, (int)i * task.step);
        task.rows[i] = place.is_padding() ? task.no_row : place.row / task.row_unit;
        if (task.columns) task.columns[i] = place.column / task.column_unit;
    }
}

__global__ void sparse_map(MapTask task) {
    int count = task.limit ? min(task.count, *task.limit) : task.count;
    FOR_EACH_ITEM(i, count) {
        int value = task.order ? task.order[i] : (int)i * task.step;
        if (task.from)
            value = task.from_is_wide ? (int)((const long long *)task.from)[value]
                                      : ((const int *)task.from)[value];
        if (task.less) value -= task.less[i];
        if (task.to_is_wide)
            ((long long *)task.to)[i] = value + task.add;
        else
            ((int *)task.to)[i] = value + task.add;
    }
}

template <class Unit> __device__ void copy_units(void *to, size_t to_place, const void *from,
                                                 size_t from_place, int units) {
    for (int i = 0; i < units; i++)
        ((Unit *)to)[to_place * units + i] =
            from ? ((const Unit *)from)[from_place * units + i] : 0;
}

__device__ void copy_element(void *to, size_t to_place, const void *from, size_t from_place,
                             int size) {
    if (size % 4)
        copy_units<char>(to, to_place, from, from_place, size);
    else
        copy_units<int>(to, to_place, from, from_place, size / 4);
}

__global__ void sparse_move(MoveTask task) {
    FOR_EACH_ITEM(i, task.count) {
        int to = task.to_places ? task.to_places[i] - task.base : (int)i;
        int from = task.from_places ? task.from_places[i] - task.base : (int)i;
        if (to >= 0 && from >= 0) copy_element(task.to, to, task.from, from, task.size);
    }
}

__global__ void sparse_compact(CompactTask task) {
    FOR_EACH_ITEM(i, task.count) {
        int rank = task.ranks[i];
        if (rank < task.ranks[i + 1]) task.to[rank] = task.from[i];
    }
}

__global__ void sparse_rank_marks(MarksTask task) {
    FOR_EACH_ITEM(i, task.count) {
        unsigned place = task.places ? task.places[i] - task.base : (int)i * task.step;
        task.to[i] = task.marks.ranks[place / 32] +
                     __popc(task.marks.bits[place / 32] & ((1u << place % 32) - 1));
    }
}

__global__ void sparse_list_marks(MarksTask task) {
    FOR_EACH_ITEM(word, task.marks.words) {
        int rank = task.marks.ranks[word];
        for (unsigned bits = task.marks.bits[word]; bits && rank < task.count; bits &= bits - 1)
            task.to[rank++] = 32 * (int)word + __ffs(bits) - 1;
    }
}

__global__ void sparse_exchange(ExchangeTask task) {
    FOR_EACH_ITEM(entry, task.matrix.count) {
        Place place = place_of(task.matrix, (int)entry);
        if (place.is_padding()) continue;
        size_t at = place.row * task.dense.row_step + place.column * task.dense.column_step;
        if (task.is_to_dense)
            copy_element(task.dense.data, at, task.matrix.values, entry, task.size);
        else
            copy_element(task.matrix.values, entry, task.dense.data, at, task.size);
    }
}

__device__ unsigned add_capped(unsigned a, unsigned b) { return min(a + b, (unsigned)INT_MAX); }

__global__ void sparse_scan(ScanTask task) {
    const int EACH = SCAN_TILE / WORK_BLOCK;
    __shared__ unsigned warp_totals[WORK_BLOCK / 32];
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32,
        first = blockIdx.x * SCAN_TILE + threadIdx.x * EACH;
    unsigned numbers[EACH], sum = 0;
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        numbers[i] = first + i < task.count ? task.numbers[first + i] : 0;
        sum = add_capped(sum, numbers[i]);
    }
    for (int distance = 1; distance < 32; distance *= 2) {
        unsigned earlier = __shfl_up_sync(~0u, sum, distance);
        if (lane >= distance) sum = add_capped(sum, earlier);
    }
    if (lane == 31) warp_totals[warp] = sum;
    sum = __shfl_up_sync(~0u, sum, 1);
    __syncthreads();
    sum = add_capped(lane ? sum : 0, task.starts ? task.starts[blockIdx.x] : 0);
    for (int i = 0; i < warp; i++) sum = add_capped(sum, warp_totals[i]);
#pragma unroll
    for (int i = 0; i < EACH; i++) {
        if (!task.totals && first + i < task.count) task.numbers[first + i] = sum;
        sum = add_capped(sum, numbers[i]);
    }
    if (task.totals && threadIdx.x == WORK_BLOCK - 1) task.totals[blockIdx.x] = sum;
}

__global__ void sparse_sort_start(SortTask task) {
    FOR_EACH_ITEM(i, task.count) {
        int key = task.source[task.order[i]];
        task.keys[i] = task.next_keys[i] = key;
        task.next_order[i] = task.order[i];
        if (i && task.source[task.order[i - 1]] > key && !*task.is_unsorted)
            atomicExch(task.is_unsorted, 1);
    }
}

__device__ int digit_of(const SortTask &task, int key) {
    return key >> task.shift & (SORT_DIGITS - 1);
}

__global__ void sparse_sort_count(SortTask task) {
    __shared__ int counts[SORT_DIGITS];
    if (!*task.is_unsorted) return;
    for (int digit = threadIdx.x; digit < SORT_DIGITS; digit += 32) counts[digit] = 0;
    __syncthreads();
    int first = blockIdx.x * SORT_TILE, end = min(first + SORT_TILE, task.count);
    for (int i = first + threadIdx.x; i < end; i += 32)
        atomicAdd(&counts[digit_of(task, task.keys[i])], 1);
    __syncthreads();
    for (int digit = threadIdx.x; digit < SORT_DIGITS; digit += 32)
        task.places[digit * gridDim.x + blockIdx.x] = counts[digit];
}

__global__ void sparse_sort_move(SortTask task) {
    __shared__ int next[SORT_DIGITS];
    if (!*task.is_unsorted) return;
    for (int digit = threadIdx.x; digit < SORT_DIGITS; digit += 32)
        next[digit] = task.places[digit * gridDim.x + blockIdx.x];
    int first = blockIdx.x * SORT_TILE, end = min(first + SORT_TILE, task.count);
    for (; first < end; first += 32) {
        // Lanes past the end come last in the last turn, so they displace nothing.
        int i = first + threadIdx.x, key = task.keys[min(i, end - 1)],
            item = task.order[min(i, end - 1)];
        int digit = digit_of(task, key);
        unsigned peers = __match_any_sync(~0u, digit);
        int rank = __popc(peers & ((1u << threadIdx.x) - 1));
        __syncthreads();
        int place = next[digit] + rank;
        __syncthreads();
        if (rank == 0) next[digit] = place + __popc(peers);
        if (i < end) task.next_keys[place] = key, task.next_order[place] = item;
    }
}

__global__ void sparse_offsets(OffsetsTask task) {
    FOR_EACH_ITEM(line, task.lines + 1) {
        auto is_before = [&](int i) { return task.keys[i] < (int)line + task.base; };
        task.offsets[line] = task.base + search(0, task.count, is_before);
    }
}

__global__ void sparse_heads(HeadsTask task) {
    FOR_EACH_ITEM(i, task.count) {
        bool is_new =
            !i || task.rows[i] != task.rows[i - 1] || task.columns[i] != task.columns[i - 1];
        task.marks[i] = is_new && task.rows[i] != task.no_row;
    }
}

__global__ void sparse_count_terms(TermsTask task) {
    FOR_EACH_ITEM(left, task.left.count) {
        const int *offsets = task.right.offsets + task.left.columns[left];
        task.starts[left] = task.left.rows[left] == task.left.height ? 0 : offsets[1] - offsets[0];
    }
}

__global__ void sparse_list_terms(TermsTask task) {
    FOR_EACH_ITEM(term, task.terms.count) {
        int left = search(0, task.left.count, EndsBy{task.starts, (int)term});
        int right = task.right.offsets[task.left.columns[left]] - task.right.base +
                    ((int)term - task.starts[left]);
        task.terms.rows[term] = task.left.rows[left];
        task.terms.columns[term] = task.right.indices[right] - task.right.base;
        task.lefts[term] = left;
        task.rights[term] = task.right_order ? task.right_order[right] : right;
    }
}

__global__ void sparse_block_places(BlockPlacesTask task) {
    int height = task.blocks.block_rows, width = task.blocks.block_columns;
    FOR_EACH_ITEM(i, task.matrix.count) {
        int entry = task.order[i];
        Place place = place_of(task.matrix, entry);
        int row = place.row % height, column = place.column % width;
        int within = task.blocks.blocks_by_columns ? column * height + row : row * width + column;
        task.places[entry] =
            place.is_padding() ? -1 : (task.ranks[i + 1] - 1) * height * width + within;
    }
}

} // namespace

const Kernel entries_kernel = KERNEL(sparse_entries);
const Kernel map_kernel = KERNEL(sparse_map);
const Kernel move_kernel = KERNEL(sparse_move);
const Kernel compact_kernel = KERNEL(sparse_compact);
const Kernel rank_marks_kernel = KERNEL(sparse_rank_marks);
const Kernel list_marks_kernel = KERNEL(sparse_list_marks);
const Kernel exchange_kernel = KERNEL(sparse_exchange);
const Kernel scan_kernel = KERNEL(sparse_scan);
const Kernel sort_start_kernel = KERNEL(sparse_sort_start);
const Kernel sort_count_kernel = KERNEL(sparse_sort_count);
const Kernel sort_move_kernel = KERNEL(sparse_sort_move);
const Kernel offsets_kernel = KERNEL(sparse_offsets);
const Kernel heads_kernel = KERNEL(sparse_heads);
const Kernel count_terms_kernel = KERNEL(sparse_count_terms);
const Kernel list_terms_kernel = KERNEL(sparse_list_terms);
const Kernel block_places_kernel = KERNEL(sparse_block_places);
