// Checks the operands of cuSPARSE's operations, and brings them to the types of number and index
// that its kernels use (operands.h).
#include "operands.h"

#include <string.h>

#include "patterns.h"
#include "util/basics.h"

typedef struct {
    cudaDataType type;
    int size;
    cudaDataType wide;
} NumberType;

static const NumberType *number_type(cudaDataType type) {
    static const NumberType types[] = {
        {CUDA_R_32F, 4, CUDA_R_32F},  {CUDA_R_64F, 8, CUDA_R_64F},  {CUDA_C_32F, 8, CUDA_C_32F},
        {CUDA_C_64F, 16, CUDA_C_64F}, {CUDA_R_16F, 2, CUDA_R_32F},  {CUDA_R_16BF, 2, CUDA_R_32F},
        {CUDA_C_16F, 4, CUDA_C_32F},  {CUDA_C_16BF, 4, CUDA_C_32F}, {CUDA_R_8I, 1, CUDA_R_32F},
        {CUDA_R_32I, 4, CUDA_R_64F},
    };
    static const NumberType unknown = {.wide = CUDA_R_32F};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].type == type) return &types[i];
    return &unknown;
}

int size_of(cudaDataType type) { return number_type(type)->size; }
cudaDataType wide_type(cudaDataType type) { return number_type(type)->wide; }

Precision precision_of(cudaDataType type) {
    switch (wide_type(type)) {
    case CUDA_R_64F: return DOUBLE;
    case CUDA_C_32F: return SINGLE_COMPLEX;
    case CUDA_C_64F: return DOUBLE_COMPLEX;
    default: return SINGLE;
    }
}

void support_types(Job *job, cudaDataType a, cudaDataType b, cudaDataType c, cudaDataType compute) {
    bool b_is_narrow =
        wide_type(b) == compute ? b != CUDA_R_32I : b == CUDA_R_8I && compute == CUDA_R_32I;
    bool is_uniform = a == b && (b == compute || b_is_narrow) && (c == compute || c == b);
    bool a_is_simpler = (a == CUDA_R_32F && (b == CUDA_R_64F || b == CUDA_C_32F)) ||
                        (a == CUDA_R_64F && b == CUDA_C_64F);
    support(job, size_of(compute) && c != CUDA_R_8I &&
                     (is_uniform || (a_is_simpler && b == compute && c == compute)));
}

Scalar constant(cudaDataType type, double value) {
    float single = (float)value;
    Scalar result = {0};
    if (precision_of(type) == DOUBLE || precision_of(type) == DOUBLE_COMPLEX)
        memcpy(result.bits, &value, sizeof value);
    else
        memcpy(result.bits, &single, sizeof single);
    return result;
}

Scalar host_scalar(cudaDataType type, const void *number) {
    Scalar result = {0};
    if (type == wide_type(type)) {
        memcpy(result.bits, number, (size_t)size_of(type));
    } else if (type == CUDA_R_32I) {
        result = constant(type, *(const int *)number);
    } else {
        float parts[2] = {narrow_number(number, type)};
        if (precision_of(type) == SINGLE_COMPLEX)
            parts[1] = narrow_number((const char *)number + size_of(type) / 2, type);
        memcpy(result.bits, parts, sizeof parts);
    }
    return result;
}

Scalar scalar(Job *job, cudaDataType type, const void *number) {
    support(job, size_of(type));
    require_result(job, number, (size_t)size_of(type));
    if (!is_running(job)) return (Scalar){0};
    if (!job->has_device_scalars) return host_scalar(type, number);
    return (Scalar){.pointer = widened(job, type, dense_vector(job, type, number, 1)).data};
}

Factors factors(Job *job, cudaDataType compute, const void *alpha, const void *beta) {
    return (Factors){compute, scalar(job, compute, alpha), scalar(job, compute, beta)};
}

Factors plain_factors(cudaDataType compute) {
    return (Factors){compute, constant(compute, 1), constant(compute, 0)};
}

int item_count(Job *job, int64_t count) {
    return require(job, count >= 0) && support(job, count <= MOST_ITEMS) ? (int)count : 0;
}

Dense dense_matrix(Job *job, cudaDataType type, const void *data, int64_t rows, int64_t columns,
                   int64_t ld, cusparseOrder_t order) {
    bool by_rows = order == CUSPARSE_ORDER_ROW;
    require(job, (by_rows || order == CUSPARSE_ORDER_COL) && ld >= (by_rows ? columns : rows));
    support(job, size_of(type));
    int step = item_count(job, ld);
    return (Dense){.data = (void *)data,
                   .row_step = by_rows ? step : 1,
                   .column_step = by_rows ? 1 : step,
                   .rows = item_count(job, rows),
                   .columns = item_count(job, columns),
                   .type = type};
}

