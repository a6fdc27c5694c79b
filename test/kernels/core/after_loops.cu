// What a loop made on a thread's last turn is still there after it, while other threads go on.
// Mesa has replaced it with what later turns would have made.
#include "check.h"

// An odd number, so that a device's last vector has spare lanes, which must not search for ever.
constexpr int THREADS = 61, WAYS = 4;

struct Results {
    unsigned of[WAYS];
};

__host__ __device__ Results walk(const unsigned *words, int thread) {
    int turns = words[thread] % 7, i = 0;
    unsigned read, mixed, state = thread;
    do {
        read = words[thread + i];
        mixed = state ^ i;
        state = state * 5 + 1;
    } while (++i < turns);
    const unsigned *at = words + thread;
    unsigned found;
    do found = *at++;
    while (found % 5 != 1);
    return {{read, mixed, found, unsigned(at - words)}};
}

__global__ void walk_each(const unsigned *words, Results *out) {
    out[threadIdx.x] = walk(words, threadIdx.x);
}

// These atomics are loops on many devices. Each thread must see a different old value.
template <class T> __global__ void take_tickets(T *counter, int *takers) {
    atomicAdd(&takers[(int)atomicAdd(counter, T(1))], 1);
}

template <class T> static void check_tickets() {
    T *counter;
    int *takers;
    OK(cudaMallocManaged(&counter, sizeof *counter));
    OK(cudaMallocManaged(&takers, THREADS * sizeof *takers));
    *counter = 0;
    for (int i = 0; i < THREADS; i++) takers[i] = 0;
    take_tickets<<<1, THREADS>>>(counter, takers);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) CHECK_EQ(takers[i], 1);
}

int main() {
    unsigned *words, seed = 3;
    Results *got;
    OK(cudaMallocManaged(&words, 2 * THREADS * sizeof *words));
    OK(cudaMallocManaged(&got, THREADS * sizeof *got));
    for (int i = 0; i < 2 * THREADS; i++) words[i] = next_random(&seed);
    words[2 * THREADS - 1] = 1;
    walk_each<<<1, THREADS>>>(words, got);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++)
        for (int way = 0; way < WAYS; way++) CHECK_EQ(got[i].of[way], walk(words, i).of[way]);
    check_tickets<float>();
    check_tickets<double>();
    check_tickets<unsigned long long>();
    return pass();
}
