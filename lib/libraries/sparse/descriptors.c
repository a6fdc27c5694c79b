// cuSPARSE's descriptors. Each holds an operand (operands.h), and whatever else its calls give
// back.
#include "descriptors.h"

#include <string.h>

struct cusparseDnVecDescr {
    Dense dense;
};

struct cusparseDnMatDescr {
    Dense dense;
    cusparseOrder_t order;
    int batch_count;
    int64_t stride;
};

struct cusparseSpVecDescr {
    Sparse sparse;
};

struct cusparseSpMatDescr {
    Sparse sparse;
    cusparseFormat_t format;
    int64_t nnz; // as the program counts: in blocks for BSR, and without the padding of slices
    int batch_count;
    int64_t offset_stride, index_stride, value_stride;
};

struct cusparseMatDescr {
    cusparseIndexBase_t base;
    cusparseMatrixType_t type;
    cusparseFillMode_t fill;
    cusparseDiagType_t diagonal;
};

static HandleSet dense_vectors = HANDLE_SET_INIT, dense_matrices = HANDLE_SET_INIT,
                 sparse_vectors = HANDLE_SET_INIT, sparse_matrices = HANDLE_SET_INIT,
                 all_traits = HANDLE_SET_INIT;

// The body of a call on a descriptor: if it exists and the condition holds, this does the rest.
#define WITH(set, descriptor, condition, ...)                                                      \
    if (!handle_exists(&(set), descriptor) || !(condition)) return CUSPARSE_STATUS_INVALID_VALUE;  \
    (void)(__VA_ARGS__);                                                                           \
    return CUSPARSE_STATUS_SUCCESS
// Gives a fact, if the program has asked for it.
#define GIVE(pointer, value) (void)((pointer) && (*(pointer) = (value)))

// The body of a call that makes a descriptor. Its fields may use `job` for their checks.
#define CREATE(set, result, tag, ...)                                                              \
    Job checks = {.is_query = true}, *job = &checks;                                               \
    struct tag first = {__VA_ARGS__};                                                              \
    return job->refusal ? job->refusal                                                             \
                        : create_object(&(set), (void *)(result), &first, sizeof first)

static bool is_wide(Job *job, cusparseIndexType_t type) {
    support(job, type != CUSPARSE_INDEX_16U);
    require(job, type == CUSPARSE_INDEX_32I || type == CUSPARSE_INDEX_64I);
    return type == CUSPARSE_INDEX_64I;
}

static cusparseIndexType_t index_type_of(bool has_64_bits) {
    return has_64_bits ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
}

static Sparse indexed(Job *job, Sparse a, cusparseIndexType_t offset_type,
                      cusparseIndexType_t index_type) {
    a.has_wide_offsets = is_wide(job, offset_type);
    a.has_wide_indices = is_wide(job, index_type);
    return a;
}

static Sparse as_coordinates(Sparse a) {
    a.matrix.format = COORDINATES;
    return a;
}

static Sparse as_transpose(Sparse a) {
    a.matrix.is_transposed = true;
    return a;
}

static Sparse as_blocks(Job *job, Sparse a, int64_t height, int64_t width, cusparseOrder_t order) {
    require(job, order == CUSPARSE_ORDER_ROW || order == CUSPARSE_ORDER_COL);
    return in_blocks(job, a, height, width, order == CUSPARSE_ORDER_COL);
}

static Sparse as_slices(Job *job, Sparse a, int64_t nnz, int64_t height) {
    a.matrix.format = SLICES;
    require(job, nnz >= 0 && nnz <= a.matrix.count && height > 0);
    a.matrix.block_rows = item_count(job, height);
    return a;
}

static Sparse as_fixed_width(Job *job, Sparse a, int64_t block, int64_t width) {
    Matrix *matrix = &a.matrix;
    require(job, block > 0 && width <= matrix->columns && width % block == 0 &&
                     matrix->rows % block == 0 && matrix->columns % block == 0);
    matrix->format = FIXED_WIDTH;
    matrix->block_rows = matrix->block_columns = item_count(job, block);
    matrix->width = item_count(job, width);
    matrix->count = item_count(job, (int64_t)matrix->rows * matrix->width);
    return a;
}

// These use the parameters by their usual names.
#define CSR_OF(rows, columns, count, offsets, offset_type)                                         \
    indexed(job, plain_csr(job, type, rows, columns, count, base, values, offsets, indices),       \
            offset_type, index_type)
