// A convolution's algorithms, and the questions that a program asks about them. There are two
// methods: matrix products, which do any convolution with no workspace, and Winograd's. The lists
// have NVIDIA's names for those, and a call that names any other gets matrix products.
#include "libraries/common/opencl.h"
#include "libraries/dnn/convolution.h"

// In every pass, algorithms 1 and 0 are matrix products.
enum { MOST_LISTED = 3, PRODUCTS = 1 };

static const struct {
    int count, winograd;
} names[] = {
    [PASS_X] = {CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT,
                CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED},
    [PASS_W] = {CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT,
                CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED},
    [PASS_Y] = {CUDNN_CONVOLUTION_FWD_ALGO_COUNT, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED},
};

static size_t workspace_for(Work *work, const Convolution *convolution, int algorithm) {
    bool is_named = require(work, algorithm >= 0 && algorithm < names[convolution->pass].count);
    return is_named && algorithm == names[convolution->pass].winograd
               ? winograd_workspace(convolution)
               : 0;
}

void take_algorithm(Work *work, Convolution *convolution, int algorithm, void *workspace,
                    size_t workspace_bytes) {
    size_t needed = workspace_for(work, convolution, algorithm);
    require(work, !needed || (workspace_bytes >= needed && device_holds(workspace, needed, 1)));
    convolution->workspace = needed ? workspace : NULL;
}

void convolve(Work *work, const Convolution *convolution, double alpha, double beta) {
    (convolution->workspace ? convolve_by_winograd : convolve_by_products)(work, convolution, alpha,
                                                                           beta);
}

typedef struct {
    int algorithm;
    size_t bytes;
    float milliseconds;
} Choice;

// The choices are listed best first.
typedef struct {
    Work work;
    Convolution convolution;
    int count;
    Choice choices[MOST_LISTED];
} Query;

static Query begin_query(cudnnHandle_t handle, Pass pass, cudnnConvolutionDescriptor_t descriptor,
                         cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w,
                         cudnnTensorDescriptor_t y, size_t most_bytes) {
    Query query = {begin_call(handle), .count = 0};
    query.convolution = take_convolution(&query.work, pass, descriptor, x, w, y);
    Choice winograd = {names[pass].winograd,
                       workspace_for(&query.work, &query.convolution, names[pass].winograd), -1};
    bool fits = winograd.bytes && winograd.bytes <= most_bytes;
    bool is_first = fits && winograd_pays(&query.convolution);
    if (is_first) query.choices[query.count++] = winograd;
    for (int algorithm = PRODUCTS; algorithm >= 0; algorithm--)
        query.choices[query.count++] = (Choice){algorithm, 0, -1};
    if (fits && !is_first) query.choices[query.count++] = winograd;
    return query;
}

// The first run builds the kernels.
static float time_pass(Work *work, const Convolution *convolution) {
    float milliseconds = -1;
    cudaEvent_t events[2] = {NULL, NULL};
    for (int i = 0; i < 2 && work->status == cudaSuccess; i++) {
        convolve(work, convolution, 1, 0);
        if (work_check(work, cudaEventCreateWithFlags(&events[i], 0)))
            work_check(work, cudaEventRecord(events[i], work->stream));
    }
    if (work->status == cudaSuccess && work_check(work, cudaEventSynchronize(events[1])))
        work_check(work, cudaEventElapsedTime(&milliseconds, events[0], events[1]));
    for (int i = 0; i < 2; i++)
        if (events[i]) cudaEventDestroy(events[i]);
    return milliseconds;
}

// Times the choices and sorts them. With no workspace from the program, it takes scratch memory.
static void time_choices(Query *query, void *workspace) {
    Work *work = &query->work;
    Choice *choices = query->choices;
    float products = time_pass(work, &query->convolution);
    for (int i = 0; i < query->count; i++) {
        Choice choice = choices[i];
        take_algorithm(work, &query->convolution, choice.algorithm,
                       workspace ? workspace : work_scratch(work, choice.bytes), choice.bytes);
        choice.milliseconds = choice.bytes ? time_pass(work, &query->convolution) : products;
        int place = i;
        for (; place && choices[place - 1].milliseconds > choice.milliseconds; place--)
            choices[place] = choices[place - 1];
        choices[place] = choice;
    }
}

static void time_with_made_up_data(Query *query) {
    for (size_t i = 0; i < COUNT_OF(query->convolution.tensors); i++) {
        Tensor *tensor = &query->convolution.tensors[i];
        tensor->data = work_scratch(&query->work, span_bytes(tensor));
        work_fill(&query->work, tensor->data, 0, span_bytes(tensor));
    }
    time_choices(query, NULL);
}

