// cuSPARSE's generic calls, which take descriptors and name their arithmetic with a data type. The
// steps of one operation share their first parameters, which a macro lists. This is a part of
// cusparse.h.
#pragma once

// Vectors

cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y,
                                cusparseSpVecDescr_t x);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x,
                                 cusparseDnVecDescr_t y);
cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha,
                               cusparseConstSpVecDescr_t x, const void *beta,
                               cusparseDnVecDescr_t y);
cusparseStatus_t cusparseRot(cusparseHandle_t handle, const void *c, const void *s,
                             cusparseSpVecDescr_t x, cusparseDnVecDescr_t y);

#define COCL_SPVV                                                                                  \
    cusparseHandle_t handle, cusparseOperation_t op, cusparseConstSpVecDescr_t x,                  \
        cusparseConstDnVecDescr_t y
cusparseStatus_t cusparseSpVV_bufferSize(COCL_SPVV, const void *result, cudaDataType compute,
                                         size_t *bytes);
cusparseStatus_t cusparseSpVV(COCL_SPVV, void *result, cudaDataType compute, void *buffer);

// Products with a dense vector or matrix. Some algorithms also have their names from CUDA 10
// and 11.

typedef enum {
    CUSPARSE_SPMV_ALG_DEFAULT,
    CUSPARSE_SPMV_COO_ALG1,
    CUSPARSE_SPMV_CSR_ALG1,
    CUSPARSE_SPMV_CSR_ALG2,
    CUSPARSE_SPMV_COO_ALG2,
    CUSPARSE_SPMV_SELL_ALG1,
    CUSPARSE_SPMV_BSR_ALG1,
    CUSPARSE_MV_ALG_DEFAULT = CUSPARSE_SPMV_ALG_DEFAULT,
    CUSPARSE_COOMV_ALG = CUSPARSE_SPMV_COO_ALG1,
    CUSPARSE_CSRMV_ALG1 = CUSPARSE_SPMV_CSR_ALG1,
    CUSPARSE_CSRMV_ALG2 = CUSPARSE_SPMV_CSR_ALG2
} cusparseSpMVAlg_t;
#define COCL_SPMV                                                                                  \
    cusparseHandle_t handle, cusparseOperation_t op, const void *alpha,                            \
        cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void *beta,                \
        cusparseDnVecDescr_t y, cudaDataType compute, cusparseSpMVAlg_t algorithm
cusparseStatus_t cusparseSpMV_bufferSize(COCL_SPMV, size_t *bytes);
cusparseStatus_t cusparseSpMV_preprocess(COCL_SPMV, void *buffer);
cusparseStatus_t cusparseSpMV(COCL_SPMV, void *buffer);

typedef enum {
    CUSPARSE_SPMM_ALG_DEFAULT,
    CUSPARSE_SPMM_COO_ALG1,
    CUSPARSE_SPMM_COO_ALG2,
    CUSPARSE_SPMM_COO_ALG3,
    CUSPARSE_SPMM_CSR_ALG1,
    CUSPARSE_SPMM_COO_ALG4,
    CUSPARSE_SPMM_CSR_ALG2,
    CUSPARSE_SPMM_CSR_ALG3 = 12,
    CUSPARSE_SPMM_BLOCKED_ELL_ALG1,
    CUSPARSE_SPMM_BSR_ALG1,
    CUSPARSE_MM_ALG_DEFAULT = CUSPARSE_SPMM_ALG_DEFAULT,
    CUSPARSE_COOMM_ALG1 = CUSPARSE_SPMM_COO_ALG1,
    CUSPARSE_COOMM_ALG2 = CUSPARSE_SPMM_COO_ALG2,
    CUSPARSE_COOMM_ALG3 = CUSPARSE_SPMM_COO_ALG3,
    CUSPARSE_CSRMM_ALG1 = CUSPARSE_SPMM_CSR_ALG1
} cusparseSpMMAlg_t;
#define COCL_SPARSE_TWO_OPERANDS                                                                   \
    cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b
#define COCL_SPMM                                                                                  \
    COCL_SPARSE_TWO_OPERANDS, const void *alpha, cusparseConstSpMatDescr_t a,                      \
        cusparseConstDnMatDescr_t b, const void *beta, cusparseDnMatDescr_t c,                     \
        cudaDataType compute, cusparseSpMMAlg_t algorithm
cusparseStatus_t cusparseSpMM_bufferSize(COCL_SPMM, size_t *bytes);
cusparseStatus_t cusparseSpMM_preprocess(COCL_SPMM, void *buffer);
cusparseStatus_t cusparseSpMM(COCL_SPMM, void *buffer);

typedef enum { CUSPARSE_SPMM_OP_ALG_DEFAULT } cusparseSpMMOpAlg_t;
typedef struct cusparseSpMMOpPlan *cusparseSpMMOpPlan_t;

// A product of dense matrices, at the entries of a sparse one

typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
#define COCL_SDDMM                                                                                 \
    COCL_SPARSE_TWO_OPERANDS, const void *alpha, cusparseConstDnMatDescr_t a,                      \
        cusparseConstDnMatDescr_t b, const void *beta, cusparseSpMatDescr_t c,                     \
        cudaDataType compute, cusparseSDDMMAlg_t algorithm
cusparseStatus_t cusparseSDDMM_bufferSize(COCL_SDDMM, size_t *bytes);
cusparseStatus_t cusparseSDDMM_preprocess(COCL_SDDMM, void *buffer);
cusparseStatus_t cusparseSDDMM(COCL_SDDMM, void *buffer);

// A product of sparse matrices. A step that is given a null buffer only gives its size.

