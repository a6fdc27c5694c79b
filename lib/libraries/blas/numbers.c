// A table of the data types that cuBLAS handles, such as CUDA_R_32F, and the reading and writing of
// a scalar of each in host memory.
#include <stdint.h>
#include <string.h>

#include "blas.h"

static const TypeInfo types[] = {
    {CUDA_R_32F, 4, false, false, FORMAT_NATIVE},   {CUDA_R_64F, 8, true, false, FORMAT_NATIVE},
    {CUDA_C_32F, 8, false, true, FORMAT_NATIVE},    {CUDA_C_64F, 16, true, true, FORMAT_NATIVE},
    {CUDA_R_16F, 2, false, false, FORMAT_HALF},     {CUDA_R_16BF, 2, false, false, FORMAT_BFLOAT},
    {CUDA_R_8I, 1, false, false, FORMAT_INT8},      {CUDA_R_32I, 4, false, false, FORMAT_INT32},
    {CUDA_R_64I, 8, false, false, FORMAT_INT64},    {CUDA_R_8F_E4M3, 1, false, false, FORMAT_E4M3},
    {CUDA_R_8F_E5M2, 1, false, false, FORMAT_E5M2},
};

const TypeInfo *type_info(cudaDataType type) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].type == type) return &types[i];
    return NULL;
}

typedef union {
    float floats[2];
    double doubles[2];
    uint16_t half;
    int32_t integer;
} StoredNumber;

Number read_number(const void *bytes, cudaDataType type) {
    const TypeInfo *info = type_info(type);
    StoredNumber x = {.doubles = {0, 0}};
    memcpy(&x, bytes, info->size);
    if (type == CUDA_R_16F) return (Number){half_value(x.half), 0};
    if (type == CUDA_R_16BF) x.integer = (int32_t)((uint32_t)x.half << 16); // a float's high half
    if (type == CUDA_R_32I) return (Number){x.integer, 0};
    return info->is_double ? (Number){x.doubles[0], x.doubles[1]}
                           : (Number){x.floats[0], x.floats[1]};
}

void write_number(void *bytes, cudaDataType type, Number x) {
    const TypeInfo *info = type_info(type);
    StoredNumber narrow = {.floats = {(float)x.re, (float)x.im}}, wide = {.doubles = {x.re, x.im}};
    memcpy(bytes, info->is_double ? &wide : &narrow, info->size);
}
