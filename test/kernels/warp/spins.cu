// skip: direct (PoCL miscompiles barriers that a block can skip, so only rusticl runs that form)
// Any loop around an atomic may be waiting for another thread of the block. In each kernel the
// threads that start first wait for the one that starts last, in their own warp or in another.
#include "check.h"

#include <initializer_list>
#include <unistd.h>

typedef unsigned long long Wide;

struct Words {
    int word, zero, tries, passed;
    Wide wide;
    float real;
    unsigned short narrow;
    int *pointer;
};

struct Raise {
    static __device__ void signal(Words *w) { atomicExch(&w->word, 1); }
};

// It retries with the value that it saw, but goes round after a success too.
struct Semaphore {
    static __device__ void signal(Words *w) { atomicAdd(&w->word, 1000); }
    static __device__ void wait(Words *w) {
        int old = 0, assumed;
        do {
            assumed = old;
            old = atomicCAS(&w->word, assumed, assumed > 0 ? assumed - 1 : 0);
        } while (old != assumed || old == 0);
    }
};

struct AddsUnknownZero : Raise {
    static __device__ void wait(Words *w) {
        for (int zero = w->zero; atomicAdd(&w->word, zero) < 1;) continue;
    }
};

struct AddsUntilOdd {
    static __device__ void signal(Words *w) { atomicOr(&w->wide, 1ull); }
    static __device__ void wait(Words *w) {
        while (!(atomicAdd(&w->wide, 2ull) & 1)) continue;
    }
};

struct AddsUntilNegative {
    static __device__ void signal(Words *w) { atomicOr(&w->wide, 1ull << 63); }
    static __device__ void wait(Words *w) {
        while ((long long)atomicAdd(&w->wide, 1ull) >= 0) continue;
    }
};

struct AddsFloats {
    static __device__ void signal(Words *w) { atomicExch(&w->real, -1e30f); }
    static __device__ void wait(Words *w) {
        while (atomicAdd(&w->real, 1.0f) >= 0) continue;
    }
};

struct SwapsNarrow {
    static __device__ void signal(Words *w) { atomicCAS(&w->narrow, 0, 1); }
    static __device__ void wait(Words *w) {
        while (atomicCAS(&w->narrow, 1, 1) != 1) continue;
    }
};

// The answer reaches the loop's test through a local array.
struct ThroughMemory : Raise {
    static __device__ void wait(Words *w) {
        int seen[4] = {}, to = w->zero, from = w->zero * w->zero;
        while (!seen[from]) seen[to] = atomicOr(&w->word, 0);
    }
};

struct PlainThroughPointer : Raise {
    static __device__ void wait(Words *w) {
        while (!*w->pointer) __threadfence();
    }
};

struct PlainBesideAtomic : Raise {
    static __device__ void wait(Words *w) {
        for (int *tries = &w->tries + w->zero; !w->word;) atomicAdd(tries, 1);
    }
};

struct TwoEntries : Raise {
    static __device__ void wait(Words *w) {
        int seen = 0;
        if (threadIdx.x & 1) goto test;
    look:
        asm volatile("ld.relaxed.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(&w->word) : "memory");
    test:
        atomicAdd(&w->tries, 1);
        if (!seen) goto look;
    }
};

template <class Spin> __device__ void run(Words *w) {
    if (threadIdx.x == 0) *w = Words{}, w->pointer = &w->word;
    __syncthreads();
    if (threadIdx.x == blockDim.x - 1) {
        Spin::signal(w);
    } else {
        Spin::wait(w);
        atomicAdd(&w->passed, 1);
    }
    __syncthreads();
}

template <class Spin> __global__ void in_global(Words *w) { run<Spin>(w); }

template <class Spin> __global__ void in_shared(Words *out) {
    __shared__ Words w;
    run<Spin>(&w);
    if (threadIdx.x == 0) out->passed = w.passed;
}

int main() {
    alarm(100); // ends a hang
    Words *words, got;
    OK(cudaMalloc(&words, sizeof got));
    for (auto kernel : {in_shared<Semaphore>, in_global<AddsUnknownZero>, in_global<AddsUntilOdd>,
                        in_global<AddsUntilNegative>, in_shared<AddsFloats>, in_shared<SwapsNarrow>,
                        in_global<ThroughMemory>, in_global<PlainThroughPointer>,
                        in_shared<PlainBesideAtomic>, in_global<TwoEntries>}) {
        kernel<<<1, 40>>>(words);
        OK(cudaMemcpy(&got, words, sizeof got, cudaMemcpyDeviceToHost));
        CHECK_EQ(got.passed, 39);
    }
    return pass();
}
