// flags: -lnccl
// With one rank, each of NCCL's exchanges gives back its input. More ranks are refused.
#include "check.h"
#include <nccl.h>

enum { COUNT = 32 };
static unsigned char *from, *to;

// The first `bytes` of `to` must be those of `from` from `start` on, and the rest untouched.
static void check_copied(int bytes, int start = 0) {
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < COUNT; i++) CHECK_EQ(to[i], i < bytes ? start + i + 1 : 0);
    memset(to, 0, COUNT);
}

static void check_collectives(ncclComm_t comm, cudaStream_t stream) {
    OK(ncclAllReduce(from, to, 3, ncclFloat, ncclAvg, comm, stream));
    check_copied(12);
    OK(ncclReduceScatter(from, to, 3, ncclBfloat16, ncclSum, comm, stream));
    check_copied(6);
    OK(ncclAllGather(from, to, 3, ncclInt64, comm, stream));
    check_copied(24);
    OK(ncclBcast(from, 3, ncclInt8, 0, comm, stream));
    OK(ncclBroadcast(from, to, 3, ncclInt8, 0, comm, stream));
    check_copied(3);
    CHECK_EQ(ncclBroadcast(from, to, 3, ncclInt8, 1, comm, stream), ncclInvalidArgument);
    CHECK_EQ(ncclAllReduce(from, to, 3, ncclNumTypes, ncclSum, comm, stream), ncclInvalidArgument);
    CHECK_EQ(ncclAllReduce(from, to, 3, ncclInt, ncclNumOps, comm, stream), ncclInvalidArgument);
    CHECK_EQ(ncclAllReduce(nullptr, to, 3, ncclInt, ncclSum, comm, stream), ncclInvalidArgument);
    check_copied(0);
}

static void check_groups(ncclComm_t comm, cudaStream_t stream) {
    OK(ncclGroupStart());
    OK(ncclRecv(to, 2, ncclInt8, 0, comm, stream));
    OK(ncclSend(from + 4, 2, ncclInt8, 0, comm, stream));
    OK(ncclGroupStart());
    OK(ncclSend(from + 6, 1, ncclInt32, 0, comm, 0));
    OK(ncclGroupEnd());
    OK(ncclRecv(to + 2, 1, ncclInt32, 0, comm, stream));
    OK(ncclAllReduce(from + 10, to + 6, 1, ncclInt8, ncclMax, comm, stream));
    check_copied(0);
    OK(ncclGroupEnd());
    check_copied(7, 4);

    CHECK_EQ(ncclGroupEnd(), ncclInvalidUsage);
    CHECK_EQ(ncclSend(from, 2, ncclInt8, 0, comm, stream), ncclInvalidUsage);
    CHECK_EQ(ncclRecv(to, 2, ncclInt8, 0, comm, stream), ncclInvalidUsage);
    OK(ncclGroupStart());
    OK(ncclAllGather(from, to, 3, ncclInt8, comm, stream));
    CHECK_EQ(ncclSend(from, 2, ncclInt8, 1, comm, stream), ncclInvalidArgument);
    CHECK_EQ(ncclGroupEnd(), ncclInvalidArgument);
    check_copied(0);
}

// The receiver's stream joins the sender's capture.
static void check_capture(ncclComm_t comm, cudaStream_t stream) {
    cudaStream_t other;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamCreate(&other));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(ncclGroupStart());
    OK(ncclSend(from, 5, ncclInt8, 0, comm, stream));
    OK(ncclRecv(to, 5, ncclInt8, 0, comm, other));
    OK(ncclGroupEnd());
    OK(cudaStreamEndCapture(stream, &graph));
    check_copied(0);
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphLaunch(executable, stream));
    check_copied(5);
}

int main() {
    OK(cudaMallocManaged(&from, COUNT));
    OK(cudaMallocManaged(&to, COUNT));
    for (int i = 0; i < COUNT; i++) from[i] = i + 1, to[i] = 0;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));

    ncclUniqueId id;
    ncclComm_t comm, pair[2], part;
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.maxCTAs = 8;
    OK(ncclGetUniqueId(&id));
    CHECK_EQ(ncclCommInitRank(&comm, 1, id, 1), ncclInvalidArgument);
    CHECK_EQ(ncclCommInitRankConfig(&comm, 2, id, 1, &config), ncclInvalidUsage);
    CHECK(strstr(ncclGetLastError(nullptr), "more than one rank"));
    CHECK_EQ(ncclCommInitAll(pair, 2, nullptr), ncclInvalidUsage);
    for (ncclComm_t refused : pair) OK(ncclCommDestroy(refused));
    OK(ncclCommInitRankConfig(&comm, 1, id, 0, &config));
    OK(ncclCommSplit(comm, 5, 0, &part, nullptr));
    int ranks, rank, device;
    OK(ncclCommCount(part, &ranks));
    OK(ncclCommUserRank(part, &rank));
    OK(ncclCommCuDevice(part, &device));
    CHECK(ranks == 1 && rank == 0 && device == 0);

    check_collectives(comm, stream);
    check_groups(part, stream);
    check_capture(comm, stream);
    OK(ncclCommDestroy(comm));
    CHECK_EQ(ncclAllGather(from, to, 3, ncclInt8, comm, stream), ncclInvalidArgument);
    return pass();
}
