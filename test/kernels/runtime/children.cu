// flags: -lnvrtc
// environment: COCL_CACHE_LIMIT=0 POCL_KERNEL_CACHE=0
// Compiling runs other programs. They work whatever this one does about SIGCHLD, it never sees them
// as its children, and they hold none of its descriptors.
#include "check.h"
#include <errno.h>
#include <fcntl.h>
#include <nvrtc.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

__global__ void count(int *place) { *place = blockDim.x * gridDim.x; }

static volatile sig_atomic_t signals;

static void reap(int) {
    signals = 1;
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
}

static void launch(int blocks, int threads) {
    int *place, got;
    OK(cudaMalloc(&place, sizeof got));
    count<<<blocks, threads>>>(place);
    OK(cudaMemcpy(&got, place, sizeof got, cudaMemcpyDeviceToHost));
    CHECK_EQ(got, blocks * threads);
    OK(cudaMemset2D(place, 2, 0, 1, 2));
    OK(cudaFree(place));
}

static nvrtcResult compile(const char *source) {
    nvrtcProgram program;
    OK(nvrtcCreateProgram(&program, source, "source.cu", 0, NULL, NULL));
    nvrtcResult result = nvrtcCompileProgram(program, 0, NULL);
    OK(nvrtcDestroyProgram(&program));
    return result;
}

int main() {
    int ends[2];
    OK(pipe2(ends, O_NONBLOCK));
    signal(SIGCHLD, SIG_IGN);
    launch(1, 1);
    CHECK_EQ(compile("wrong"), NVRTC_ERROR_COMPILATION);
    char byte;
    close(ends[1]);
    CHECK_EQ(read(ends[0], &byte, 1), 0);

    struct sigaction action = {};
    action.sa_flags = SA_NOCLDWAIT;
    sigaction(SIGCHLD, &action, NULL);
    launch(1, 64);

    signal(SIGCHLD, reap);
    launch(2000, 64);
    OK(compile("__global__ void nothing() {}"));
    OK(cudaDeviceReset());
    CHECK(wait(NULL) == -1 && errno == ECHILD);
    CHECK_EQ(signals, 0);
    return pass();
}
