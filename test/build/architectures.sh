# shellcheck shell=bash
# The code that runs is the code that the reported capability selects from __CUDA_ARCH_LIST__.
# COCL_CAPABILITY stands in for devices that have a capability of their own.
gencodes() { for arch; do echo "-gencode=arch=compute_$arch,code=sm_$arch"; done; }
at() { COCL_CAPABILITY=$1 "${@:2}"; }

# It prints the capability, the kernel's __CUDA_ARCH__ and its ptxVersion.
cat >probe.cu <<'END'
namespace {
__managed__ int seen = 1;
__global__ void probe() {
#ifdef __CUDA_ARCH__
#if __CUDA_ARCH__ == 900 && defined(BROKEN_PTX)
    asm volatile("wgmma.fence.sync.aligned;");
#elif __CUDA_ARCH__ == 900 && defined(BROKEN_SOURCE)
    no_such_function();
#endif
    seen *= __CUDA_ARCH__;
#endif
}
}
extern "C" int NAME() {
    cudaDeviceProp device;
    cudaFuncAttributes kernel = {};
    seen++;
    probe<<<1, 1>>>();
    if (cudaGetLastError() == cudaErrorNoKernelImageForDevice) return printf("refused;"), 0;
    cudaDeviceSynchronize();
    cudaGetDeviceProperties(&device, 0);
    cudaFuncGetAttributes(&kernel, probe);
    int best = 0, list[] = {__CUDA_ARCH_LIST__};
    for (int entry : list)
        if (entry <= 100 * device.major + 10 * device.minor) best = entry;
    printf("%d.%d %d %d;", device.major, device.minor, seen / 2, kernel.ptxVersion);
    return best != seen / 2;
}
END
cat >main.cpp <<'END'
#include <dlfcn.h>
extern "C" __attribute__((weak)) int first(), second();
int main(int count, char **words) {
    if (first() || (second && second())) return 1;
    return count > 1 ? ((int (*)())dlsym(dlopen(words[1], RTLD_NOW), "plugin"))() : 0;
}
END
"$COCL" -c main.cpp
mapfile -t three < <(gencodes 75 80 90)

"$COCL" "${three[@]}" -arch=sm_52 -DNAME=first -c probe.cu -o first.o
"$COCL" main.o first.o -o several
prints '7.5 750 75;' ./several
prints '8.6 800 80;' at 86 ./several
prints '9.0 900 90;' at 90 ./several

# Another file raises the capability. A library that comes too late to do so is refused.
"$COCL" -arch=sm_80 -DNAME=second -c probe.cu -o second.o
"$COCL" main.o first.o second.o -o raised
prints '8.0 800 80;8.0 800 80;' ./raised
"$COCL" -arch=sm_80 -DNAME=plugin -shared probe.cu -o plugin.so
mentions 'set COCL_CAPABILITY=80' ./several ./plugin.so
mentions '7.5 750 75;refused;' ./several ./plugin.so
prints '8.0 800 80;8.0 800 80;8.0 800 80;' ./raised ./plugin.so

# Two files that instantiate one template each run their own, and a third borrows one.
cat >template.cu <<'END'
static __device__ int added = ADDED;
template <class T> __global__ void fill(T *x) {
#ifdef __CUDA_ARCH__
    *x = __CUDA_ARCH__ + added;
#endif
}
extern "C" int NAME() {
    int *x;
    cudaMallocManaged(&x, sizeof *x);
    fill<<<1, 1>>>(x);
    return cudaDeviceSynchronize() || printf("%d;", *x) < 0;
}
END
cat >borrower.cu <<'END'
template <class T> __global__ void fill(T *x);
void borrow(int *x) { fill<<<1, 1>>>(x); }
END
"$COCL" -arch=sm_75 -DNAME=first -DADDED=1 -c template.cu -o first.o
"$COCL" -arch=sm_80 -DNAME=second -DADDED=2 -c template.cu -o second.o
prints '751;802;' "$COCL" -run main.o first.o second.o borrower.cu

# In a device link each file keeps its own list.
"$COCL" "${three[@]}" -DNAME=first -dc probe.cu -o first.o
"$COCL" -arch=sm_80 -DNAME=second -dc probe.cu -o second.o
"$COCL" main.o first.o second.o -o linked
prints '8.0 800 80;8.0 800 80;' ./linked
prints '9.0 900 90;9.0 800 80;' at 90 ./linked

# An architecture that can't be compiled is left out, and no other code runs in its place.
mapfile -t two < <(gencodes 80 90)
for broken in PTX SOURCE; do
    mentions 'sm_90 is left out' "$COCL" "${two[@]}" "-DBROKEN_$broken" -DNAME=first probe.cu main.o
    prints '8.0 800 80;' ./a.out
    mentions 'refused;' at 90 ./a.out
done

# Architectures that compile alike share their code.
cat >alike.cu <<'END'
extern "C" __global__ void half(int *x) {
#if defined(TESTS) && TESTS >= 800
    *x /= 2;
#endif
}
END
"$COCL" -arch=all-major -fatbin alike.cu
mentions '^targets 5 0 50 1 60 1 70 1 80 1 90 1$' cat alike.fatbin
"$COCL" -arch=all-major -DTESTS=__CUDA_ARCH__ -fatbin alike.cu
mentions '^targets 5 1 50 0 60 0 70 1 80 2 90 2$' cat alike.fatbin

# The driver API chooses in the same way.
cat >load.cpp <<'END'
#include <cuda.h>
#include <stdio.h>
int main() {
    CUcontext context;
    CUmodule module;
    CUfunction half;
    CUdeviceptr x;
    int value = 8, version = 0;
    void *arguments[] = {&x};
    if (cuInit(0) || cuCtxCreate(&context, 0, 0) || cuModuleLoad(&module, "alike.fatbin") ||
        cuModuleGetFunction(&half, module, "half") || cuMemAlloc(&x, 4) ||
        cuMemcpyHtoD(x, &value, 4) || cuLaunchKernel(half, 1, 1, 1, 1, 1, 1, 0, 0, arguments, 0) ||
        cuMemcpyDtoH(&value, x, 4) || cuFuncGetAttribute(&version, CU_FUNC_ATTRIBUTE_PTX_VERSION, half))
        return 1;
    printf("%d %d", value, version);
}
END
"$COCL" load.cpp -lcuda -o load
prints '8 70' ./load
prints '4 90' at 120 ./load

# Only the devices' own architectures are native. This copy of cocl asks a stand-in for them.
install -D "$COCL" elsewhere/bin/cocl
ln -s "${COCL%/*}"/../{include,lib} elsewhere
printf '#!/bin/sh\necho CUDA device 0, compute capability 8.6\n' >elsewhere/bin/cocl-info
chmod +x elsewhere/bin/cocl-info
mentions ' -D__COCL_ARCH_LIST__=860 ' elsewhere/bin/cocl -arch=native -dryrun -c alike.cu
