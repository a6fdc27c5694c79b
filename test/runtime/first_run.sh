# shellcheck shell=bash
# A link or cocl-info fills the cache, so that a first run builds nothing.
export COCL_CACHE_DIR=$PWD/cache COCL_SPECIALIZE=0 COCL_TRACE=trace.json COCL_PACK_ARGUMENTS=1
cat >twice.cu <<'END'
#include <assert.h>
#include <stdio.h>
__global__ void check(const int *in) { assert(*in == 21); }
__global__ void twice(int *out, const int *in, int n) {
    if (threadIdx.x < n) out[threadIdx.x] = 2 * in[threadIdx.x];
}
int main(int count, char **) {
    int *memory, value = 21;
    cudaMalloc(&memory, 8);
    cudaMemcpy(memory, &value, 4, cudaMemcpyDefault);
    dim3 block = count > 1 ? dim3(8, 4) : dim3(256);
    if (count == 1) check<<<1, block>>>(memory);
    twice<<<1, block>>>(memory + 1, memory, 1);
    cudaMemcpy(&value, memory + 1, 4, cudaMemcpyDefault);
    printf("%d\n", value);
}
END
# usage: runs_with_builds COUNT [ARGUMENT]
runs_with_builds() {
    prints 42 ./twice "${@:2}"
    [[ $(grep '"build"' trace.json | grep -c '"B"') == "$1" ]]
}

"$COCL" -c twice.cu
"$COCL" twice.o -o twice
[[ ! -e cache/kernels ]]
COCL_PREBUILD_SECONDS=300 prints "" "$COCL" twice.o -o twice
runs_with_builds 0
export COCL_PACK_ARGUMENTS=0
"$COCL_INFO" --prebuild --block 8x4 twice | grep -q '^2 of 2 kernels are ready'
runs_with_builds 0 rows
COCL_FTZ=1 runs_with_builds 1 rows

# Threads share many kernels, and then builders too.
for name in {a..l}; do echo "__global__ void $name() {}"; done >many.cu
"$COCL" --cubin many.cu
COCL_BUILDS_IN_TURN=1 mentions '^12 of 12 kernels' "$SOURCES/../../on-device" rusticl "$COCL_INFO" --prebuild many.cubin

# A driver that never answers holds up a link only for its budget.
echo 'int pause(void); int clGetPlatformIDs() { for (;;) pause(); }' >stuck.c
"$CC" -shared -fPIC stuck.c -o stuck.so
LD_PRELOAD=$PWD/stuck.so COCL_PREBUILD_SECONDS=1 prints "" timeout 60 "$COCL" twice.o -o twice
LD_PRELOAD=$PWD/stuck.so timeout 60 "$COCL_INFO" --prebuild --seconds 1 twice | grep -q 'time ran out'
COCL_DEVICE=absent COCL_PREBUILD_SECONDS=300 prints "" "$COCL" twice.o -o twice

# usage: fails PATTERN COMMAND...
fails() { mentions "$1" bash -c '! "$@"' - "${@:2}"; }

# With no kernels, no driver is loaded.
LD_PRELOAD=$PWD/stuck.so fails "no kernels" timeout 60 "$COCL_INFO" --prebuild stuck.so
fails "can't read" "$COCL_INFO" --prebuild absent
fails "16x16" "$COCL_INFO" --prebuild --block 64x64 twice
