# shellcheck shell=bash
# Objects built with NVIDIA's toolkit link with libcocl. Their host code runs; their kernels are refused.
toolkit=${COCL_TEST_CUDA:-/usr/local/cuda}
[[ -e $toolkit/include/crt/host_runtime.h ]] || exit 77
for default_stream in -UCUDA_API_PER_THREAD_DEFAULT_STREAM -DCUDA_API_PER_THREAD_DEFAULT_STREAM; do
    "$CC" "$default_stream" -I"$toolkit/include" -c "$SOURCES/host_only.c" -o host.o
    "$COCL" host.o -o host
    prints PASS ./host
done

[[ -x $toolkit/bin/nvcc ]] || exit 0
cat >theirs.cu <<'CUDA'
#include <stdio.h>
__global__ void nothing() {}
int main() { nothing<<<1, 1>>>(); puts(cudaGetErrorName(cudaGetLastError())); }
CUDA
"$toolkit/bin/nvcc" -c theirs.cu
"$COCL" theirs.o -o theirs
mentions cudaErrorNoKernelImageForDevice ./theirs
mentions 'rebuild it with cocl' ./theirs
