// Seeds the MTGP32 sequences of a generator, as curandMakeMTGP32KernelState does for kernels.
#include <curand_mtgp32dc_p_11213.h>

#include "inverting.h"

void make_twisters(Twisters *twisters, unsigned long long seed) {
    cocl_mtgp_gather(&twisters->sets, MTGPDC_PARAM_TABLE);
    for (int set = 0; set < USUAL_TWISTERS; set++)
        cocl_mtgp_start(&twisters->states[set], MTGPDC_PARAM_TABLE, NULL, set, seed);
}
