// labels: slow
// libcu++'s devices, streams, buffers and launches, which call the driver API.
#include "check.h"
#include <cuda/algorithm>
#include <cuda/buffer>
#include <cuda/devices>
#include <cuda/launch>
#include <cuda/memory_pool>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/stream>
#include <cuda_fp16.h>
#include <vector>

const int N = 64;

struct AddRank {
    template <class Config> __device__ void operator()(Config config, cuda::std::span<int> values) {
        int i = cuda::gpu_thread.rank(cuda::grid, config);
        __half length = cuda::std::abs(cuda::std::complex<float>(15, 20));
        values[i] += i + (int)cuda::std::sqrt(length);
    }
};

int main() {
    cuda::device_ref device = cuda::devices[0];
    CHECK_EQ(device.attribute(cuda::device_attributes::warp_size), 32);
    cuda::stream stream{device};
    auto pool = cuda::device_default_memory_pool(device);
    auto buffer = cuda::make_buffer<int>(stream, pool, N, cuda::no_init);
    std::vector<int> got(N);
    cuda::fill_bytes(stream, buffer, 1);
    cuda::launch(stream, cuda::make_config(cuda::grid_dims(2), cuda::block_dims<N / 2>()),
                 AddRank(), buffer);
    cuda::copy_bytes(stream, buffer, got);
    stream.record_event().sync();
    for (int i = 0; i < N; i++) CHECK_EQ(got[i], 0x01010101 + i + 5);
    return pass();
}
