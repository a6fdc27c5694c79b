# shellcheck shell=bash
# Errors name their cause once, and nothing is left behind, however a compile ends.
echo '__host__ __device__ int f() { return nowhere_declared; }' >both.cu
refused '^both\.cu:1:.*error' -c both.cu -MD
refused '^both\.cu:1:.*error' answer.cu both.cu
for instruction in wgmma.fence.sync.aligned fence.proxy.alias; do
    printf '__global__ void k(int *p) {\n    asm("%s;");\n}\n' $instruction >ptx.cu
    refused 'ptx\.cu:2:.*error' -c ptx.cu
done

echo '__host__ __device__ int f(int x) { x == 1; return x; }' >warning.cu
[[ $("$COCL" -c warning.cu 2>&1 | grep -c 'warning:') == 1 ]] || fail 'a warning was not given once'
prints '' bash -c '"$@" 2>&1' - "$COCL" -w -c warning.cu
refused '^warning\.cu:1:.*error' -Werror all-warnings -c warning.cu -o strict.o

echo '#include <cusolverRf.h>' >header.cu
refused 'cocl (does not provide|has no such)' -c header.cu
refused '-lnvjpeg names a CUDA library' answer.cu -lnvjpeg
CLANG_HOME=/nonexistent refused 'CLANG_HOME.*has no bin/clang' -c answer.cu

# Another toolkit's folders on the command line are passed over.
mkdir -p nvidia/include/crt nvidia/lib64
touch nvidia/include/crt/device_functions.hpp nvidia/lib64/libnvptxcompiler_static.a
echo '#error the wrong header' >nvidia/include/cuda.h
echo 'the wrong library' >nvidia/lib64/libcudart.so
prints 42 "$COCL" -run -Invidia/include -include cuda.h -Lnvidia/lib64 -lcudart answer.cu

# One that is on the compiler's own path may be asked about, but not included.
echo '// NVIDIA Corporation' >nvidia/include/cuda_extra.h
printf '#if __has_include(<cuda_extra.h>)\n#endif\n' >probe.cu
CPATH=nvidia/include "$COCL" --no-precompiled-header -M probe.cu >/dev/null
CPATH=nvidia/include refused 'needs cuda_extra.h' --no-precompiled-header -M probe.cu -include cuda_extra.h

# So is another LLVM on the path.
mkdir llvm
for tool in clang clang++ llvm-config llvm-link llc opt ld.lld; do ln -s /bin/false llvm/$tool; done
PATH=$PWD/llvm:$PATH prints 42 "$COCL" -run answer.cu

# shellcheck disable=SC2016
odd='it'\''s "a" $name; *é, (x)'
mkdir "$odd"
{ printf '\xef\xbb\xbf// caf\xe9\r\n' && sed 's/<<<1, 1>>>/ << <1, 1 >> >/; s/$/\r/' answer.cu; } >"$odd/$odd.cu"
TMPDIR=$PWD/$odd "$COCL" -I "$odd" "$odd/$odd.cu" -o "$odd/$odd"
prints 42 "$odd/$odd"

# This compile waits for ever at the pipe that it includes.
mkfifo never.h
echo '#include "never.h"' >slow.cu
before=$(find . "$TMPDIR")
"$COCL" -c slow.cu &
exec 3>never.h
kill -TERM $!
status=0
wait $! || status=$?
exec 3>&-
[[ $status == 143 && $(find . "$TMPDIR") == "$before" ]] || fail 'an interrupted compile left a file'

# A misspelt member is shown as it was written, and one in a template fails once that is used.
echo 'template <class T> struct Box { void f() { this->absent(); } };' >box.cuh
printf '#include "box.cuh"\nvoid g(Box<int> box) { box.typo(); }\n' >typo.cu
refused '\{ box\.typo\(\); \}' -c typo.cu
printf '#include "box.cuh"\nvoid g(Box<int> box) { box.f(); }\n' >used.cu
refused "box.cuh:1:.*no member named 'absent'" -c used.cu

# An array of variable length can start as zeros, and as nothing else.
echo 'int f(int n, int l) { int a[n] = {l}; return a[0]; }' >named.cu
refused '^named\.cu:1:.*may not be initialized' -c named.cu
echo 'struct S { int x = 5; }; int f(int n) { S s[n] = {}; return s[0].x; }' >constructed.cu
refused '^constructed\.cu:1:.*may not be initialized' -c constructed.cu
