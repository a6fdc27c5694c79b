// environment: COCL_JOINS_WRONGLY=1
// Saturating sums that feed more 64-bit arithmetic, quotients of doubles by a constant, counts of a
// byte's bits, and divisions behind a test for zero are exact. NVIDIA's Vulkan driver has got such
// code wrong, so this runs the workaround for that.
#include "check.h"

using u64 = unsigned long long;
constexpr int THREADS = 64;

struct Results {
    u64 hash;
    double quotient;
    int ones, share;
};

__host__ __device__ Results work_out(u64 a, u64 b, unsigned char byte) {
    u64 sum = a + b < a ? ~0ull : a + b, hash = (b ^ b >> 29) * 0x9e3779b97f4a7c15ull + sum;
    int whole = (int)(a >> 32) % 79, parts = (int)(b >> 61) - 3;
    return {hash ^ hash >> 29, (double)(a >> 20) / 40.0, __builtin_popcount(byte),
            parts == 0 || parts == -1 ? whole : whole / parts};
}

__global__ void work_out_each(const u64 *in, Results *out) {
    unsigned i = threadIdx.x;
    out[i] = work_out(in[i], in[i + 1], ((const unsigned char *)in)[i]);
}

int main() {
    u64 *in;
    Results *got;
    OK(cudaMallocManaged(&in, (THREADS + 1) * sizeof *in));
    OK(cudaMallocManaged(&got, THREADS * sizeof *got));
    for (int i = 0; i <= THREADS; i++) in[i] = (i * i + 1) * 0xd1b54a32d192ed6bull;
    work_out_each<<<1, THREADS>>>(in, got);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++) {
        Results want = work_out(in[i], in[i + 1], ((const unsigned char *)in)[i]);
        CHECK_EQ(got[i].ones, want.ones);
        CHECK_EQ(got[i].share, want.share);
        CHECK(got[i].hash == want.hash && got[i].quotient == want.quotient);
    }
    return pass();
}
