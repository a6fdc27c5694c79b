// Crashes in the way that its argument names, or shows that the signals' actions are its own.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <thread>

__global__ void harmless(int *out) { *out = 1; }
__global__ void wander(int *out, int index) { out[index] = 1; }
__global__ void follow(int **rows) { **rows = 1; }

static void leave(int) { _exit(write(1, "handled\n", 8) != 8); }

static struct sigaction current_action() {
    struct sigaction action = {};
    sigaction(SIGSEGV, nullptr, &action);
    return action;
}

int main(int, char **arguments) {
    auto is = [&](const char *word) { return strcmp(arguments[1], word) == 0; };
    if (is("handler-before")) signal(SIGSEGV, leave);
    int *out;
    cudaMalloc(&out, 8);
    cudaMemset(out, 0, 8);
    int flags = current_action().sa_flags;
    harmless<<<1, 1>>>(out + 1);
    if (is("handler-after")) signal(SIGSEGV, leave);
    if (is("host")) std::thread([] { *(volatile int *)16 = 1; }).join();
    if (is("sent")) raise(SIGSEGV);
    cudaDeviceSynchronize();
    bool is_default = current_action().sa_handler == SIG_DFL && current_action().sa_flags == flags;
    if (is("idle")) return puts(is_default ? "default" : "changed") < 0;
    if (is("stored")) {
        cudaMemset(out, 0, 8);
        follow<<<1, 1>>>((int **)out);
    } else {
        wander<<<1, 1>>>(out, 200000000);
    }
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
