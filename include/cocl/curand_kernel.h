// cuRAND's device API: the XORWOW, MRG32k3a, Philox, Sobol and MTGP32 generators, and values drawn
// from them. It needs no library. Every function also runs on the host.
#pragma once
#define CURAND_KERNEL_H_

#include "curand.h"
#include "curand_mtgp32.h"
#include "detail/random_distributions.h"
#include "detail/random_inversion.h"
#include "detail/sobol.h"

typedef curandStateXORWOW_t curandState_t;
typedef curandStateXORWOW_t curandState;

// PyCUDA includes this inside extern "C".
extern "C++" {

__COCL_HD_INLINE CoclEngine cocl_engine(const curandStateXORWOW_t *) { return COCL_XORWOW; }
__COCL_HD_INLINE CoclEngine cocl_engine(const curandStateMRG32k3a_t *) { return COCL_MRG32K3A; }
__COCL_HD_INLINE CoclEngine cocl_engine(const curandStatePhilox4_32_10_t *) { return COCL_PHILOX; }

#define COCL_ANY_STATE template <class State> __COCL_HD_INLINE

COCL_ANY_STATE void curand_init(unsigned long long seed, unsigned long long subsequence,
                                unsigned long long offset, State *state) {
    cocl_random_start(cocl_engine(state), state, seed, subsequence, offset);
    state->boxmuller_flag = state->boxmuller_flag_double = 0;
    state->boxmuller_extra = 0;
    state->boxmuller_extra_double = 0;
}

COCL_ANY_STATE void skipahead(unsigned long long count, State *state) {
    cocl_random_skip(cocl_engine(state), state, count);
}

__COCL_HD_INLINE void skipahead_sequence(unsigned long long count, curandStateXORWOW_t *state) {
    cocl_xorshift_jump(state->v, count, COCL_XORWOW_SUBSEQUENCE_BITS);
}
__COCL_HD_INLINE void skipahead_sequence(unsigned long long count,
                                         curandStatePhilox4_32_10_t *state) {
    cocl_philox_jump(state, 0, count);
}
__COCL_HD_INLINE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a_t *state) {
    cocl_mrg_jump(state, count, COCL_MRG_SEQUENCE_BITS);
}
__COCL_HD_INLINE void skipahead_subsequence(unsigned long long count,
                                            curandStateMRG32k3a_t *state) {
    cocl_mrg_jump(state, count, COCL_MRG_SUBSEQUENCE_BITS);
}

// One value at a time

COCL_ANY_STATE unsigned curand(State *state) { return cocl_random_word(cocl_engine(state), state); }

COCL_ANY_STATE float curand_uniform(State *state) {
    return cocl_random_unit(cocl_engine(state), state);
}

COCL_ANY_STATE double curand_uniform_double(State *state) {
    // Philox alone spends one word on a double.
    if (cocl_engine(state) == COCL_PHILOX) return (curand(state) + 1.0) / 4294967296.0;
    return cocl_random_unit_double(cocl_engine(state), state);
}

COCL_ANY_STATE float2 curand_normal2(State *state) {
    return cocl_random_normals(cocl_engine(state), state);
}

COCL_ANY_STATE double2 curand_normal2_double(State *state) {
    return cocl_random_normals_double(cocl_engine(state), state);
}

// Normal and log-normal draws each use only a spare that their own kind left.
enum CoclSpare { COCL_NO_SPARE, COCL_NORMAL_SPARE, COCL_LOG_NORMAL_SPARE };

template <class State, class Real, class Pair>
__COCL_HD_INLINE Real cocl_one_normal(State *state, Pair (*draw)(State *), CoclSpare kind,
                                      int &flag, Real &spare) {
    if (flag == kind) {
        flag = COCL_NO_SPARE;
        return spare;
    }
    Pair pair = draw(state);
    flag = kind;
    spare = pair.y;
    return pair.x;
}

COCL_ANY_STATE float curand_normal(State *state, CoclSpare kind = COCL_NORMAL_SPARE) {
    return cocl_one_normal(state, curand_normal2<State>, kind, state->boxmuller_flag,
                           state->boxmuller_extra);
}

COCL_ANY_STATE double curand_normal_double(State *state, CoclSpare kind = COCL_NORMAL_SPARE) {
    return cocl_one_normal(state, curand_normal2_double<State>, kind, state->boxmuller_flag_double,
                           state->boxmuller_extra_double);
}

