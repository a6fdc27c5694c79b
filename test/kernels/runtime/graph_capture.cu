// Captured work, including a fork into a second stream, runs only when the graph is launched and
// runs again on each launch. cudaGraphExecUpdate accepts new arguments but not a new shape.
#include "check.h"

constexpr int N = 256;
constexpr size_t BYTES = N * sizeof(int);

static int *pinned, *a, *b, host_calls;
static cudaStream_t origin, side;
static cudaEvent_t forked, joined;

__global__ void affine(int *out, const int *in, int scale, int offset) {
    out[threadIdx.x] = in[threadIdx.x] * scale + offset;
}

__global__ void add(int *sum, const int *in) { sum[threadIdx.x] += in[threadIdx.x]; }

static cudaStreamCaptureStatus capture_status(cudaStream_t stream) {
    cudaStreamCaptureStatus status;
    OK(cudaStreamIsCapturing(stream, &status));
    return status;
}

// Each launch turns every pinned value x into (scale + 1) * x + 1, plus 1 with the extra node.
static cudaGraph_t capture(int scale, bool extra_node) {
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpyAsync(a, pinned, BYTES, cudaMemcpyHostToDevice, origin));
    OK(cudaEventRecord(forked, origin));
    CHECK_EQ(capture_status(side), cudaStreamCaptureStatusNone);
    OK(cudaStreamWaitEvent(side, forked));
    CHECK_EQ(capture_status(side), cudaStreamCaptureStatusActive);
    affine<<<1, N, 0, side>>>(b, a, scale, 1);
    OK(cudaEventRecord(joined, side));
    OK(cudaLaunchHostFunc(
        origin, [](void *) { host_calls++; }, nullptr));
    OK(cudaStreamWaitEvent(origin, joined));
    add<<<1, N, 0, origin>>>(a, b);
    if (extra_node) affine<<<1, N, 0, origin>>>(a, a, 1, 1);
    OK(cudaMemcpyAsync(pinned, a, BYTES, cudaMemcpyDeviceToHost, origin));
    OK(cudaStreamEndCapture(origin, &graph));
    OK(cudaGetLastError());
    CHECK_EQ(capture_status(origin), cudaStreamCaptureStatusNone);
    CHECK_EQ(capture_status(side), cudaStreamCaptureStatusNone);
    return graph;
}

static void expect(int scale, int offset, int calls) {
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < N; i++) CHECK_EQ(pinned[i], i * scale + offset);
    CHECK_EQ(host_calls, calls);
}

int main() {
    OK(cudaMallocHost(&pinned, BYTES));
    OK(cudaMalloc(&a, BYTES));
    OK(cudaMalloc(&b, BYTES));
    OK(cudaStreamCreate(&origin));
    OK(cudaStreamCreate(&side));
    OK(cudaEventCreate(&forked));
    OK(cudaEventCreate(&joined));

    for (int i = 0; i < N; i++) pinned[i] = 0;
    cudaGraph_t graph = capture(1, false);
    size_t nodes;
    OK(cudaGraphGetNodes(graph, nullptr, &nodes));
    CHECK_EQ(nodes, 5);
    cudaGraphExec_t executable;
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphDestroy(graph));
    expect(0, 0, 0);

    // The copy reads its source at launch, not at capture.
    for (int i = 0; i < N; i++) pinned[i] = i;
    for (int launch = 0; launch < 3; launch++) OK(cudaGraphLaunch(executable, origin));
    expect(8, 7, 3);

    cudaGraphExecUpdateResultInfo update;
    graph = capture(4, false);
    OK(cudaGraphExecUpdate(executable, graph, &update));
    CHECK_EQ(update.result, cudaGraphExecUpdateSuccess);
    OK(cudaGraphDestroy(graph));
    OK(cudaGraphLaunch(executable, side));
    expect(40, 36, 4);

    graph = capture(4, true);
    CHECK_EQ(cudaGraphExecUpdate(executable, graph, &update), cudaErrorGraphExecUpdateFailure);
    CHECK_EQ(update.result, cudaGraphExecUpdateErrorTopologyChanged);
    CHECK_EQ(cudaGetLastError(), cudaErrorGraphExecUpdateFailure);
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    OK(cudaGraphLaunch(executable, 0));
    expect(200, 182, 5);
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));

    // Synchronising a capturing stream spoils the capture but not the stream.
    OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
    affine<<<1, N, 0, origin>>>(a, a, 0, 0);
    CHECK_EQ(cudaStreamSynchronize(origin), cudaErrorStreamCaptureUnsupported);
    CHECK_EQ(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureInvalidated);
    affine<<<1, N, 0, origin>>>(a, a, 2, 0);
    OK(cudaMemcpyAsync(pinned, a, BYTES, cudaMemcpyDeviceToHost, origin));
    expect(400, 364, 5);
    return pass();
}
