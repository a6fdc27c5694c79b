# shellcheck shell=bash
# Functions whose signature or structures differ between CUDA's releases suit each caller.
libraries=$(dirname "$NVCC")/../lib64
"$CC" "$SOURCES/many_edges.c" -L"$libraries" -lcudart -o edges
prints PASS env LD_LIBRARY_PATH="$libraries" ./edges

echo 'libcudart.so.11.0 { *; };' >versions
"$CC" -shared -fPIC -DNAMES_ONLY "$SOURCES/old_release.c" -o names.so \
    -Wl,-soname,libcudart.so.11.0,--version-script=versions
"$CC" "$SOURCES/old_release.c" names.so -o old
prints PASS env LD_LIBRARY_PATH="$libraries" ./old
prints PASS env LD_LIBRARY_PATH="$libraries" LD_PRELOAD="$libraries/libcuda.so.1" ./old
