// flags: -lcurand
// Sobol's sequences and MTGP32 give the same values from the host API, on either side, and in
// kernels. The plain sequences are NVIDIA's bit for bit, and the scrambled ones are evenly spread.
#include "check.h"
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <string.h>
#include <vector>

typedef unsigned long long Word;
enum Kind { WORDS, UNIFORM, NORMAL, LOG_NORMAL, POISSON, MANY, UNIFORM_64, NORMAL_64, KINDS };
const int AXES = 3, MOST = 60000;
static void *memory;

static double value_at(Kind kind, bool is_wide, size_t i) {
    if (kind == WORDS && is_wide) return ((Word *)memory)[i] >> 11;
    if (kind == WORDS || kind == POISSON || kind == MANY) return ((unsigned *)memory)[i];
    return kind >= UNIFORM_64 ? ((double *)memory)[i] : ((float *)memory)[i];
}

struct Generator {
    curandGenerator_t handle;
    bool is_wide;
    Generator(curandRngType_t type, bool on_host, Word start)
        : is_wide(type >= CURAND_RNG_QUASI_SOBOL64) {
        OK((on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&handle, type));
        if (type == CURAND_RNG_PSEUDO_MTGP32) {
            OK(curandSetPseudoRandomGeneratorSeed(handle, start));
        } else {
            OK(curandSetQuasiRandomGeneratorDimensions(handle, AXES));
            OK(curandSetGeneratorOffset(handle, start));
        }
    }
    ~Generator() { OK(curandDestroyGenerator(handle)); }

    std::vector<double> draw(Kind kind, size_t n) {
        memset(memory, 0x55, 8 * (n + 1));
        OK(kind == WORDS && is_wide ? curandGenerateLongLong(handle, (Word *)memory, n)
           : kind == WORDS          ? curandGenerate(handle, (unsigned *)memory, n)
           : kind == UNIFORM        ? curandGenerateUniform(handle, (float *)memory, n)
           : kind == NORMAL         ? curandGenerateNormal(handle, (float *)memory, n, 0, 1)
           : kind == LOG_NORMAL     ? curandGenerateLogNormal(handle, (float *)memory, n, 1, 0.5f)
           : kind == UNIFORM_64     ? curandGenerateUniformDouble(handle, (double *)memory, n)
           : kind == NORMAL_64
               ? curandGenerateNormalDouble(handle, (double *)memory, n, 0, 1)
               : curandGeneratePoisson(handle, (unsigned *)memory, n, kind == MANY ? 900 : 4));
        OK(cudaDeviceSynchronize());
        CHECK_EQ(((char *)memory)[n * (kind >= UNIFORM_64 || (kind == WORDS && is_wide) ? 8 : 4)],
                 0x55);
        std::vector<double> values;
        for (size_t i = 0; i < n; i++) values.push_back(value_at(kind, is_wide, i));
        return values;
    }
};

static void check_same(Kind kind, const std::vector<double> &got, const double *want) {
    bool rounds = kind == NORMAL || kind == LOG_NORMAL || kind == NORMAL_64;
    for (size_t i = 0; i < got.size(); i++) CHECK_NEAR(got[i], want[i], rounds ? 4e-6 : 0);
}

// Each call goes on from the last, also where a 32-bit sequence starts again.
static void sides_agree(curandRngType_t type) {
    Generator host(type, true, 0xffffff00), device(type, false, 0xffffff00);
    for (size_t n : {MOST, 3, 600})
        for (int k = 0; k < (n == MOST ? 1 : KINDS); k++)
            check_same((Kind)k, device.draw((Kind)k, n), host.draw((Kind)k, n).data());
}

static void has_moments(curandRngType_t type) {
    const double means[] = {0, 0.5, 0, 3.0802, 4, 900, 0.5, 0};
    const double variances[] = {0, 1 / 12.0, 1, 2.6948, 4, 900, 1 / 12.0, 1};
    Generator generator(type, true, 1);
    for (int kind = UNIFORM; kind < KINDS; kind++) {
        double sum = 0, squares = 0, n = MOST / 5;
        for (double x : generator.draw((Kind)kind, n))
            x = (x - means[kind]) / sqrt(variances[kind]), sum += x, squares += x * x;
        bool is_even = type != CURAND_RNG_PSEUDO_MTGP32;
        CHECK_NEAR(sum / n, 0, is_even ? 0.002 : 0.04);
        CHECK_NEAR(squares / n, 1, is_even ? 0.02 : 0.1);
    }
}

template <class State> __device__ void draw_all(State *state, double *out, int step) {
    auto word = curand(state);
    out[WORDS * step] = sizeof word == 8 ? word >> 11 : word;
    out[UNIFORM * step] = curand_uniform(state);
    out[NORMAL * step] = curand_normal(state);
    out[LOG_NORMAL * step] = curand_log_normal(state, 1, 0.5f);
    out[POISSON * step] = curand_poisson(state, 4);
    out[MANY * step] = curand_poisson(state, 900);
    out[UNIFORM_64 * step] = curand_uniform_double(state);
    out[NORMAL_64 * step] = curand_normal_double(state);
}

