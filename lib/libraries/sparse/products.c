// Products of a sparse matrix and a dense one. A product with one column runs on the matrix as it
// is stored. For any other, a matrix that is not in compressed rows is first copied into them.
#include "operations.h"
#include "patterns.h"

static Matrix with_wide_values(Job *job, cudaDataType compute, Matrix a) {
    a.values = widened(job, compute, values_of(a)).data;
    a.type = wide_type(compute);
    return a;
}

static bool has_compressed_rows(Matrix a) { return a.format == COMPRESSED && !a.is_transposed; }

static Matrix in_compressed_rows(Job *job, Matrix a) {
    if (has_compressed_rows(a)) return a;
    int *order;
    Matrix rows = compress_rows(job, a, false, &order);
    rows.values = permuted_values(job, a.values, size_of(a.type), order, a.count);
    return rows;
}

static void multiply_tiles(Job *job, VectorProductTask task) {
    int size = size_of(task.a.type), tile = TILE_SIZE(size);
    unsigned tiles =
        ((unsigned)task.a.rows + (unsigned)task.a.count + (unsigned)tile - 1) / (unsigned)tile;
    task.count = (int)tiles;
    if (tiles > 1) task.carries = work_scratch(&job->work, tiles * ((size_t)size + sizeof(int)));
    if (task.carries)
        task.carry_rows = (int *)((char *)task.carries + (size_t)tiles * (size_t)size);
    launch(job, tile_kernels[precision_of(task.a.type)], tiles, &task);
    if (tiles > 1) launch_over(job, carry_kernels[precision_of(task.a.type)], task.count, &task);
}

static void multiply_vector(Job *job, Factors factors, Matrix a, Dense x, Dense y,
                            bool is_repeatable) {
    Precision precision = precision_of(a.type);
    x = x.row_step == 1 ? widened(job, a.type, x) : packed(job, a.type, x, 1);
    VectorProductTask task = {.a = a,
                              .x = x.data,
                              .y = y.data,
                              .alpha = factors.alpha,
                              .beta = factors.beta,
                              .count = a.rows};
    if ((a.format == BLOCKS || a.format == SLICES) && !a.is_transposed) {
        launch_over(job, block_row_kernels[precision], a.rows, &task);
    } else if (!is_repeatable &&
               (a.format == COORDINATES || (a.format == COMPRESSED && a.is_transposed))) {
        copy_scaled(job, y, factors.beta, y);
        launch(job, scatter_kernels[precision], tiles_for(a.count, SCATTER_TILE), &task);
    } else {
        task.a = in_compressed_rows(job, a);
        multiply_tiles(job, task);
    }
}

static bool is_packed(Dense matrix, cudaDataType type) {
    int unit = PACK_BYTES / size_of(type);
    return matrix.type == type && !matrix.is_conjugated && matrix.column_step == 1 &&
           matrix.row_step % unit == 0 && matrix.columns % unit == 0 &&
           (uintptr_t)matrix.data % PACK_BYTES == 0;
}

static void launch_teams(Job *job, const MatrixProductTask *task, int teams,
                         unsigned tiles_across) {
    dim3 grid = {tiles_for(teams, WORK_BLOCK >> task->team_bits), tiles_across, 1};
    work_launch(&job->work, team_kernels[precision_of(task->a.type)], grid,
                (dim3){WORK_BLOCK, 1, 1}, task);
}

static void multiply_matrix(Job *job, Factors factors, Matrix a, Dense b, Dense c) {
    int unit = PACK_BYTES / size_of(a.type), packs = (int)tiles_for(c.columns, unit);
    // A row's team goes through up to two pieces and then all their sums, so neither may be long.
    int piece_bits = 5 + bits_for(a.count >> 21, 4);
    MatrixProductTask task = {.a = in_compressed_rows(job, a),
                              .b = is_packed(b, a.type) ? b : packed(job, a.type, b, unit),
                              .c = c,
                              .alpha = factors.alpha,
                              .beta = factors.beta,
                              .team_bits = bits_for(packs, 5),
                              .piece_bits = piece_bits,
                              .c_is_packed = is_packed(c, a.type)};
    unsigned tiles_across = tiles_for(packs, 1 << task.team_bits);
    support(job, tiles_across <= 0xffff);
    int pieces = (int)tiles_for(a.count, 1 << piece_bits);
    if (pieces > 2) {
        EntriesTask rows = {.matrix = task.a,
                            .rows = scratch_ints(job, pieces),
                            .count = pieces,
                            .step = 1 << piece_bits,
                            .row_unit = 1,
                            .no_row = task.a.rows};
        rows.matrix.indices = NULL;
        launch_over(job, entries_kernel, pieces, &rows);
        task.piece_rows = rows.rows;
        task.sums = scratch_dense(job, a.type, pieces, c.columns, unit);
        task.is_for_pieces = true;
        launch_teams(job, &task, pieces, tiles_across);
        task.is_for_pieces = false;
    }
    launch_teams(job, &task, c.rows, tiles_across);
}

