# shellcheck shell=bash
# The host compiler's flags and headers reach CUDA files, and g++ can do the final link.
lib=$("$COCL" --print-toolkit)/lib64

prints '' bash -c '"$@" 2>&1' - "$COCL" -O2 answer.cu -o program \
    -Xcompiler -Wall,-Wlogical-op,-fno-tree-vrp,-fipa-pta,-fopt-info-vec-missed=/dev/null \
    -Xcompiler '--param max-unroll-times=4,-fpermissive,-flto,-fvect-cost-model=cheap'
prints 42 ./program
cat >hardened.cu <<'END'
#include <cstdio>
__global__ void greet() { printf("%d\n", 1); }
END
"$COCL" -c -O2 -std=c++11 hardened.cu \
    -Xcompiler -D_FORTIFY_SOURCE=2,-march=native,-mtune=native,-fstack-protector-strong

# The host compiler's warnings don't apply to device code.
cat >strict.cu <<'END'
__global__ void loose(int *out, int count, int unused) {
    if (threadIdx.x < count) *out = 1;
}
#ifdef ON_HOST
int loose_on_host(int unused) { return 0; }
#endif
END
prints '' bash -c '"$@" 2>&1' - "$COCL" -c strict.cu -Xcompiler -Wall,-Wextra,-Werror
refused 'strict\.cu:5:.*error' -c strict.cu -o failed.o -DON_HOST -Xcompiler -Wextra,-Werror
refused 'strict\.cu:5:.*error' -c strict.cu -o failed.o -DON_HOST -Xcompiler -Werror=unused-parameter
mentions 'strict\.cu:5:.*warning' "$COCL" -c strict.cu -DON_HOST -Xcompiler -Wextra

# A wrapper in the manner of mpicxx.
mkdir wrapped
echo 'constexpr int ANSWER_FROM_WRAPPER = 7;' >wrapped/wrapper.h
printf '#!/bin/sh\nexec g++ -I"%s" "$@"\n' "$PWD/wrapped" >wrapper
chmod +x wrapper
prints 7 "$COCL" -run -ccbin ./wrapper -include wrapper.h -DANSWER=ANSWER_FROM_WRAPPER answer.cu
prints 42 "$COCL" -run -ccbin gcc answer.cu
refused "can't find the host compiler 'g\+\+-1'" -ccbin g++-1 answer.cu

# A compiler with a C library of its own, as conda's is.
root=$PWD/lib/gcc/sysroot
mkdir -p "$root/usr/include"
ln -s /usr/include/* "$root/usr/include"
touch "$root/usr/include/only_in_root.h"
printf '#!/bin/sh\nexec g++ --sysroot="%s" "$@"\n' "$root" >wrapper
mentions "$root/usr/include/stdlib\.h" "$COCL" -M -ccbin ./wrapper -include only_in_root.h answer.cu

cat >team.cu <<'END'
#include <omp.h>
int sum_of_thread_numbers();
int main() {
    int sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
    sum += omp_get_thread_num();
    printf("%d %d\n", sum, sum_of_thread_numbers());
}
END
cat >other.cpp <<'END'
#include <omp.h>
int sum_of_thread_numbers() {
    int sum = 0;
#pragma omp parallel num_threads(4) reduction(+ : sum)
    sum += omp_get_thread_num();
    return sum;
}
END
"$COCL" -c -Xcompiler -fopenmp team.cu other.cpp
g++ -fopenmp team.o other.o -L"$lib" -lcudart -Wl,-rpath,"$lib" -o program
prints '3 6' ./program
prints '3 6' "$COCL" -run team.o other.o -lgomp

# Builds learn the host compiler's version by naming a source that does not exist.
version=$("$COCL" .c -Xcompiler '-dumpfullversion -dumpversion' 2>/dev/null) && fail 'no source was needed'
[[ $version == "$(g++ -dumpfullversion)" ]] || fail "the host compiler's version was '$version'"