#define CREATE_SPARSE(name, count, ...)                                                            \
    CREATE(sparse_matrices, matrix, cusparseSpMatDescr, .sparse = (__VA_ARGS__),                   \
           .format = CUSPARSE_FORMAT_##name, .nnz = (count), .batch_count = 1)
#define GIVE_ENTRIES(a)                                                                            \
    GIVE(indices, (void *)(a).matrix.indices), GIVE(values, (a).matrix.values),                    \
        GIVE(index_type, index_type_of((a).has_wide_indices)),                                     \
        GIVE(base, (cusparseIndexBase_t)(a).matrix.base), GIVE(type, (a).matrix.type)
#define GIVE_SHAPE                                                                                 \
    GIVE(rows, height_of(matrix->sparse.matrix)), GIVE(columns, width_of(matrix->sparse.matrix))
#define GET_SPARSE(name, ...)                                                                      \
    WITH(sparse_matrices, matrix, matrix->format == CUSPARSE_FORMAT_##name, GIVE_SHAPE,            \
         GIVE_ENTRIES(matrix->sparse), __VA_ARGS__)
#define GIVE_OFFSETS GIVE(nnz, matrix->nnz), GIVE(offsets, (void *)matrix->sparse.matrix.offsets)
#define GET_COMPRESSED(name)                                                                       \
    GET_SPARSE(name, GIVE_OFFSETS,                                                                 \
               GIVE(offset_type, index_type_of(matrix->sparse.has_wide_offsets)))

#define DATA void
#define CALL(before, after) cusparse##before##after
#include "descriptor_calls.h"
#define DATA const void
#define CALL(before, after) cusparse##before##Const##after
#include "descriptor_calls.h"

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector) {
    return destroy_object(&dense_vectors, vector);
}

cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix) {
    return destroy_object(&dense_matrices, matrix);
}

cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector) {
    return destroy_object(&sparse_vectors, vector);
}

cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix) {
    return destroy_object(&sparse_matrices, matrix);
}

cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void *values) {
    WITH(dense_vectors, vector, true, vector->dense.data = values);
}

cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void *values) {
    WITH(dense_matrices, matrix, true, matrix->dense.data = values);
}

cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t vector, void *values) {
    WITH(sparse_vectors, vector, true, vector->sparse.matrix.values = values);
}

cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void *values) {
    WITH(sparse_matrices, matrix, true, matrix->sparse.matrix.values = values);
}

static cusparseStatus_t set_pointers(cusparseSpMatDescr_t matrix, cusparseFormat_t format,
                                     void *offsets, void *indices, void *values) {
    WITH(sparse_matrices, matrix, matrix->format == format, matrix->sparse.matrix.offsets = offsets,
         matrix->sparse.matrix.indices = indices, matrix->sparse.matrix.values = values);
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values) {
    return set_pointers(matrix, CUSPARSE_FORMAT_COO, offsets, indices, values);
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values) {
    return set_pointers(matrix, CUSPARSE_FORMAT_CSR, offsets, indices, values);
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values) {
    return set_pointers(matrix, CUSPARSE_FORMAT_CSC, offsets, indices, values);
}

cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector,
                                           cusparseIndexBase_t *base) {
    WITH(sparse_vectors, vector, base, *base = (cusparseIndexBase_t)vector->sparse.matrix.base);
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix,
                                           cusparseIndexBase_t *base) {
    WITH(sparse_matrices, matrix, base, *base = (cusparseIndexBase_t)matrix->sparse.matrix.base);
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix,
                                        cusparseFormat_t *format) {
    WITH(sparse_matrices, matrix, format, *format = matrix->format);
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t *rows,
                                      int64_t *columns, int64_t *nnz) {
    WITH(sparse_matrices, matrix, true, GIVE_SHAPE, GIVE(nnz, matrix->nnz));
}

// Both attributes are enumerations of 0 and 1.
static bool is_attribute(cusparseSpMatAttribute_t attribute, const void *value, size_t size) {
    return (unsigned)attribute <= CUSPARSE_SPMAT_DIAG_TYPE && value && size == sizeof(unsigned);
}

static bool *attribute_of(const Sparse *a, cusparseSpMatAttribute_t attribute) {
    return (bool *)(attribute == CUSPARSE_SPMAT_FILL_MODE ? &a->is_upper : &a->is_unit);
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t size) {
    WITH(sparse_matrices, matrix, is_attribute(attribute, value, size) && *(unsigned *)value <= 1,
         *attribute_of(&matrix->sparse, attribute) = *(unsigned *)value);
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t size) {
    WITH(sparse_matrices, matrix, is_attribute(attribute, value, size),
         *(unsigned *)value = *attribute_of(&matrix->sparse, attribute));
}

// The batch's last array must be at a distance that a pointer can have.
static bool is_batch(int count, int64_t stride) {
    return count > 0 && stride >= 0 &&
           stride <= PTRDIFF_MAX / (int64_t)sizeof(cuDoubleComplex) / count;
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count,
                                              int64_t stride) {
    WITH(dense_matrices, matrix, is_batch(count, stride), matrix->batch_count = count,
         matrix->stride = stride);
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int *count,
                                              int64_t *stride) {
    WITH(dense_matrices, matrix, true, GIVE(count, matrix->batch_count),
         GIVE(stride, matrix->stride));
}

