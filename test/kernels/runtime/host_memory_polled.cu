// flags: -O2
// The host learns of a kernel's results by polling memory, with no call, and then finds all of
// them. It also shares counters with a kernel, threads of its own write beside one, and pointers
// stand a little outside their allocations.
#include <thread>
#include <unistd.h>

#include "check.h"

enum { WORDS = 1 << 19 };

__global__ void produce(int *words, int count, int value) {
    for (int i = threadIdx.x; i < count; i += blockDim.x) words[i] = value + i;
}
__global__ void produce_and_signal(int *words, int count, int value, volatile int *flag) {
    for (int i = 0; i < count; i++) words[i] = value + i;
    __threadfence_system();
    *flag = value;
}
__global__ void count_down(int *left) {
    if (*left) --*left;
}
__global__ void add_to_even(int *words) { words[2 * (blockIdx.x * blockDim.x + threadIdx.x)]++; }
__global__ void from_one(int *before, int count) {
    for (int i = 1; i <= count; i++) before[i] = i;
}
__global__ void backwards(int *end, int count) {
    for (int i = 1; i <= count; i++) end[-i]++;
}
__global__ void backwards_from_stored(int **end, int count) {
    for (int i = 1; i <= count; i++) (*end)[-i]++;
}
__global__ void tally(int *counter) { atomicAdd_system(counter, 1); }

static void await_results(int *flag, int *words, int count) {
    for (int value = 1; value <= 6; value++) {
        if (value % 3 == 0) {
            produce_and_signal<<<1, 1>>>(words, count, value, flag);
        } else {
            produce<<<1, 64>>>(words, count, value);
            if (value % 3 == 1) produce<<<1, 1>>>(flag, 1, value);
            if (value % 3 == 2) OK(cudaMemcpyAsync(flag, words, sizeof(int), cudaMemcpyDefault));
        }
        while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) != value) {
        }
        for (int i = count - 1; i >= 0; i--) CHECK_EQ(words[i], value + i);
    }
    OK(cudaDeviceSynchronize());
}

static void write_beside_kernels(int *words) {
    enum { TURNS = 12 };
    for (int i = 0; i < WORDS; i++) words[i] = 0;
    std::thread odd([=] {
        for (int turn = 0; turn < TURNS; turn++, usleep(500))
            for (int i = 1; i < WORDS; i += 2) ((volatile int *)words)[i]++;
    });
    for (int turn = 0; turn < TURNS; turn++) {
        add_to_even<<<WORDS / 512, 256>>>(words);
        if (turn % 3) OK(cudaDeviceSynchronize());
    }
    odd.join();
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < WORDS; i++) CHECK_EQ(words[i], TURNS);
}

static int *obtain(bool is_managed, int count) {
    int *words;
    OK(is_managed ? cudaMallocManaged(&words, count * sizeof(int))
                  : cudaMallocHost(&words, count * sizeof(int)));
    for (int i = 0; i < count; i++) words[i] = 0;
    return words;
}

// The linker puts these side by side.
enum { LENGTH = 1024 };
__managed__ int first[LENGTH], second[LENGTH], third[LENGTH], *stored_end;

static void stand_between_variables() {
    for (int *words : {first, second, third}) {
        from_one<<<1, 1>>>(words - 1, LENGTH);
        backwards<<<1, 1>>>(words + LENGTH, LENGTH);
        stored_end = words + LENGTH;
        backwards_from_stored<<<1, 1>>>(&stored_end, LENGTH);
        OK(cudaDeviceSynchronize());
        for (int i = 0; i < LENGTH; i++) CHECK_EQ(words[i], i + 3);
    }
}

int main() {
    alarm(100); // ends a hang
    for (bool is_managed : {true, false}) {
        for (int count : {50, (int)WORDS}) {
            int *flag = obtain(is_managed, 1), *words = obtain(true, count);
            await_results(flag, words, count);
        }
        write_beside_kernels(obtain(is_managed, WORDS));

        int *left = obtain(is_managed, 1);
        for (*left = 20; *(volatile int *)left; usleep(1000)) count_down<<<1, 1>>>(left);

        for (int count : {63, 63, 63, 20000}) {
            int *words = obtain(is_managed, count);
            from_one<<<1, 1>>>(words - 1, count);
            OK(cudaDeviceSynchronize());
            for (int i = 0; i < count; i++) CHECK_EQ(words[i], i + 1);
        }
    }

    stand_between_variables();

    // Where the host can't be kept out of a copy, sharing the counter is an error.
    int *counter = obtain(true, 1), own = 0;
    tally<<<1, 1>>>(counter);
    tally<<<400, 256>>>(counter);
    for (; own < 1000 || cudaStreamQuery(0) == cudaErrorNotReady; own++)
        __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
    cudaError_t status = cudaDeviceSynchronize();
    if (status) CHECK_EQ(status, cudaErrorNotSupported);
    if (!status) CHECK_EQ(*counter, 1 + 400 * 256 + own);
    return pass();
}
