// cuBLASLt is a second API for matrix products, whose arguments are descriptors with attributes.
// This is what they hold. Each field has the size that its attribute is passed with, and each
// descriptor starts with a tag that lt_descriptors.c knows it by.
#pragma once

#include <cublasLt.h>

#include "blas.h"

typedef struct {
    uint32_t tag;
    int32_t type, order, batch;
    uint64_t rows, columns;
    int64_t ld, batch_step, plane_offset;
    uint32_t batch_mode;
} LtLayout;

#define DEFAULT_TYPE (-1)

// The attributes of a product that it is refused for, unless they are 0.
typedef struct {
    const void *aux_scale, *aux_largest, *block_scales, *counters[2];
    int32_t op_c, chunks[2], scale_modes[6], unused;
} LtRefused;

typedef struct {
    uint32_t tag;
    int32_t compute, scalars, pointer_mode, op_a, op_b, fill, epilogue;
    int32_t bias_type, aux_type; // or DEFAULT_TYPE
    const void *bias, *aux, *largest, *scales[4];
    int64_t bias_step, aux_ld, aux_step;
    LtRefused refused;
    // These change nothing.
    int64_t alpha_step;
    int32_t multiprocessors;
    int8_t sums_fast;
} LtProduct;

typedef struct {
    uint32_t tag;
    int32_t scalars, pointer_mode, op_a, op_b;
} LtTransform;

// Descriptors (lt_descriptors.c). Each gives NULL for one that does not exist.

const LtProduct *find_product(cublasLtMatmulDesc_t product);
const LtTransform *find_transform(cublasLtMatrixTransformDesc_t transform);
// The matrix that a layout describes, with no pointer yet, and the size of its batch.
cublasStatus_t laid_out(cublasLtMatrixLayout_t descriptor, int operation, Matrix *matrix,
                        int *batch);

// Attributes (lt_attributes.c). A table has a row for each, at the attribute's number.

typedef struct {
    size_t offset, size;
} Attribute;
#define FIELD(Type, field)                                                                         \
    { offsetof(Type, field), sizeof(__typeof__(((Type *)0)->field)) }

typedef struct {
    const Attribute *rows;
    size_t count;
} Attributes;
#define ATTRIBUTES(table)                                                                          \
    { table, sizeof(table) / sizeof(Attribute) }

cublasStatus_t set_attribute(Attributes table, void *object, unsigned attribute, const void *value,
                             size_t size);
cublasStatus_t get_attribute(Attributes table, const void *object, unsigned attribute, void *value,
                             size_t size, size_t *written);

// Products (lt_product.c describes them, and lt_epilogues.c runs them)

// LT_PRODUCT is alpha a b, where that has been computed first.
enum { LT_A, LT_B, LT_C, LT_D, LT_BIAS, LT_AUX, LT_LARGEST, LT_PRODUCT, LT_OPERANDS };

// The bits of an epilogue, apart from those that the API names.
enum {
    EPILOGUE_RELU_GRADIENT = 8,
    EPILOGUE_BIAS_GRADIENT = 16,
    EPILOGUE_GELU_GRADIENT = 64,
    EPILOGUE_AUX = 128
};

// Plain data, so that a graph can keep it. A matrix that the epilogue doesn't use is empty.
typedef struct {
    Matrix matrices[LT_OPERANDS];
    cudaDataType precision;
    Scalar alpha_at, beta_at, scales[LT_D + 1];
    Number alpha, beta;
    bool scalars_on_device;
    int batch, epilogue;
} LtWork;

// NULL for a combination that we don't handle. `types` are those of a, b, c and d.
const ProductTypes *lt_product_types(int compute, int scalars, const cudaDataType types[LT_D + 1]);
// Fills in everything but the pointers that a call passes.
cublasStatus_t describe_product(LtWork *work, cublasLtHandle_t handle,
                                cublasLtMatmulDesc_t descriptor,
                                const cublasLtMatrixLayout_t layouts[LT_D + 1]);
cudaError_t perform_product(const coclQueue *queue, void *data); // of an LtWork
