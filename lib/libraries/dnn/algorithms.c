// The questions that a program asks before a convolution: which algorithm, and how much workspace.
// A pass has one method, matrix products, which needs no workspace. The lists have the two
// algorithms that NVIDIA names for that method, and a call that names another gets it too.
#include "libraries/dnn/convolution.h"

// In every pass, the two are numbers 1 and 0.
enum { LISTED = 2, FIRST_ALGORITHM = 1 };

void check_algorithm(Work *work, const Convolution *convolution, int algorithm) {
    static const int counts[] = {[PASS_X] = CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT,
                                 [PASS_W] = CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT,
                                 [PASS_Y] = CUDNN_CONVOLUTION_FWD_ALGO_COUNT};
    require(work, algorithm >= 0 && algorithm < counts[convolution->pass]);
}

// What a query has learnt.
typedef struct {
    Work work;
    Convolution convolution;
    float milliseconds;
} Query;

static Query begin_query(cudnnHandle_t handle, Pass pass, cudnnConvolutionDescriptor_t descriptor,
                         cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w,
                         cudnnTensorDescriptor_t y) {
    Query query = {begin_call(handle), .milliseconds = -1};
    query.convolution = take_convolution(&query.work, pass, descriptor, x, w, y);
    return query;
}

static void make_up_data(Query *query) {
    for (size_t i = 0; i < COUNT_OF(query->convolution.tensors); i++) {
        Tensor *tensor = &query->convolution.tensors[i];
        tensor->data = work_scratch(&query->work, span_bytes(tensor));
        work_fill(&query->work, tensor->data, 0, span_bytes(tensor));
    }
}

// The first run builds the kernels.
static void time_pass(Query *query) {
    Work *work = &query->work;
    cudaEvent_t events[2] = {NULL, NULL};
    for (int i = 0; i < 2 && work->status == cudaSuccess; i++) {
        convolve_by_products(work, &query->convolution, 1, 0);
        if (work_check(work, cudaEventCreateWithFlags(&events[i], 0)))
            work_check(work, cudaEventRecord(events[i], work->stream));
    }
    if (work->status == cudaSuccess && work_check(work, cudaEventSynchronize(events[1])))
        work_check(work, cudaEventElapsedTime(&query->milliseconds, events[0], events[1]));
    for (int i = 0; i < 2; i++)
        if (events[i]) cudaEventDestroy(events[i]);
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
        *count = room < LISTED ? room : LISTED;                                                    \
        for (int i = 0; i < *count; i++)                                                           \
            results[i] = (cudnnConvolution##Short##AlgoPerf_t){                                    \
                .algo = (cudnnConvolution##Short##Algo_t)(FIRST_ALGORITHM - i),                    \
                .time = query->milliseconds,                                                       \
                .determinism = CUDNN_DETERMINISTIC,                                                \
                .mathType = query->convolution.shape.math};                                        \
        return end_call(&query->work);                                                             \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##AlgorithmMaxCount(cudnnHandle_t handle, int *count) { \
        Work work = begin_call(handle);                                                            \
        if (require(&work, count)) ANSWER(count, LISTED);                                          \
        return end_call(&work);                                                                    \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##Algorithm(                                            \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout,                            \
        cudnnConvolution##Short##Preference_t preference, size_t most_bytes,                       \
        cudnnConvolution##Short##Algo_t *algorithm) {                                              \
        (void)most_bytes;                                                                          \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout);  \
        if (require(&query.work, algorithm && (unsigned)preference <= 2))                          \
            ANSWER(algorithm, (cudnnConvolution##Short##Algo_t)FIRST_ALGORITHM);                   \
        return end_call(&query.work);                                                              \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##Algorithm_v7(                                         \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout, int room, int *count,      \
        cudnnConvolution##Short##AlgoPerf_t *results) {                                            \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout);  \
        return list_##Short(&query, room, count, results);                                         \
    }                                                                                              \
    cudnnStatus_t cudnnFindConvolution##Name##Algorithm(                                           \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout, int room, int *count,      \
        cudnnConvolution##Short##AlgoPerf_t *results) {                                            \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout);  \
        if (has_room(&query, room, count, results)) make_up_data(&query);                          \
        time_pass(&query);                                                                         \
        return list_##Short(&query, room, count, results);                                         \
    }                                                                                              \
    cudnnStatus_t cudnnFindConvolution##Name##AlgorithmEx(                                         \
        cudnnHandle_t handle, First first_layout, const void *first, Second second_layout,         \
        const void *second, cudnnConvolutionDescriptor_t convolution, Result result_layout,        \
        void *result, int room, int *count, cudnnConvolution##Short##AlgoPerf_t *results,          \
        void *workspace, size_t workspace_bytes) {                                                 \
        (void)workspace, (void)workspace_bytes;                                                    \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout);  \
        take_convolution_data(&query.work, &query.convolution, X, W, Y);                           \
        if (has_room(&query, room, count, results)) time_pass(&query);                             \
        return list_##Short(&query, room, count, results);                                         \
    }                                                                                              \
    cudnnStatus_t cudnnGetConvolution##Name##WorkspaceSize(                                        \
        cudnnHandle_t handle, First first_layout, Second second_layout,                            \
        cudnnConvolutionDescriptor_t convolution, Result result_layout,                            \
        cudnnConvolution##Short##Algo_t algorithm, size_t *bytes) {                                \
        Query query = begin_query(handle, pass, convolution, X##_layout, W##_layout, Y##_layout);  \
        check_algorithm(&query.work, &query.convolution, (int)algorithm);                          \
        return end_size_query(&query.work, bytes, 0);                                              \
    }

DEFINE_QUERIES(Forward, Fwd, PASS_Y, cudnnTensorDescriptor_t, cudnnFilterDescriptor_t,
               cudnnTensorDescriptor_t, first, second, result)
DEFINE_QUERIES(BackwardData, BwdData, PASS_X, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t,
               cudnnTensorDescriptor_t, result, first, second)
DEFINE_QUERIES(BackwardFilter, BwdFilter, PASS_W, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t,
               cudnnFilterDescriptor_t, first, result, second)
