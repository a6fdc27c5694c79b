// Denormal floats come out exactly on devices that flush them, where cocl tests a few values and
// then either lets the device do a run of arithmetic or repeats it with care. Each kernel here is
// guarded in another way, and meets numbers of many sizes. test/fuzz has random ones.
// flags: -fmad=false
// also: flushing rusticl-direct
// skip: oclgrind weak rusticl (the first is too slow, and the others add nothing)
#include <string.h>
#include <vector>

#include "check.h"

constexpr int THREADS = 2048, INPUTS = 24, OUTPUTS = 25;

struct Fused {
    __host__ __device__ static void run(const float *in, float *out, int) {
        for (int i = 0; i < 4; i++) {
            float a = in[i], b = in[4 + i] * 0x1p40f;
            out[i] = fmaf(a, b, in[8 + i]);
            out[4 + i] = fmaf(a, b, -(a * b));
        }
    }
};

struct DotProduct {
    __host__ __device__ static void run(const float *in, float *out, int turns) {
        float sum = in[23], largest = -INFINITY;
        for (int i = 0; i < turns; i++) {
            sum = fmaf(in[i] - in[i + 1], in[i + 12], sum);
            largest = fmaxf(largest, in[i] + in[22]);
        }
        out[0] = sum;
        out[1] = largest;
    }
};

// The loop ends only if its numbers are right, and stores as it goes.
struct Growth {
    __host__ __device__ static void run(const float *in, float *out, int) {
        float sum = in[3];
        int turns = 0;
        for (float x = fabsf(in[0]); x > 0 && x < 1; x *= 4096) {
            sum += x * in[1] - x * in[2];
            out[turns++] = sum;
        }
    }
};

// It has so many operations that its careful code is interpreted.
struct Tile {
    __host__ __device__ static void run(const float *in, float *out, int turns) {
        float sums[5][5] = {};
        for (int turn = 0; turn < turns / 4; turn++) {
#pragma unroll
            for (int i = 0; i < 200; i++) {
                int k = i / 25 % 4, row = i / 5 % 5, column = i % 5;
                sums[row][column] =
                    fmaf(in[turn + k + row], -in[12 + turn + k + column], sums[row][column]);
            }
        }
        for (int i = 0; i < 25; i++) out[i] = sums[i / 5][i % 5];
    }
};

// As large, and so long that llvmpipe would end it if the careful code took turns of its own.
struct Endurance {
    __host__ __device__ static void run(const float *in, float *out, int turns) {
        float ring[8] = {};
        for (int turn = 0; turn < 3000 * turns; turn++) {
#pragma unroll
            for (int i = 0; i < 200; i++) ring[i % 8] = in[turn % 4 + i % 7] - ring[(i + 1) % 8];
            out[turn % 8] = ring[0];
        }
    }
};

// Changes of sign keep denormals, and infinities that only the driver finds to be constants.
struct Signs {
    __host__ __device__ static void run(const float *in, float *out, int) {
        volatile float hidden = -INFINITY;
        out[0] = -in[0];
        out[1] = fabsf(in[1]);
        out[2] = fabsf(hidden) == INFINITY;
        out[3] = fminf(-hidden, in[2]);
        out[4] = fminf(fabsf(hidden), in[3]);
    }
};

template <typename Case> __global__ void each(const float *in, float *out, int turns) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    Case::run(in + t * INPUTS, out + t * OUTPUTS, turns);
}

// A thread's numbers are of about one size, with a few exceptions. Short fractions make ties.
static std::vector<float> make_inputs() {
    const int exponents[] = {0, -20, -39, -40, -41, -60, -63, -75, -83, -96, -104, -126, -140};
    std::vector<float> in(THREADS * INPUTS);
    unsigned state = 1;
    for (int i = 0; i < THREADS * INPUTS; i++) {
        int thread = i / INPUTS, exponent = exponents[thread % 13];
        bool is_exception = next_random(&state) % (thread % 3 ? 40 : 3) == 0;
        if (is_exception) exponent = (int)(next_random(&state) % 190) - 160;
        unsigned masks[] = {0x7fffff, 3, 0x700000, 0x400801};
        float digits = (float)(0x800000 | (next_random(&state) & masks[thread % 4]));
        in[i] = ldexpf(next_random(&state) & 256 ? digits : -digits, exponent - 23);
    }
    return in;
}

template <typename Case> static void check(const char *name, const std::vector<float> &in) {
    const int turns = 11;
    std::vector<float> got(THREADS * OUTPUTS), want(got.size());
    float *d_in, *d_out;
    OK(cudaMalloc(&d_in, in.size() * sizeof(float)));
    OK(cudaMalloc(&d_out, got.size() * sizeof(float)));
    OK(cudaMemcpy(d_in, in.data(), in.size() * sizeof(float), cudaMemcpyHostToDevice));
    OK(cudaMemset(d_out, 0, got.size() * sizeof(float)));
    each<Case><<<THREADS / 64, 64>>>(d_in, d_out, turns);
    OK(cudaMemcpy(got.data(), d_out, got.size() * sizeof(float), cudaMemcpyDeviceToHost));
    int denormals = 0;
    for (int t = 0; t < THREADS; t++) Case::run(&in[t * INPUTS], &want[t * OUTPUTS], turns);
    for (size_t i = 0; i < got.size(); i++) {
        denormals += fpclassify(want[i]) == FP_SUBNORMAL;
        if (memcmp(&got[i], &want[i], sizeof(float)))
            FAIL("%s: result %zu is %a, want %a", name, i, got[i], want[i]);
    }
    CHECK(denormals > 20);
    OK(cudaFree(d_in));
    OK(cudaFree(d_out));
}

static void check_endurance(const std::vector<float> &in) {
    const int turns = 11;
    float *data, want[8];
    OK(cudaMallocManaged(&data, (INPUTS + 8) * sizeof(float)));
    for (int i = 0; i < INPUTS; i++) data[i] = 1 + in[i];
    each<Endurance><<<1, 1>>>(data, data + INPUTS, turns);
    OK(cudaDeviceSynchronize());
    Endurance::run(data, want, turns);
    for (int i = 0; i < 8; i++) CHECK(data[INPUTS + i] == want[i]);
    OK(cudaFree(data));
}

int main() {
    std::vector<float> in = make_inputs();
    check<Fused>("fused", in);
    check<DotProduct>("dot product", in);
    check<Growth>("growth", in);
    check<Signs>("signs", in);
    check<Tile>("tile", in);
    check_endurance(in);
    return pass();
}