Dense dense_vector(Job *job, cudaDataType type, const void *data, int64_t size) {
    return dense_matrix(job, type, data, size, 1, size, CUSPARSE_ORDER_COL);
}

Dense transposed(Dense matrix) {
    Dense result = matrix;
    result.rows = matrix.columns, result.columns = matrix.rows;
    result.row_step = matrix.column_step, result.column_step = matrix.row_step;
    return result;
}

static bool conjugates(Job *job, cusparseOperation_t op) {
    require(job, (unsigned)op <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE);
    return op == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
}

Dense dense_under(Job *job, cusparseOperation_t op, Dense matrix) {
    matrix.is_conjugated = conjugates(job, op);
    return op == AS_IT_IS ? matrix : transposed(matrix);
}

Dense dense_operand(Job *job, cudaDataType type, cusparseOperation_t op, const void *data,
                    int64_t rows, int64_t columns, int ld) {
    bool is_plain = op == AS_IT_IS;
    return dense_under(job, op,
                       dense_matrix(job, type, data, is_plain ? rows : columns,
                                    is_plain ? columns : rows, ld, CUSPARSE_ORDER_COL));
}

void require_dense(Job *job, Dense matrix) {
    if (!matrix.rows || !matrix.columns) return;
    long long last =
        (matrix.rows - 1) * matrix.row_step + (matrix.columns - 1) * matrix.column_step;
    require_array(job, matrix.data, (size_t)last + 1, (size_t)size_of(matrix.type));
}

void copy_scaled(Job *job, Dense to, Scalar factor, Dense from) {
    if (!to.rows || !to.columns) return;
    if (to.columns == 1 || (to.rows > 1 && to.row_step < to.column_step))
        to = transposed(to), from = transposed(from);
    // Neighbouring threads write neighbours. A narrow tile lets them also share what they read.
    bool turns = to.rows > 1 && from.row_step < from.column_step;
    int bits = bits_for(to.columns, turns ? 3 : 8);
    CopyTask task = {to, from, factor, (unsigned)bits, tiles_for(to.columns, 1 << bits)};
    uint64_t tiles = (uint64_t)task.tiles_across * tiles_for(to.rows, WORK_BLOCK >> bits);
    support(job, tiles <= INT_MAX);
    launch(job, copy_kernels[precision_of(to.type)], (unsigned)tiles, &task);
}

void copy_dense(Job *job, Dense to, Dense from) {
    copy_scaled(job, to, constant(to.type, 1), from);
}

Dense scratch_dense(Job *job, cudaDataType type, int rows, int columns, int unit) {
    size_t ld = round_up((size_t)columns, (size_t)unit), count = ld * (size_t)rows;
    support(job, count <= PTRDIFF_MAX / sizeof(cuDoubleComplex));
    return (Dense){.data = work_scratch(&job->work, count * (size_t)size_of(type)),
                   .row_step = (long long)ld,
                   .column_step = 1,
                   .rows = rows,
                   .columns = columns,
                   .type = type};
}

Dense packed(Job *job, cudaDataType compute, Dense matrix, int unit) {
    Dense copy = scratch_dense(job, wide_type(compute), matrix.rows, matrix.columns, unit);
    copy_dense(job, copy, matrix);
    return copy;
}

Dense widened(Job *job, cudaDataType compute, Dense matrix) {
    return matrix.type == wide_type(compute) && !matrix.is_conjugated
               ? matrix
               : packed(job, compute, matrix, 1);
}

void narrow(Job *job, Dense matrix, Dense wide) {
    if (wide.data != matrix.data) copy_dense(job, matrix, wide);
}

int offset_count(Matrix a) {
    if (a.format == FIXED_WIDTH) return 0;
    return a.format == COORDINATES ? a.count : (int)tiles_for(a.rows, a.block_rows) + 1;
}

int index_count(Matrix a) {
    return a.format == BLOCKS || a.format == FIXED_WIDTH ? a.count / a.block_rows / a.block_columns
                                                         : a.count;
}

Sparse plain_csr(Job *job, cudaDataType type, int64_t rows, int64_t columns, int64_t count,
                 cusparseIndexBase_t base, const void *values, const void *offsets,
                 const void *indices) {
    require(job, (unsigned)base <= CUSPARSE_INDEX_BASE_ONE && (!count || (rows && columns)));
    support(job, size_of(type));
    return (Sparse){.matrix = {.offsets = offsets,
                               .indices = indices,
                               .values = (void *)values,
                               .type = type,
                               .format = COMPRESSED,
                               .rows = item_count(job, rows),
                               .columns = item_count(job, columns),
                               .count = item_count(job, count),
                               .base = (int)base,
                               .block_rows = 1,
                               .block_columns = 1}};
}

