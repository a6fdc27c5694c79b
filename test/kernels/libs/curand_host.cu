// flags: -lcurand
// cuRAND's host API fills device memory reproducibly: a seed fixes the sequence, an offset or a
// second call continues it, and the distributions have the moments asked for.
#include "check.h"
#include <curand.h>
#include <vector>

const int N = 16384, OFFSET = 4100;
static void *buffer;

template <class T> std::vector<T> download() {
    std::vector<T> values(N);
    OK(cudaMemcpy(values.data(), buffer, N * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
}

static curandGenerator_t create(curandRngType_t type, int seed, int offset) {
    curandGenerator_t generator;
    OK(curandCreateGenerator(&generator, type));
    OK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    OK(curandSetGeneratorOffset(generator, offset));
    return generator;
}

// Generates N words, in one call or in two.
static std::vector<unsigned> words(curandRngType_t type, int seed, int offset, int first = N) {
    curandGenerator_t generator = create(type, seed, offset);
    OK(cudaMemset(buffer, 0, N * sizeof(unsigned)));
    OK(curandGenerate(generator, (unsigned *)buffer, first));
    if (first < N) OK(curandGenerate(generator, (unsigned *)buffer + first, N - first));
    std::vector<unsigned> values = download<unsigned>();
    OK(curandDestroyGenerator(generator));
    return values;
}

template <class T> void check_moments(double mean, double deviation, bool unit_interval) {
    double sum = 0, squares = 0;
    for (T x : download<T>()) {
        if (unit_interval) CHECK(x > 0 && x <= 1);
        double z = (x - mean) / deviation;
        sum += z, squares += z * z;
    }
    CHECK_NEAR(sum / N, 0, 0.04);
    CHECK_NEAR(squares / N, 1, 0.06);
}

// A reset takes a generator's state, and the memory that held it may be the program's next.
static void check_reset() {
    OK(cudaDeviceReset());
    curandGenerator_t used = create(CURAND_RNG_PSEUDO_XORWOW, 1234, 0);
    curandGenerator_t unwanted = create(CURAND_RNG_PSEUDO_XORWOW, 1, 0);
    OK(curandGenerateSeeds(unwanted));
    OK(curandGenerateSeeds(used));
    OK(cudaDeviceReset());
    OK(cudaMalloc(&buffer, 1 << 20));
    OK(curandDestroyGenerator(unwanted));
    CHECK_EQ(curandGenerate(used, (unsigned *)buffer, N), CURAND_STATUS_LAUNCH_FAILURE);
    OK(curandSetGeneratorOffset(used, 0));
    OK(curandGenerate(used, (unsigned *)buffer, N));
    CHECK_EQ(download<unsigned>()[0], 0x253d5e15);
}

int main() {
    OK(cudaMalloc(&buffer, N * sizeof(double)));
    for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
        std::vector<unsigned> base = words(type, 1234, 0);
        CHECK(words(type, 1234, 0, 1000) == base);
        std::vector<unsigned> later = words(type, 1234, OFFSET), other = words(type, 1235, 0);
        for (int i = 0; i + OFFSET < N; i++) CHECK_EQ(later[i], base[i + OFFSET]);
        int same = 0;
        for (int i = 0; i < N; i++) same += other[i] == base[i];
        CHECK(same < 3);
        // By default XORWOW interleaves 4096 of the device API's subsequences.
        if (type == CURAND_RNG_PSEUDO_XORWOW)
            CHECK(base[0] == 0x253d5e15 && base[7] == 0xc8694a55 && base[4096] == 0x6f558604);
    }

    for (curandRngType_t type :
         {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A}) {
        curandGenerator_t generator = create(type, 99, 0);
        OK(curandGenerateUniform(generator, (float *)buffer, N));
        check_moments<float>(0.5, sqrt(1 / 12.0), true);
        OK(curandGenerateUniformDouble(generator, (double *)buffer, N));
        check_moments<double>(0.5, sqrt(1 / 12.0), true);
        OK(curandGenerateNormal(generator, (float *)buffer, N, 10, 3));
        check_moments<float>(10, 3, false);
        OK(curandGenerateNormalDouble(generator, (double *)buffer, N, -2, 0.25));
        check_moments<double>(-2, 0.25, false);
        if (type == CURAND_RNG_PSEUDO_DEFAULT)
            CHECK_EQ(curandGenerateNormal(generator, (float *)buffer, 7, 0, 1),
                     CURAND_STATUS_LENGTH_NOT_MULTIPLE);
        OK(curandDestroyGenerator(generator));
    }
    check_reset();
    return pass();
}
