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

# A program that was linked with NVIDIA's library asks for its soname, and for that as the version
# of each symbol. Each function here refuses null arguments, where the stand-in would succeed.
while read -r function sonames; do
    echo "int $function(void) { return 0; }" >stand_in.c
    echo "int $function(void *, void *); int main(void) { return !$function(0, 0); }" >client.c
    for soname in $sonames; do
        echo "$soname { *; };" >versions
        "$CC" -shared -fPIC stand_in.c -o names.so -Wl,-soname,"$soname",--version-script=versions
        "$CC" client.c names.so -o client
        [[ -e $libraries/$soname ]] || fail "the toolkit has no $soname"
        prints '' sh -c "LD_LIBRARY_PATH='$libraries' ./client 2>&1"
    done
done <<EOF
cudaGetDeviceProperties libcudart.so.11.0 libcudart.so.12 libcudart.so.13
cudaRuntimeGetVersion libcudart.so.13
nvrtcVersion libnvrtc.so.11.2 libnvrtc.so.12 libnvrtc.so.13
nvvmDestroyProgram libnvvm.so.4
__nvJitLinkDestroy_12_0 libnvJitLink.so.12
__nvJitLinkDestroy_13_0 libnvJitLink.so.13
cublasDestroy_v2 libcublas.so.11 libcublas.so.12 libcublas.so.13
cublasLtCreate libcublasLt.so.11 libcublasLt.so.12 libcublasLt.so.13
cufftGetVersion libcufft.so.10 libcufft.so.11 libcufft.so.12
cusolverDnDestroy libcusolver.so.11 libcusolver.so.12
EOF

# NVIDIA's own runtime is refused, and the user hears once which file holds it.
"$CC" "$SOURCES/probe.c" -L"$libraries" -lcuda -o probe
prints '801 801 1' env LD_LIBRARY_PATH="$libraries" ./probe 2>said
[[ $(cat said) == "cocl: ./probe holds the CUDA toolkit's own"* && $(wc -l <said) == 1 ]] ||
    fail "the probe was answered with: $(cat said)"
