// Values drawn from any of cuRAND's generators, as C that the device header and the host library
// share. Callers name the engine by a constant, so inlining leaves only that engine's code. Uniform
// and normal values are made from the words as NVIDIA's are; Poisson values are not.
#pragma once

#ifndef __CUDACC__
#include <math.h>
#endif

#include "random_engines.h"

typedef enum { COCL_XORWOW, COCL_MRG32K3A, COCL_PHILOX } CoclEngine;

// What curandCreatePoissonDistribution leaves in device memory.
struct curandDiscreteDistribution_st {
    double lambda;
};

__COCL_HOST_DEVICE void cocl_random_skip(CoclEngine engine, void *state, unsigned long long count) {
    if (engine == COCL_XORWOW) cocl_xorwow_skip((curandStateXORWOW_t *)state, count);
    if (engine == COCL_MRG32K3A) cocl_mrg_jump((curandStateMRG32k3a_t *)state, count, 0);
    if (engine == COCL_PHILOX) cocl_philox_skip((curandStatePhilox4_32_10_t *)state, count);
}

__COCL_HOST_DEVICE void cocl_random_start(CoclEngine engine, void *state, unsigned long long seed,
                                          unsigned long long subsequence,
                                          unsigned long long offset) {
    if (engine == COCL_XORWOW) cocl_xorwow_start((curandStateXORWOW_t *)state, seed, subsequence);
    if (engine == COCL_MRG32K3A) cocl_mrg_start((curandStateMRG32k3a_t *)state, seed, subsequence);
    if (engine == COCL_PHILOX)
        cocl_philox_start((curandStatePhilox4_32_10_t *)state, seed, subsequence);
    cocl_random_skip(engine, state, offset);
}

__COCL_HOST_DEVICE unsigned cocl_random_word(CoclEngine engine, void *state) {
    if (engine == COCL_XORWOW) return cocl_xorwow_next((curandStateXORWOW_t *)state);
    if (engine == COCL_PHILOX) return cocl_philox_next((curandStatePhilox4_32_10_t *)state);
    // Stretches MRG32k3a's range over all 32 bits.
    return (unsigned)(cocl_mrg_next((curandStateMRG32k3a_t *)state) * 1.000000048662);
}

// Uniform values lie in (0, 1].
__COCL_HOST_DEVICE float cocl_word_to_unit(unsigned word) {
    return (float)word * (1 / 4294967296.0f) + 1 / 8589934592.0f;
}

__COCL_HOST_DEVICE double cocl_words_to_unit(unsigned low, unsigned high) {
    return ((double)(low ^ (unsigned long long)high << 21) + 0.5) / 9007199254740992.0;
}

__COCL_HOST_DEVICE double cocl_random_unit_double(CoclEngine engine, void *state) {
    if (engine == COCL_MRG32K3A)
        return cocl_mrg_next((curandStateMRG32k3a_t *)state) * 2.3283065498378288e-10;
    unsigned low = cocl_random_word(engine, state);
    return cocl_words_to_unit(low, cocl_random_word(engine, state));
}

__COCL_HOST_DEVICE float cocl_random_unit(CoclEngine engine, void *state) {
    if (engine == COCL_MRG32K3A) return (float)cocl_random_unit_double(engine, state);
    return cocl_word_to_unit(cocl_random_word(engine, state));
}

// Box and Muller's transform of two uniform values into two normal ones.
__COCL_HOST_DEVICE float2 cocl_box_muller(float u, float v) {
    float radius = sqrtf(-2 * logf(u)), angle = v * 6.2831855f;
#ifdef __CUDA_ARCH__
    float2 pair = {radius * __sinf(angle), radius * __cosf(angle)};
#else
    float2 pair = {radius * sinf(angle), radius * cosf(angle)};
#endif
    return pair;
}

__COCL_HOST_DEVICE float2 cocl_random_normals(CoclEngine engine, void *state) {
    float u = cocl_random_unit(engine, state);
    return cocl_box_muller(u, cocl_random_unit(engine, state));
}

__COCL_HOST_DEVICE double2 cocl_random_normals_double(CoclEngine engine, void *state) {
    double radius = sqrt(-2 * log(cocl_random_unit_double(engine, state)));
    double angle = cocl_random_unit_double(engine, state) * 6.283185307179586;
    double2 pair = {radius * sin(angle), radius * cos(angle)};
    return pair;
}

// Small means multiply uniform values (Knuth). Others use the transformed rejection of Hoermann,
// "The transformed rejection method for generating Poisson random variables" (1993).
__COCL_HOST_DEVICE unsigned cocl_random_poisson(CoclEngine engine, void *state, double lambda) {
    if (!(lambda >= 10)) {
        float limit = expf((float)-lambda), product = cocl_random_unit(engine, state);
        unsigned count = 0;
        for (; product > limit; count++) product *= cocl_random_unit(engine, state);
        return count;
    }
    if (lambda > 1e10) return ~0u; // every likely value is too large for the result
    double b = 0.931 + 2.53 * sqrt(lambda), a = -0.059 + 0.02483 * b;
    for (;;) {
        double u = cocl_random_unit_double(engine, state) - 0.5;
        double v = cocl_random_unit_double(engine, state);
        double edge = 0.5 - fabs(u);
        double k = floor((2 * a / edge + b) * u + lambda + 0.43);
        int accept = edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2);
        if (!accept && k >= 0 && (edge >= 0.013 || v <= edge))
            accept = log(v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b)) <=
                     k * log(lambda) - lambda - lgamma(k + 1);
        if (accept) return (unsigned)fmin(k, 4294967295.0);
    }
}
