// cuSPARSE's typed calls, which take a matrix as a run of parameters. Here are their types, and the
// calls that touch only indices. The rest come once for each precision. This is a part of
// cusparse.h.
#pragma once

typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum {
    CUSPARSE_SOLVE_POLICY_NO_LEVEL,
    CUSPARSE_SOLVE_POLICY_USE_LEVEL
} cusparseSolvePolicy_t;
typedef enum { CUSPARSE_COLOR_ALG0, CUSPARSE_COLOR_ALG1 } cusparseColorAlg_t;
typedef enum {
    CUSPARSE_MATRIX_TYPE_GENERAL,
    CUSPARSE_MATRIX_TYPE_SYMMETRIC,
    CUSPARSE_MATRIX_TYPE_HERMITIAN,
    CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;

// What a matrix's arrays don't tell.
typedef struct cusparseMatDescr *cusparseMatDescr_t;
cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *traits);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t traits);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t traits, cusparseIndexBase_t value);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t traits, cusparseMatrixType_t value);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t traits, cusparseFillMode_t value);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t traits, cusparseDiagType_t value);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t traits);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t traits);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t traits);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t traits);

// An "info" keeps what one step of an operation has found for the next.
typedef struct csrilu02Info *csrilu02Info_t;
typedef struct csric02Info *csric02Info_t;
typedef struct bsrilu02Info *bsrilu02Info_t;
typedef struct bsric02Info *bsric02Info_t;
typedef struct bsrsv2Info *bsrsv2Info_t;
typedef struct bsrsm2Info *bsrsm2Info_t;
typedef struct csru2csrInfo *csru2csrInfo_t;
typedef struct cusparseColorInfo *cusparseColorInfo_t;
typedef struct pruneInfo *pruneInfo_t;
// CUDA has removed these, and programs that stand in for them use this type.
typedef void *csrsv2Info_t, *csrsm2Info_t, *cusparseSolveAnalysisInfo_t;

#define COCL_SPARSE_INFO(Name, Type)                                                               \
    cusparseStatus_t cusparseCreate##Name##Info(Type *info);                                       \
    cusparseStatus_t cusparseDestroy##Name##Info(Type info);
#define COCL_SPARSE_PIVOT_INFO(Name, name)                                                         \
    COCL_SPARSE_INFO(Name, name##Info_t)                                                           \
    cusparseStatus_t cusparseX##name##_zeroPivot(cusparseHandle_t handle, name##Info_t info,       \
                                                 int *position);
COCL_SPARSE_PIVOT_INFO(Csrsv2, csrsv2)
COCL_SPARSE_PIVOT_INFO(Csrsm2, csrsm2)
COCL_SPARSE_PIVOT_INFO(Csrilu02, csrilu02)
COCL_SPARSE_PIVOT_INFO(Csric02, csric02)
COCL_SPARSE_PIVOT_INFO(Bsrsv2, bsrsv2)
COCL_SPARSE_PIVOT_INFO(Bsrsm2, bsrsm2)
COCL_SPARSE_PIVOT_INFO(Bsrilu02, bsrilu02)
COCL_SPARSE_PIVOT_INFO(Bsric02, bsric02)
COCL_SPARSE_INFO(SolveAnalysis, cusparseSolveAnalysisInfo_t)
COCL_SPARSE_INFO(Csru2csr, csru2csrInfo_t)

// A compressed matrix whose parameters begin with `a`: one that is read, one that is written, and
// one without its values.
#define COCL_CSR(a)                                                                                \
    cusparseMatDescr_t a, const COCL_T *a##_values, const int *a##_offsets, const int *a##_indices
#define COCL_CSR_VALUES_OUT(a)                                                                     \
    cusparseMatDescr_t a, COCL_T *a##_values, const int *a##_offsets, const int *a##_indices
#define COCL_CSR_OUT(a) cusparseMatDescr_t a, COCL_T *a##_values, int *a##_offsets, int *a##_indices
#define COCL_CSR_PATTERN(a) cusparseMatDescr_t a, const int *a##_offsets, const int *a##_indices
// The same with its count of entries.
#define COCL_COUNTED_CSR(a)                                                                        \
    cusparseMatDescr_t a, int a##_nnz, const COCL_T *a##_values, const int *a##_offsets,           \
        const int *a##_indices
