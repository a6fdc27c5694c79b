// flags: -lcublas
// labels: slow (the products must be large enough for CLBlast's tiled kernel)
// Large products whose sizes are whole tiles keep their strides and offsets, alone and in batches.
#include "blas_model.h"

const int ORDER = 1024, SIZE = ORDER * ORDER;

static void check_batch(int skip, int a_step, int c_step, int batch = 2) {
    const float one = 1, zero = 0;
    Array<float> a(skip + a_step + SIZE), b(skip + 2 * SIZE), c(skip + c_step + SIZE);
    OK(cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_T, ORDER, ORDER, ORDER, &one,
                                 a.device + skip, ORDER, a_step, b.device + skip, ORDER, SIZE,
                                 &zero, c.device + skip, ORDER, c_step, batch));
    for (int member = 0; member < batch; member++) {
        Elements want = product(a.matrix(ORDER, skip + member * a_step),
                                apply(CUBLAS_OP_T, b.matrix(ORDER, skip + member * SIZE)), ORDER);
        for (int i = 0; i < SIZE; i += SIZE / 50) {
            float got;
            OK(cudaMemcpy(&got, c.device + skip + member * c_step + i, sizeof got,
                          cudaMemcpyDeviceToHost));
            CHECK_NEAR(got, want(i % ORDER, i / ORDER).real(), 1e-3);
        }
    }
}

int main() {
    const int aligned = 1024 - Array<float>::MARGIN;
    OK(cublasCreate(&handle));
    check_batch(aligned, 0, 0, 1);
    check_batch(aligned, SIZE, SIZE);
    check_batch(aligned, 0, SIZE);
    check_batch(aligned, SIZE, SIZE + 64);
    check_batch(aligned + 1, SIZE, SIZE);
    return pass();
}
