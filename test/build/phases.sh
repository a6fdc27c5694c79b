# shellcheck shell=bash
# Each phase writes what it should, where it should, and nothing else.
before=$(ls)
mentions 'clang.*answer\.cu' "$COCL" -dryrun answer.cu -o program
[[ $(ls) == "$before" ]] || fail '-dryrun wrote a file'

mkdir out kept
for format in ptx cubin fatbin; do
    "$COCL" "--$format" answer.cu -odir out
    mentions '^// cocl image' cat "out/answer.$format"
done
"$COCL" -cubin answer.cu -odir out -clean
[[ ! -e out/answer.cubin ]] || fail '-clean left the output'

cat >thrown.cu <<'END'
#include <stdexcept>
#include <string>
__device__ int value;
__global__ void set() { value = 42; }
int main() try {
    int got = 0;
    set<<<1, 1>>>();
    cudaMemcpyFromSymbol(&got, value, sizeof got);
    throw std::runtime_error(std::to_string(got) + R"( "\ ??/)");
} catch (const std::exception &error) { puts(error.what()); }
END
"$COCL" -cuda -g thrown.cu
g++ -std=c++11 -O2 -g -c thrown.cu.cpp.ii -o thrown.o
prints '42 "\ ??/' "$COCL" -run thrown.o
prints '42 "\ ??/' "$COCL" -run thrown.cu.cpp.ii
refused 'relocatable device code' -cuda -rdc=true thrown.cu

prints 42 "$COCL" -run answer.cu --keep --keep-dir kept
[[ -s kept/answer.bc && -s kept/answer.image && -x a.out ]] || fail '--keep lost a file'

# Two sources with one name, in an archive that is named before the object that needs it.
mkdir left right
echo 'int left(void) { return 1; }' >left/part.c
echo 'extern "C" int right() { return 20; }' >right/part.cpp
cat >main.txt <<'END'
extern "C" int left(), right();
int main(int, char **argv) { printf("%d %s %s\n", left() + right(), argv[1], argv[2]); }
END
"$COCL" -lib left/part.c right/part.cpp -o libparts.a
prints '21 x y' "$COCL" -L. -lparts -x cu main.txt -run -run-args x,y

cat >sides.cu <<'END'
#ifdef __CUDA_ARCH__
#include "device side.h"
#else
#include "host$.h"
#endif
END
touch 'device side.h' 'host$.h'
rule=$'sides.o : sides.cu \\\n    device\\ side.h \\\n    host$$.h'
prints "$rule" "$COCL" -MM sides.cu
"$COCL" -MMD -c sides.cu
prints "$rule" cat sides.d
mentions '/stdio\.h' "$COCL" -M sides.cu
mentions '^target : ' "$COCL" -MD -MF - -MT target -c sides.cu
