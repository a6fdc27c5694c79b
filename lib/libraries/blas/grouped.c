// cuBLAS's grouped products: several batches in one call, each with its own sizes and factors. The
// pointers to all their matrices follow one another in three arrays. Each group is one batched
// Call.
#include <stdlib.h>

#include "blas.h"

static Index size_at(const GroupedProducts *products, const void *sizes, Index group) {
    return products->width == sizeof(int) ? ((const int *)sizes)[group]
                                          : ((const int64_t *)sizes)[group];
}

// `first` counts the members of earlier groups.
static Call group_call(const GroupedProducts *p, const ProductTypes *types, Index group,
                       Index first) {
    Index m = size_at(p, p->m, group), n = size_at(p, p->n, group), k = size_at(p, p->k, group);
    Index offset = group * type_info(types->scalars)->size;
    Call call = gemm_call(types->precision, scalar(types->scalars, (const char *)p->alpha + offset),
                          dense(p->a_type, (const void *)(p->a + first), p->op_a[group], m, k,
                                size_at(p, p->lda, group)),
                          dense(p->b_type, (const void *)(p->b + first), p->op_b[group], k, n,
                                size_at(p, p->ldb, group)),
                          scalar(types->scalars, (const char *)p->beta + offset),
                          dense(p->c_type, (const void *)(p->c + first), CUBLAS_OP_N, m, n,
                                size_at(p, p->ldc, group)));
    return pointer_array_call(call, size_at(p, p->batches, group));
}

cublasStatus_t submit_groups(cublasHandle_t handle, const GroupedProducts *p, Index groups,
                             cublasComputeType_t compute) {
    const ProductTypes *types = product_types(compute, p->a_type, p->b_type, p->c_type);
    if (!types || !fits_int(groups)) return unsupported(handle);
    if (groups == 0) return submit_all(handle, NULL, 0);
    if (groups < 0 || !p->op_a || !p->op_b || !p->m || !p->n || !p->k || !p->lda || !p->ldb ||
        !p->ldc || !p->batches || !p->alpha || !p->beta)
        return CUBLAS_STATUS_INVALID_VALUE;
    Call *calls = calloc((size_t)groups, sizeof *calls);
    if (!calls) return CUBLAS_STATUS_ALLOC_FAILED;
    for (Index group = 0, first = 0; group < groups; group++) {
        calls[group] = group_call(p, types, group, first);
        if (fits_int(calls[group].batch)) first += calls[group].batch;
    }
    cublasStatus_t status = submit_all(handle, calls, (size_t)groups);
    free(calls);
    return status;
}
