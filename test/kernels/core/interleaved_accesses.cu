// A thread's own accesses stay in order when neighbouring threads' elements are interleaved, and
// two pointers lead to the same place.
#include "check.h"

#include <string.h>

constexpr int BLOCKS = 2, THREADS = 64, WORDS = 4 * BLOCKS * THREADS;

enum Case { LOAD_PAST_STORE, STORE_PAST_LOAD, STORE_PAST_STORE, TRIPLES, ROWS };

// Enough work to be worth vectorising.
template <int rounds = 12> __host__ __device__ unsigned mix(unsigned x) {
    if constexpr (rounds) x = mix<rounds - 1>((x ^ x >> 13) * 0x9e3779b1u + rounds);
    return x;
}

template <Case which> __host__ __device__ void work(int i, unsigned *p, unsigned *q, int two) {
    if (which == LOAD_PAST_STORE) {
        p[2 * i + two - 1] = mix(p[2 * i]);
        q[WORDS / 2 + i] = mix(p[2 * i + 1]);
    } else if (which == STORE_PAST_LOAD) {
        p[2 * i] = mix(i);
        p[2 * i + 1] = mix(q[2 * i]);
    } else if (which == STORE_PAST_STORE) {
        p[2 * i] = mix(i);
        p[2 * i + mix(i) % 2] = 7;
        p[2 * i + 1] = mix(i + 1);
    } else if (which == TRIPLES) {
        for (int j = 0; j < 3; j++) p[3 * i + j] += mix(i + j), q[3 * i + j] -= j + 1;
    } else {
        for (int j = 0; j < two; j++) p[two * i + j] += i, q[two * i + j] -= j + 1;
    }
}

template <Case which> __global__ void run(unsigned *p, unsigned *q, int two) {
    work<which>(blockIdx.x * blockDim.x + threadIdx.x, p, q, two);
}

template <Case which> void check(unsigned *words) {
    unsigned want[WORDS], seed = 1;
    for (int i = 0; i < WORDS; i++) words[i] = want[i] = next_random(&seed);
    run<which><<<BLOCKS, THREADS>>>(words, words, 2);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < BLOCKS * THREADS; i++) work<which>(i, want, want, 2);
    if (memcmp(words, want, sizeof want)) FAIL("case %d differs from the host", which);
}

int main() {
    unsigned *words;
    OK(cudaMallocManaged(&words, WORDS * sizeof *words));
    check<LOAD_PAST_STORE>(words);
    check<STORE_PAST_LOAD>(words);
    check<STORE_PAST_STORE>(words);
    check<TRIPLES>(words);
    check<ROWS>(words);
    return pass();
}