cusparseStatus_t cusparseBsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offset_stride, int64_t index_stride,
                                            int64_t value_stride) {
    WITH(sparse_matrices, matrix,
         is_batch(count, offset_stride) && is_batch(count, index_stride) &&
             is_batch(count, value_stride),
         matrix->batch_count = count, matrix->offset_stride = offset_stride,
         matrix->index_stride = index_stride, matrix->value_stride = value_stride);
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offset_stride, int64_t stride) {
    return cusparseBsrSetStridedBatch(matrix, count, offset_stride, stride, stride);
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t stride) {
    return cusparseBsrSetStridedBatch(matrix, count, stride, stride, stride);
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int *count) {
    WITH(sparse_matrices, matrix, count, *count = matrix->batch_count);
}

static const Sparse no_sparse = {.matrix = {.block_rows = 1, .block_columns = 1}};

Dense dense_vector_from(Job *job, cusparseConstDnVecDescr_t vector) {
    return require(job, handle_exists(&dense_vectors, vector)) ? vector->dense : (Dense){0};
}

Sparse sparse_vector_from(Job *job, cusparseConstSpVecDescr_t vector) {
    return require(job, handle_exists(&sparse_vectors, vector)) ? vector->sparse : no_sparse;
}

int dense_batch_count(cusparseConstDnMatDescr_t matrix) {
    return handle_exists(&dense_matrices, matrix) ? matrix->batch_count : 1;
}

int sparse_batch_count(cusparseConstSpMatDescr_t matrix) {
    return handle_exists(&sparse_matrices, matrix) ? matrix->batch_count : 1;
}

static void *advanced(const void *array, int64_t count, int size) {
    return array ? (char *)array + count * size : NULL;
}

Dense dense_in_batch(Job *job, cusparseConstDnMatDescr_t matrix, int index, int count) {
    if (!require(job, handle_exists(&dense_matrices, matrix))) return (Dense){0};
    Dense dense = matrix->dense;
    if (matrix->batch_count > 1 && require(job, matrix->batch_count == count))
        dense.data = advanced(dense.data, index * matrix->stride, size_of(dense.type));
    return dense;
}

Sparse sparse_in_batch(Job *job, cusparseConstSpMatDescr_t matrix, int index, int count) {
    if (!require(job, handle_exists(&sparse_matrices, matrix))) return no_sparse;
    Sparse a = matrix->sparse;
    if (matrix->batch_count > 1 && require(job, matrix->batch_count == count)) {
        a.matrix.offsets =
            advanced(a.matrix.offsets, index * matrix->offset_stride, a.has_wide_offsets ? 8 : 4);
        a.matrix.indices =
            advanced(a.matrix.indices, index * matrix->index_stride, a.has_wide_indices ? 8 : 4);
        a.matrix.values =
            advanced(a.matrix.values, index * matrix->value_stride, size_of(a.matrix.type));
    }
    return a;
}

Dense dense_from(Job *job, cusparseConstDnMatDescr_t matrix) {
    return dense_in_batch(job, matrix, 0, 1);
}

Sparse sparse_from(Job *job, cusparseConstSpMatDescr_t matrix) {
    return sparse_in_batch(job, matrix, 0, 1);
}

void set_entry_count(Job *job, cusparseSpMatDescr_t matrix, int count) {
    if (is_running(job)) matrix->nnz = matrix->sparse.matrix.count = count;
}

cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *traits) {
    return create_object(&all_traits, traits, &(struct cusparseMatDescr){0}, sizeof **traits);
}

cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t traits) {
    return destroy_object(&all_traits, traits);
}

#define DEFINE_TRAIT(Name, Type, field, last)                                                      \
    cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t traits, Type value) {                 \
        WITH(all_traits, traits, (unsigned)value <= (last), traits->field = value);                \
    }                                                                                              \
    Type cusparseGetMat##Name(cusparseMatDescr_t traits) {                                         \
        return handle_exists(&all_traits, traits) ? traits->field : (Type)0;                       \
    }
DEFINE_TRAIT(IndexBase, cusparseIndexBase_t, base, CUSPARSE_INDEX_BASE_ONE)
DEFINE_TRAIT(Type, cusparseMatrixType_t, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
DEFINE_TRAIT(FillMode, cusparseFillMode_t, fill, CUSPARSE_FILL_MODE_UPPER)
DEFINE_TRAIT(DiagType, cusparseDiagType_t, diagonal, CUSPARSE_DIAG_TYPE_UNIT)

Sparse typed_csr(Job *job, cudaDataType type, int rows, int columns, int count,
                 cusparseMatDescr_t traits, const void *values, const int *offsets,
                 const int *indices) {
    struct cusparseMatDescr given = {0};
    if (require(job, handle_exists(&all_traits, traits))) given = *traits;
    refuse_unless(job,
                  given.type == CUSPARSE_MATRIX_TYPE_GENERAL ||
                      given.type == CUSPARSE_MATRIX_TYPE_TRIANGULAR,
                  CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
    Sparse a = plain_csr(job, type, rows, columns, count, given.base, values, offsets, indices);
    a.is_upper = given.fill == CUSPARSE_FILL_MODE_UPPER;
    a.is_unit = given.diagonal == CUSPARSE_DIAG_TYPE_UNIT;
    a.is_triangular = given.type == CUSPARSE_MATRIX_TYPE_TRIANGULAR;
    return a;
}
