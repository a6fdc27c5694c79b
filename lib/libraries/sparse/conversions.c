// Conversions between dense matrices and the formats of sparse ones.
#include "operations.h"
#include "patterns.h"

static void require_alike(Job *job, Matrix sparse, Dense dense) {
    require(job, height_of(sparse) == dense.rows && width_of(sparse) == dense.columns);
    support(job, sparse.type == dense.type);
    require_dense(job, dense);
}

static void exchange(Job *job, Matrix sparse, Dense dense, bool is_to_dense) {
    launch_over(job, exchange_kernel, sparse.count,
                &(ExchangeTask){sparse, dense, size_of(dense.type), is_to_dense});
}

static void clear_values(Job *job, Matrix a) {
    work_fill(&job->work, a.values, 0, (size_t)a.count * (size_t)size_of(a.type));
}

void make_dense(Job *job, Sparse from, Dense to) {
    require_alike(job, from.matrix, to);
    Matrix matrix = matrix_of(job, from);
    copy_scaled(job, to, constant(to.type, 0), to);
    exchange(job, matrix, to, true);
}

// For each element, taken by rows, how many before it are above the tolerance; and then the total.
static int *rank_elements(Job *job, Dense matrix, Scalar tolerance) {
    int count = item_count(job, (int64_t)matrix.rows * matrix.columns);
    require_dense(job, matrix);
    MarkTask task = {matrix, tolerance, scratch_ints(job, count + 1)};
    launch_over(job, mark_kernels[precision_of(matrix.type)], count, &task);
    scan(job, task.marks, count);
    return task.marks;
}

static int *row_offsets(Job *job, Dense matrix, const int *ranks) {
    return mapped(job, (MapTask){.from = ranks, .count = matrix.rows + 1, .step = matrix.columns});
}

// The dense matrix in the order in which the sparse one stores its entries.
static Dense in_stored_order(Job *job, Dense from, Sparse to) {
    require_alike(job, to.matrix, from);
    support(job, to.matrix.format != BLOCKS && to.matrix.format != SLICES);
    return to.matrix.is_transposed ? transposed(from) : from;
}

int count_sparse(Job *job, Dense from, Sparse to) {
    from = in_stored_order(job, from, to);
    if (to.matrix.format == FIXED_WIDTH) return to.matrix.count;
    bool has_offsets = to.matrix.format == COMPRESSED && to.matrix.offsets;
    if (has_offsets) require_offsets(job, to);
    int *offsets = row_offsets(job, from, rank_elements(job, from, (Scalar){0}));
    if (has_offsets) store_offsets(job, to, offsets);
    return is_running(job) ? read_int(job, offsets + from.rows) : 0;
}

void make_sparse(Job *job, Dense from, Sparse to) {
    from = in_stored_order(job, from, to);
    require_offsets(job, to);
    require_entries(job, to);
    if (to.matrix.format == FIXED_WIDTH) {
        Matrix matrix = pattern_of(job, to);
        clear_values(job, matrix);
        exchange(job, matrix, from, false);
        return;
    }
    int count = to.matrix.count, *ranks = rank_elements(job, from, (Scalar){0}),
        *places = scratch_ints(job, count);
    if (!is_running(job)) return;
    work_fill(&job->work, places, 0, (size_t)count * sizeof *places);
    CompactTask task = {places, NULL, ranks, from.rows * from.columns, count};
    launch_over(job, compact_kernel, task.count, &task);
    Matrix numbered = {.indices = places,
                       .values = to.matrix.values,
                       .format = NUMBERED,
                       .rows = from.rows,
                       .columns = from.columns,
                       .count = count};
    Entries entries = entries_of(job, numbered);
    store_offsets(job, to,
                  to.matrix.format == COORDINATES ? entries.rows : row_offsets(job, from, ranks));
    store_indices(job, to, entries.columns, count, NULL);
    exchange(job, numbered, from, false);
}

static void store_counts(Job *job, const int *offsets, int rows, int *counts, int *total) {
    require_array(job, counts, (size_t)rows, sizeof *counts);
    if (total) require_result(job, total, sizeof *total);
    if (!is_running(job)) return;
    map(job,
        (MapTask){.to = counts, .from = offsets + 1, .less = offsets, .count = rows, .step = 1});
    if (total) deliver(job, total, offsets + rows, sizeof *total);
}

void count_nonzeros(Job *job, cusparseDirection_t direction, Dense from, int *counts, int *total) {
    require(job, (unsigned)direction <= CUSPARSE_DIRECTION_COLUMN);
    if (direction == CUSPARSE_DIRECTION_COLUMN) from = transposed(from);
    store_counts(job, row_offsets(job, from, rank_elements(job, from, (Scalar){0})), from.rows,
                 counts, total);
}

