// All-pairs gravity, with bodies staged through dynamic shared memory.
#include "bench.h"

__host__ __device__ inline void attract(float3 &sum, float4 self, float4 other) {
    float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
    float squared = dx * dx + dy * dy + dz * dz + 0.01f;
#ifdef __CUDA_ARCH__
    float inverse = rsqrtf(squared);
#else
    float inverse = 1 / sqrtf(squared);
#endif
    float pull = other.w * inverse * inverse * inverse;
    sum.x += dx * pull;
    sum.y += dy * pull;
    sum.z += dz * pull;
}

__global__ void accelerations(const float4 *bodies, float3 *out, int n) {
    extern __shared__ float4 staged[];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 self = bodies[i];
    float3 sum = make_float3(0, 0, 0);
    for (int start = 0; start < n; start += blockDim.x) {
        staged[threadIdx.x] = bodies[start + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < blockDim.x; j++) attract(sum, self, staged[j]);
        __syncthreads();
    }
    out[i] = sum;
}

BENCHMARK(nbody) {
    int n = scaled_side(4096, 1) * 8;
    std::vector<float> r = random_floats(3 * n);
    std::vector<float4> bodies(n);
    for (int i = 0; i < n; i++) bodies[i] = make_float4(r[i], r[n + i], r[2 * n + i], 1.0f / n);
    DeviceArray<float4> d_bodies(bodies);
    DeviceArray<float3> d_out(n);
    measure(8, [&] { accelerations<<<n / 256, 256, 256 * sizeof(float4)>>>(d_bodies, d_out, n); });
    for (int i : samples(n)) {
        float3 want = make_float3(0, 0, 0), got = d_out.at(i);
        for (float4 other : bodies) attract(want, bodies[i], other);
        expect_near(got.x, want.x, 1e-3);
        expect_near(got.y, want.y, 1e-3);
        expect_near(got.z, want.z, 1e-3);
    }
}
