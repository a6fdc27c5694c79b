// cuRAND's three generators, as C that the device header and the host library share. They follow
// Marsaglia, "Xorshift RNGs" (2003); Salmon et al., "Parallel random numbers: as easy as 1, 2, 3"
// (2011); and L'Ecuyer, "Good parameters and implementations for combined multiple recursive
// random number generators" (1999). Seeds and subsequences give the same words as NVIDIA's.
//
// XORWOW and MRG32k3a are linear, so n steps are the step matrix to the power n. That power equals
// x^n, modulo the matrix's characteristic polynomial, evaluated at the matrix: a jump is a sum of
// a few consecutive states.
#pragma once

#include "../vector_types.h"
#include "xorwow_jumps.h"

// Normal values come in pairs; these fields keep the second for the next call.
#define COCL_SPARE_NORMALS                                                                         \
    int boxmuller_flag, boxmuller_flag_double;                                                     \
    float boxmuller_extra;                                                                         \
    double boxmuller_extra_double

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    COCL_SPARE_NORMALS;
} curandStateXORWOW_t;

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3]; // the oldest term first
    COCL_SPARE_NORMALS;
} curandStateMRG32k3a_t;

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; // the next word of `output`
    COCL_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

// XORWOW

#define COCL_XORWOW_WEYL 362437u
#define COCL_XORWOW_SUBSEQUENCE_BITS 67

__COCL_HOST_DEVICE void cocl_xorshift(unsigned v[5]) {
    unsigned t = v[0] ^ (v[0] >> 2);
    for (int i = 0; i < 4; i++) v[i] = v[i + 1];
    v[4] ^= (v[4] << 4) ^ t ^ (t << 1);
}

__COCL_HOST_DEVICE unsigned cocl_xorwow_next(curandStateXORWOW_t *state) {
    cocl_xorshift(state->v);
    state->d += COCL_XORWOW_WEYL;
    return state->v[4] + state->d;
}

// Takes count * 2^scale steps of the xorshift part.
__COCL_HOST_DEVICE void cocl_xorshift_jump(unsigned v[5], unsigned long long count, int scale) {
    for (; count; count >>= 1, scale++) {
        if (!(count & 1)) continue;
        unsigned sum[5] = {0, 0, 0, 0, 0};
        for (int word = 0; word < 5; word++) {
            unsigned terms = cocl_xorwow_jump(scale, word);
            for (int bit = 0; bit < 32; bit++, terms >>= 1) {
                for (int i = 0; i < 5; i++) sum[i] ^= v[i] & (0u - (terms & 1));
                cocl_xorshift(v);
            }
        }
        for (int i = 0; i < 5; i++) v[i] = sum[i];
    }
}

__COCL_HOST_DEVICE void cocl_xorwow_skip(curandStateXORWOW_t *state, unsigned long long count) {
    // A jump costs 160 steps, so short distances are walked.
    for (unsigned i = 0; i < (count & 255); i++) cocl_xorshift(state->v);
    cocl_xorshift_jump(state->v, count >> 8, 8);
    state->d += COCL_XORWOW_WEYL * (unsigned)count;
}

__COCL_HOST_DEVICE void cocl_xorwow_start(curandStateXORWOW_t *state, unsigned long long seed,
                                          unsigned long long subsequence) {
    unsigned low = ((unsigned)seed ^ 0xaad26b49u) * 1099087573u;
    unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
    state->d = 6615241u + low + high;
    state->v[0] = 123456789u + low;
    state->v[1] = 362436069u ^ low;
    state->v[2] = 521288629u + high;
    state->v[3] = 88675123u ^ high;
    state->v[4] = 5783321u + low;
    cocl_xorshift_jump(state->v, subsequence, COCL_XORWOW_SUBSEQUENCE_BITS);
}

// MRG32k3a. Its two parts, 0 and 1, are each s[n+3] = a0 s[n] + a1 s[n+1] + a2 s[n+2] modulo a
// prime.

#define COCL_MRG_SUBSEQUENCE_BITS 76
#define COCL_MRG_SEQUENCE_BITS 127

__COCL_HOST_DEVICE unsigned cocl_mrg_modulus(int part) { return part ? 4294944443u : 4294967087u; }

__COCL_HOST_DEVICE unsigned cocl_mrg_factor(int part, int term) {
    if (term == 0) return cocl_mrg_modulus(part) - (part ? 1370589u : 810728u);
    if (term == 1) return part ? 0 : 1403580u;
    return part ? 527612u : 0;
}

// a * b + c. The moduli lie just below 2^32, so folding the high word down avoids a division.
__COCL_HOST_DEVICE unsigned cocl_mrg_multiply_add(int part, unsigned a, unsigned b, unsigned c) {
    unsigned modulus = cocl_mrg_modulus(part), gap = 0u - modulus;
    unsigned long long x = (unsigned long long)a * b + c;
    for (int fold = 0; fold < 2; fold++) x = (x >> 32) * gap + (unsigned)x;
    return (unsigned)(x >= modulus ? x - modulus : x);
}

__COCL_HOST_DEVICE unsigned cocl_mrg_step(int part, unsigned s[3]) {
    unsigned next = 0;
    for (int i = 0; i < 3; i++)
        if (cocl_mrg_factor(part, i))
            next = cocl_mrg_multiply_add(part, cocl_mrg_factor(part, i), s[i], next);
    s[0] = s[1];
    s[1] = s[2];
    s[2] = next;
    return next;
}

// From 1 to the first modulus.
__COCL_HOST_DEVICE unsigned cocl_mrg_next(curandStateMRG32k3a_t *state) {
    unsigned a = cocl_mrg_step(0, state->s1), b = cocl_mrg_step(1, state->s2);
    return a > b ? a - b : a - b + cocl_mrg_modulus(0);
}

