# shellcheck shell=bash
# A library with kernels can be closed and opened again, whether libcocl is shared or linked into it.
cat >loader.c <<'C'
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    for (int round = 0; round < 2; round++) {
        void *library = dlopen("./plugin.so", RTLD_NOW);
        printf("%d", ((int (*)(void))dlsym(library, "workload"))());
        dlclose(library);
    }
}
C
"$CC" loader.c -o loader
"$COCL" -DNO_MAIN -Xcompiler -fPIC -c "$SOURCES/workload.cu" -o plugin.o
"$COCL" -shared plugin.o -o plugin.so
prints 00 ./loader
g++ -shared plugin.o -L"$("$COCL" --print-toolkit)/lib64" -lcudart_static -lOpenCL -o plugin.so
prints 00 ./loader

# dlclose holds the loader's lock, which the driver's compiler needs. Closing must not wait for a
# build in another thread, nor for the driver's lock that such a build holds. A build that was put
# off until a reset must run in the closing thread.
cat >hot.cu <<'CU'
#include <unistd.h>
__global__ void add(int *sum, int step) { *sum += step; }
__global__ void unused(int *sum) { *sum = 1; }
struct Reset {
    ~Reset() {
        usleep(300000); // lets a build reach the point where it needs the lock
        if (getenv("RESETS")) cudaDeviceReset();
    }
};
extern "C" int workload() {
    static Reset reset;
    int *sum;
    cudaMalloc(&sum, sizeof *sum);
    add<<<1, 1>>>(sum, 2);
    return cudaDeviceSynchronize();
}
CU
"$COCL" -shared -Xcompiler -fPIC hot.cu -o plugin.so
export COCL_CACHE_DIR=$PWD/cache POCL_KERNEL_CACHE=0
COCL_SPECIALIZE=eager COCL_BUILD_AHEAD=1 prints 00 timeout 60 ./loader
rm -r cache
COCL_SPECIALIZE=0 prints 00 ./loader
COCL_SPECIALIZE=late RESETS=1 prints 00 timeout 60 ./loader
