// Local and shared arrays of wide elements are aligned, even beside arrays of an odd size. Mesa has
// ignored the alignment asked of an array, and then rounded its elements' addresses down.
#include "check.h"

constexpr int THREADS = 32;

template <class T, int count> struct Array {
    T items[count];

    __host__ __device__ void fill(int first, int turns) {
        for (int i = 0; i < turns; i++) items[(first + i) % count] = T(first + i);
    }
    __host__ __device__ long long fold(long long hash, int first) const {
        for (int i = 0; i < count; i++) hash = hash % 1000003 * 31 + items[(first + i) % count];
        return hash;
    }
};

// Whichever order they are laid out in, a wide array follows an odd number of words.
__host__ __device__ long long mix(int thread, int turns) {
    Array<int, 3> a;
    Array<long long, 3> b;
    Array<int, 4> c;
    Array<long long, 5> d;
    Array<int, 5> e;
    a.fill(thread + 1, turns);
    b.fill(thread + 2, turns);
    c.fill(thread + 3, turns);
    d.fill(thread + 4, turns);
    e.fill(thread + 5, turns);
    return a.fold(b.fold(c.fold(d.fold(e.fold(0, thread), thread), thread), thread), thread);
}

__global__ void mix_locals(long long *out, int turns) {
    out[threadIdx.x] = mix(threadIdx.x, turns);
}

// With its one narrow array, a thread's memory as a whole is an odd number of words.
__host__ __device__ long long mix_two(int thread, int turns) {
    Array<long long, 3> a;
    Array<int, 3> b;
    a.fill(thread + 1, turns);
    b.fill(thread + 2, turns);
    return a.fold(b.fold(0, thread), thread);
}

__global__ void mix_two_locals(long long *out, int turns) {
    out[threadIdx.x] = mix_two(threadIdx.x, turns);
}

// The shuffle needs memory of its own, after the array.
__global__ void mix_shared(long long *out, int turns) {
    __shared__ int words[THREADS + 1];
    words[threadIdx.x + 1] = threadIdx.x ^ 1;
    long long theirs = __shfl_xor_sync(~0u, mix_two(threadIdx.x ^ 1, turns), 1);
    __syncthreads();
    out[words[(threadIdx.x ^ 1) + 1]] = theirs;
}

static void check(void (*kernel)(long long *, int), long long (*want)(int, int)) {
    long long got[THREADS], *out;
    OK(cudaMalloc(&out, sizeof got));
    kernel<<<1, THREADS>>>(out, 7);
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int thread = 0; thread < THREADS; thread++) CHECK(got[thread] == want(thread, 7));
    OK(cudaFree(out));
}

int main() {
    check(mix_two_locals, mix_two);
    check(mix_shared, mix_two);
    check(mix_locals, mix);
    return pass();
}