typedef enum {
    CUSPARSE_SPGEMM_DEFAULT,
    CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC,
    CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC,
    CUSPARSE_SPGEMM_ALG1,
    CUSPARSE_SPGEMM_ALG2,
    CUSPARSE_SPGEMM_ALG3
} cusparseSpGEMMAlg_t;
typedef struct cusparseSpGEMMDescr *cusparseSpGEMMDescr_t;
cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan);
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan);
cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count);

#define COCL_SPGEMM                                                                                \
    COCL_SPARSE_TWO_OPERANDS, const void *alpha, cusparseConstSpMatDescr_t a,                      \
        cusparseConstSpMatDescr_t b, const void *beta, cusparseSpMatDescr_t c,                     \
        cudaDataType compute, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
cusparseStatus_t cusparseSpGEMM_workEstimation(COCL_SPGEMM, size_t *bytes, void *buffer);
cusparseStatus_t cusparseSpGEMM_estimateMemory(COCL_SPGEMM, float fraction, size_t *bytes,
                                               void *buffer, size_t *compute_bytes);
cusparseStatus_t cusparseSpGEMM_compute(COCL_SPGEMM, size_t *bytes, void *buffer);
cusparseStatus_t cusparseSpGEMM_copy(COCL_SPGEMM);

#define COCL_SPGEMM_PATTERN                                                                        \
    COCL_SPARSE_TWO_OPERANDS, cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b,            \
        cusparseSpMatDescr_t c, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan
cusparseStatus_t cusparseSpGEMMreuse_workEstimation(COCL_SPGEMM_PATTERN, size_t *bytes,
                                                    void *buffer);
cusparseStatus_t cusparseSpGEMMreuse_nnz(COCL_SPGEMM_PATTERN, size_t *bytes2, void *buffer2,
                                         size_t *bytes3, void *buffer3, size_t *bytes4,
                                         void *buffer4);
cusparseStatus_t cusparseSpGEMMreuse_copy(COCL_SPGEMM_PATTERN, size_t *bytes, void *buffer);
cusparseStatus_t cusparseSpGEMMreuse_compute(COCL_SPGEMM);

// Triangular systems, for a vector and for a matrix

typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSV_UPDATE_GENERAL, CUSPARSE_SPSV_UPDATE_DIAGONAL } cusparseSpSVUpdate_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
#define COCL_SPSV                                                                                  \
    cusparseHandle_t handle, cusparseOperation_t op, const void *alpha,                            \
        cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y,          \
        cudaDataType compute, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t plan
cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t *plan);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t plan);
cusparseStatus_t cusparseSpSV_bufferSize(COCL_SPSV, size_t *bytes);
cusparseStatus_t cusparseSpSV_analysis(COCL_SPSV, void *buffer);
cusparseStatus_t cusparseSpSV_solve(COCL_SPSV);
cusparseStatus_t cusparseSpSV_updateMatrix(cusparseHandle_t handle, cusparseSpSVDescr_t plan,
                                           void *values, cusparseSpSVUpdate_t part);

typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef enum { CUSPARSE_SPSM_UPDATE_GENERAL, CUSPARSE_SPSM_UPDATE_DIAGONAL } cusparseSpSMUpdate_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;
#define COCL_SPSM                                                                                  \
    COCL_SPARSE_TWO_OPERANDS, const void *alpha, cusparseConstSpMatDescr_t a,                      \
        cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType compute,                 \
        cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t plan
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t *plan);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t plan);
cusparseStatus_t cusparseSpSM_bufferSize(COCL_SPSM, size_t *bytes);
cusparseStatus_t cusparseSpSM_analysis(COCL_SPSM, void *buffer);
cusparseStatus_t cusparseSpSM_solve(COCL_SPSM);
cusparseStatus_t cusparseSpSM_updateMatrix(cusparseHandle_t handle, cusparseSpSMDescr_t plan,
                                           void *values, cusparseSpSMUpdate_t part);

// Conversions

typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
#define COCL_SPARSE_TO_DENSE                                                                       \
    cusparseHandle_t handle, cusparseConstSpMatDescr_t from, cusparseDnMatDescr_t to,              \
        cusparseSparseToDenseAlg_t algorithm
cusparseStatus_t cusparseSparseToDense_bufferSize(COCL_SPARSE_TO_DENSE, size_t *bytes);
cusparseStatus_t cusparseSparseToDense(COCL_SPARSE_TO_DENSE, void *buffer);

typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;
#define COCL_DENSE_TO_SPARSE                                                                       \
    cusparseHandle_t handle, cusparseConstDnMatDescr_t from, cusparseSpMatDescr_t to,              \
        cusparseDenseToSparseAlg_t algorithm
cusparseStatus_t cusparseDenseToSparse_bufferSize(COCL_DENSE_TO_SPARSE, size_t *bytes);
cusparseStatus_t cusparseDenseToSparse_analysis(COCL_DENSE_TO_SPARSE, void *buffer);
cusparseStatus_t cusparseDenseToSparse_convert(COCL_DENSE_TO_SPARSE, void *buffer);

typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum {
    CUSPARSE_CSR2CSC_ALG1 = 1,
    CUSPARSE_CSR2CSC_ALG2, // until CUDA 12
    CUSPARSE_CSR2CSC_ALG_DEFAULT = CUSPARSE_CSR2CSC_ALG1
} cusparseCsr2CscAlg_t;
#define COCL_CSR2CSC                                                                               \
    cusparseHandle_t handle, int m, int n, int nnz, const void *values, const int *offsets,        \
        const int *indices, void *c_values, int *c_offsets, int *c_indices, cudaDataType type,     \
        cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(COCL_CSR2CSC, size_t *bytes);
cusparseStatus_t cusparseCsr2cscEx2(COCL_CSR2CSC, void *buffer);