void multiply_checked(Job *job, Factors factors, Matrix a, Dense b, Dense c, bool is_repeatable) {
    if (!c.rows || !c.columns || !is_running(job)) return;
    a = with_wide_values(job, factors.compute, a);
    Dense wide = widened(job, factors.compute, c);
    if (c.columns == 1 && wide.row_step == 1)
        multiply_vector(job, factors, a, b, wide, is_repeatable);
    else
        multiply_matrix(job, factors, a, b, wide);
    narrow(job, c, wide);
}

void require_product(Job *job, cudaDataType compute, Sparse a, Dense b, Dense c) {
    require(job, height_of(a.matrix) == c.rows && width_of(a.matrix) == b.rows &&
                     b.columns == c.columns);
    refuse_unless(job, !a.is_triangular, CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
    support_types(job, a.matrix.type, b.type, c.type, compute);
    require_dense(job, b);
    require_dense(job, c);
}

void multiply(Job *job, Factors factors, Sparse a, Dense b, Dense c, bool is_repeatable) {
    require_product(job, factors.compute, a, b, c);
    multiply_checked(job, factors, matrix_of(job, a), b, c, is_repeatable);
}

void multiply_masked(Job *job, Factors factors, cusparseOperation_t op, Sparse a, RowMask mask,
                     const void *x, void *y) {
    Matrix matrix = sparse_under(job, op, a).matrix;
    support(job, op == AS_IT_IS);
    require_product(job, factors.compute, a, dense_vector(job, matrix.type, x, matrix.columns),
                    dense_vector(job, matrix.type, y, matrix.rows));
    size_t lines = (size_t)(matrix.rows / matrix.block_rows);
    require(job, mask.count >= 0 && (size_t)mask.count <= lines);
    // With no mask, the first rows are taken.
    if (mask.rows) require_array(job, mask.rows, (size_t)mask.count, sizeof(int));
    require_array(job, matrix.offsets, lines, sizeof(int));
    require_array(job, mask.ends, lines, sizeof(int));
    require_entries(job, a);
    if (!is_running(job)) return;
    VectorProductTask task = {.a = matrix,
                              .x = x,
                              .y = y,
                              .alpha = factors.alpha,
                              .beta = factors.beta,
                              .mask = mask,
                              .count = mask.count * matrix.block_rows};
    launch_over(job, block_row_kernels[precision_of(matrix.type)], task.count, &task);
}

void require_sample(Job *job, cudaDataType compute, Dense a, Dense b, Sparse c) {
    require(job, height_of(c.matrix) == a.rows && width_of(c.matrix) == b.columns &&
                     a.columns == b.rows);
    support_types(job, a.type, b.type, c.matrix.type, compute);
    require_dense(job, a);
    require_dense(job, b);
    require_entries(job, c);
    if (c.matrix.count) require_offsets(job, c);
}

static Dense by_rows(Job *job, cudaDataType compute, Dense matrix) {
    return matrix.column_step == 1 ? widened(job, compute, matrix)
                                   : packed(job, compute, matrix, 1);
}

void sample_product(Job *job, Factors factors, Dense a, Dense b, Sparse c) {
    require_sample(job, factors.compute, a, b, c);
    Entries entries = entries_of(job, pattern_of(job, c));
    Dense values = values_of(c.matrix), wide = widened(job, factors.compute, values);
    SampleTask task = {entries,
                       wide.data,
                       by_rows(job, factors.compute, a),
                       by_rows(job, factors.compute, transposed(b)),
                       factors.alpha,
                       factors.beta,
                       bits_for(a.columns / 8, 5)};
    launch(job, sample_kernels[precision_of(factors.compute)],
           tiles_for(entries.count, WORK_BLOCK >> task.team_bits), &task);
    narrow(job, values, wide);
}
