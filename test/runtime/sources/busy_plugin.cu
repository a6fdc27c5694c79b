// flags: -rdc=true
// A library whose constructor and destructor, which run under the dynamic loader's lock, wait for
// kernels that have never run before.
#include "../../kernels/check.h"
#ifdef LIBRARIES
#include <cublas_v2.h>
#include <cufft.h>
#endif

__global__ void count(float *place) { *place = blockDim.x * gridDim.x; }
__global__ void last(float *place) { *place = 7; }
__global__ void parent(float *place) { last<<<1, 1>>>(place); }

static struct Plugin {
    float *memory;
#ifdef LIBRARIES
    cublasHandle_t blas;
    cufftHandle fft;
#endif

    void expect(float wanted) {
        float got;
        OK(cudaMemcpy(&got, memory, sizeof got, cudaMemcpyDeviceToHost));
        CHECK_EQ(got, wanted);
    }

    Plugin() {
        OK(cudaMalloc(&memory, 1 << 16));
        OK(cudaMemset(memory, 0, 1 << 16));
        count<<<1, 2>>>(memory);
        expect(2);
    }

    ~Plugin() {
#ifdef LIBRARIES
        OK(cufftDestroy(fft));
        OK(cublasDestroy(blas));
#endif
        expect(10);
        parent<<<1, 1>>>(memory);
        expect(7);
        OK(cudaDeviceReset());
    }
} plugin;

extern "C" int workload() {
#ifdef LIBRARIES
    float one = 1, *matrix = plugin.memory + 1024, *product = matrix + 4096;
    OK(cublasCreate(&plugin.blas));
    OK(cufftPlan1d(&plugin.fft, 8, CUFFT_C2C, 1));
    OK(cufftExecC2C(plugin.fft, (cufftComplex *)matrix, (cufftComplex *)matrix, CUFFT_FORWARD));
    OK(cublasSgemm(plugin.blas, CUBLAS_OP_N, CUBLAS_OP_N, 64, 64, 64, &one, matrix, 64, matrix, 64,
                   &one, product, 64));
#endif
    count<<<5, 2>>>(plugin.memory);
    return cudaGetLastError();
}
