#include <cuda/stream>
#include <dlfcn.h>
#include <stdio.h>

int main() {
    cudaStream_t stream;
    if (cudaStreamCreate(&stream)) return 1;
    cuda::stream_ref(stream).sync();
    printf("%g\n", ((double (*)(double))dlsym(dlopen("libm.so.6", RTLD_NOW), "sqrt"))(49));
}