// How much workspace a search may ask for: a part of what the device has free.
static size_t spare_bytes(void) {
    size_t available = 0, total = 0;
    cudaMemGetInfo(&available, &total);
    return available / 4;
}

// For the queries of release 7, whose preference is no workspace, the fastest, or a limit.
static size_t preferred_limit(unsigned preference, size_t most_bytes) {
    return preference == CUDNN_CONVOLUTION_FWD_NO_WORKSPACE     ? 0
           : preference == CUDNN_CONVOLUTION_FWD_PREFER_FASTEST ? spare_bytes()
                                                                : most_bytes;
}

static bool has_room(Query *query, int room, const int *count, const void *results) {
    return require(&query->work, room > 0 && count && results);
}

// The three passes have the same queries, with types of their own. The first two layouts are those
// of a pass's inputs, and the last that of its result. X, W and Y name those three by their tensor.
#define DEFINE_QUERIES(Name, Short, pass, First, Second, Result, X, W, Y)                          \
    static cudnnStatus_t list_##Short(Query *query, int room, int *count,                          \
                                      cudnnConvolution##Short##AlgoPerf_t *results) {              \
        if (!has_room(query, room, count, results)) return end_call(&query->work);                 \
        *count = room < query->count ? room : query->count;                                        \
        for (int i = 0; i < *count; i++)                                                           \
            results[i] = (cudnnConvolution##Short##AlgoPerf_t){                                    \
                .algo = (cudnnConvolution##Short##Algo_t)query->choices[i].algorithm,              \
                .memory = query->choices[i].bytes,                                                 \
                .time = query->choices[i].milliseconds,                                            \
                .determinism = CUDNN_DETERMINISTIC,                                                \
                .mathType = query->convolution.shape.math};                                        \
        return end_call(&query->work);                                                             \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##AlgorithmMaxCount(cudnnHandle_t handle, int *count) { \
        Work work = begin_call(handle);                                                            \
        if (require(&work, count)) ANSWER(count, MOST_LISTED);                                     \
        return end_call(&work);                                                                    \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##Algorithm(                                            \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout,                            \
        cudnnConvolution##Short##Preference_t preference, size_t most_bytes,                       \
        cudnnConvolution##Short##Algo_t *algorithm) {                                              \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout,   \
                                  preferred_limit(preference, most_bytes));                        \
        if (require(&query.work, algorithm && (unsigned)preference <= 2))                          \
            ANSWER(algorithm, (cudnnConvolution##Short##Algo_t)query.choices[0].algorithm);        \
        return end_call(&query.work);                                                              \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##Algorithm_v7(                                         \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout, int room, int *count,      \
        cudnnConvolution##Short##AlgoPerf_t *results) {                                            \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout,   \
                                  spare_bytes());                                                  \
        return list_##Short(&query, room, count, results);                                         \
    }                                                                                              \
    cudnnStatus_t cudnnFindConvolution##Name##Algorithm(                                           \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout, int room, int *count,      \
        cudnnConvolution##Short##AlgoPerf_t *results) {                                            \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout,   \
                                  spare_bytes());                                                  \
        if (has_room(&query, room, count, results)) time_with_made_up_data(&query);                \
        return list_##Short(&query, room, count, results);                                         \
    }                                                                                              \
    cudnnStatus_t cudnnFindConvolution##Name##AlgorithmEx(                                         \
        cudnnHandle_t handle, First first_layout, const void *first, Second second_layout,         \
        const void *second, cudnnConvolutionDescriptor_t convolution, Result result_layout,        \
        void *result, int room, int *count, cudnnConvolution##Short##AlgoPerf_t *results,          \
        void *workspace, size_t workspace_bytes) {                                                 \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout,   \
                                  workspace ? workspace_bytes : 0);                                \
        take_convolution_data(&query.work, &query.convolution, X, W, Y);                           \
        if (has_room(&query, room, count, results)) time_choices(&query, workspace);               \
        return list_##Short(&query, room, count, results);                                         \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##WorkspaceSize(                                        \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout,                            \
        cudnnConvolution##Short##Algo_t algorithm, size_t *bytes) {                                \
        Query query =                                                                              \
            begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout, 0);         \
        return end_size_query(&query.work, bytes,                                                  \
                              workspace_for(&query.work, &query.convolution, (int)algorithm));     \
    }

DEFINE_QUERIES(Forward, Fwd, PASS_Y, cudnnTensorDescriptor_t, cudnnFilterDescriptor_t,
               cudnnTensorDescriptor_t, first, second, result)
DEFINE_QUERIES(BackwardData, BwdData, PASS_X, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t,
               cudnnTensorDescriptor_t, result, first, second)
DEFINE_QUERIES(BackwardFilter, BwdFilter, PASS_W, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
               cudnnFilterDescriptor_t, first, result, second)
