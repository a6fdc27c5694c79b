// flags: -O2 -rdc=true
// also: copying shortcuts
// A kernel that runs until it is told to stop holds up neither the call that launched it nor other
// streams, even with a block on each multiprocessor. Later work in its own stream waits for it.
#include "check.h"
#include <cooperative_groups.h>
#include <functional>
#include <unistd.h>

struct Control {
    int stop, unused[3], stopped, copied;
};
__device__ Control control;

__global__ void serve(volatile Control *c) {
    while (!c->stop) {
    }
    atomicAdd((int *)&c->stopped, 1);
}

__global__ void iterate(volatile Control *c) {
    auto grid = cooperative_groups::this_grid();
    for (;; grid.sync()) {
        if (grid.thread_rank() == 0) c->unused[0] = c->stop;
        grid.sync();
        if (c->unused[0]) break;
    }
    atomicAdd((int *)&c->stopped, 1);
}

__global__ void delegate(Control *c, int blocks) { serve<<<blocks, 1>>>(c); }

__global__ void relaunch(volatile Control *c, int blocks) {
    if (c->stop)
        c->stopped = blocks;
    else
        relaunch<<<1, 1, 0, cudaStreamTailLaunch>>>(c, blocks);
}

__global__ void tell(Control *c) { c->stop = 1; }
__global__ void await_child(Control *c, int blocks) {
    delegate<<<1, 1, 0, cudaStreamTailLaunch>>>(c, blocks);
    tell<<<1, 1>>>(c);
    while (!*(volatile int *)&c->stop) {
    }
}

// Each waits until the count is its own, so they must all take turns.
__global__ void pass_baton(volatile int *count, int own, int players) {
    for (int turn = own; turn < 3 * players; turn += players) {
        while (*count != turn) {
        }
        *count = turn + 1;
    }
}
__global__ void note(int *to, const int *from) { *to = *from; }
__global__ void delegate_baton(int *count) { pass_baton<<<1, 1>>>(count, 0, 4); }
__global__ void start_players(Control *c) {
    pass_baton<<<1, 1>>>(&c->stopped, 2 + blockIdx.x, 4);
    if (blockIdx.x) return;
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    note<<<1, 1, 0, cudaStreamTailLaunch>>>(&c->copied, &c->stopped);
    pass_baton<<<1, 1, 0, stream>>>(&c->stopped, 1, 4);
    note<<<1, 1, 0, stream>>>(&c->stop, &c->stopped);
    delegate_baton<<<1, 1, 0, cudaStreamFireAndForget>>>(&c->stopped);
}
__global__ void copy_count(Control *c) { c->copied = c->stopped; }

static Control *c;
static cudaStream_t work, other, follower;
static int blocks, *pinned;

static void check(const std::function<void()> &start, const std::function<cudaError_t()> &stop) {
    cudaEvent_t ended, passed;
    OK(cudaEventCreate(&ended));
    OK(cudaEventCreate(&passed));
    OK(cudaMemset(c, 0, sizeof *c));
    OK(cudaDeviceSynchronize());
    start();
    OK(cudaGetLastError());
    OK(cudaEventRecord(ended, work));
    OK(cudaStreamWaitEvent(follower, ended));
    copy_count<<<1, 1, 0, follower>>>(c);
    usleep(20000);

    CHECK_EQ(cudaStreamQuery(work), cudaErrorNotReady);
    CHECK_EQ(cudaEventQuery(ended), cudaErrorNotReady);
    Control seen;
    OK(cudaMemcpyAsync(&seen, c, sizeof seen, cudaMemcpyDeviceToHost, other));
    OK(cudaEventRecord(passed, other));
    OK(cudaEventSynchronize(passed));
    CHECK_EQ(seen.stopped + seen.copied, 0);

    OK(stop());
    OK(cudaStreamSynchronize(follower));
    OK(cudaMemcpy(&seen, c, sizeof seen, cudaMemcpyDeviceToHost));
    CHECK_EQ(seen.copied, blocks);
    OK(cudaEventDestroy(ended));
    OK(cudaEventDestroy(passed));
}

