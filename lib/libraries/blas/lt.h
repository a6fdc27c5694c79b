// cuBLASLt is a second API for matrix products, whose arguments are descriptors with attributes.
// This is what they hold. Each field has the size that its attribute is passed with.
#pragma once

#include <cublasLt.h>

#include "blas.h"

typedef struct {
    int32_t type, order, batch;
    uint64_t rows, columns;
    int64_t ld, batch_step;
} LtLayout;

#define TYPE_OF_RESULT (-1)

typedef struct {
    int32_t compute, scalars, pointer_mode, op_a, op_b, epilogue;
    int32_t bias_type; // or TYPE_OF_RESULT
    const void *bias;
    int64_t bias_step;
} LtProduct;

// NULL for a descriptor that does not exist.
const LtLayout *find_layout(cublasLtMatrixLayout_t layout);
const LtProduct *find_product(cublasLtMatmulDesc_t product);
