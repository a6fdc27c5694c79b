// cuRAND's host API, which fills arrays with random numbers. A generator is a set of lanes, each a
// subsequence of its engine (lanes.h), kept in device or host memory. They are started when the
// first values are asked for, and again after the seed, offset or ordering changes.
#include <curand.h>
#include <stdlib.h>

#include "lanes.h"
#include "libraries/common/contexts.h"
#include "libraries/common/handles.h"
#include "libraries/common/opencl.h"
#include "libraries/common/statuses.h"

struct curandGenerator_st {
    CoclEngine engine;
    bool on_host, started;
    cudaStream_t stream;
    Sequence sequence;
    unsigned long long context_id;       // of the lanes, when they are on a device
    unsigned long long restart_position; // where the lanes stand when they are next started
};

static const struct {
    unsigned usual, legacy;
} lane_counts[] = {
    [COCL_XORWOW] = {4096, 4096},
    [COCL_MRG32K3A] = {81920, 4096},
    [COCL_PHILOX] = {65536, 65536},
};

static HandleSet generators = HANDLE_SET_INIT;

DEFINE_VERSION_CALLS(curandStatus_t, curand, CURAND, CURAND_STATUS_OUT_OF_RANGE)

static curandStatus_t create(curandGenerator_t *result, curandRngType_t type, bool on_host) {
    CoclEngine engine;
    switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
    case CURAND_RNG_PSEUDO_XORWOW: engine = COCL_XORWOW; break;
    case CURAND_RNG_PSEUDO_MRG32K3A: engine = COCL_MRG32K3A; break;
    case CURAND_RNG_PSEUDO_PHILOX4_32_10: engine = COCL_PHILOX; break;
    default: return CURAND_STATUS_TYPE_ERROR;
    }
    if (!result) return CURAND_STATUS_INITIALIZATION_FAILED;
    if (!on_host && !open_device()) return CURAND_STATUS_INITIALIZATION_FAILED;
    curandGenerator_t generator = handle_create(&generators, sizeof *generator);
    if (!generator) return CURAND_STATUS_ALLOCATION_FAILED;
    generator->engine = engine;
    generator->on_host = on_host;
    generator->sequence.lane_count = lane_counts[engine].usual;
    *result = generator;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->on_host)
        free(generator->sequence.lanes);
    else
        cudaFree(generator->sequence.lanes);
    handle_destroy(&generators, generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

// As in NVIDIA's library, a new seed does not go back to the offset.
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (seed != generator->sequence.seed) generator->started = false;
    generator->sequence.seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    generator->restart_position = offset;
    generator->started = false;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    bool legacy = ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    // The dynamic ordering is the device's choice, so host generators have none.
    bool usual = ordering == CURAND_ORDERING_PSEUDO_DEFAULT ||
                 ordering == CURAND_ORDERING_PSEUDO_BEST ||
                 (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !generator->on_host);
    if (!legacy && !usual) return CURAND_STATUS_OUT_OF_RANGE;
    generator->sequence.lane_count =
        legacy ? lane_counts[generator->engine].legacy : lane_counts[generator->engine].usual;
    generator->started = false;
    return CURAND_STATUS_SUCCESS;
}

static void forget_lanes(void *object, void *context_id) {
    curandGenerator_t generator = object;
    if (!generator->on_host && generator->context_id == *(unsigned long long *)context_id)
        generator->sequence.lanes = NULL;
}

// A reset frees the lanes, and the program may be given their addresses.
static void forget_context(unsigned long long context_id, void *unused) {
    (void)unused;
    handles_visit(&generators, forget_lanes, &context_id);
}

static cudaError_t note_context(const coclQueue *queue, void *generator) {
    pthread_mutex_lock(&generators.lock);
    ((curandGenerator_t)generator)->context_id = queue->contextId;
    pthread_mutex_unlock(&generators.lock);
    return cudaSuccess;
}

static Lane *allocate_on_device(curandGenerator_t generator, size_t bytes) {
    static ResetWatch watch = RESET_WATCH_INIT(forget_context);
    if (!watch_resets(&watch) ||
        with_queue(cudaStreamPerThread, note_context, generator) != cudaSuccess)
        return NULL;
    void *lanes;
    return cudaMalloc(&lanes, bytes) == cudaSuccess ? lanes : NULL;
}