// Two nodes with no edge between them, of which the first waits for the second.
static void check_branches() {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaEvent_t fork, join;
    OK(cudaEventCreate(&fork));
    OK(cudaEventCreate(&join));
    OK(cudaStreamBeginCapture(work, cudaStreamCaptureModeGlobal));
    OK(cudaMemsetAsync(c, 0, sizeof *c, work));
    OK(cudaEventRecord(fork, work));
    serve<<<blocks, 1, 0, work>>>(c);
    OK(cudaStreamWaitEvent(other, fork));
    tell<<<1, 1, 0, other>>>(c);
    OK(cudaEventRecord(join, other));
    OK(cudaStreamWaitEvent(work, join));
    copy_count<<<1, 1, 0, work>>>(c);
    OK(cudaStreamEndCapture(work, &graph));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    for (int i = 0; i < 3; i++) OK(cudaGraphLaunch(executable, work));
    Control seen;
    OK(cudaMemcpyAsync(&seen, c, sizeof seen, cudaMemcpyDeviceToHost, work));
    OK(cudaStreamSynchronize(work));
    CHECK_EQ(seen.copied, blocks);
}

int main() {
    OK(cudaDeviceGetAttribute(&blocks, cudaDevAttrMultiProcessorCount, 0));
    for (cudaStream_t *stream : {&work, &other, &follower})
        OK(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
    OK(cudaGetSymbolAddress((void **)&c, control));
    OK(cudaMallocHost(&pinned, sizeof(int)));
    static int one = *pinned = 1;
    // Under CUDA too, a kernel's first launch may wait for those that are running.
    tell<<<1, 1>>>(c);
    copy_count<<<1, 1>>>(c);

    auto start = [] { serve<<<blocks, 1, 0, work>>>(c); };
    auto start_apart = [] {
        cudaEvent_t ended;
        OK(cudaEventCreate(&ended));
        for (int i = 0; i < blocks; i++) {
            cudaStream_t stream = work;
            if (i < 3) OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
            serve<<<1, 1, 0, stream>>>(c);
            OK(cudaEventRecord(ended, stream));
            if (i < 3) OK(cudaStreamWaitEvent(work, ended));
        }
    };
    auto copy = [] { return cudaMemcpyAsync(c, pinned, 4, cudaMemcpyHostToDevice, other); };
    check(start, copy);
    check(start_apart, copy);
    int resident = blocks;
    blocks = 50000;
    check(start, copy);
    blocks = resident;
    check(start, [] { return cudaMemcpy(c, &one, 4, cudaMemcpyHostToDevice); });
    check(start,
          [] { return cudaMemcpyToSymbolAsync(control, &one, 4, 0, cudaMemcpyDefault, other); });
    check(start, [] { return cudaMemcpy2DAsync(c, 8, "ab", 1, 1, 2, cudaMemcpyDefault, other); });
    check(start, [] { return cudaMemsetAsync(c, 1, 4, other); });
    check(start, [] { return cudaMemset2DAsync(c, 8, 1, 1, 2, other); });
    check(start, [] {
        void *memory;
        cudaStream_t stream;
        OK(cudaMalloc(&memory, 40 << 20));
        OK(cudaMallocHost(&memory, 1 << 20));
        OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        tell<<<1, 1, 0, stream>>>(c);
        return cudaStreamDestroy(stream);
    });

    void *arguments[] = {&c};
    check([&] { OK(cudaLaunchCooperativeKernel((void *)iterate, blocks, 1, arguments, 0, work)); },
          copy);
    check([] { delegate<<<1, 1, 0, work>>>(c, blocks); }, copy);
    check([] { relaunch<<<1, 1, 0, work>>>(c, blocks); }, copy);
    check_branches();

    Control seen;
    OK(cudaMemset(c, 0, sizeof *c));
    await_child<<<1, 1>>>(c, blocks);
    OK(cudaMemcpy(&seen, c, sizeof seen, cudaMemcpyDeviceToHost));
    CHECK_EQ(seen.stopped, blocks);

    OK(cudaMemset(c, 0, sizeof *c));
    start_players<<<2, 1>>>(c);
    OK(cudaMemcpy(&seen, c, sizeof seen, cudaMemcpyDeviceToHost));
    CHECK(seen.stop >= 10);
    CHECK_EQ(seen.copied, 12);
    return pass();
}
