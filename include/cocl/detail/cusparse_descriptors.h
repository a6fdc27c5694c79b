// The descriptors of cuSPARSE's generic calls: dense and sparse vectors and matrices. A descriptor
// points to the program's arrays, and owns none. This is a part of cusparse.h.
#pragma once

typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;
typedef const struct cusparseSpVecDescr *cusparseConstSpVecDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;

typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum {
    CUSPARSE_FORMAT_CSR = 1,
    CUSPARSE_FORMAT_CSC,
    CUSPARSE_FORMAT_COO,
    CUSPARSE_FORMAT_BLOCKED_ELL = 5,
    CUSPARSE_FORMAT_BSR,
    CUSPARSE_FORMAT_SLICED_ELLPACK
} cusparseFormat_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;

// These come twice: as cusparseCreateCsr over `void`, and cusparseCreateConstCsr over `const void`.
#define COCL_SPARSE_DESCRIPTOR_CALLS(Const, Data)                                                  \
    cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *vector,           \
                                                  int64_t size, Data *values, cudaDataType type);  \
    cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t vector,               \
                                               int64_t *size, Data **values, cudaDataType *type);  \
    cusparseStatus_t cusparse##Const##DnVecGetValues(cusparse##Const##DnVecDescr_t vector,         \
                                                     Data **values);                               \
    cusparseStatus_t cusparseCreate##Const##DnMat(                                                 \
        cusparse##Const##DnMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t ld,          \
        Data *values, cudaDataType type, cusparseOrder_t order);                                   \
    cusparseStatus_t cusparse##Const##DnMatGet(                                                    \
        cusparse##Const##DnMatDescr_t matrix, int64_t *rows, int64_t *columns, int64_t *ld,        \
        Data **values, cudaDataType *type, cusparseOrder_t *order);                                \
    cusparseStatus_t cusparse##Const##DnMatGetValues(cusparse##Const##DnMatDescr_t matrix,         \
                                                     Data **values);                               \
    cusparseStatus_t cusparseCreate##Const##SpVec(cusparse##Const##SpVecDescr_t *vector,           \
                                                  int64_t size, int64_t nnz, Data *indices,        \
                                                  Data *values, COCL_SPARSE_TYPES());              \
    cusparseStatus_t cusparse##Const##SpVecGet(cusparse##Const##SpVecDescr_t vector,               \
                                               int64_t *size, int64_t *nnz, Data **indices,        \
                                               Data **values, COCL_SPARSE_TYPES(*));               \
    cusparseStatus_t cusparse##Const##SpVecGetValues(cusparse##Const##SpVecDescr_t vector,         \
                                                     Data **values);                               \
    cusparseStatus_t cusparseCreate##Const##Coo(cusparse##Const##SpMatDescr_t *matrix,             \
                                                COCL_SPARSE_ARRAYS(Data, ), COCL_SPARSE_TYPES());  \
    cusparseStatus_t cusparse##Const##CooGet(cusparse##Const##SpMatDescr_t matrix,                 \
                                             COCL_SPARSE_ARRAYS(Data, *), COCL_SPARSE_TYPES(*));   \
    cusparseStatus_t cusparseCreate##Const##Csr(cusparse##Const##SpMatDescr_t *matrix,             \
                                                COCL_SPARSE_COMPRESSED(Data, ));                   \
    cusparseStatus_t cusparse##Const##CsrGet(cusparse##Const##SpMatDescr_t matrix,                 \
                                             COCL_SPARSE_COMPRESSED(Data, *));                     \
    cusparseStatus_t cusparseCreate##Const##Csc(cusparse##Const##SpMatDescr_t *matrix,             \
                                                COCL_SPARSE_COMPRESSED(Data, ));                   \
    cusparseStatus_t cusparse##Const##CscGet(cusparse##Const##SpMatDescr_t matrix,                 \
                                             COCL_SPARSE_COMPRESSED(Data, *));                     \
    cusparseStatus_t cusparseCreate##Const##BlockedEll(cusparse##Const##SpMatDescr_t *matrix,      \
                                                       COCL_SPARSE_BLOCKED_ELL(Data, ));           \
    cusparseStatus_t cusparse##Const##BlockedEllGet(cusparse##Const##SpMatDescr_t matrix,          \
                                                    COCL_SPARSE_BLOCKED_ELL(Data, *));             \
    cusparseStatus_t cusparseCreate##Const##Bsr(                                                   \
        cusparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t nnz,         \
        int64_t block_rows, int64_t block_columns, Data *offsets, Data *indices, Data *values,     \
        cusparseIndexType_t offset_type, COCL_SPARSE_TYPES(), cusparseOrder_t order);              \
    cusparseStatus_t cusparseCreate##Const##SlicedEll(                                             \
        cusparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t nnz,         \
        int64_t stored, int64_t slice_rows, Data *offsets, Data *indices, Data *values,            \
        cusparseIndexType_t offset_type, COCL_SPARSE_TYPES());                                     \
    cusparseStatus_t cusparse##Const##SpMatGetValues(cusparse##Const##SpMatDescr_t matrix,         \
                                                     Data **values);

// Runs of parameters. `star` is empty for those that are given, and * for those that are asked for.
// The `offsets` of a COO matrix are its entries' rows.
#define COCL_SPARSE_TYPES(star)                                                                    \
    cusparseIndexType_t star index_type, cusparseIndexBase_t star base, cudaDataType star type
#define COCL_SPARSE_ARRAYS(Data, star)                                                             \
    int64_t star rows, int64_t star columns, int64_t star nnz, Data *star offsets,                 \
        Data *star indices, Data *star values
#define COCL_SPARSE_COMPRESSED(Data, star)                                                         \
    COCL_SPARSE_ARRAYS(Data, star), cusparseIndexType_t star offset_type, COCL_SPARSE_TYPES(star)
#define COCL_SPARSE_BLOCKED_ELL(Data, star)                                                        \
    int64_t star rows, int64_t star columns, int64_t star block, int64_t star width,               \
        Data *star indices, Data *star values, COCL_SPARSE_TYPES(star)

COCL_SPARSE_DESCRIPTOR_CALLS(, void)
COCL_SPARSE_DESCRIPTOR_CALLS(Const, const void)

cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t vector);
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t matrix);
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t vector);
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t matrix);

cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t vector, void *values);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t matrix, void *values);
cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t vector, void *values);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t matrix, void *values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values);

cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector,
                                           cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix,
                                           cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t *format);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t *rows,
                                      int64_t *columns, int64_t *nnz);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t size);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t size);

// Batches. A stride counts elements, and 0 gives every matrix the same array.
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count,
                                              int64_t stride);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int *count,
                                              int64_t *stride);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offset_stride, int64_t stride);
cusparseStatus_t cusparseBsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offset_stride, int64_t index_stride,
                                            int64_t value_stride);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int *count);