// The offsets that a compressed matrix has with only its large entries, and the entries' ranks.
static int *large_offsets(Job *job, Sparse a, const void *tolerance, int **ranks) {
    Matrix matrix = a.matrix;
    bool is_single =
        precision_of(matrix.type) == SINGLE || precision_of(matrix.type) == SINGLE_COMPLEX;
    require(job, is_single ? *(const float *)tolerance >= 0 : *(const double *)tolerance >= 0);
    require_array(job, matrix.offsets, (size_t)matrix.rows + 1, sizeof(int));
    *ranks = rank_elements(job, values_of(matrix), host_scalar(matrix.type, tolerance));
    return mapped(job, (MapTask){.from = *ranks,
                                 .order = matrix.offsets,
                                 .count = matrix.rows + 1,
                                 .order_base = matrix.base});
}

void count_large(Job *job, Sparse a, const void *tolerance, int *counts, int *total) {
    int *ranks;
    store_counts(job, large_offsets(job, counted(job, a), tolerance, &ranks), a.matrix.rows, counts,
                 total);
}

void keep_large(Job *job, Sparse a, const void *tolerance, Sparse c) {
    require_entries(job, a);
    int *ranks, *offsets = large_offsets(job, a, tolerance, &ranks);
    if (!is_running(job)) return;
    int count = c.matrix.count = read_int(job, ranks + a.matrix.count),
        *places = scratch_ints(job, count);
    require_offsets(job, c);
    require_entries(job, c);
    launch_over(job, compact_kernel, a.matrix.count,
                &(CompactTask){places, NULL, ranks, a.matrix.count, count});
    store_offsets(job, c, offsets);
    map(job, (MapTask){.to = (void *)c.matrix.indices,
                       .from = a.matrix.indices,
                       .order = places,
                       .count = count});
    move(job, (MoveTask){.to = c.matrix.values,
                         .from = a.matrix.values,
                         .from_places = places,
                         .count = count,
                         .size = size_of(a.matrix.type)});
}

void transpose(Job *job, cusparseAction_t action, Sparse a, int height, int width, void *values,
               int *offsets, int *indices) {
    require(job, (unsigned)action <= CUSPARSE_ACTION_NUMERIC && height > 0 && width > 0);
    Matrix from = a.matrix;
    int size =
            item_count(job, (int64_t)item_count(job, (int64_t)height * width) * size_of(from.type)),
        *order;
    Sparse c = plain_csr(job, from.type, from.columns, from.rows, from.count,
                         (cusparseIndexBase_t)from.base, values, offsets, indices);
    require_offsets(job, c);
    require_indices(job, c);
    if (action == CUSPARSE_ACTION_NUMERIC) {
        require_array(job, from.values, (size_t)from.count, (size_t)size);
        require_array(job, values, (size_t)from.count, (size_t)size);
    }
    Matrix rows = compress_rows(
        job, pattern_of(job, sparse_under(job, CUSPARSE_OPERATION_TRANSPOSE, a)), false, &order);
    store_offsets(job, c, rows.offsets);
    store_indices(job, c, rows.indices, from.count, NULL);
    if (action == CUSPARSE_ACTION_NUMERIC)
        move(job, (MoveTask){.to = values,
                             .from = from.values,
                             .from_places = order,
                             .count = from.count,
                             .size = size});
}

void reblock(Job *job, Sparse a, Sparse c, Extent extent, int *total) {
    a = counted(job, a);
    Matrix from = extent == WITH_VALUES ? matrix_of(job, a) : pattern_of(job, a), *to = &c.matrix;
    to->rows = from.rows;
    require_offsets(job, c);
    if (total) require_result(job, total, sizeof *total);
    Entries entries = new_entries(job, from.count, (int)tiles_for(from.rows, to->block_rows),
                                  (int)tiles_for(from.columns, to->block_columns));
    put_entries(job, entries, 0, from, to->block_rows, to->block_columns);
    Union all = unite(job, entries);
    if (extent != OFFSETS_ONLY) {
        to->count = item_count(job, (int64_t)read_int(job, size_of_union(all)) * to->block_rows *
                                        to->block_columns);
        (extent == WITH_VALUES ? require_entries : require_indices)(job, c);
        store_indices(job, c, all.columns, index_count(*to), NULL);
    }
    store_offsets(job, c, all.offsets);
    if (total) deliver(job, total, size_of_union(all), sizeof *total);
    if (extent != WITH_VALUES) return;
    BlockPlacesTask task = {from, *to, all.order, all.ranks, entries.rows};
    launch_over(job, block_places_kernel, from.count, &task);
    clear_values(job, *to);
    move(job, (MoveTask){.to = to->values,
                         .from = from.values,
                         .to_places = task.places,
                         .count = from.count,
                         .size = size_of(from.type)});
}
