// What several libraries' host code asks of CUDA's data types.
#pragma once

#include <library_types.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

// The type of a complex number's parts, in single or double precision. Any other type is its own.
static inline cudaDataType real_type(cudaDataType type) {
    return type == CUDA_C_32F ? CUDA_R_32F : type == CUDA_C_64F ? CUDA_R_64F : type;
}

static inline bool is_complex(cudaDataType type) { return real_type(type) != type; }

static inline double half_value(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31) size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}
