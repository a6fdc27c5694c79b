// Graphs: replaying chains and branches, building them, and changing them between launches.
#include "graphs.h"

#include <string.h>

namespace {

constexpr int NODES = 100;

__global__ void add_to(unsigned *out, const unsigned *in, unsigned amount, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] + amount;
}

__global__ void triple(unsigned *out, const unsigned *in, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] * 3;
}

__global__ void reverse_blocks(unsigned *out, const unsigned *in) {
    __shared__ unsigned tile[256];
    int first = blockIdx.x * blockDim.x;
    tile[threadIdx.x] = in[first + threadIdx.x];
    __syncthreads();
    out[first + threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

__global__ void count_down(cudaGraphConditionalHandle condition, int *turns, int period) {
    cudaGraphSetConditional(condition, ++*turns % period != 0);
}

// Three kernels in turn, each of which reads what the one before wrote.
class Chain {
  public:
    explicit Chain(int blocks) : blocks_(blocks), n_(blocks * 256), even_(n_), odd_(n_) {}
    ~Chain() {
        for (int i : samples(n_)) expect_equal(even_.at(i), expected_);
    }
    // One node in ten adds `amount`.
    void launch(cudaStream_t stream, unsigned amount) {
        for (int i = 0; i < NODES; i++) {
            unsigned *out = i % 2 ? even_ : odd_, *in = i % 2 ? odd_ : even_;
            if (i % 3 == 0) add_to<<<blocks_, 256, 0, stream>>>(out, in, i % 10 ? i : amount, n_);
            if (i % 3 == 1) triple<<<blocks_, 256, 0, stream>>>(out, in, n_);
            if (i % 3 == 2) reverse_blocks<<<blocks_, 256, 0, stream>>>(out, in);
        }
    }
    void expect_run(unsigned amount) {
        for (int i = 0; i < NODES; i++) {
            if (i % 3 == 0) expected_ += i % 10 ? i : amount;
            if (i % 3 == 1) expected_ *= 3;
        }
    }

  private:
    int blocks_, n_;
    DeviceArray<unsigned> even_, odd_;
    unsigned expected_ = 0;
};

void measure_chain(const char *label, int blocks, cudaStream_t stream) {
    Chain chain(blocks);
    Replay replay(stream, [&] { chain.launch(stream, 1); });
    measure(label, 10, [&] {
        replay.launch();
        chain.expect_run(1);
    });
}

void measure_changes(cudaStream_t stream) {
    Chain chain(8);
    unsigned turn = 0;
    auto work = [&] { chain.launch(stream, ++turn); };
    Replay replay(stream, work);
    measure("graph_launch_and_wait", 10, [&] {
        replay.launch();
        chain.expect_run(1);
        expect_success(cudaStreamSynchronize(stream));
    });
    measure("graph_capture_update_launch", 5, [&] {
        replay.update(work);
        replay.launch();
        chain.expect_run(turn);
        expect_success(cudaStreamSynchronize(stream));
    });
    measure("graph_instantiate_launch", 3, [&] {
        Replay(stream, work).launch();
        chain.expect_run(turn);
    });
}

void measure_set_parameters(cudaStream_t stream) {
    DeviceArray<unsigned> value(1);
    unsigned *address = value, amount = 1, total = 0;
    int n = 1;
    Replay replay(stream, [&] {
        for (int i = 0; i < NODES; i++) add_to<<<1, 32, 0, stream>>>(value, value, 1, n);
    });
    cudaGraphNode_t node;
    size_t count = 1;
    expect_success(cudaGraphGetRootNodes(replay.graph, &node, &count));
    void *arguments[] = {&address, &address, &amount, &n};
    cudaKernelNodeParams parameters = {(void *)add_to, 1, 32, 0, arguments, nullptr};
    measure("graph_set_one_node_launch", 10, [&] {
        total += ++amount + NODES - 1;
        expect_success(cudaGraphExecKernelNodeSetParams(replay.executable, node, &parameters));
        replay.launch();
    });
    expect_equal(value.at(0), total);
}

void measure_branches(cudaStream_t stream) {
    constexpr int BRANCHES = 4, n = 2048;
    DeviceArray<unsigned> values(BRANCHES * n);
    cudaStream_t side;
    cudaEvent_t fork, join;
    expect_success(cudaStreamCreate(&side));
    expect_success(cudaEventCreate(&fork));
    expect_success(cudaEventCreate(&join));
    Replay replay(stream, [&] {
        cudaEventRecord(fork, stream);
        cudaStreamWaitEvent(side, fork);
        for (int i = 0; i < NODES; i++) {
            unsigned *own = values + i % BRANCHES * n;
            add_to<<<n / 256, 256, 0, i % 2 ? side : stream>>>(own, own, 1, n);
        }
        cudaEventRecord(join, side);
        cudaStreamWaitEvent(stream, join);
    });
    int runs = 0;
    measure("graph_of_two_branches", 10, [&] { replay.launch(), runs++; });
    for (int i : samples(BRANCHES * n)) expect_equal(values.at(i), runs * NODES / BRANCHES);
    cudaEventDestroy(fork);
    cudaEventDestroy(join);
    cudaStreamDestroy(side);
}

void measure_transfers(cudaStream_t stream) {
    constexpr int n = 256;
    DeviceArray<unsigned> in(n), out(n);
    unsigned *pinned, runs = 0;
    expect_success(cudaMallocHost(&pinned, in.bytes()));
    memset(pinned, 0, in.bytes());
    Replay replay(stream, [&] {
        cudaMemsetAsync(out, 0, out.bytes(), stream);
        cudaMemcpyAsync(in, pinned, in.bytes(), cudaMemcpyHostToDevice, stream);
        add_to<<<1, n, 0, stream>>>(out, in, 1, n);
        cudaMemcpyAsync(pinned, out, in.bytes(), cudaMemcpyDeviceToHost, stream);
    });
    measure("graph_with_copies", 100, [&] { replay.launch(), runs++; });
    for (int i : samples(n)) expect_equal(pinned[i], runs);
    cudaFreeHost(pinned);
}

void measure_loop(cudaStream_t stream) {
    DeviceArray<int> turns(1);
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaGraphNodeParams loop = {cudaGraphNodeTypeConditional};
    expect_success(cudaGraphCreate(&graph, 0));
    expect_success(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                                    cudaGraphCondAssignDefault));
    loop.conditional.type = cudaGraphCondTypeWhile;
    loop.conditional.size = 1;
#if CUDART_VERSION >= 13000
    expect_success(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));
#else
    expect_success(cudaGraphAddNode(&node, graph, nullptr, 0, &loop));
#endif
    cudaGraph_t body = loop.conditional.phGraph_out[0];
    expect_success(cudaStreamBeginCaptureToGraph(stream, body, nullptr, nullptr, 0,
                                                 cudaStreamCaptureModeGlobal));
    count_down<<<1, 1, 0, stream>>>(loop.conditional.handle, turns, NODES);
    expect_success(cudaStreamEndCapture(stream, &body));
    expect_success(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    int runs = 0;
    measure("graph_while_loop", 2, [&] { cudaGraphLaunch(executable, stream), runs++; });
    expect_equal(turns.at(0), runs * NODES);
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
}

} // namespace

BENCHMARK(graphs) {
    cudaStream_t stream;
    expect_success(cudaStreamCreate(&stream));
    measure_chain("graph_of_100_one_block", 1, stream);
    measure_chain("graph_of_100_eight_blocks", 8, stream);
    measure_chain("graph_of_100_large", scaled(4 << 20) / 256, stream);
    measure_changes(stream);
    measure_set_parameters(stream);
    measure_branches(stream);
    measure_transfers(stream);
    measure_loop(stream);
    cudaStreamDestroy(stream);
}