// Squares a polynomial modulo x^3 - a2 x^2 - a1 x - a0.
__COCL_HOST_DEVICE void cocl_mrg_square(int part, unsigned p[3]) {
    unsigned square[5] = {0, 0, 0, 0, 0};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            square[i + j] = cocl_mrg_multiply_add(part, p[i], p[j], square[i + j]);
    for (int i = 1; i >= 0; i--)
        for (int j = 0; j < 3; j++)
            square[i + j] =
                cocl_mrg_multiply_add(part, square[i + 3], cocl_mrg_factor(part, j), square[i + j]);
    for (int i = 0; i < 3; i++) p[i] = square[i];
}

__COCL_HOST_DEVICE void cocl_mrg_jump_part(int part, unsigned s[3], unsigned long long count,
                                           int scale) {
    unsigned power[3] = {0, 1, 0};
    for (int i = 0; count && i < scale; i++) cocl_mrg_square(part, power);
    for (; count; count >>= 1, cocl_mrg_square(part, power)) {
        if (!(count & 1)) continue;
        unsigned sum[3] = {0, 0, 0};
        for (int term = 0; term < 3; term++, cocl_mrg_step(part, s))
            for (int i = 0; i < 3; i++)
                sum[i] = cocl_mrg_multiply_add(part, power[term], s[i], sum[i]);
        for (int i = 0; i < 3; i++) s[i] = sum[i];
    }
}

// Takes count * 2^scale steps.
__COCL_HOST_DEVICE void cocl_mrg_jump(curandStateMRG32k3a_t *state, unsigned long long count,
                                      int scale) {
    cocl_mrg_jump_part(0, state->s1, count, scale);
    cocl_mrg_jump_part(1, state->s2, count, scale);
}

__COCL_HOST_DEVICE void cocl_mrg_start(curandStateMRG32k3a_t *state, unsigned long long seed,
                                       unsigned long long subsequence) {
    unsigned low = seed ? (unsigned)seed ^ 0x55555555u : 1;
    unsigned high = seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaau : 1;
    for (int i = 0; i < 3; i++) {
        state->s1[i] = cocl_mrg_multiply_add(0, i == 1 ? high : low, 12345, 0);
        state->s2[i] = cocl_mrg_multiply_add(1, i == 1 ? low : high, 12345, 0);
    }
    cocl_mrg_jump(state, subsequence, COCL_MRG_SUBSEQUENCE_BITS);
}

// Philox4x32-10. The counter's low half is the position, and its high half the subsequence.

__COCL_HOST_DEVICE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; round++) {
        unsigned long long a = 0xd2511f53ull * counter.x, b = 0xcd9e8d57ull * counter.z;
        counter.x = (unsigned)(b >> 32) ^ counter.y ^ key.x;
        counter.y = (unsigned)b;
        counter.z = (unsigned)(a >> 32) ^ counter.w ^ key.y;
        counter.w = (unsigned)a;
        key.x += 0x9e3779b9u;
        key.y += 0xbb67ae85u;
    }
    return counter;
}

// Moves on by blocks of four words, and by subsequences.
__COCL_HOST_DEVICE void cocl_philox_jump(curandStatePhilox4_32_10_t *state,
                                         unsigned long long blocks,
                                         unsigned long long subsequences) {
    unsigned long long low = ((unsigned long long)state->ctr.y << 32 | state->ctr.x) + blocks;
    unsigned long long high =
        ((unsigned long long)state->ctr.w << 32 | state->ctr.z) + subsequences + (low < blocks);
    state->ctr.x = (unsigned)low;
    state->ctr.y = (unsigned)(low >> 32);
    state->ctr.z = (unsigned)high;
    state->ctr.w = (unsigned)(high >> 32);
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

__COCL_HOST_DEVICE void cocl_philox_skip(curandStatePhilox4_32_10_t *state,
                                         unsigned long long count) {
    unsigned word = state->STATE + (unsigned)(count & 3);
    state->STATE = word & 3;
    cocl_philox_jump(state, count / 4 + word / 4, 0);
}

__COCL_HOST_DEVICE unsigned cocl_philox_next(curandStatePhilox4_32_10_t *state) {
    uint4 block = state->output;
    unsigned word = state->STATE;
    state->STATE = (word + 1) & 3;
    if (word == 3) cocl_philox_jump(state, 1, 0);
    return word == 0 ? block.x : word == 1 ? block.y : word == 2 ? block.z : block.w;
}

// The next four words, for the price of one block wherever they start.
__COCL_HOST_DEVICE uint4 cocl_philox_next4(curandStatePhilox4_32_10_t *state) {
    uint4 first = state->output;
    cocl_philox_jump(state, 1, 0);
    uint4 second = state->output;
    uint4 from1 = {first.y, first.z, first.w, second.x};
    uint4 from2 = {first.z, first.w, second.x, second.y};
    uint4 from3 = {first.w, second.x, second.y, second.z};
    return state->STATE == 0   ? first
           : state->STATE == 1 ? from1
           : state->STATE == 2 ? from2
                               : from3;
}

__COCL_HOST_DEVICE void cocl_philox_start(curandStatePhilox4_32_10_t *state,
                                          unsigned long long seed, unsigned long long subsequence) {
    state->key.x = (unsigned)seed;
    state->key.y = (unsigned)(seed >> 32);
    state->ctr.x = state->ctr.y = state->ctr.z = state->ctr.w = state->STATE = 0;
    cocl_philox_jump(state, 0, subsequence);
}
