// Three streams that each copy a chunk in, work on it and copy it out, so that all three overlap.
#include "bench.h"

__host__ __device__ inline unsigned stirred(unsigned value, int rounds) {
    for (int i = 0; i < rounds; i++) value = (value ^ value >> 15) * 0x2c1b3c6du + i;
    return value;
}

__global__ void stir(unsigned *values, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    values[i] = stirred(values[i], rounds);
}

BENCHMARK(pipeline) {
    int chunk = scaled(1 << 20), n = 12 * chunk, rounds = 250;
    size_t bytes = chunk * sizeof(unsigned);
    unsigned *in, *out;
    expect_success(cudaMallocHost(&in, n * sizeof *in));
    expect_success(cudaMallocHost(&out, n * sizeof *out));
    for (int i = 0; i < n; i++) in[i] = i;
    DeviceArray<unsigned> d_values(n);
    cudaStream_t streams[3];
    for (cudaStream_t &stream : streams) expect_success(cudaStreamCreate(&stream));

    measure("three_stream_pipeline", 3, [&] {
        for (int start = 0; start < n; start += chunk) {
            cudaStream_t stream = streams[start / chunk % 3];
            unsigned *values = d_values + start;
            cudaMemcpyAsync(values, in + start, bytes, cudaMemcpyHostToDevice, stream);
            stir<<<chunk / 256, 256, 0, stream>>>(values, rounds);
            cudaMemcpyAsync(out + start, values, bytes, cudaMemcpyDeviceToHost, stream);
        }
    });
    for (int i : samples(n)) expect_equal(out[i], stirred(i, rounds));

    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);
    cudaFreeHost(in);
    cudaFreeHost(out);
}
