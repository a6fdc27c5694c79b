// cuRAND's host API, which fills arrays with random numbers. A generator is a set of lanes, each a
// subsequence of its engine (lanes.h), or one of Sobol's dimensions or MTGP32's sequences
// (inverting.h). They are kept in device or host memory. They are started when the first values are
// asked for, and again after a setting changes.
#include <curand.h>
#include <stdlib.h>

#include "inverting.h"
#include "libraries/common/contexts.h"
#include "libraries/common/handles.h"
#include "libraries/common/opencl.h"
#include "libraries/common/statuses.h"
#include "libraries/common/work.h"
#include "util/basics.h"

typedef enum { ENGINE, SOBOL, TWISTER } Family;

struct curandGenerator_st {
    Family family;
    CoclEngine engine;          // in that family
    bool is_wide, is_scrambled; // in Sobol's
    bool on_host, started;
    cudaStream_t stream;
    Sequence sequence;
    size_t lane_bytes;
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

static const struct {
    curandRngType_t type;
    struct curandGenerator_st generator;
} types[] = {
    {CURAND_RNG_PSEUDO_DEFAULT, {.engine = COCL_XORWOW}},
    {CURAND_RNG_PSEUDO_XORWOW, {.engine = COCL_XORWOW}},
    {CURAND_RNG_PSEUDO_MRG32K3A, {.engine = COCL_MRG32K3A}},
    {CURAND_RNG_PSEUDO_PHILOX4_32_10, {.engine = COCL_PHILOX}},
    {CURAND_RNG_PSEUDO_MTGP32, {.family = TWISTER}},
    {CURAND_RNG_QUASI_DEFAULT, {.family = SOBOL}},
    {CURAND_RNG_QUASI_SOBOL32, {.family = SOBOL}},
    {CURAND_RNG_QUASI_SOBOL64, {.family = SOBOL, .is_wide = true}},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, {.family = SOBOL, .is_scrambled = true}},
    {CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, {.family = SOBOL, .is_wide = true, .is_scrambled = true}},
};

static unsigned lane_count(curandGenerator_t generator, bool legacy) {
    if (generator->family == SOBOL) return 1;
    if (generator->family == TWISTER) return legacy ? LEGACY_TWISTERS : USUAL_TWISTERS;
    return legacy ? lane_counts[generator->engine].legacy : lane_counts[generator->engine].usual;
}

static curandStatus_t create(curandGenerator_t *result, curandRngType_t type, bool on_host) {
    size_t row = 0;
    while (row < COUNT_OF(types) && types[row].type != type) row++;
    if (row == COUNT_OF(types)) return CURAND_STATUS_TYPE_ERROR;
    if (!result) return CURAND_STATUS_INITIALIZATION_FAILED;
    if (!on_host && !open_device()) return CURAND_STATUS_INITIALIZATION_FAILED;
    curandGenerator_t generator = handle_create(&generators, sizeof *generator);
    if (!generator) return CURAND_STATUS_ALLOCATION_FAILED;
    pthread_mutex_lock(&generators.lock); // a reset may be looking at it
    *generator = types[row].generator;
    generator->on_host = on_host;
    pthread_mutex_unlock(&generators.lock);
    generator->sequence.lane_count = lane_count(generator, false);
    *result = generator;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, true);
}

static void free_lanes(curandGenerator_t generator) {
    if (generator->on_host)
        free(generator->sequence.lanes);
    else
        cudaFree(generator->sequence.lanes);
    generator->sequence.lanes = NULL;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    free_lanes(generator);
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
    if (generator->family == SOBOL) return CURAND_STATUS_TYPE_ERROR;
    if (seed != generator->sequence.seed) generator->started = false;
    generator->sequence.seed = seed;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->family == TWISTER) return CURAND_STATUS_TYPE_ERROR;
    generator->restart_position = offset;
    generator->started = false;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->family == SOBOL)
        return ordering == CURAND_ORDERING_QUASI_DEFAULT ? CURAND_STATUS_SUCCESS
                                                         : CURAND_STATUS_OUT_OF_RANGE;
    bool legacy = ordering == CURAND_ORDERING_PSEUDO_LEGACY;
    // The dynamic ordering is the device's choice, so host generators have none.
    bool usual = ordering == CURAND_ORDERING_PSEUDO_DEFAULT ||
                 ordering == CURAND_ORDERING_PSEUDO_BEST ||
                 (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !generator->on_host);
    if (!legacy && !usual) return CURAND_STATUS_OUT_OF_RANGE;
    unsigned count = lane_count(generator, legacy);
    if (generator->family == ENGINE || count != generator->sequence.lane_count)
        generator->started = false;
    generator->sequence.lane_count = count;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->family != SOBOL) return CURAND_STATUS_TYPE_ERROR;
    if (dimensions < 1 || dimensions > SOBOL_DIMENSIONS) return CURAND_STATUS_OUT_OF_RANGE;
    generator->sequence.lane_count = dimensions;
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

