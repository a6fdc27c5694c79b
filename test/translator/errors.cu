// Every error that a kernel reaches comes at once, with its line, and only once. A comment
// "error: TEXT" marks each line that must have one; test/translator/errors allows no other.
struct Pair {
    int a, b;
};
__device__ Pair missing(Pair, __int128);
template <typename T> __device__ T lacking(T);
extern "C" __device__ float __nv_nothing(float);
extern "C" __device__ Pair __nv_no_pair(int *);
extern __device__ int elsewhere;
static __device__ int *const table[] = {nullptr, &elsewhere};

__device__ int unknown() {
    int x;
    asm volatile("frob.b32 %0;" : "=r"(x)); // error: the PTX instruction 'frob.b32'
    return x;
}

__device__ void never_called() { asm volatile("unreached;"); }

__device__ void if_asked(bool is_asked) {
    if (is_asked) asm volatile("unasked;");
}

template <typename T> __global__ void instances(T *p) {
    p[0] = lacking(p[1]); // error: undefined reference to the device function '.* lacking<
    p[2] = unknown();
    if_asked(false);
}
template __global__ void instances(int *);
template __global__ void instances(float *);

__global__ void calls(Pair *p, float *f, int (*variadic)(int, ...)) {
    p[0] = missing(p[1], 1);       // error: undefined reference to the device function 'missing
    p[2] = __nv_no_pair(&p->a);    // error: undefined reference to the device function '__nv_no_p
    f[0] = __nv_nothing(f[1]);     // error: undefined reference to the device function '__nv_noth
    if (variadic(1, 2))            // error: a variadic function through a pointer
        asm volatile("mov.u32 ("); // error: can't read this PTX
}

__global__ void variables(int *p, int n) {
    p[0] = *table[n & 1]; // error: undefined reference to the device variable 'elsewhere'
    int *a = (int *)__builtin_alloca(n); // error: an array whose size is not a constant
    for (int i = 0; i < n / 4; i++) a[p[i]] = i;
    p[1] = a[p[2]];
}

__global__ void intrinsics(void **p, int *q) {
    p[0] = __builtin_return_address(0); // error: can't translate 'llvm.returnaddress'
    q[0] = __nvvm_read_ptx_sreg_pm0();  // error: the special register '%pm0'
}

__global__ void types(unsigned __int128 *q) {
    __atomic_fetch_add(q, 1, __ATOMIC_RELAXED); // error: more than 64 bits|'__atomic_fetch_add
}

struct Huge {
    char bytes[40000];
};
__global__ void parameters(Huge huge, char *p) { *p = huge.bytes[7]; } // error: at most 32764

// So that the architectures are translated apart.
#if __CUDA_ARCH__ >= 800
__global__ void newer(int *p) { *p = unknown(); }
#endif
