#!/usr/bin/env bash
# `run` must find a kernel that the program never launches, and fail on a build that fails.
set -euo pipefail
slice=$(dirname "$0")/slice

cat >hidden.cu <<'END'
extern "C" __global__ void launched(int *p) { *p = 1; }
extern "C" __global__ void __launch_bounds__(64) unlaunched(int *p) { *p = 2; }
int main() { launched<<<1, dim3(3, 5)>>>(nullptr); }
END

"$slice" failures --verbose --targets rocm-gfx1030 hidden.cu | tee printed
grep -q '/launched.cl: direct form.* launched as 3x5x1$' printed
grep -q '/unlaunched.cl: direct form.* launched as 64x1x1$' printed

status=0
COCL_BUILD_OPTIONS=-Dcocl_any_uint=1 "$slice" failures --targets rocm-gfx1030 hidden.cu >printed ||
    status=$?
cat printed
((status == 1))
grep -q 'error: ' printed
