// A cuFFT plan fixes the sizes, types and memory layout of a transform. There are many functions
// that make one; each builds a PlanRequest, which is checked and laid out here.
#include <cufftXt.h>

#include "fft.h"
#include "libraries/common/handles.h"
#include "libraries/common/statuses.h"
#include "util/basics.h"

// No array spans more elements, which keeps sums of products of sizes from overflowing.
#define MOST_ELEMENTS 1e15

typedef struct {
    bool given;
    Index sizes[3], stride, distance;
} Embedding;

typedef struct {
    int rank;
    Index sizes[3];
    cufftType type;
    Index batch;
    Embedding input, output;
} PlanRequest;

static const struct {
    cufftType type;
    cudaDataType input_type, output_type;
    Signal input, output;
    bool is_double;
} transforms[] = {
    {CUFFT_C2C, CUDA_C_32F, CUDA_C_32F, SIGNAL_COMPLEX, SIGNAL_COMPLEX, false},
    {CUFFT_R2C, CUDA_R_32F, CUDA_C_32F, SIGNAL_REAL, SIGNAL_SPECTRUM, false},
    {CUFFT_C2R, CUDA_C_32F, CUDA_R_32F, SIGNAL_SPECTRUM, SIGNAL_REAL, false},
    {CUFFT_Z2Z, CUDA_C_64F, CUDA_C_64F, SIGNAL_COMPLEX, SIGNAL_COMPLEX, true},
    {CUFFT_D2Z, CUDA_R_64F, CUDA_C_64F, SIGNAL_REAL, SIGNAL_SPECTRUM, true},
    {CUFFT_Z2D, CUDA_C_64F, CUDA_R_64F, SIGNAL_SPECTRUM, SIGNAL_REAL, true},
};
#define TRANSFORM_COUNT (COUNT_OF(transforms))

static HandleSet plans = HANDLE_SET_INIT;

FftPlan *find_plan(cufftHandle handle) { return handle_object(&plans, handle); }

Index stored_width(Shape shape, Signal signal) {
    return signal == SIGNAL_SPECTRUM ? shape.sizes[2] / 2 + 1 : shape.sizes[2];
}

SignalLayout dense_layout(Shape shape, Index width) {
    return (SignalLayout){
        0, {shape.sizes[1] * width, width, 1}, shape.sizes[0] * shape.sizes[1] * width};
}

static cufftResult lay_out(const PlanRequest *request, const Embedding *embedding, Shape shape,
                           PlanSide *side) {
    side->layout = side->in_place_layout = dense_layout(shape, stored_width(shape, side->signal));
    // In place, a real row is padded to the length of its spectrum.
    if (side->signal == SIGNAL_REAL)
        side->in_place_layout = dense_layout(shape, 2 * stored_width(shape, SIGNAL_SPECTRUM));
    if (!embedding->given) return CUFFT_SUCCESS;

    if (embedding->stride < 1 || embedding->distance < 0 ||
        (double)embedding->distance * (double)shape.batch > MOST_ELEMENTS)
        return CUFFT_INVALID_VALUE;
    SignalLayout layout = {.distance = embedding->distance};
    Index step = embedding->stride;
    for (int given = request->rank - 1, axis = 2; given >= 0; given--, axis--) {
        Index needed = axis == 2 ? stored_width(shape, side->signal) : shape.sizes[axis];
        Index size = given ? embedding->sizes[given] : needed; // the first is never used
        if (size < needed || (double)step * (double)size > MOST_ELEMENTS)
            return CUFFT_INVALID_VALUE;
        layout.steps[axis] = step;
        step *= size;
    }
    side->layout = side->in_place_layout = layout;
    return CUFFT_SUCCESS;
}

static cufftResult describe(const PlanRequest *request, FftPlan *plan) {
    size_t row = 0;
    while (row < TRANSFORM_COUNT && transforms[row].type != request->type) row++;
    if (row == TRANSFORM_COUNT) return CUFFT_INVALID_TYPE;
    if (request->rank < 1 || request->rank > 3 || request->batch < 1) return CUFFT_INVALID_SIZE;
    plan->shape = (Shape){{1, 1, 1}, request->batch};
    double elements = (double)request->batch;
    for (int i = 0; i < request->rank; i++) {
        elements *= (double)request->sizes[i];
        if (request->sizes[i] < 1 || elements > MOST_ELEMENTS) return CUFFT_INVALID_SIZE;
        plan->shape.sizes[3 - request->rank + i] = request->sizes[i];
    }
    plan->is_double = transforms[row].is_double;
    plan->input.signal = transforms[row].input;
    plan->output.signal = transforms[row].output;
    cufftResult result = lay_out(request, &request->input, plan->shape, &plan->input);
    return result != CUFFT_SUCCESS ? result
                                   : lay_out(request, &request->output, plan->shape, &plan->output);
}

