// flags: -O2
// also: discrete
// A running kernel and the host talk through every kind of host memory, by arguments and by stored
// pointers. With an argument, only that conversation takes place, and its status is printed.
#include <string.h>
#include <unistd.h>

#include "check.h"

enum { TURNS = 3, WORDS = 100000 };

struct Channel {
    int asked, answered;
    int *words;
};

__managed__ Channel variable;

__device__ void serve(volatile Channel *channel, int *words) {
    for (int turn = 1; turn <= TURNS; turn++) {
        channel->answered = -turn;
        while (channel->asked != turn) {
        }
        __threadfence_system();
        words[turn * 30000] = ((volatile int *)words)[turn] * 2;
        __threadfence_system();
        channel->answered = turn;
        while (channel->asked != -turn) {
        }
    }
}
__global__ void by_arguments(Channel *channel, int *words) { serve(channel, words); }
__global__ void by_stored_pointers(Channel **channel) { serve(*channel, (*channel)->words); }
__global__ void by_atomics(int *flag) {
    while (atomicAdd(flag, 0) == 0) {
    }
}
__global__ void copy_word(int *to, const int *from) { *to = *from; }

static cudaError_t converse(Channel *plain, bool is_stored) {
    volatile Channel *channel = plain;
    Channel **stored;
    int *words;
    OK(cudaMallocManaged(&words, WORDS * sizeof(int)));
    OK(cudaMalloc(&stored, sizeof *stored));
    OK(cudaMemcpy(stored, &plain, sizeof plain, cudaMemcpyHostToDevice));
    *plain = {0, 0, words};
    if (is_stored)
        by_stored_pointers<<<1, 1>>>(stored);
    else
        by_arguments<<<1, 1>>>(plain, words);
    bool is_right = true;
    for (int turn = 1; turn <= TURNS; turn++) {
        while (channel->answered != -turn && cudaStreamQuery(0) == cudaErrorNotReady) usleep(100);
        words[turn] = 20 + turn;
        __sync_synchronize();
        channel->asked = turn;
        while (channel->answered != turn && cudaStreamQuery(0) == cudaErrorNotReady) usleep(100);
        __sync_synchronize();
        is_right &= words[turn * 30000] == 40 + 2 * turn;
        channel->asked = -turn;
    }
    cudaError_t status = cudaDeviceSynchronize();
    CHECK(status || is_right);
    return status;
}

// What is queued behind a kernel that waits for the host sees what the host wrote before that.
static cudaError_t open_gate() {
    int *flag, *words;
    OK(cudaMallocManaged(&flag, sizeof(int)));
    OK(cudaMallocManaged(&words, WORDS * sizeof(int)));
    copy_word<<<1, 1>>>(words, words + 1);
    OK(cudaDeviceSynchronize());
    *flag = 0;
    by_atomics<<<1, 1>>>(flag);
    copy_word<<<1, 1>>>(words, words + 1);
    usleep(20000);
    words[1] = 7;
    __atomic_store_n(flag, 1, __ATOMIC_SEQ_CST);
    cudaError_t status = cudaDeviceSynchronize();
    CHECK(status || words[0] == 7);
    return status;
}

static cudaError_t talk(const char *how) {
    Channel *channel = &variable;
    if (strstr(how, "gate")) return open_gate();
    if (strstr(how, "pinned")) OK(cudaMallocHost(&channel, sizeof *channel));
    if (strstr(how, "managed")) OK(cudaMallocManaged(&channel, sizeof *channel));
    if (strstr(how, "registered")) OK(cudaHostRegister(channel = new Channel, sizeof *channel, 0));
    return converse(channel, strstr(how, "stored"));
}

int main(int argc, char **argv) {
    alarm(100); // ends a hang
    if (argc > 1) return !puts(cudaGetErrorName(talk(argv[1])));
    const char *all[] = {"pinned",          "managed",       "registered",
                         "variable",        "stored-pinned", "stored-registered",
                         "stored-variable", "gate",          "stored-managed"};
    for (const char *how : all)
        if (talk(how)) FAIL("%s: %s", how, cudaGetErrorName(cudaGetLastError()));
    return pass();
}