Sparse sparse_vector(Job *job, cudaDataType type, int64_t size, int64_t count,
                     cusparseIndexBase_t base, const void *values, const void *indices) {
    return plain_csr(job, type, 1, size, count, base, values, NULL, indices);
}

Sparse in_blocks(Job *job, Sparse a, int64_t height, int64_t width, bool by_columns) {
    Matrix *matrix = &a.matrix;
    require(job, height > 0 && width > 0);
    int size = item_count(job, (int64_t)item_count(job, height) * item_count(job, width));
    if (size <= 1) return a;
    matrix->format = BLOCKS;
    matrix->block_rows = (int)height, matrix->block_columns = (int)width;
    matrix->blocks_by_columns = by_columns;
    matrix->rows = item_count(job, matrix->rows * height);
    matrix->columns = item_count(job, matrix->columns * width);
    matrix->count = item_count(job, (int64_t)matrix->count * size);
    return a;
}

Sparse sparse_under(Job *job, cusparseOperation_t op, Sparse a) {
    a.matrix.is_conjugated = conjugates(job, op);
    a.matrix.is_transposed ^= op != AS_IT_IS;
    a.is_upper ^= op != AS_IT_IS;
    return a;
}

Sparse counted(Job *job, Sparse a) {
    Matrix *matrix = &a.matrix;
    require_offsets(job, a);
    if (!matrix->rows || !matrix->columns || !is_running(job)) return a;
    int64_t blocks =
        (int64_t)read_int(job, matrix->offsets + offset_count(*matrix) - 1) - matrix->base;
    matrix->count = item_count(job, blocks * matrix->block_rows * matrix->block_columns);
    return a;
}

static size_t index_size(bool is_wide) { return is_wide ? sizeof(int64_t) : sizeof(int); }

static const int *as_ints(Job *job, const void *indices, int count, bool is_wide) {
    require_array(job, indices, (size_t)count, index_size(is_wide));
    return is_wide
               ? mapped(job,
                        (MapTask){.from = indices, .count = count, .step = 1, .from_is_wide = true})
               : indices;
}

static void require_values(Job *job, Matrix a) { require_dense(job, values_of(a)); }

Matrix pattern_of(Job *job, Sparse a) {
    Matrix matrix = a.matrix;
    // A matrix with no entries may have no arrays at all.
    if (!matrix.count && !matrix.offsets)
        matrix.offsets = mapped(job, (MapTask){.count = offset_count(matrix), .add = matrix.base});
    else
        matrix.offsets = as_ints(job, matrix.offsets, offset_count(matrix), a.has_wide_offsets);
    matrix.indices = as_ints(job, matrix.indices, index_count(matrix), a.has_wide_indices);
    return matrix;
}

Matrix vector_of(Job *job, Sparse x) {
    require_values(job, x.matrix);
    x.matrix.indices = as_ints(job, x.matrix.indices, x.matrix.count, x.has_wide_indices);
    return x.matrix;
}

Matrix matrix_of(Job *job, Sparse a) {
    require_values(job, a.matrix);
    return pattern_of(job, a);
}

void require_offsets(Job *job, Sparse a) {
    if (a.matrix.rows || a.matrix.offsets)
        require_array(job, a.matrix.offsets, (size_t)offset_count(a.matrix),
                      index_size(a.has_wide_offsets));
}

void require_indices(Job *job, Sparse a) {
    require_array(job, a.matrix.indices, (size_t)index_count(a.matrix),
                  index_size(a.has_wide_indices));
}

void require_entries(Job *job, Sparse a) {
    require_indices(job, a);
    require_values(job, a.matrix);
}

void store_offsets(Job *job, Sparse to, const int *offsets) {
    if (!to.matrix.offsets) return;
    map(job, (MapTask){.to = (void *)to.matrix.offsets,
                       .from = offsets,
                       .count = offset_count(to.matrix),
                       .step = 1,
                       .add = to.matrix.base,
                       .to_is_wide = to.has_wide_offsets});
}

void store_indices(Job *job, Sparse to, const int *indices, int count, const int *limit) {
    map(job, (MapTask){.to = (void *)to.matrix.indices,
                       .from = indices,
                       .limit = limit,
                       .count = count,
                       .step = 1,
                       .add = to.matrix.base,
                       .to_is_wide = to.has_wide_indices});
}
