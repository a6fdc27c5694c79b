// flags: -lcublas
// The old cuBLAS API takes letters and scalars by value, returns results, and keeps the last
// status.
#include "check.h"
#include <cublas.h>

int main() {
    const float matrix[6] = {1, 2, -1, 3, 4, -1};
    float *a, *c, got[4];
    OK(cublasInit());
    OK(cublasAlloc(4, sizeof(float), (void **)&a));
    OK(cublasAlloc(4, sizeof(float), (void **)&c));
    OK(cublasSetMatrix(2, 2, sizeof(float), matrix, 3, a, 2));
    cublasSgemm('t', 'N', 2, 2, 2, 2, a, 2, a, 2, 0, c, 2);
    cublasStrmm('L', 'u', 'n', 'U', 2, 2, 1, a, 2, c, 2);
    OK(cublasGetError());
    OK(cublasGetVector(4, sizeof(float), c, 1, got, 1));
    const float want[4] = {76, 22, 172, 50};
    for (int i = 0; i < 4; i++) CHECK_NEAR(got[i], want[i], 0);
    CHECK_NEAR(cublasSdot(4, a, 1, a, 1), 30, 0);
    CHECK_EQ(cublasIsamax(4, c, 1), 3);
    CHECK_NEAR(cublasCdotc(2, (cuComplex *)a, 1, (cuComplex *)a, 1).x, 30, 0);

    cublasSgemm('x', 'n', 2, 2, 2, 1, a, 2, a, 2, 0, c, 2);
    CHECK_EQ(cublasGetError(), CUBLAS_STATUS_INVALID_VALUE);
    OK(cublasGetError());
    OK(cublasFree(a));
    OK(cublasFree(c));
    OK(cublasShutdown());
    return pass();
}