static cufftResult estimate(PlanRequest request, size_t *work_bytes) {
    if (!work_bytes) return CUFFT_INVALID_VALUE;
    *work_bytes = 0;
    return describe(&request, &(FftPlan){0});
}

static cufftResult make(cufftHandle handle, PlanRequest request, size_t *work_bytes) {
    FftPlan *plan = find_plan(handle);
    if (!plan || plan->type) return CUFFT_INVALID_PLAN;
    cufftResult result = describe(&request, plan);
    if (result != CUFFT_SUCCESS) return result;
    // Nothing is queued, but a stream is how the device's context is found.
    coclQueue queue;
    if (coclStreamBegin(cudaStreamPerThread, &queue) != cudaSuccess) return CUFFT_SETUP_FAILED;
    result = prepare(plan, &queue);
    coclStreamEnd(&queue);
    if (result == CUFFT_SUCCESS) plan->type = request.type;
    if (work_bytes) *work_bytes = 0;
    return result;
}

cufftResult cufftCreate(cufftHandle *plan) {
    if (!plan) return CUFFT_INVALID_VALUE;
    *plan = handle_number(&plans, handle_create(&plans, sizeof(FftPlan)));
    return *plan ? CUFFT_SUCCESS : CUFFT_ALLOC_FAILED;
}

cufftResult cufftDestroy(cufftHandle plan) {
    FftPlan *found = find_plan(plan);
    if (!found) return CUFFT_INVALID_PLAN;
    release(&found->resources);
    handle_destroy(&plans, found);
    return CUFFT_SUCCESS;
}

static cufftResult create_and_make(cufftHandle *plan, PlanRequest request) {
    cufftResult result = cufftCreate(plan);
    if (result != CUFFT_SUCCESS) return result;
    result = make(*plan, request, NULL);
    if (result != CUFFT_SUCCESS) {
        cufftDestroy(*plan);
        *plan = 0;
    }
    return result;
}

// The request that the parameters of a ...Many function make, whatever their width.
#define ITEM(array, i) ((array) && (i) < rank && rank <= 3 ? (array)[i] : 0)
#define ITEMS(array)                                                                               \
    { ITEM(array, 0), ITEM(array, 1), ITEM(array, 2) }
#define EMBEDDING(side)                                                                            \
    { side##_embedding != NULL, ITEMS(side##_embedding), side##_stride, side##_distance }
#define MANY(type)                                                                                 \
    (PlanRequest) { rank, ITEMS(n), type, batch, EMBEDDING(input), EMBEDDING(output) }

cufftResult cufftPlan1d(cufftHandle *plan, int nx, cufftType type, int batch) {
    return create_and_make(plan, (PlanRequest){1, {nx}, type, .batch = batch});
}

cufftResult cufftPlan2d(cufftHandle *plan, int nx, int ny, cufftType type) {
    return create_and_make(plan, (PlanRequest){2, {nx, ny}, type, .batch = 1});
}

cufftResult cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type) {
    return create_and_make(plan, (PlanRequest){3, {nx, ny, nz}, type, .batch = 1});
}

cufftResult cufftPlanMany(cufftHandle *plan, int rank, int *n, int *input_embedding,
                          int input_stride, int input_distance, int *output_embedding,
                          int output_stride, int output_distance, cufftType type, int batch) {
    return create_and_make(plan, MANY(type));
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch,
                            size_t *work_bytes) {
    return make(plan, (PlanRequest){1, {nx}, type, .batch = batch}, work_bytes);
}

cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *work_bytes) {
    return make(plan, (PlanRequest){2, {nx, ny}, type, .batch = 1}, work_bytes);
}

cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t *work_bytes) {
    return make(plan, (PlanRequest){3, {nx, ny, nz}, type, .batch = 1}, work_bytes);
}

cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int *n, int *input_embedding,
                              int input_stride, int input_distance, int *output_embedding,
                              int output_stride, int output_distance, cufftType type, int batch,
                              size_t *work_bytes) {
    return make(plan, MANY(type), work_bytes);
}

cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long *n,
                                long long *input_embedding, long long input_stride,
                                long long input_distance, long long *output_embedding,
                                long long output_stride, long long output_distance, cufftType type,
                                long long batch, size_t *work_bytes) {
    return make(plan, MANY(type), work_bytes);
}

cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t *work_bytes) {
    return estimate((PlanRequest){1, {nx}, type, .batch = batch}, work_bytes);
}

cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t *work_bytes) {
    return estimate((PlanRequest){2, {nx, ny}, type, .batch = 1}, work_bytes);
}

cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t *work_bytes) {
    return estimate((PlanRequest){3, {nx, ny, nz}, type, .batch = 1}, work_bytes);
}

cufftResult cufftEstimateMany(int rank, int *n, int *input_embedding, int input_stride,
                              int input_distance, int *output_embedding, int output_stride,
                              int output_distance, cufftType type, int batch, size_t *work_bytes) {
    return estimate(MANY(type), work_bytes);
}

cufftResult cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch,
                           size_t *work_bytes) {
    return find_plan(plan) ? estimate((PlanRequest){1, {nx}, type, .batch = batch}, work_bytes)
                           : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *work_bytes) {
    return find_plan(plan) ? estimate((PlanRequest){2, {nx, ny}, type, .batch = 1}, work_bytes)
                           : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                           size_t *work_bytes) {
    return find_plan(plan) ? estimate((PlanRequest){3, {nx, ny, nz}, type, .batch = 1}, work_bytes)
                           : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSizeMany(cufftHandle plan, int rank, int *n, int *input_embedding,
                             int input_stride, int input_distance, int *output_embedding,
                             int output_stride, int output_distance, cufftType type, int batch,
                             size_t *work_bytes) {
    return find_plan(plan) ? estimate(MANY(type), work_bytes) : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSizeMany64(cufftHandle plan, int rank, long long *n, long long *input_embedding,
                               long long input_stride, long long input_distance,
                               long long *output_embedding, long long output_stride,
                               long long output_distance, cufftType type, long long batch,
                               size_t *work_bytes) {
    return find_plan(plan) ? estimate(MANY(type), work_bytes) : CUFFT_INVALID_PLAN;
}

// 0 for a combination that we don't handle.
static cufftType type_between(cudaDataType input, cudaDataType output, cudaDataType compute) {
    for (size_t i = 0; i < TRANSFORM_COUNT; i++)
        if (transforms[i].input_type == input && transforms[i].output_type == output &&
            compute == (transforms[i].is_double ? CUDA_C_64F : CUDA_C_32F))
            return transforms[i].type;
    return 0;
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n,
                                long long *input_embedding, long long input_stride,
                                long long input_distance, cudaDataType input_type,
                                long long *output_embedding, long long output_stride,
                                long long output_distance, cudaDataType output_type,
                                long long batch, size_t *work_bytes, cudaDataType compute) {
    cufftType type = type_between(input_type, output_type, compute);
    return type ? make(plan, MANY(type), work_bytes) : CUFFT_NOT_SUPPORTED;
}

cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long *n, long long *input_embedding,
                               long long input_stride, long long input_distance,
                               cudaDataType input_type, long long *output_embedding,
                               long long output_stride, long long output_distance,
                               cudaDataType output_type, long long batch, size_t *work_bytes,
                               cudaDataType compute) {
    cufftType type = type_between(input_type, output_type, compute);
    if (!type) return CUFFT_NOT_SUPPORTED;
    return find_plan(plan) ? estimate(MANY(type), work_bytes) : CUFFT_INVALID_PLAN;
}

static cufftResult check(cufftHandle plan) {
    return find_plan(plan) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftGetSize(cufftHandle plan, size_t *work_bytes) {
    if (!work_bytes) return CUFFT_INVALID_VALUE;
    *work_bytes = 0;
    return check(plan);
}

// An empty work area meets every policy.
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t *work_bytes) {
    (void)work_bytes;
    return (unsigned)policy <= CUFFT_WORKAREA_PERFORMANCE ? check(plan) : CUFFT_INVALID_VALUE;
}

cufftResult cufftSetWorkArea(cufftHandle plan, void *area) {
    (void)area;
    return check(plan);
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int automatic) {
    (void)automatic;
    return check(plan);
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
    FftPlan *found = find_plan(plan);
    if (found) found->stream = stream;
    return check(plan);
}

DEFINE_VERSION_CALLS(cufftResult, cufft, CUFFT, CUFFT_INVALID_VALUE)
