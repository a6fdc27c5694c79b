// The kernels of twins.cu as OpenMP loops.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

typedef void OpenMpTwin(const float *a, const float *b, float *out, int n);
OpenMpTwin openmp_axpy, openmp_relax, openmp_matvec, openmp_product, openmp_add_transposed,
    openmp_block_dot, openmp_potential, openmp_softplus;

#ifdef __cplusplus
}
#endif
