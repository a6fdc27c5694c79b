// The generators that spend one word on each value: Sobol's sequences and MTGP32. The host makes
// their states (sobol.c, twisters.c), and inverting.cu fills arrays from them.
#pragma once

#include <curand_mtgp32.h>

#include "lanes.h"

enum { SOBOL_DIMENSIONS = 20000 };

// One dimension. The 32-bit sequence is the high half of the 64-bit one.
typedef struct {
    unsigned long long constant, vectors[64];
} SobolAxis;

// The sequences of MTGP32 take turns to give a run of values.
enum { TWISTER_RUN = 256, USUAL_TWISTERS = 192, LEGACY_TWISTERS = 64 };
typedef struct {
    mtgp32_kernel_params_t sets;
    curandStateMtgp32_t states[USUAL_TWISTERS];
} Twisters;

// The sequence's lanes are an array of SobolAxis, or Twisters. Its position counts a dimension's
// points, or values.
typedef struct {
    RandomFill fill;
    DrawKind kind;
    bool is_sobol, is_wide;
} InvertingFill;

#ifdef __cplusplus
extern "C" {
#endif
void make_sobol_axes(SobolAxis *axes, unsigned count, bool is_scrambled);
void make_twisters(Twisters *twisters, unsigned long long seed);

void invert_on_host(const InvertingFill *task);
cudaError_t invert_on_device(InvertingFill task, cudaStream_t stream);
#ifdef __cplusplus
}
#endif
