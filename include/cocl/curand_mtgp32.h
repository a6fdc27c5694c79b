// MTGP32, as C that cuRAND's device headers and host library share. It follows Saito and Matsumoto,
// "Variants of Mersenne Twister suitable for graphic processors" (2013). The state is a ring that
// holds a sequence's last 351 words, from which up to 256 threads can each make a new one at once.
#pragma once
#define CURAND_MTGP32_H

#include "host_defines.h"

#define MTGPDC_MEXP 11213
#define MTGPDC_N 351
#define MTGPDC_FLOOR_2P 256
#define MTGPDC_CEIL_2P 512
#define MTGPDC_PARAM_TABLE mtgp32dc_params_fast_11213
#define MTGP32_STATE_SIZE 1024
#define MTGP32_STATE_MASK (MTGP32_STATE_SIZE - 1)
#define CURAND_NUM_MTGP32_PARAMS 200

// One set of parameters, which gives one family of sequences.
typedef struct mtgp32_params_fast {
    int mexp, pos, sh1, sh2;
    unsigned tbl[16], tmp_tbl[16], flt_tmp_tbl[16], mask;
    unsigned char poly_sha1[21];
} mtgp32_params_fast_t;

// All the sets, as kernels read them.
typedef struct mtgp32_kernel_params {
    unsigned pos_tbl[CURAND_NUM_MTGP32_PARAMS];
    unsigned param_tbl[CURAND_NUM_MTGP32_PARAMS][16], temper_tbl[CURAND_NUM_MTGP32_PARAMS][16];
    unsigned single_temper_tbl[CURAND_NUM_MTGP32_PARAMS][16];
    unsigned sh1_tbl[CURAND_NUM_MTGP32_PARAMS], sh2_tbl[CURAND_NUM_MTGP32_PARAMS], mask[1];
} mtgp32_kernel_params_t;

typedef struct curandStateMtgp32 {
    unsigned s[MTGP32_STATE_SIZE];
    int offset, pIdx; // the oldest word's place in the ring, and the number of the set
    mtgp32_kernel_params_t *k;
} curandStateMtgp32_t;

// Adds the word that comes MTGPDC_N after the one at `at` to the ring, and gives it tempered.
__COCL_HOST_DEVICE unsigned cocl_mtgp_word(unsigned *ring, unsigned at,
                                           const mtgp32_kernel_params_t *sets, int set) {
    unsigned middle = at + sets->pos_tbl[set];
    unsigned x =
        (ring[at & MTGP32_STATE_MASK] & sets->mask[0]) ^ ring[(at + 1) & MTGP32_STATE_MASK];
    x ^= x << sets->sh1_tbl[set];
    x ^= ring[middle & MTGP32_STATE_MASK] >> sets->sh2_tbl[set];
    x ^= sets->param_tbl[set][x & 15];
    ring[(at + MTGPDC_N) & MTGP32_STATE_MASK] = x;
    unsigned choice = ring[(middle - 1) & MTGP32_STATE_MASK];
    choice ^= choice >> 16;
    return x ^ sets->temper_tbl[set][(choice ^ choice >> 8) & 15];
}

static inline void mtgp32_init_state(unsigned ring[], const mtgp32_params_fast_t *set,
                                     unsigned seed) {
    unsigned hidden = set->tbl[4] ^ set->tbl[8] << 16, sum = hidden + (hidden >> 16);
    unsigned filler = ((sum + (sum >> 8)) & 255) * 0x01010101u;
    ring[0] = seed;
    for (unsigned i = 1; i <= (unsigned)set->mexp / 32; i++)
        ring[i] =
            (i == 1 ? hidden : filler) ^ (1812433253u * (ring[i - 1] ^ ring[i - 1] >> 30) + i);
}

// `gathered` is where the state's users will find the sets.
static inline void cocl_mtgp_start(curandStateMtgp32_t *state, const mtgp32_params_fast_t sets[],
                                   mtgp32_kernel_params_t *gathered, int set,
                                   unsigned long long seed) {
    mtgp32_init_state(state->s, &sets[set], (unsigned)(seed ^ seed >> 32) + (unsigned)set + 1);
    state->offset = 0;
    state->pIdx = set;
    state->k = gathered;
}

static inline void cocl_mtgp_gather(mtgp32_kernel_params_t *gathered,
                                    const mtgp32_params_fast_t sets[]) {
    gathered->mask[0] = sets[0].mask;
    for (int set = 0; set < CURAND_NUM_MTGP32_PARAMS; set++) {
        gathered->pos_tbl[set] = (unsigned)sets[set].pos;
        gathered->sh1_tbl[set] = (unsigned)sets[set].sh1;
        gathered->sh2_tbl[set] = (unsigned)sets[set].sh2;
        for (int i = 0; i < 16; i++) {
            gathered->param_tbl[set][i] = sets[set].tbl[i];
            gathered->temper_tbl[set][i] = sets[set].tmp_tbl[i];
            gathered->single_temper_tbl[set][i] = sets[set].flt_tmp_tbl[i];
        }
    }
}
