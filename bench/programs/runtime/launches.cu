// What a launch costs: queued, waited for, replayed from a graph, and in a crowded process.
#include "changing.h"
#include "counter.h"
#include "graphs.h"

constexpr int LAUNCHES = 2000;

static void measure_graph(LaunchCounter &counter) {
    constexpr int NODES = 20;
    cudaStream_t stream;
    expect_success(cudaStreamCreate(&stream));
    Replay replay(stream, [&] {
        for (int i = 0; i < NODES; i++) counter.launch(stream);
    });
    counter.expect_more(-NODES);
    measure("graph_replay", LAUNCHES / NODES, [&] {
        replay.launch();
        counter.expect_more(NODES);
    });
    cudaStreamDestroy(stream);
}

static __global__ void add(int *sums, const int *first, const int *second, int index, int amount) {
    sums[index] += first[index] + second[index] + amount;
}

// Every pointer and integer differs from that of the launch before.
static void measure_changing() {
    const std::vector<int> ones(CHANGING_LENGTH, 1);
    DeviceArray<int> sums[] = {DeviceArray<int>(CHANGING_LENGTH),
                               DeviceArray<int>(CHANGING_LENGTH)};
    DeviceArray<int> terms[] = {DeviceArray<int>(ones), DeviceArray<int>(ones)};
    cudaStream_t stream;
    expect_success(cudaStreamCreate(&stream));
    auto launch = [&](int turn) {
        add<<<1, 1, 0, stream>>>(sums[turn % 2], terms[turn % 2], terms[1 - turn % 2],
                                 changing_index(turn), changing_amount(turn));
    };
    ChangingTotal total;
    measure("changing_launch", LAUNCHES, [&] { launch(total.take_turn()); });

    Replay replay(stream, [&] {
        for (int turn = 0; turn < CHANGING_NODES; turn++) launch(turn);
    });
    measure("changing_graph_replay", LAUNCHES / CHANGING_NODES, [&] {
        replay.launch();
        total.add_replay();
    });
    total.check(sums[0].read(), sums[1].read());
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
    measure_changing();

    std::vector<cudaStream_t> streams(256);
    for (cudaStream_t &stream : streams) expect_success(cudaStreamCreate(&stream));
    measure("launch_with_256_streams", LAUNCHES, [&] { counter.launch(); });
    for (cudaStream_t stream : streams) cudaStreamDestroy(stream);

    std::vector<void *> allocations(100000);
    for (void *&allocation : allocations) expect_success(cudaMalloc(&allocation, 256));
    measure("launch_with_100000_allocations", LAUNCHES, [&] { counter.launch(); });
    for (void *allocation : allocations) cudaFree(allocation);
}
