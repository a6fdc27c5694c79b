# shellcheck shell=bash
# What the host and device passes see differently, and can't be made right, is an error at its line.
# disagrees LINE PATTERN FLAG...: the source on standard input is refused.
disagrees() {
    cat >differs.cu
    refused "^differs\.cu:$1:.* error: .*$2" -c differs.cu "${@:3}"
}

disagrees 1 "'count' has another offset in 'Grid'" <<'END'
struct Grid {
#ifndef __CUDA_ARCH__
    double *mirror;
#endif
    int count;
};
struct Job { const Grid *grids[2]; };
__global__ void step(Job job, int *out) { *out = job.grids[0]->count; }
END

disagrees 3 "has another offset in the lambda" <<'END'
template <class F> __global__ void call(F f) { f(); }
void run(int *a, int *b) {
    call<<<1, 1>>>([=] __host__ __device__ {
#ifndef __CUDA_ARCH__
        printf("%p", b);
#endif
        *a = *b;
    });
}
END

disagrees 3 "only on the device does the lambda capture 'b'" <<'END'
template <class F> __global__ void call(F f) { f(); }
void run(int *a, int b) {
    call<<<1, 1>>>([=] __device__ {
#ifdef __CUDA_ARCH__
        *a = b;
#endif
        ++*a;
    });
}
END

disagrees 1 "'long double' has 16 bytes on the host and 8" <<'END'
__global__ void scale(float *x, long double by) { *x *= by; }
END

disagrees 6 'an array has 16 bytes on the host and 32' <<'END'
#ifdef __CUDA_ARCH__
#define COUNT 8
#else
#define COUNT 4
#endif
__constant__ int table[COUNT];
END

disagrees 2 'hides overloaded virtual function' <<'END'
struct Shape { __host__ __device__ virtual int sides() { return 0; } };
struct Square : Shape { __device__ int sides() { return 4; } };
END

disagrees 2 'hides overloaded virtual function' <<'END'
struct Field { __host__ __device__ virtual int operator()(int x) { return 0; } };
struct Ramp : Field { __device__ virtual int operator()(int x) { return x; } };
__global__ void sample(int *x) { Ramp ramp; Field &field = ramp; *x = field(*x); }
END

disagrees 2 'cast it to an integer' <<'END'
struct Opaque {};
__global__ void shift(int x, Opaque by) { asm volatile("shl.b32 %0, %0, %1;" : "+r"(x) : "n"(by)); }
END

# Flags and pragmas that change layouts reach both passes, and a kernel that only the host pass
# instantiates fails to launch rather than running another.
cat >alike.cu <<'END'
enum Small { ONE = 1 };
struct Empty {};
#pragma pack(push, 2)
struct Mixed : Empty {
    char c;
    Small small;
    unsigned bits : 3, more : 9;
    union { int i; float f; };
    double d;
#ifndef __CUDA_ARCH__
    const char *label;
#endif
};
#pragma pack(pop)
__managed__ int result;
__global__ void sum(Empty, Mixed m, char c) { result = m.c + m.small + m.more + m.i + m.d + c; }
template <class F> __global__ void call(F f) { f(); }
int main() {
    sum<<<1, 1>>>({}, {{}, 1, ONE, 0, 300, {20}, 4000}, (char)200);
#ifndef __CUDA_ARCH__
    call<<<1, 1>>>([] __device__ { result = 0; });
#endif
    int status = cudaGetLastError();
    call<<<1, 1>>>([] __device__ { result += 10000; });
    cudaDeviceSynchronize();
    printf("%d %d\n", result, status == cudaErrorInvalidDeviceFunction);
}
END
prints '14522 1' "$COCL" -run alike.cu -Xcompiler -fshort-enums,-funsigned-char
