// flags: -lcurand
// cuRAND's generators give NVIDIA's words for any seed, subsequence and offset, the same on the
// device and the host, and Poisson values of the right moments.
#include "check.h"
#include <curand_kernel.h>
#include <vector>

const unsigned long long SEED = 0x8765432112345678, FAR = 0xfedcba9876543211;

template <class State> __global__ void far_words(unsigned *words, unsigned long long far) {
    State state;
    curand_init(SEED, far, FAR / 3, &state);
    words[0] = curand(&state);
    skipahead_sequence(far / 5, &state);
    words[1] = curand(&state);
    curand_init(0, 1, 0, &state);
    curand_normal(&state);
    curand_normal(&state);
    curand_uniform_double(&state);
    words[2] = curand(&state);
}

template <class State> void check_device(std::vector<unsigned> known) {
    unsigned *words;
    OK(cudaMallocManaged(&words, 3 * sizeof *words));
    // MRG32k3a has 2^51 subsequences.
    far_words<State>
        <<<1, 1>>>(words, std::is_same<State, curandStateMRG32k3a_t>() ? FAR >> 14 : FAR);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 3; i++) CHECK_EQ(words[i], known[i]);
    OK(cudaFree(words));
}

// Draws of several kinds that pass over every lane, and then words that depend on all of them.
static void check_library(curandRngType_t type, curandOrdering_t ordering, unsigned known) {
    const size_t count = 270002;
    double *values[2];
    for (bool on_host : {false, true}) {
        curandGenerator_t generator;
        OK(cudaMallocManaged(&values[on_host], count * sizeof(double)));
        OK((on_host ? curandCreateGeneratorHost : curandCreateGenerator)(&generator, type));
        OK(curandSetPseudoRandomGeneratorSeed(generator, SEED));
        OK(curandSetGeneratorOffset(generator, 1000003));
        OK(curandSetGeneratorOrdering(generator, ordering));
        unsigned *words = (unsigned *)values[on_host], hash = 0;
        OK(curandGenerateUniformDouble(generator, values[on_host], 1001));
        OK(curandGenerateLogNormal(generator, (float *)words, 50, 0, 1));
        OK(curandGenerate(generator, words, count));
        OK(cudaDeviceSynchronize());
        for (size_t i = 0; i < count; i++) hash = hash * 31 + words[i];
        CHECK_EQ(hash, known);
        OK(curandGenerateNormalDouble(generator, values[on_host], 100, 1, 2));
        OK(curandDestroyGenerator(generator));
        OK(cudaDeviceSynchronize());
    }
    for (int i = 0; i < 100; i++) CHECK_NEAR(values[0][i], values[1][i], 1e-12);
    for (double *array : values) OK(cudaFree(array));
}

static void check_poisson() {
    const int count = 40000;
    unsigned *values;
    curandGenerator_t generator;
    OK(cudaMallocManaged(&values, count * sizeof *values));
    OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
    for (double lambda : {0.3, 9.0, 11.0, 5000.0}) {
        OK(curandGeneratePoisson(generator, values, count, lambda));
        OK(cudaDeviceSynchronize());
        double mean = 0, variance = 0;
        for (int i = 0; i < count; i++) {
            double z = (values[i] - lambda) / sqrt(lambda);
            mean += z / count, variance += z * z / count;
        }
        // Five standard errors.
        CHECK_NEAR(mean, 0, 0.025);
        CHECK_NEAR(variance, 1, 0.06);
    }
    CHECK_EQ(curandGeneratePoisson(generator, values, count, -1), CURAND_STATUS_OUT_OF_RANGE);
    CHECK_EQ(curandSetGeneratorOrdering(generator, CURAND_ORDERING_QUASI_DEFAULT),
             CURAND_STATUS_OUT_OF_RANGE);
    CHECK_EQ(curandSetQuasiRandomGeneratorDimensions(generator, 2), CURAND_STATUS_TYPE_ERROR);
    OK(curandDestroyGenerator(generator));
    CHECK_EQ(curandGenerate(nullptr, values, 1), CURAND_STATUS_NOT_INITIALIZED);
}

// The known values are those of NVIDIA's cuRAND 10.4.
int main() {
    check_device<curandStateXORWOW_t>({0xf148f039, 0xb4fa89a1, 0x7d569691});
    check_device<curandStateMRG32k3a_t>({0x07f9f883, 0xe119fab9, 0xb780e304});
    check_device<curandStatePhilox4_32_10_t>({0x9bf7e92f, 0x8b9739ea, 0x83f875f0});
    check_library(CURAND_RNG_PSEUDO_XORWOW, CURAND_ORDERING_PSEUDO_DEFAULT, 0xe449a4bf);
    check_library(CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_DEFAULT, 0x28e530c1);
    check_library(CURAND_RNG_PSEUDO_MRG32K3A, CURAND_ORDERING_PSEUDO_LEGACY, 0x779f1379);
    check_library(CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_ORDERING_PSEUDO_DEFAULT, 0xbabf338f);
    check_poisson();
    return pass();
}
