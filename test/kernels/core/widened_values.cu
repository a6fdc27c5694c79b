// A widened value keeps its meaning beside a constant. Mesa has got comparisons of the two wrong,
// and mistaken the constant where it is the alternative to a value read from memory.
#include "check.h"

constexpr int THREADS = 32, WAYS = 10;

struct Narrow {
    int word;
    short half;
    unsigned short unsigned_half;
    signed char byte;
    unsigned char unsigned_byte;
    bool is_read;
};

struct Results {
    long long of[WAYS];
};

__host__ __device__ Results widen(const volatile Narrow &in) {
    long long wide = in.word;
    float scale = 2.5f;
    return {{
        (long long)(scale * (in.is_read ? (float)in.half : 1.0f)),
        (long long)(scale * (in.is_read ? (float)in.unsigned_half : 2.0f)),
        (long long)(scale * (in.is_read ? (float)in.byte : 3.0f)),
        (long long)(scale * (in.is_read ? (float)in.unsigned_byte : 4.0f)),
        (long long)(scale * (in.is_read ? (float)(unsigned long long)in.unsigned_half : 5.0f)),
        in.word * (in.is_read ? in.byte : 17496),
        in.word * (in.is_read ? in.byte : -3),
        in.word * (in.is_read ? in.half : 300),
        (__int128)(unsigned long long)in.half < (__int128)(in.word | 1),
        (long long)((__int128)wide * wide >> 64),
    }};
}

__global__ void widen_each(const Narrow *in, Results *out) {
    out[threadIdx.x] = widen(in[threadIdx.x]);
}

int main() {
    Narrow *in;
    Results *got;
    OK(cudaMallocManaged(&in, THREADS * sizeof *in));
    OK(cudaMallocManaged(&got, THREADS * sizeof *got));
    for (int i = 0; i < THREADS; i++) {
        int n = 1009 * (i - THREADS / 2);
        in[i] = {n, short(-n), (unsigned short)n, (signed char)n, (unsigned char)n, i % 3 != 0};
    }
    widen_each<<<1, THREADS>>>(in, got);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < THREADS; i++)
        for (int way = 0; way < WAYS; way++) CHECK_EQ(got[i].of[way], widen(in[i]).of[way]);
    return pass();
}
