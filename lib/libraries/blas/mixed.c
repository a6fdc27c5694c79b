// The cuBLAS functions that name their types at run time, such as cublasGemmEx. They check the
// combination here, and operands.c converts narrow storage to the precision that computes.
#include "blas.h"

cudaDataType precision_of(cudaDataType storage) {
    return storage == CUDA_R_16F || storage == CUDA_R_16BF ? CUDA_R_32F : storage;
}

static bool is_real_precision(cudaDataType type) {
    return type == CUDA_R_32F || type == CUDA_R_64F;
}

// A norm of complex numbers may name its arithmetic by their parts.
static cudaDataType widened(cudaDataType storage, cudaDataType compute) {
    return is_complex(storage) && compute == real_type(storage) ? storage : compute;
}

static bool is_scalar_of(cudaDataType scalar_type, cudaDataType compute) {
    return scalar_type == compute || scalar_type == real_type(compute);
}

static cublasStatus_t submit_vectors(cublasHandle_t handle, Call call, bool types_agree,
                                     cudaDataType compute) {
    const TypeInfo *info = type_info(compute);
    if (!types_agree || !info || info->format != FORMAT_NATIVE ||
        precision_of(call.precision) != compute)
        return unsupported(handle);
    call.precision = compute;
    return submit(handle, call);
}

// Halves are summed in float, which is at least as exact. Doubles hold every sum of products of
// 8-bit integers exactly.
static const ProductTypes products[] = {
    {CUBLAS_COMPUTE_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
    {CUBLAS_COMPUTE_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
    {CUBLAS_COMPUTE_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
    {CUBLAS_COMPUTE_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F},
    {CUBLAS_COMPUTE_32I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I, CUDA_R_64F},
};

static cublasComputeType_t plain_compute_type(cublasComputeType_t compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUBLAS_COMPUTE_16F;
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUBLAS_COMPUTE_64F;
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUBLAS_COMPUTE_32I;
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_EMULATED_16BFX9:
    case CUBLAS_COMPUTE_32F_FAST_TF32: return CUBLAS_COMPUTE_32F;
    default: return compute;
    }
}

const ProductTypes *product_types(cublasComputeType_t compute, cudaDataType a, cudaDataType b,
                                  cudaDataType result) {
    for (size_t i = 0; i < COUNT_OF(products); i++) {
        // Clients of CUDA 10 and before, libgpuarray among them, pass the scalars' data type.
        bool computes = products[i].compute == plain_compute_type(compute) ||
                        (int)products[i].scalars == (int)compute;
        if (computes && a == products[i].factors && b == a && result == products[i].result)
            return &products[i];
    }
    return NULL;
}

static cublasStatus_t submit_product(cublasHandle_t handle, Call call, cublasComputeType_t compute,
                                     cublasGemmAlgo_t algorithm) {
    const ProductTypes *types = product_types(compute, call.a.type, call.b.type, call.c.type);
    if (!types || algorithm < CUBLAS_GEMM_DEFAULT || algorithm > CUBLAS_GEMM_ALGO15_TENSOR_OP)
        return unsupported(handle);
    call.precision = types->precision;
    call.alpha.type = call.beta.type = types->scalars;
    return submit(handle, call);
}

static Call narrow_vector_product(Call call, cudaDataType result) {
    call.precision = CUDA_R_32F;
    call.c.type = result;
    return call;
}

#define VECTOR_PRODUCT(In, Out)                                                                    \
    narrow_vector_product(                                                                         \
        vector_product(scalar(CUDA_R_32F, alpha),                                                  \
                       apply_operation(dense(TYPE_OF(In), a, CUBLAS_OP_N, m, n, lda), op), x,      \
                       incx, scalar(CUDA_R_32F, beta), (void *)y, incy),                           \
        TYPE_OF(Out))

// submit_product settles the precision and the scalars' type.
#define PRODUCT_OF(a_type, b_type, c_type)                                                         \
    gemm_call(c_type, scalar(c_type, alpha), dense(a_type, a, op_a, m, k, lda),                    \
              dense(b_type, b, op_b, k, n, ldb), scalar(c_type, beta),                             \
              dense(c_type, c, CUBLAS_OP_N, m, n, ldc))
#define PRODUCT PRODUCT_OF(a_type, b_type, c_type)
#define HALF_PRODUCT PRODUCT_OF(CUDA_R_16F, CUDA_R_16F, CUDA_R_16F)

#define COCL_BLAS_SIZED_TEMPLATE "libraries/blas/mixed_routines.h"
#include <detail/cublas_widths.h>

cublasStatus_t cublasRotgEx(cublasHandle_t handle, void *a, void *b, cudaDataType type, void *c,
                            void *s, cudaDataType scalar_type, cudaDataType compute) {
    if (!is_real_precision(real_type(type)) || scalar_type != type || compute != type)
        return unsupported(handle);
    return make_rotation(handle, type, real_type(type), a, b, c, s);
}

cublasStatus_t cublasRotmgEx(cublasHandle_t handle, void *d1, cudaDataType d1_type, void *d2,
                             cudaDataType d2_type, void *x1, cudaDataType x1_type, const void *y1,
                             cudaDataType y1_type, void *h, cudaDataType h_type,
                             cudaDataType compute) {
    if (!is_real_precision(compute) || d1_type != compute || d2_type != compute ||
        x1_type != compute || y1_type != compute || h_type != compute)
        return unsupported(handle);
    return make_modified_rotation(handle, compute, d1, d2, x1, y1, h);
}
