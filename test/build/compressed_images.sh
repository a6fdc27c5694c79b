# shellcheck shell=bash
# An object's kernels are compressed, and each is unpacked when it is first used. Damage is refused
# with a message.
cat >sum.cu <<'END'
template <int N> __global__ void sum(int *x) {
    for (int i = 0; i < N; i++) *x += __shfl_xor_sync(~0u, *x, i);
}
template <int N> void use(int *x) {
    sum<N><<<1, 1>>>(x);
    if constexpr (N > 0) use<N - 1>(x);
}
__device__ int seven = 7;
int main(int count, char **) {
    int value = 0, *x;
    cudaMemcpyFromSymbol(&value, seven, sizeof value);
    cudaMalloc(&x, sizeof *x);
    count > 1 ? use<15>(x) : use<0>(x);
    printf("%d %s", value, cudaGetErrorName(cudaGetLastError()));
}
END
"$COCL" -ptx sum.cu
"$COCL" -cubin sum.cu
mentions 'kernel void' cat sum.ptx
(($(stat -c %s sum.cubin) * 10 < $(stat -c %s sum.ptx))) || fail 'the cubin is barely compressed'
for flag in --no-compress -compress-mode=none; do
    "$COCL" "$flag" sum.cu -o plain
    mentions 'kernel void' strings plain
done
prints '7 cudaSuccess' ./plain

# damage FILE LINE: changes a byte of the frame on the line that starts so.
damage() { perl -0777 -pi -e "s/(\n$2 \d+:.{40})(.)/\$1.(\$2 eq 'A' ? 'B' : 'A')/e or die" "$1"; }
drop_checksum() { perl -0777 -pi -e 's|(// cocl image \w{4} \w{12} )\w{16}|$1 . 0 x 16|e' "$1"; }

"$COCL" sum.cu -o whole
prints '7 cudaSuccess' ./whole
for line in contents 'pack 0'; do
    cp whole damaged
    damage damaged "$line"
    mentions '0 cudaErrorInvalidKernelImage' ./damaged
    drop_checksum damaged
    mentions 'this device code is damaged' ./damaged
done
# The variable is read without unpacking a kernel.
mentions '7 cudaErrorInvalidKernelImage' ./damaged

"$COCL" -dc sum.cu
damage sum.o contents
refused 'sum.o is damaged' sum.o
