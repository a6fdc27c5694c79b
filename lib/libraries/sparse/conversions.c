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

static Marks mark_large(Job *job, Dense matrix, Scalar tolerance) {
    int words = item_count(job, (int64_t)matrix.rows * matrix.columns) / 32 + 1;
    require_dense(job, matrix);
    MarkTask task = {matrix,
                     tolerance,
                     {(unsigned *)scratch_ints(job, words), scratch_ints(job, words + 1), words}};
    launch(job, mark_kernels[precision_of(matrix.type)], tiles_for(words, WORK_BLOCK / 32), &task);
    scan(job, task.marks.ranks, words);
    return task.marks;
}

static Marks mark_nonzeros(Job *job, Dense matrix) { return mark_large(job, matrix, (Scalar){0}); }

static int *rank_marks(Job *job, MarksTask task) {
    task.to = scratch_ints(job, task.count);
    launch_over(job, rank_marks_kernel, task.count, &task);
    return task.to;
}

static int *row_offsets(Job *job, Dense matrix, Marks marks) {
    return rank_marks(
        job, (MarksTask){.marks = marks, .count = matrix.rows + 1, .step = matrix.columns});
}

// If the program's count is more than there are, the list ends with the first element.
static int *list_marks(Job *job, Marks marks, int count) {
    MarksTask task = {.marks = marks, .to = scratch_ints(job, count), .count = count};
    work_fill(&job->work, task.to, 0, (size_t)count * sizeof *task.to);
    launch_over(job, list_marks_kernel, count ? marks.words : 0, &task);
    return task.to;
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
    int *offsets = row_offsets(job, from, mark_nonzeros(job, from));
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
    Marks marks = mark_nonzeros(job, from);
    int count = to.matrix.count, *places = list_marks(job, marks, count);
    Matrix numbered = {.indices = places,
                       .values = to.matrix.values,
                       .format = NUMBERED,
                       .rows = from.rows,
                       .columns = from.columns,
                       .count = count};
    Entries entries = entries_of(job, numbered);
    store_offsets(job, to,
                  to.matrix.format == COORDINATES ? entries.rows : row_offsets(job, from, marks));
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
    store_counts(job, row_offsets(job, from, mark_nonzeros(job, from)), from.rows, counts, total);
}

// The offsets that a compressed matrix has with only its large entries, and those entries.
static int *large_offsets(Job *job, Sparse a, const void *tolerance, Marks *marks) {
    Matrix matrix = a.matrix;
    bool is_single =
        precision_of(matrix.type) == SINGLE || precision_of(matrix.type) == SINGLE_COMPLEX;
    require(job, is_single ? *(const float *)tolerance >= 0 : *(const double *)tolerance >= 0);
    require_array(job, matrix.offsets, (size_t)matrix.rows + 1, sizeof(int));
    *marks = mark_large(job, values_of(matrix), host_scalar(matrix.type, tolerance));
    return rank_marks(job, (MarksTask){.marks = *marks,
                                       .places = matrix.offsets,
                                       .count = matrix.rows + 1,
                                       .base = matrix.base});
}

void count_large(Job *job, Sparse a, const void *tolerance, int *counts, int *total) {
    Marks marks;
    store_counts(job, large_offsets(job, counted(job, a), tolerance, &marks), a.matrix.rows, counts,
                 total);
}

void keep_large(Job *job, Sparse a, const void *tolerance, Sparse c) {
    require_entries(job, a);
    Marks marks;
    int *offsets = large_offsets(job, a, tolerance, &marks);
    if (!is_running(job)) return;
    int count = c.matrix.count = read_int(job, marks.ranks + marks.words),
        *places = list_marks(job, marks, count);
    require_offsets(job, c);
    require_entries(job, c);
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