static curandStatus_t start_engine(curandGenerator_t generator) {
    Sequence *sequence = &generator->sequence;
    if (generator->on_host)
        for (unsigned i = 0; i < sequence->lane_count; i++)
            start_lane(generator->engine, sequence, i);
    else if (launch_start(generator->engine, *sequence, generator->stream) != cudaSuccess)
        return CURAND_STATUS_LAUNCH_FAILURE;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t start_inverting(curandGenerator_t generator, size_t bytes) {
    Sequence *sequence = &generator->sequence;
    void *made = generator->on_host ? sequence->lanes : calloc(1, bytes);
    if (!made) return CURAND_STATUS_ALLOCATION_FAILED;
    if (generator->family == SOBOL)
        make_sobol_axes(made, sequence->lane_count, generator->is_scrambled);
    else
        make_twisters(made, sequence->seed);
    if (generator->on_host) return CURAND_STATUS_SUCCESS;
    // The wait comes first, so that no graph keeps the address of memory that is about to go.
    Work work = {.stream = generator->stream};
    work_check(&work, cudaStreamSynchronize(work.stream));
    work_copy(&work, sequence->lanes, made, bytes);
    free(made);
    return work_finish(&work) == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

static curandStatus_t start(curandGenerator_t generator) {
    Sequence *sequence = &generator->sequence;
    if (generator->started)
        return sequence->lanes ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
    sequence->position = generator->restart_position;
    size_t bytes = generator->family == SOBOL     ? sequence->lane_count * sizeof(SobolAxis)
                   : generator->family == TWISTER ? sizeof(Twisters)
                                                  : lane_count(generator, false) * sizeof(Lane);
    if (sequence->lanes && bytes > generator->lane_bytes) free_lanes(generator);
    if (!sequence->lanes) {
        sequence->lanes = generator->on_host ? malloc(bytes) : allocate_on_device(generator, bytes);
        if (!sequence->lanes) return CURAND_STATUS_ALLOCATION_FAILED;
        generator->lane_bytes = bytes;
    }
    curandStatus_t status =
        generator->family == ENGINE ? start_engine(generator) : start_inverting(generator, bytes);
    generator->started = status == CURAND_STATUS_SUCCESS;
    return status;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    if (generator->family == TWISTER) generator->started = false; // as in NVIDIA's library
    return start(generator);
}

static curandStatus_t invert(curandGenerator_t generator, DrawKind kind, RandomFill fill) {
    InvertingFill task = {fill, kind, generator->family == SOBOL, generator->is_wide};
    if (generator->on_host)
        invert_on_host(&task);
    else if (invert_on_device(task, generator->stream) != cudaSuccess)
        return CURAND_STATUS_LAUNCH_FAILURE;
    generator->sequence.position += fill.count / (task.is_sobol ? fill.sequence.lane_count : 1);
    if (task.is_sobol) generator->restart_position = generator->sequence.position;
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t generate(curandGenerator_t generator, DrawKind kind, RandomFill fill) {
    if (!handle_exists(&generators, generator)) return CURAND_STATUS_NOT_INITIALIZED;
    CoclEngine engine = generator->engine;
    if (generator->family == SOBOL ? fill.count % generator->sequence.lane_count
                                   : generator->family == ENGINE && engine != COCL_PHILOX &&
                                         fill.count % values_per_step(kind))
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (fill.count == 0) return CURAND_STATUS_SUCCESS;
    bool is_wide = kind == DRAW_WORDS ? generator->is_wide : kind >= DRAW_UNIFORM_DOUBLE;
    if (generator->on_host ? !fill.output : !device_holds(fill.output, fill.count, is_wide ? 8 : 4))
        return CURAND_STATUS_LAUNCH_FAILURE;
    curandStatus_t status = start(generator);
    if (status != CURAND_STATUS_SUCCESS) return status;

    fill.sequence = generator->sequence;
    fill.mean_float = (float)fill.mean;
    fill.deviation_float = (float)fill.deviation;
    if (generator->family != ENGINE) return invert(generator, kind, fill);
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

static curandStatus_t generate_words(curandGenerator_t generator, bool are_wide, void *output,
                                     size_t count) {
    if (handle_exists(&generators, generator) && generator->is_wide != are_wide)
        return CURAND_STATUS_TYPE_ERROR;
    return generate(generator, DRAW_WORDS, (RandomFill){.output = output, .count = count});
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) {
    return generate_words(generator, false, output, count);
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *output,
                                      size_t count) {
    return generate_words(generator, true, output, count);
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
