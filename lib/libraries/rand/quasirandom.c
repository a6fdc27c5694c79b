// cuRAND's calls for quasi-random generators, which this library lacks. PyCUDA binds some of them
// as it loads, so they exist and refuse.
#include <curand.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter)

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
    return CURAND_STATUS_TYPE_ERROR;
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *output,
                                      size_t count) {
    return CURAND_STATUS_TYPE_ERROR;
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors,
                                           curandDirectionVectorSet_t set) {
    return CURAND_STATUS_TYPE_ERROR;
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors,
                                           curandDirectionVectorSet_t set) {
    return CURAND_STATUS_TYPE_ERROR;
}

curandStatus_t curandGetScrambleConstants32(unsigned **constants) {
    return CURAND_STATUS_TYPE_ERROR;
}

curandStatus_t curandGetScrambleConstants64(unsigned long long **constants) {
    return CURAND_STATUS_TYPE_ERROR;
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
