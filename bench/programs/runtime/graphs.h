// A graph that is captured from what a function puts in a stream, and its executable.
#pragma once

#include "bench.h"

class Replay {
  public:
    template <typename Work> Replay(cudaStream_t stream, Work work) : stream_(stream) {
        graph = capture(work);
        expect_success(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    }
    Replay(const Replay &) = delete;
    ~Replay() {
        cudaGraphExecDestroy(executable);
        cudaGraphDestroy(graph);
    }
    void launch() { expect_success(cudaGraphLaunch(executable, stream_)); }
    template <typename Work> void update(Work work) {
        cudaGraph_t changed = capture(work);
        cudaGraphExecUpdateResultInfo result;
        expect_success(cudaGraphExecUpdate(executable, changed, &result));
        cudaGraphDestroy(changed);
    }

    cudaGraph_t graph;
    cudaGraphExec_t executable;

  private:
    template <typename Work> cudaGraph_t capture(Work work) {
        cudaGraph_t captured;
        expect_success(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal));
        work();
        expect_success(cudaStreamEndCapture(stream_, &captured));
        return captured;
    }

    cudaStream_t stream_;
};
