// Device code can name an error without -rdc=true.
#include "check.h"

#include <string.h>

__global__ void describe(cudaError_t error, char *name, char *text) {
    for (const char *from = cudaGetErrorName(error); (*name++ = *from++);) {
    }
    for (const char *from = cudaGetErrorString(error); (*text++ = *from++);) {
    }
}

int main() {
    char *name, *text;
    OK(cudaMallocManaged(&name, 256));
    OK(cudaMallocManaged(&text, 256));
    describe<<<1, 1>>>(cudaErrorMemoryAllocation, name, text);
    OK(cudaDeviceSynchronize());
    CHECK(strcmp(name, "cudaErrorMemoryAllocation") == 0);
    CHECK(strcmp(text, cudaGetErrorString(cudaErrorMemoryAllocation)) == 0);
    return pass();
}