COCL_ANY_STATE float curand_log_normal(State *state, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state, COCL_LOG_NORMAL_SPARE));
}

COCL_ANY_STATE double curand_log_normal_double(State *state, double mean, double deviation) {
    return exp(mean + deviation * curand_normal_double(state, COCL_LOG_NORMAL_SPARE));
}

COCL_ANY_STATE float2 curand_log_normal2(State *state, float mean, float deviation) {
    float2 pair = curand_normal2(state);
    return make_float2(expf(mean + deviation * pair.x), expf(mean + deviation * pair.y));
}

COCL_ANY_STATE double2 curand_log_normal2_double(State *state, double mean, double deviation) {
    double2 pair = curand_normal2_double(state);
    return make_double2(exp(mean + deviation * pair.x), exp(mean + deviation * pair.y));
}

COCL_ANY_STATE unsigned curand_poisson(State *state, double lambda) {
    return cocl_random_poisson(cocl_engine(state), state, lambda);
}

// Sobol's sequences and MTGP32, which spend one word on each value

#define COCL_INVERTING(State)                                                                      \
    __COCL_HD_BUILTIN float curand_uniform(State *state) {                                         \
        return cocl_word_to_unit(cocl_high_word(curand(state)));                                   \
    }                                                                                              \
    __COCL_HD_BUILTIN double curand_uniform_double(State *state) {                                 \
        return cocl_invert_uniform_double(curand(state));                                          \
    }                                                                                              \
    __COCL_HD_BUILTIN float curand_normal(State *state) {                                          \
        return cocl_invert_normal(curand(state));                                                  \
    }                                                                                              \
    __COCL_HD_BUILTIN double curand_normal_double(State *state) {                                  \
        return cocl_invert_normal_double(curand(state));                                           \
    }                                                                                              \
    __COCL_HD_BUILTIN float curand_log_normal(State *state, float mean, float deviation) {         \
        return expf(mean + deviation * curand_normal(state));                                      \
    }                                                                                              \
    __COCL_HD_BUILTIN double curand_log_normal_double(State *state, double mean,                   \
                                                      double deviation) {                          \
        return exp(mean + deviation * curand_normal_double(state));                                \
    }                                                                                              \
    __COCL_HD_BUILTIN unsigned curand_poisson(State *state, double lambda) {                       \
        return cocl_invert_poisson(curand(state), lambda);                                         \
    }

#define COCL_SOBOL(Plain, Scrambled, Word)                                                         \
    __COCL_HD_BUILTIN void curand_init(const Word *vectors, Word offset, Plain *state) {           \
        cocl_sobol_start(state, vectors, (Word)0, offset);                                         \
    }                                                                                              \
    __COCL_HD_BUILTIN void curand_init(const Word *vectors, Word constant, Word offset,            \
                                       Scrambled *state) {                                         \
        cocl_sobol_start(state, vectors, constant, offset);                                        \
    }                                                                                              \
    COCL_SOBOL_DRAWS(Plain, Word)                                                                  \
    COCL_SOBOL_DRAWS(Scrambled, Word)
#define COCL_SOBOL_DRAWS(State, Word)                                                              \
    __COCL_HD_BUILTIN void skipahead(unsigned long long count, State *state) {                     \
        cocl_sobol_skip(state, (Word)count);                                                       \
    }                                                                                              \
    __COCL_HD_BUILTIN Word curand(State *state) { return cocl_sobol_next<Word>(state); }           \
    COCL_INVERTING(State)

COCL_SOBOL(curandStateSobol32_t, curandStateScrambledSobol32_t, unsigned)
COCL_SOBOL(curandStateSobol64_t, curandStateScrambledSobol64_t, unsigned long long)

// `count` threads of a block share the state, and each has its own `place` among them. Every thread
// of the block must call this together.
__COCL_HD_BUILTIN unsigned cocl_mtgp_next(curandStateMtgp32_t *state, unsigned place,
                                          unsigned count) {
    unsigned word = cocl_mtgp_word(state->s, state->offset + place, state->k, state->pIdx);
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
    if (place == 0) state->offset = (state->offset + count) & MTGP32_STATE_MASK;
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
    return word;
}

