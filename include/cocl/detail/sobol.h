// Sobol's quasi-random sequences, in Antonov and Saleev's order: point i is the exclusive or of the
// direction vectors at the bits of i's Gray code. A scrambled sequence has other vectors, and adds
// a constant.
#pragma once

#include "../host_defines.h"

// `i` is the number of the next point, `x` is that point, and `c` is the constant.
#define COCL_SOBOL_STATE(name, Word)                                                               \
    typedef struct name {                                                                          \
        Word i, x, c, direction_vectors[8 * sizeof(Word)];                                         \
    } name##_t
COCL_SOBOL_STATE(curandStateSobol32, unsigned);
COCL_SOBOL_STATE(curandStateScrambledSobol32, unsigned);
COCL_SOBOL_STATE(curandStateSobol64, unsigned long long);
COCL_SOBOL_STATE(curandStateScrambledSobol64, unsigned long long);
#undef COCL_SOBOL_STATE

extern "C++" {

template <class Word> __COCL_HD_INLINE Word cocl_sobol_point(const Word *vectors, Word number) {
    Word point = 0;
    for (Word code = number ^ number >> 1; code; code &= code - 1)
        point ^= vectors[__builtin_ctzll(code)];
    return point;
}

// The bit in which the Gray codes of a number and the next differ. `last` is the last number.
__COCL_HD_INLINE int cocl_gray_change(unsigned long long number, unsigned long long last) {
    return __builtin_ctzll(~number | (last ^ last >> 1));
}

template <class State, class Word> __COCL_HD_INLINE void cocl_sobol_skip(State *state, Word count) {
    state->i += count;
    state->x = state->c ^ cocl_sobol_point(state->direction_vectors, state->i);
}

template <class State, class Word> __COCL_HD_INLINE void
cocl_sobol_start(State *state, const Word *vectors, Word constant, Word offset) {
    for (unsigned bit = 0; bit < 8 * sizeof(Word); bit++)
        state->direction_vectors[bit] = vectors[bit];
    state->c = constant;
    state->i = 0;
    cocl_sobol_skip(state, offset);
}

template <class Word, class State> __COCL_HD_INLINE Word cocl_sobol_next(State *state) {
    Word point = state->x;
    state->x ^= state->direction_vectors[cocl_gray_change(state->i++, ~(Word)0)];
    return point;
}
}