#define COCL_COUNTED_PATTERN(a)                                                                    \
    cusparseMatDescr_t a, int a##_nnz, const int *a##_offsets, const int *a##_indices
// The start of a call on blocks, whose sizes count blocks.
#define COCL_SPARSE_BLOCKS cusparseHandle_t handle, cusparseDirection_t direction

cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int nnz, int m,
                                  int *rows, cusparseIndexBase_t base);
cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *rows, int nnz, int m,
                                  int *offsets, cusparseIndexBase_t base);

// Sorting. `order` is permuted along with the entries.
#define COCL_SPARSE_SORT cusparseHandle_t handle, int m, int n, int nnz
cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int n, int *order);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(COCL_SPARSE_SORT, const int *offsets,
                                                const int *indices, size_t *bytes);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(COCL_SPARSE_SORT, const int *offsets,
                                                const int *indices, size_t *bytes);
cusparseStatus_t cusparseXcoosort_bufferSizeExt(COCL_SPARSE_SORT, const int *rows,
                                                const int *columns, size_t *bytes);
cusparseStatus_t cusparseXcsrsort(COCL_SPARSE_SORT, cusparseMatDescr_t a, const int *a_offsets,
                                  int *a_indices, int *order, void *buffer);
cusparseStatus_t cusparseXcscsort(COCL_SPARSE_SORT, cusparseMatDescr_t a, const int *a_offsets,
                                  int *a_indices, int *order, void *buffer);
cusparseStatus_t cusparseXcoosortByRow(COCL_SPARSE_SORT, int *rows, int *columns, int *order,
                                       void *buffer);
cusparseStatus_t cusparseXcoosortByColumn(COCL_SPARSE_SORT, int *rows, int *columns, int *order,
                                          void *buffer);

// The offsets and size of a result, before its arrays are allocated.
cusparseStatus_t cusparseXcsrgeam2Nnz(cusparseHandle_t handle, int m, int n,
                                      COCL_COUNTED_PATTERN(a), COCL_COUNTED_PATTERN(b),
                                      cusparseMatDescr_t c, int *c_offsets, int *total,
                                      void *buffer);
cusparseStatus_t cusparseXcsr2bsrNnz(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR_PATTERN(a),
                                     int block, cusparseMatDescr_t c, int *c_offsets, int *total);
cusparseStatus_t cusparseXcsr2gebsrNnz(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR_PATTERN(a),
                                       cusparseMatDescr_t c, int *c_offsets, int c_height,
                                       int c_width, int *total, void *buffer);
cusparseStatus_t cusparseXgebsr2gebsrNnz(COCL_SPARSE_BLOCKS, int m, int n, int nnz,
                                         COCL_CSR_PATTERN(a), int height, int width,
                                         cusparseMatDescr_t c, int *c_offsets, int c_height,
                                         int c_width, int *total, void *buffer);
cusparseStatus_t cusparseXgebsr2csr(COCL_SPARSE_BLOCKS, int m, int n, COCL_CSR_PATTERN(a),
                                    int height, int width, cusparseMatDescr_t c, int *c_offsets,
                                    int *c_indices);
// CUDA 11 removed these two.
cusparseStatus_t cusparseXcsrgeamNnz(cusparseHandle_t handle, int m, int n, COCL_COUNTED_PATTERN(a),
                                     COCL_COUNTED_PATTERN(b), cusparseMatDescr_t c, int *c_offsets,
                                     int *total);
cusparseStatus_t cusparseXcsrgemmNnz(COCL_SPARSE_TWO_OPERANDS, int m, int n, int k,
                                     COCL_COUNTED_PATTERN(a), COCL_COUNTED_PATTERN(b),
                                     cusparseMatDescr_t c, int *c_offsets, int *total);

#define COCL_SPARSE_TEMPLATE "cusparse_routines.h"
#include "cusparse_precisions.h"
#define COCL_SPARSE_TEMPLATE "cusparse_removed_routines.h"
#include "cusparse_precisions.h"
cusparseStatus_t cusparseSroti(cusparseHandle_t handle, int nnz, float *x, const int *indices,
                               float *y, const float *c, const float *s, cusparseIndexBase_t base);
cusparseStatus_t cusparseDroti(cusparseHandle_t handle, int nnz, double *x, const int *indices,
                               double *y, const double *c, const double *s,
                               cusparseIndexBase_t base);
