// What a launch costs: queued, waited for, replayed from a graph, and in a crowded process.
#include "counter.h"

constexpr int LAUNCHES = 2000;

static void measure_graph(LaunchCounter &counter) {
    constexpr int NODES = 20;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t replay;
    expect_success(cudaStreamCreate(&stream));
    expect_success(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < NODES; i++) counter.launch(stream);
    expect_success(cudaStreamEndCapture(stream, &graph));
    counter.expect_more(-NODES);
    expect_success(cudaGraphInstantiateWithFlags(&replay, graph, 0));
    measure("graph_replay", LAUNCHES / NODES, [&] {
        cudaGraphLaunch(replay, stream);
        counter.expect_more(NODES);
    });
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(stream);
}

BENCHMARK(launches) {
    LaunchCounter counter;
    measure("queued_launch", LAUNCHES, [&] { counter.launch(); });
    measure("launch_and_wait", LAUNCHES / 2, [&] {
        counter.launch();
        cudaDeviceSynchronize();
    });
    measure_graph(counter);

    std::vector<cudaStream_t> streams(256);
    for (cudaStream_t &stream : streams) expect_success(cudaStreamCreate(&stream));
    measure("launch_with_256_streams", LAUNCHES, [&] { counter.launch(); });
    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);

    std::vector<void *> allocations(100000);
    for (void *&allocation : allocations) expect_success(cudaMalloc(&allocation, 256));
    measure("launch_with_100000_allocations", LAUNCHES, [&] { counter.launch(); });
    for (void *allocation : allocations) cudaFree(allocation);
}
