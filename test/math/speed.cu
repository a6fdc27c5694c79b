// Times each maths function, to compare a build by cocl with one by nvcc.
//
//     speed gpu|cpu [PATTERN]
//
// prints picoseconds a call for each function whose name matches the regular expression. On a GPU
// each thread loops over many calls. On a CPU it makes one, so that the threads can be vectorised,
// and the time is that of one core.
#include "../kernels/check.h"
#include "functions.h"

#include <ctime>
#include <regex.h>
#include <string>
#include <utility>

constexpr int threads = 1 << 21, block = 256, calls_on_a_gpu = 100;

template <class R, int calls> __global__ void repeat(void *out) {
    using T = typename R::Argument;
    unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
    const T step = T((R::high - R::low) / (threads + calls + 1));
    T x = T(R::low) + step * T(int(thread * 40503 % threads) + 1), sum = 0;
#pragma unroll 1
    for (int i = 0; i < calls; i++, x += step) sum += R::run(x, x * T(0.375), T(1.5), T(2.5));
    ((T *)out)[thread] = sum;
}

static double best_seconds(void (*kernel)(void *), void *out, clockid_t clock) {
    auto now = [clock] {
        timespec time;
        clock_gettime(clock, &time);
        return double(time.tv_sec) + double(time.tv_nsec) * 1e-9;
    };
    double best = INFINITY;
    for (int attempt = 0; attempt < 4; attempt++) {
        double start = now();
        kernel<<<threads / block, block>>>(out);
        OK(cudaGetLastError());
        OK(cudaDeviceSynchronize());
        best = fmin(best, now() - start);
    }
    return best;
}

template <class R> static void time_row(bool gpu, const regex_t *pattern, void *out) {
    if constexpr (R::bound > 0) {
        if (regexec(pattern, R::name, 0, nullptr, 0) != 0) return;
        double seconds =
            gpu ? best_seconds(repeat<R, calls_on_a_gpu>, out, CLOCK_MONOTONIC) / calls_on_a_gpu
                : best_seconds(repeat<R, 1>, out, CLOCK_PROCESS_CPUTIME_ID);
        printf("%-20s %.2f\n", R::name, seconds / threads * 1e12);
    }
}

template <int... indices> static void time_rows(bool gpu, const regex_t *pattern, void *out,
                                                std::integer_sequence<int, indices...>) {
    for (auto time_one : {time_row<Row<indices>>...}) time_one(gpu, pattern, out);
}

int main(int argc, char **argv) {
    regex_t pattern;
    if (argc < 2 || regcomp(&pattern, argc > 2 ? argv[2] : "", REG_EXTENDED) != 0)
        FAIL("usage: speed gpu|cpu [PATTERN]");
    setlinebuf(stdout);
    void *out;
    OK(cudaMalloc(&out, threads * sizeof(double)));
    time_rows(argv[1] == std::string("gpu"), &pattern, out,
              std::make_integer_sequence<int, row_count>());
}
