// Nodes of a graph keep their arguments between replays, whatever else happens to their kernel.
// also: shortcuts rusticl
#include <thread>
#include <vector>

#include "check.h"

// More than the kernel objects that one kernel is given, so some nodes share one.
constexpr int NODES = 300;

struct Terms {
    int values[5];
};

__global__ void add(int *sum, const int *term, Terms terms, int index) {
    if (threadIdx.x == 0) *sum += *term + terms.values[index] + (int)blockDim.x;
}

static int launch(cudaStream_t stream, int *sums, const int *term, int node) {
    Terms terms = {{node, 2 * node, 3 * node, 4 * node, 5 * node}};
    int threads = 1 + node % 2;
    add<<<1, threads, 0, stream>>>(sums + node, term, terms, node % 5);
    return terms.values[node % 5] + threads;
}

static void check_sums(const int *sums, const std::vector<int> &wanted) {
    std::vector<int> got(NODES);
    OK(cudaMemcpy(got.data(), sums, NODES * sizeof(int), cudaMemcpyDeviceToHost));
    for (int node = 0; node < NODES; node++) CHECK_EQ(got[node], wanted[node]);
}

static cudaGraph_t capture(cudaStream_t stream, int *sums, const int *term,
                           std::vector<int> &steps) {
    cudaGraph_t graph;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int node = 0; node < NODES; node++) steps[node] = launch(stream, sums, term, node);
    OK(cudaStreamEndCapture(stream, &graph));
    return graph;
}

static void replay_among_changes() {
    int *sums, *term, *pinned;
    cudaStream_t stream;
    cudaGraphExec_t executable;
    std::vector<int> wanted(NODES), steps(NODES);
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&sums, NODES * sizeof(int)));
    OK(cudaMalloc(&term, sizeof(int)));
    OK(cudaMallocHost(&pinned, sizeof(int)));
    OK(cudaMemset(sums, 0, NODES * sizeof(int)));
    OK(cudaMemset(term, 0, sizeof(int)));
    cudaGraph_t graph = capture(stream, sums, term, steps);
    OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    auto replay = [&](int term_value) {
        OK(cudaGraphLaunch(executable, stream));
        for (int node = 0; node < NODES; node++) wanted[node] += steps[node] + term_value;
        check_sums(sums, wanted);
    };
    for (int round = 0; round < 4; round++) {
        replay(0);
        wanted[round] += launch(stream, sums, term, round);
        void *large;
        OK(cudaMalloc(&large, 64 << 20));
        OK(cudaFree(large));
    }

    // An update that changes nothing, and one that changes a pointer.
    cudaGraphExecUpdateResultInfo result;
    OK(cudaGraphExecUpdate(executable, graph, &result));
    replay(0);
    int *other, seven = 7;
    OK(cudaMalloc(&other, sizeof(int)));
    OK(cudaMemcpy(other, &seven, sizeof(int), cudaMemcpyHostToDevice));
    cudaGraph_t moved = capture(stream, sums, other, steps);
    OK(cudaGraphExecUpdate(executable, moved, &result));
    OK(cudaGraphDestroy(moved));
    replay(seven);

    // Host memory must be read afresh, though the arguments stay the same.
    cudaGraph_t changed = capture(stream, sums, pinned, steps);
    OK(cudaGraphExecUpdate(executable, changed, &result));
    for (int round = 1; round <= 4; round++) replay(*pinned = round);

    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(changed));
    OK(cudaGraphDestroy(graph));
}

// One thread builds the kernel while the others launch it with their own arguments.
static void launch_from_threads() {
    constexpr int THREADS = 4;
    int *sums;
    std::vector<int> wanted(NODES);
    OK(cudaMalloc(&sums, (NODES + 1) * sizeof(int)));
    OK(cudaMemset(sums, 0, (NODES + 1) * sizeof(int)));
    std::vector<std::thread> threads;
    threads.reserve(THREADS);
    for (int first = 0; first < THREADS; first++)
        threads.emplace_back([&, first] {
            for (int node = first; node < NODES; node += THREADS)
                wanted[node] = launch(0, sums, sums + NODES, node);
        });
    for (std::thread &thread : threads) thread.join();
    check_sums(sums, wanted);
}

int main() {
    replay_among_changes();
    OK(cudaDeviceReset());
    launch_from_threads();
    return pass();
}
