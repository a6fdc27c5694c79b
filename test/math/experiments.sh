#!/bin/bash
# On Mesa's CPU driver native_rsqrt is within CUDA's bound, and native_exp2 is three ulps out. The
# experiments must tell, and must run once, and only for a kernel that needs them.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cat >program.cu <<'END'
__global__ void count(float *p) { *(int *)p += 1; }
__global__ void compute(float *p) { *p = rsqrtf(*p) + exp2f(*p); }
int main(int argc, char **) {
    float *p;
    cudaMalloc(&p, sizeof *p);
    (argc > 1 ? compute : count)<<<1, 1>>>(p);
    return cudaGetLastError() || cudaDeviceSynchronize();
}
END
"$COCL" program.cu -o program
export COCL_CACHE_DIR=cache

COCL_DUMP_CL=plain ./program
if grep -rq native_ plain; then exit 1; fi

for run in first second; do
    COCL_DUMP_CL=$run ./program compute
    grep -qx '#define COCL_NATIVE_ROOTS 1' $run/*compute*
    if grep -qx '#define COCL_NATIVE_EXP2 1' $run/*compute*; then exit 1; fi
done
grep -q native_exp2 first/*try_builtin*
if grep -rq try_builtin second; then exit 1; fi
