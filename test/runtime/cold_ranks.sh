# shellcheck shell=bash
# Processes that start together on cold caches all succeed, and PoCL compiles each kernel for one.
"$CC" -D_GNU_SOURCE -shared -fPIC "$SOURCES/bad_compiler.c" -o counting.so -lOpenCL
"$COCL" "$SOURCES/two_kernels.cu" -o program
export XDG_CACHE_HOME=$PWD/cache FAILURE=none
unset COCL_SPECIALIZE
ranks=()
for _ in {1..8}; do
    LD_PRELOAD=$PWD/counting.so prints "right right" ./program &
    ranks+=($!)
done
for rank in "${ranks[@]}"; do wait "$rank"; done
prints "2 builds" wc -l builds
