// Once cudaMemcpyAsync from pageable memory or a launch has returned, the host may overwrite the
// source or the arguments, even though the stream has not reached that work yet.
#include <algorithm>
#include <vector>

#include "check.h"
#include "held_streams.h"

constexpr int CHUNKS = 8;

struct Arguments {
    int slot;
    int terms[60];
};

__constant__ int bias;

__global__ void sum_terms(int *out, Arguments arguments) {
    int sum = bias;
    for (int term : arguments.terms) sum += term;
    out[arguments.slot] = sum;
}

static void check_reused_source(int chunk_size, cudaStream_t stream) {
    int *device;
    size_t bytes = chunk_size * sizeof(int);
    std::vector<int> source(chunk_size), result(CHUNKS * chunk_size);
    OK(cudaMalloc(&device, CHUNKS * bytes));
    delay(stream);
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        for (int i = 0; i < chunk_size; i++) source[i] = (chunk * chunk_size + i) * 3 + 1;
        OK(cudaMemcpyAsync(device + chunk * chunk_size, source.data(), bytes,
                           cudaMemcpyHostToDevice, stream));
        std::fill(source.begin(), source.end(), -1);
    }
    OK(cudaMemcpyAsync(result.data(), device, CHUNKS * bytes, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < CHUNKS * chunk_size; i++) CHECK_EQ(result[i], i * 3 + 1);
    OK(cudaFree(device));
}

static void check_reused_arguments(cudaStream_t stream) {
    int *out, result[CHUNKS];
    Arguments arguments;
    OK(cudaMalloc(&out, sizeof result));
    for (int slot = 0; slot < CHUNKS; slot++) {
        int host_bias = 1000 * slot;
        OK(cudaMemcpyToSymbolAsync(bias, &host_bias, sizeof(int), 0, cudaMemcpyHostToDevice,
                                   stream));
        host_bias = -1;
        arguments.slot = slot;
        std::fill_n(arguments.terms, 60, slot + 1);
        delay(stream);
        if (slot % 2) {
            sum_terms<<<1, 1, 0, stream>>>(out, arguments);
        } else {
            void *pointers[] = {&out, &arguments};
            OK(cudaLaunchKernel((const void *)sum_terms, 1, 1, pointers, 0, stream));
        }
        OK(cudaGetLastError());
        arguments = {};
    }
    OK(cudaStreamSynchronize(stream));
    OK(cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost));
    for (int slot = 0; slot < CHUNKS; slot++) CHECK_EQ(result[slot], 1000 * slot + 60 * (slot + 1));
    OK(cudaFree(out));
}

int main() {
    cudaStream_t stream;
    OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    check_reused_source(1, stream);
    check_reused_source(1000, stream);
    check_reused_source(300000, stream);
    check_reused_source(1000, 0);
    check_reused_arguments(stream);
    OK(cudaStreamDestroy(stream));
    return pass();
}