__global__ void draw_sobol(curandDirectionVectors32_t *narrow, curandDirectionVectors64_t *wide,
                           Word *constants, double *out) {
    curandStateSobol32_t plain;
    curandStateScrambledSobol64_t scrambled;
    curand_init(narrow[threadIdx.x], 70, &plain);
    skipahead(7, &plain);
    curand_init(wide[threadIdx.x], constants[threadIdx.x], 77, &scrambled);
    draw_all(&plain, out + threadIdx.x, AXES);
    draw_all(&scrambled, out + KINDS * AXES + threadIdx.x, AXES);
}

__global__ void draw_twisters(curandStateMtgp32_t *states, double *out) {
    draw_all(&states[blockIdx.x], out + blockIdx.x * 256 + threadIdx.y * 16 + threadIdx.x, 512);
}

template <class T> static T *managed(size_t count, const T *from = nullptr) {
    T *items;
    OK(cudaMallocManaged(&items, count * sizeof(T)));
    if (from) memcpy(items, from, count * sizeof(T));
    return items;
}

static void kernels_agree() {
    curandDirectionVectors32_t *narrow;
    curandDirectionVectors64_t *wide;
    Word *constants;
    OK(curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    OK(curandGetDirectionVectors64(&wide, CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6));
    OK(curandGetScrambleConstants64(&constants));
    unsigned digest = 0;
    for (int i = 0; i < 20000 * 32; i++) digest = digest * 31 + narrow[i / 32][i % 32];
    CHECK_EQ(digest, 1059402868u);

    double *out = managed<double>(KINDS * 512);
    draw_sobol<<<1, AXES>>>(managed(AXES, narrow), managed(AXES, wide), managed(AXES, constants),
                            out);
    OK(cudaDeviceSynchronize());
    Generator plain(CURAND_RNG_QUASI_SOBOL32, true, 77);
    Generator scrambled(CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, true, 77);
    for (int k = 0; k < KINDS; k++) {
        check_same((Kind)k, plain.draw((Kind)k, AXES), out + k * AXES);
        check_same((Kind)k, scrambled.draw((Kind)k, AXES), out + (KINDS + k) * AXES);
    }

    auto *sets = managed<mtgp32_kernel_params_t>(1);
    auto *states = managed<curandStateMtgp32_t>(2);
    OK(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, sets));
    OK(curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, sets, 2, 5ull << 40));
    CHECK_EQ(curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, sets, 201, 0),
             CURAND_STATUS_OUT_OF_RANGE);
    draw_twisters<<<2, dim3(16, 16)>>>(states, out);
    OK(cudaDeviceSynchronize());
    Generator twisters(CURAND_RNG_PSEUDO_MTGP32, true, 5ull << 40);
    OK(curandSetGeneratorOrdering(twisters.handle, CURAND_ORDERING_PSEUDO_LEGACY));
    for (int k = 0; k < KINDS; k++) {
        check_same((Kind)k, twisters.draw((Kind)k, 512), out + k * 512);
        twisters.draw(WORDS, 62 * 256);
    }
}

// The first two dimensions put one of 256 points in each square of a 16 by 16 grid.
static void is_even(curandRngType_t type) {
    std::vector<double> x = Generator(type, false, 256).draw(UNIFORM_64, AXES * 256);
    int counts[16][16] = {};
    for (int i = 0; i < 256; i++) CHECK_EQ(counts[(int)(16 * x[i])][(int)(16 * x[256 + i])]++, 0);
}

static void refuses_bad_input() {
    Generator sobol(CURAND_RNG_QUASI_SOBOL32, false, 0),
        twisters(CURAND_RNG_PSEUDO_MTGP32, false, 0);
    CHECK_EQ(curandGenerate(sobol.handle, (unsigned *)memory, 4),
             CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    CHECK_EQ(curandGenerateLongLong(sobol.handle, (Word *)memory, 3), CURAND_STATUS_TYPE_ERROR);
    CHECK_EQ(curandSetPseudoRandomGeneratorSeed(sobol.handle, 1), CURAND_STATUS_TYPE_ERROR);
    CHECK_EQ(curandSetGeneratorOffset(twisters.handle, 1), CURAND_STATUS_TYPE_ERROR);
    for (unsigned count : {0, 20001})
        CHECK_EQ(curandSetQuasiRandomGeneratorDimensions(sobol.handle, count),
                 CURAND_STATUS_OUT_OF_RANGE);
    curandDirectionVectors32_t *vectors;
    CHECK_EQ(curandGetDirectionVectors32(&vectors, CURAND_DIRECTION_VECTORS_64_JOEKUO6),
             CURAND_STATUS_OUT_OF_RANGE);
}

int main() {
    memory = managed<Word>(MOST + 1);
    for (curandRngType_t type : {CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
                                 CURAND_RNG_QUASI_SOBOL64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64})
        sides_agree(type), has_moments(type), is_even(type);
    sides_agree(CURAND_RNG_PSEUDO_MTGP32), has_moments(CURAND_RNG_PSEUDO_MTGP32);
    // The digests are those of NVIDIA's library.
    unsigned digest = 0;
    for (double word : Generator(CURAND_RNG_PSEUDO_MTGP32, false, 0).draw(WORDS, MOST))
        digest = digest * 31 + (unsigned)word;
    CHECK_EQ(digest, 1669435157u);
    kernels_agree();
    refuses_bad_input();
    return pass();
}
