// flags: -rdc=true
// Device code launches templates, overloads and kernels named by macros, with deduced and converted
// arguments, in streams of its own. A bad configuration is that thread's last error.
#include "check.h"

const int N = 200;
__device__ int errors[2];

namespace sorting {
// Each launch puts a pivot in its place, and leaves the two sides to its children.
template <class T> __global__ void quicksort(T *values, size_t count) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        if (values[i] > values[count - 1]) continue;
        T moved = values[i];
        values[i] = values[below];
        values[below++] = moved;
    }
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    if (below > 2) sorting::quicksort<<<1, 1, 0, stream>>>(values, below - 1);
    if (count - below > 1) quicksort<T><<<dim3(1), 1>>>(values + below, (int)(count - below));
    cudaStreamDestroy(stream);
}
} // namespace sorting

__global__ void change(short *values, char added) { values[threadIdx.x] += added; }
__global__ void change(short *values, const short *factor) { values[threadIdx.x] *= *factor; }

#define LAUNCH(kernel, ...) kernel<<<1, N, 0, cudaStreamTailLaunch>>>(__VA_ARGS__)

__device__ void finish(short *values) {
    short *factor;
    cudaMalloc((void **)&factor, sizeof *factor);
    *factor = 3;
    LAUNCH(change, values, 'a' - 96);
    LAUNCH(change, values, factor);
}

__global__ void parent(short *values) {
    finish(values);
    sorting::quicksort<<<1, 1>>>(values, N);
    change<<<1, 2000>>>(values, 9);
    for (int &error : errors) error = cudaGetLastError();
}

int main() {
    short got[N], *values;
    int found[2];
    for (int i = 0; i < N; i++) got[i] = i * 37 % N;
    OK(cudaMalloc(&values, sizeof got));
    OK(cudaMemcpy(values, got, sizeof got, cudaMemcpyHostToDevice));
    parent<<<1, 1>>>(values);
    OK(cudaMemcpy(got, values, sizeof got, cudaMemcpyDeviceToHost));
    OK(cudaMemcpyFromSymbol(found, errors, sizeof found));
    for (int i = 0; i < N; i++) CHECK_EQ(got[i], (i + 1) * 3);
    CHECK_EQ(found[0], cudaErrorInvalidConfiguration);
    CHECK_EQ(found[1], cudaSuccess);
    return pass();
}