__COCL_HD_BUILTIN unsigned curand_mtgp32_specific(curandStateMtgp32_t *state, unsigned char place,
                                                  unsigned char count) {
    return cocl_mtgp_next(state, place, count ? count : 256);
}

__COCL_HD_BUILTIN unsigned curand(curandStateMtgp32_t *state) {
#ifdef __CUDA_ARCH__
    return cocl_mtgp_next(state,
                          threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z),
                          blockDim.x * blockDim.y * blockDim.z);
#else
    return cocl_mtgp_next(state, 0, 1);
#endif
}

// These two give a float in [1, 2).
__COCL_HD_BUILTIN float curand_mtgp32_single(curandStateMtgp32_t *state) {
    return 1 + (float)(curand(state) >> 9) / (1 << 23);
}

__COCL_HD_BUILTIN float curand_mtgp32_single_specific(curandStateMtgp32_t *state,
                                                      unsigned char place, unsigned char count) {
    return 1 + (float)(curand_mtgp32_specific(state, place, count) >> 9) / (1 << 23);
}

COCL_INVERTING(curandStateMtgp32_t)

COCL_ANY_STATE unsigned curand_discrete(State *state, curandDiscreteDistribution_t distribution) {
    return curand_poisson(state, distribution->lambda);
}

#undef COCL_ANY_STATE
#undef COCL_INVERTING
#undef COCL_SOBOL
#undef COCL_SOBOL_DRAWS

// Several values at a time, from Philox

__COCL_HD_BUILTIN uint4 curand4(curandStatePhilox4_32_10_t *state) {
    return cocl_philox_next4(state);
}

__COCL_HD_BUILTIN float4 curand_uniform4(curandStatePhilox4_32_10_t *state) {
    uint4 words = curand4(state);
    return make_float4(cocl_word_to_unit(words.x), cocl_word_to_unit(words.y),
                       cocl_word_to_unit(words.z), cocl_word_to_unit(words.w));
}

__COCL_HD_BUILTIN double2 curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
    uint4 words = curand4(state);
    return make_double2(cocl_words_to_unit(words.x, words.y), cocl_words_to_unit(words.z, words.w));
}

__COCL_HD_BUILTIN double4 curand_uniform4_double(curandStatePhilox4_32_10_t *state) {
    double2 a = curand_uniform2_double(state), b = curand_uniform2_double(state);
    return make_double4(a.x, a.y, b.x, b.y);
}

__COCL_HD_BUILTIN float4 curand_normal4(curandStatePhilox4_32_10_t *state) {
    float4 u = curand_uniform4(state);
    float2 a = cocl_box_muller(u.x, u.y), b = cocl_box_muller(u.z, u.w);
    return make_float4(a.x, a.y, b.x, b.y);
}

__COCL_HD_BUILTIN double4 curand_normal4_double(curandStatePhilox4_32_10_t *state) {
    double2 a = curand_normal2_double(state), b = curand_normal2_double(state);
    return make_double4(a.x, a.y, b.x, b.y);
}

__COCL_HD_BUILTIN float4 curand_log_normal4(curandStatePhilox4_32_10_t *state, float mean,
                                            float deviation) {
    float4 n = curand_normal4(state);
    return make_float4(expf(mean + deviation * n.x), expf(mean + deviation * n.y),
                       expf(mean + deviation * n.z), expf(mean + deviation * n.w));
}

__COCL_HD_BUILTIN double4 curand_log_normal4_double(curandStatePhilox4_32_10_t *state, double mean,
                                                    double deviation) {
    double2 a = curand_log_normal2_double(state, mean, deviation);
    double2 b = curand_log_normal2_double(state, mean, deviation);
    return make_double4(a.x, a.y, b.x, b.y);
}

__COCL_HD_BUILTIN uint4 curand_poisson4(curandStatePhilox4_32_10_t *state, double lambda) {
    unsigned counts[4];
    for (int i = 0; i < 4; i++) counts[i] = curand_poisson(state, lambda);
    return make_uint4(counts[0], counts[1], counts[2], counts[3]);
}

__COCL_HD_BUILTIN uint4 curand_discrete4(curandStatePhilox4_32_10_t *state,
                                         curandDiscreteDistribution_t distribution) {
    return curand_poisson4(state, distribution->lambda);
}
}
