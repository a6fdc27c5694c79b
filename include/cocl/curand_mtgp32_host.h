// Sets up MTGP32's parameters and states in device memory, for kernels. It needs no library.
#pragma once

#include <stdlib.h>

#include "curand.h"
#include "curand_mtgp32.h"
#include "curand_mtgp32dc_p_11213.h"

// Copies what the host has made to the device, and frees it.
static inline curandStatus_t cocl_mtgp_send(void *to, void *made, size_t bytes) {
    if (!made) return CURAND_STATUS_ALLOCATION_FAILED;
    cudaError_t error = cudaMemcpy(to, made, bytes, cudaMemcpyHostToDevice);
    free(made);
    return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_INITIALIZATION_FAILED;
}

static inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t sets[],
                                                       mtgp32_kernel_params_t *gathered) {
    mtgp32_kernel_params_t *made = (mtgp32_kernel_params_t *)malloc(sizeof *made);
    if (made) cocl_mtgp_gather(made, sets);
    return cocl_mtgp_send(gathered, made, sizeof *made);
}

// Each state has its own set, so there can be no more states than sets.
static inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32_t *states,
                                                         mtgp32_params_fast_t sets[],
                                                         mtgp32_kernel_params_t *gathered,
                                                         int count, unsigned long long seed) {
    if (count < 0 || count > CURAND_NUM_MTGP32_PARAMS) return CURAND_STATUS_OUT_OF_RANGE;
    curandStateMtgp32_t *made = (curandStateMtgp32_t *)calloc((size_t)count + 1, sizeof *made);
    for (int set = 0; made && set < count; set++)
        cocl_mtgp_start(&made[set], sets, gathered, set, seed);
    return cocl_mtgp_send(states, made, (size_t)count * sizeof *made);
}
