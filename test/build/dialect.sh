# shellcheck shell=bash
# What nvcc refuses stays an error, though cocl allows its near relations.
echo 'int on_host(); __global__ void k(int *p) { *p = sizeof on_host(); }
inline __device__ int unused() { return on_host(); }
inline __device__ int used() { return on_host(); }
__global__ void j(int *p) { *p = used(); }' >reached.cu
refused '^reached\.cu:3:.*error' -c reached.cu

echo '__device__ int d() { return 1; } int h() { return d(); }
int size() { return sizeof(d()); }' >device.cu
refused '^device\.cu:1:.*error' -c device.cu

echo 'template <class T> __device__ T f(T x) { return x + nowhere_declared; }
__global__ void k(int *p) { *p = f(1); }' >instantiated.cu
refused '^instantiated\.cu:1:.*error' -c instantiated.cu

echo 'template <class T, int N> __device__ int f() { return 0; }
template <int N> __device__ int f<int, N>() { return 1; }' >partial.cu
refused '^partial\.cu:2:.*error' -c partial.cu

# A host function is not taken for the kernel that a macro defines before it.
echo '#define KERNEL(name) __global__ void name() {}
KERNEL(k) int main() {
#ifndef __CUDA_ARCH__
    return nowhere_declared;
#endif
}' >after_macro.cu
refused '^after_macro\.cu:4:.*error' -c after_macro.cu

# A repair for one instance of a template doesn't change the meaning of another.
echo 'template <class T> __device__ T *next(T *p) { return p + 1; }
__global__ void k(void **v, int **i) { *v = next(*v), *i = next(*i); }' >mixed.cu
refused 'error.*only a void' -c mixed.cu

# A kernel that can reach a host function is warned of, and host code stays out of the link.
cat >warned.cu <<'EOF'
#include <cstdio>
thread_local int calls;
__global__ void empty() {}
void note() { calls++, fflush(stdout); empty<<<1, 1>>>(); }
template <class T> __host__ __device__ T f(T x) { if (x < 0) note(); return x; }
__global__ void k(int x) { printf("%d\n", f(x)); }
int main() { k<<<1, 1>>>(42); return cudaDeviceSynchronize(); }
EOF
mentions "^warned\.cu:5:.*warning.*'note'" "$COCL" -rdc=true warned.cu -o warned
prints 42 ./warned

# An array's size must still be known when compiling.
echo '__global__ void k(int *p, float f) { __shared__ int x[int(4 * f)]; *p = x[1]; }' >sized.cu
refused '^sized\.cu:1:.*error.*variable-length' -c sized.cu

# A file whose templates must all be parsed late is warned of.
echo 'template <class T> __device__ int f(T) { return later(); }
__device__ int later() { return 1; }
__global__ void k(int *p) { *p = f(1); }' >late.cu
mentions '^late\.cu:1: warning.*declared after' "$COCL" -c late.cu

# A template that is never instantiated gives no message, whatever is in it.
echo 'template <class T> int unused(T x) { return x + nowhere_declared; }' >unused.cu
prints '' "$COCL" -Xcompiler -Wall,-Wextra,-Werror -c unused.cu

# -Wconversion means what it does to g++.
echo 'unsigned as_unsigned(int x) { return x; }' >sign.cu
prints '' "$COCL" -Xcompiler -Wconversion,-Werror -c sign.cu
