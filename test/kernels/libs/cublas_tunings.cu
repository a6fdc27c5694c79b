// flags: -lcublas -lclblast -lOpenCL
// CLBlast's table has tunings, for several GPUs, with which its older versions multiply wrongly.
// This gives the device one of them.
#include "check.h"
#include <cocl_opencl.h>
#include <cublas_v2.h>

#include <clblast_c.h>

static void tune(cl_device_id device) {
    const char *names[] = {"GEMMK", "KREG", "KWG", "KWI", "MDIMA", "MDIMC", "MWG", "NDIMB",
                           "NDIMC", "NWG",  "SA",  "SB",  "STRM",  "STRN",  "VWM", "VWN"};
    size_t values[] = {1, 1, 1, 1, 4, 4, 16, 4, 4, 32, 0, 0, 0, 0, 1, 1};
    CHECK(!CLBlastOverrideParameters(device, "Xgemm", CLBlastPrecisionSingle, 16, names, values));
    const char *least = "XGEMM_MIN_INDIRECT_SIZE";
    size_t order = 32;
    CHECK(!CLBlastOverrideParameters(device, "GemmRoutine", CLBlastPrecisionSingle, 1, &least,
                                     &order));
}

int main() {
    const int M = 200, N = 136, K = 72;
    coclQueue queue;
    OK(coclStreamBegin(0, &queue));
    tune(queue.device);
    OK(coclStreamEnd(&queue));

    float *a, *b, *c, one = 1, zero = 0;
    OK(cudaMallocManaged(&a, M * K * sizeof(float)));
    OK(cudaMallocManaged(&b, K * N * sizeof(float)));
    OK(cudaMallocManaged(&c, M * N * sizeof(float)));
    for (int i = 0; i < M * K; i++) a[i] = i % 7;
    for (int i = 0; i < K * N; i++) b[i] = i % 5;
    cublasHandle_t handle;
    CHECK(!cublasCreate(&handle));
    CHECK(!cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, &one, a, M, b, K, &zero, c, M));
    OK(cudaDeviceSynchronize());
    int wrong = 0;
    for (int i = 0; i < M * N; i++) {
        float sum = 0;
        for (int k = 0; k < K; k++) sum += a[i % M + k * M] * b[k + i / M * K];
        wrong += c[i] != sum;
    }
    CHECK_EQ(wrong, 0);
    return pass();
}
