// The kernels of twins.cu as OpenMP loops: one loop for the grid, and no tiles or barriers.
#include "twins_openmp.h"

#include <math.h>

void openmp_axpy(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) out[i] = 2.5f * a[i] + b[i];
}

void openmp_relax(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (int y = 1; y < n - 1; y++)
        for (int i = y * n + 1; i < (y + 1) * n - 1; i++)
            out[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - n] + a[i + n] - b[i]);
}

static float dot(const float *a, const float *b, int b_stride, int n) {
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[k] * b[(long)k * b_stride];
    return sum;
}

void openmp_matvec(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (long row = 0; row < n; row++) out[row] = dot(a + row * n, b, 1, n);
}

void openmp_product(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (long y = 0; y < n; y++)
        for (int x = 0; x < n; x++) out[y * n + x] = dot(a + y * n, b + x, n, n);
}

void openmp_add_transposed(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) out[y * n + x] = a[x * n + y] + b[y * n + x];
}

void openmp_block_dot(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (long block = 0; block < n / 256; block++)
        out[block] = dot(a + block * 256, b + block * 256, 1, 256);
}

void openmp_potential(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
        float sum = 0;
        for (int j = 0; j < n; j++) sum += b[j] / sqrtf((a[i] - a[j]) * (a[i] - a[j]) + 0.01f);
        out[i] = sum;
    }
}

void openmp_softplus(const float *a, const float *b, float *out, int n) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) out[i] = b[i] * logf(1 + expf(a[i]));
}
