// The direction vectors of Sobol's sequences, made from Joe and Kuo's numbers (sobol_numbers.py
// says how they are stored), and cuRAND's functions that hand them to a program. Scrambling follows
// Matousek, "On the L2-discrepancy for anchored boxes" (1998), with fixed random bits.
#include <curand.h>
#include <pthread.h>
#include <stdlib.h>

#include "inverting.h"

extern const unsigned char sobol_numbers[];

typedef unsigned long long Word;
#define TOP_BIT (1ULL << 63)

static Word read_bits(size_t *place, int count) {
    Word value = 0;
    for (int i = 0; i < count; i++, ++*place)
        value |= (Word)(sobol_numbers[*place / 8] >> *place % 8 & 1) << i;
    return value;
}

static void read_vectors(size_t *place, Word vectors[64]) {
    int degree = (int)read_bits(place, 5);
    Word inner = read_bits(place, degree - 1);
    for (int i = 0; i < degree; i++) vectors[i] = (read_bits(place, i) << 1 | 1) << (63 - i);
    for (int i = degree; i < 64; i++) {
        vectors[i] = vectors[i - degree] ^ vectors[i - degree] >> degree;
        for (int back = 1; back < degree; back++)
            vectors[i] ^= (inner >> (degree - 1 - back) & 1) * vectors[i - back];
    }
}

static Word random_bits(curandStatePhilox4_32_10_t *state) {
    Word high = cocl_philox_next(state);
    return high << 32 | cocl_philox_next(state);
}

// Each bit of a point flips a random choice of the bits below it, and then a constant is added.
static void scramble(SobolAxis *axis, unsigned dimension) {
    curandStatePhilox4_32_10_t state;
    cocl_random_start(COCL_PHILOX, &state, 0, dimension, 0);
    axis->constant = random_bits(&state);
    Word flips[64];
    for (int bit = 0; bit < 64; bit++) flips[bit] = (random_bits(&state) | TOP_BIT) >> (63 - bit);
    for (int i = 0; i < 64; i++) {
        Word mixed = 0;
        for (Word bits = axis->vectors[i]; bits; bits &= bits - 1)
            mixed ^= flips[__builtin_ctzll(bits)];
        axis->vectors[i] = mixed;
    }
}

void make_sobol_axes(SobolAxis *axes, unsigned count, bool is_scrambled) {
    size_t place = 0;
    for (int i = 0; i < 64; i++) axes[0].vectors[i] = TOP_BIT >> i;
    for (unsigned dimension = 0; dimension < count; dimension++) {
        if (dimension > 0) read_vectors(&place, axes[dimension].vectors);
        axes[dimension].constant = 0;
        if (is_scrambled) scramble(&axes[dimension], dimension);
    }
}

typedef struct {
    curandDirectionVectors64_t vectors64[SOBOL_DIMENSIONS];
    curandDirectionVectors32_t vectors32[SOBOL_DIMENSIONS];
    Word constants64[SOBOL_DIMENSIONS];
    unsigned constants32[SOBOL_DIMENSIONS];
} Tables;

static Tables *make_tables(bool is_scrambled) {
    SobolAxis *axes = malloc(SOBOL_DIMENSIONS * sizeof *axes);
    Tables *tables = axes ? malloc(sizeof *tables) : NULL;
    if (tables) make_sobol_axes(axes, SOBOL_DIMENSIONS, is_scrambled);
    for (int dimension = 0; tables && dimension < SOBOL_DIMENSIONS; dimension++) {
        tables->constants64[dimension] = axes[dimension].constant;
        tables->constants32[dimension] = (unsigned)(axes[dimension].constant >> 32);
        for (int i = 0; i < 64; i++) tables->vectors64[dimension][i] = axes[dimension].vectors[i];
        for (int i = 0; i < 32; i++)
            tables->vectors32[dimension][i] = (unsigned)(axes[dimension].vectors[i] >> 32);
    }
    free(axes);
    return tables;
}

// The tables are made when they are first asked for, and last as long as the process.
static curandStatus_t find_tables(bool arguments_are_valid, bool is_scrambled, Tables **tables) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Tables *made[2];
    if (!arguments_are_valid) return CURAND_STATUS_OUT_OF_RANGE;
    pthread_mutex_lock(&lock);
    if (!made[is_scrambled]) made[is_scrambled] = make_tables(is_scrambled);
    *tables = made[is_scrambled];
    pthread_mutex_unlock(&lock);
    return *tables ? CURAND_STATUS_SUCCESS : CURAND_STATUS_ALLOCATION_FAILED;
}

#define DEFINE_TABLES(bits, Constant)                                                              \
    curandStatus_t curandGetDirectionVectors##bits(curandDirectionVectors##bits##_t *vectors[],    \
                                                   curandDirectionVectorSet_t set) {               \
        bool is_scrambled = set == CURAND_SCRAMBLED_DIRECTION_VECTORS_##bits##_JOEKUO6;            \
        bool is_set = is_scrambled || set == CURAND_DIRECTION_VECTORS_##bits##_JOEKUO6;            \
        Tables *tables;                                                                            \
        curandStatus_t status = find_tables(vectors && is_set, is_scrambled, &tables);             \
        if (status == CURAND_STATUS_SUCCESS) *vectors = tables->vectors##bits;                     \
        return status;                                                                             \
    }                                                                                              \
    curandStatus_t curandGetScrambleConstants##bits(Constant **constants) {                        \
        Tables *tables;                                                                            \
        curandStatus_t status = find_tables(constants, true, &tables);                             \
        if (status == CURAND_STATUS_SUCCESS) *constants = tables->constants##bits;                 \
        return status;                                                                             \
    }
DEFINE_TABLES(32, unsigned)
DEFINE_TABLES(64, unsigned long long)