static curandStatus_t start(curandGenerator_t generator) {
    Sequence *sequence = &generator->sequence;
    if (generator->started)
        return sequence->lanes ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
    sequence->position = generator->restart_position;
    if (!sequence->lanes) {
        size_t bytes = lane_counts[generator->engine].usual * sizeof(Lane);
        sequence->lanes = generator->on_host ? malloc(bytes) : allocate_on_device(generator, bytes);
        if (!sequence->lanes) return CURAND_STATUS_ALLOCATION_FAILED;
    }
    if (generator->on_host)
        for (unsigned i = 0; i < sequence->lane_count; i++)
            start_lane(generator->engine, sequence, i);
    else if (launch_start(generator->engine, *sequence, generator->stream) != cudaSuccess)
        return CURAND_STATUS_LAUNCH_FAILURE;
    generator->started = true;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    return handle_exists(&generators, generator) ? start(generator) : CURAND_STATUS_NOT_INITIALIZED;
}

static curandStatus_t generate(curandGenerator_t generator, DrawKind kind, RandomFill fill) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    CoclEngine engine = generator->engine;
    if (engine != COCL_PHILOX && fill.count % values_per_step(kind))
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (fill.count == 0) return CURAND_STATUS_SUCCESS;
    size_t value_bytes = kind >= DRAW_UNIFORM_DOUBLE ? sizeof(double) : sizeof(float);
    if (generator->on_host ? !fill.output : !device_holds(fill.output, fill.count, value_bytes))
        return CURAND_STATUS_LAUNCH_FAILURE;
    curandStatus_t status = start(generator);
    if (status != CURAND_STATUS_SUCCESS) return status;

    fill.sequence = generator->sequence;
    fill.mean_float = (float)fill.mean;
    fill.deviation_float = (float)fill.deviation;
    unsigned width = values_per_draw(engine, kind);
    size_t draws = (values_used(engine, &fill.sequence) + fill.count + width - 1) / width;
    if (generator->on_host)
        for (size_t turn = 0; turn < draws; turn++) fill_lane(engine, kind, &fill, turn, turn + 1);
    else if (launch_fill(engine, kind, fill, draws, generator->stream) != cudaSuccess)
        return CURAND_STATUS_LAUNCH_FAILURE;
    generator->sequence.position += engine == COCL_PHILOX ? fill.count : draws;
    // NVIDIA's Philox counts whole draws here, although its positions count values.
    generator->restart_position += fill.count / width;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) {
    return generate(generator, DRAW_WORDS, (RandomFill){.output = output, .count = count});
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count) {
    return generate(generator, DRAW_UNIFORM, (RandomFill){.output = output, .count = count});
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output,
                                           size_t count) {
    return generate(generator, DRAW_UNIFORM_DOUBLE, (RandomFill){.output = output, .count = count});
}

static RandomFill normal_fill(void *output, size_t count, double mean, double deviation,
                              bool exponential) {
    return (RandomFill){.output = output,
                        .count = count,
                        .mean = mean,
                        .deviation = deviation,
                        .exponential = exponential};
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count,
                                    float mean, float deviation) {
    return generate(generator, DRAW_NORMAL, normal_fill(output, count, mean, deviation, false));
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                          double mean, double deviation) {
    return generate(generator, DRAW_NORMAL_DOUBLE,
                    normal_fill(output, count, mean, deviation, false));
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count,
                                       float mean, float deviation) {
    return generate(generator, DRAW_NORMAL, normal_fill(output, count, mean, deviation, true));
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *output,
                                             size_t count, double mean, double deviation) {
    return generate(generator, DRAW_NORMAL_DOUBLE,
                    normal_fill(output, count, mean, deviation, true));
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *output, size_t count,
                                     double lambda) {
    if (!(lambda > 0)) return CURAND_STATUS_OUT_OF_RANGE;
    return generate(generator, DRAW_POISSON,
                    (RandomFill){.output = output, .count = count, .mean = lambda});
}

curandStatus_t curandCreatePoissonDistribution(double lambda,
                                               curandDiscreteDistribution_t *distribution) {
    if (!distribution) return CURAND_STATUS_NOT_INITIALIZED;
    if (!(lambda > 0)) return CURAND_STATUS_OUT_OF_RANGE;
    struct curandDiscreteDistribution_st contents = {lambda};
    if (cudaMalloc((void **)distribution, sizeof contents) != cudaSuccess)
        return CURAND_STATUS_ALLOCATION_FAILED;
    if (cudaMemcpy(*distribution, &contents, sizeof contents, cudaMemcpyHostToDevice) ==
        cudaSuccess)
        return CURAND_STATUS_SUCCESS;
    cudaFree(*distribution);
    return CURAND_STATUS_LAUNCH_FAILURE;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
    return distribution && cudaFree(distribution) == cudaSuccess ? CURAND_STATUS_SUCCESS
                                                                 : CURAND_STATUS_NOT_INITIALIZED;
}
