// NCCL's exchanges. With one rank, every reduction, gathering and broadcast is a copy, and a send
// is to the sender itself. Each call joins the calling thread's group, or a group of its own, and
// the copies are put in their streams when the group ends.
#include <stdlib.h>

#include "communicators.h"
#include "libraries/common/contexts.h"
#include "util/vector.h"

// A send has no `to`, and a receipt no `from`.
typedef struct {
    const void *from;
    void *to;
    size_t bytes;
    ncclComm_t comm;
    cudaStream_t stream, sender;
    int device;
} Exchange;

static _Thread_local struct {
    VECTOR(Exchange) exchanges;
    unsigned depth;
    ncclResult_t result; // of the first call that failed
} group;

static cudaError_t follow(cudaStream_t stream, cudaStream_t other) {
    cudaEvent_t event;
    if (stream == other) return cudaSuccess;
    cudaError_t error = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    if (error != cudaSuccess) return error;
    error = cudaEventRecord(event, other);
    if (error == cudaSuccess) error = cudaStreamWaitEvent(stream, event, 0);
    cudaEventDestroy(event);
    return error;
}

// A copy between two streams must be in order with both.
static cudaError_t copy(void *data) {
    const Exchange *x = data;
    if (!x->to || x->to == x->from) return cudaSuccess;
    cudaError_t error = follow(x->stream, x->sender);
    if (error == cudaSuccess)
        error = cudaMemcpyAsync(x->to, x->from, x->bytes, cudaMemcpyDefault, x->stream);
    return error == cudaSuccess ? follow(x->sender, x->stream) : error;
}

// Gives each receipt the earliest send that is left on its communicator. False if they don't pair.
static bool pair_sends(Exchange *all, size_t count) {
    size_t first_left = 0;
    for (Exchange *receipt = all; receipt < all + count; receipt++) {
        if (receipt->from || !receipt->to) continue;
        while (first_left < count && (all[first_left].to || !all[first_left].from)) first_left++;
        Exchange *send = all + first_left;
        while (send < all + count && (send->to || !send->from || send->comm != receipt->comm))
            send++;
        if (send == all + count || send->bytes != receipt->bytes) return false;
        receipt->from = send->from;
        receipt->sender = send->stream;
        send->from = NULL;
    }
    for (size_t i = first_left; i < count; i++)
        if (all[i].from && !all[i].to) return false;
    return true;
}

ncclResult_t ncclGroupStart(void) {
    group.depth++;
    return ncclSuccess;
}

ncclResult_t ncclGroupEnd(void) {
    if (group.depth == 0) return failure(ncclInvalidUsage, "no group was started");
    if (--group.depth > 0) return ncclSuccess;
    ncclResult_t result = group.result;
    if (result == ncclSuccess && !pair_sends(group.exchanges.items, group.exchanges.count))
        result = failure(ncclInvalidUsage, "a group's sends and receipts don't match");
    EACH(exchange, group.exchanges)
        if (result == ncclSuccess)
            result = result_of(with_device(exchange.device, copy, &exchange));
    free(group.exchanges.items);
    group = (__typeof__(group)){0};
    return result;
}

static size_t size_of(ncclDataType_t type) {
    static const unsigned char sizes[ncclNumTypes] = {
        [ncclInt8] = 1,    [ncclUint8] = 1,    [ncclFloat8e4m3] = 1, [ncclFloat8e5m2] = 1,
        [ncclFloat16] = 2, [ncclBfloat16] = 2, [ncclInt32] = 4,      [ncclUint32] = 4,
        [ncclFloat32] = 4, [ncclInt64] = 8,    [ncclUint64] = 8,     [ncclFloat64] = 8,
    };
    return (unsigned)type < ncclNumTypes ? sizes[type] : 0;
}

// `other` is the root or the peer.
static ncclResult_t add(Exchange x, size_t count, ncclDataType_t type, int other, bool is_valid) {
    ncclGroupStart();
    is_valid &= other == 0 && size_of(type) && (x.from || x.to || !count) &&
                !__builtin_mul_overflow(count, size_of(type), &x.bytes);
    ncclResult_t result = check_call(x.comm, is_valid);
    if (result == ncclSuccess && count) {
        x.device = x.comm->device;
        x.sender = x.stream;
        if (!TRY_PUSH(group.exchanges, x)) result = failure(ncclSystemError, "out of memory");
    }
    if (group.result == ncclSuccess) group.result = result;
    ncclResult_t ending = ncclGroupEnd();
    return result == ncclSuccess ? ending : result;
}

ncclResult_t ncclSend(const void *from, size_t count, ncclDataType_t type, int peer,
                      ncclComm_t comm, cudaStream_t stream) {
    return add((Exchange){.from = from, .comm = comm, .stream = stream}, count, type, peer, true);
}

ncclResult_t ncclRecv(void *to, size_t count, ncclDataType_t type, int peer, ncclComm_t comm,
                      cudaStream_t stream) {
    return add((Exchange){.to = to, .comm = comm, .stream = stream}, count, type, peer, true);
}

ncclResult_t ncclReduce(const void *from, void *to, size_t count, ncclDataType_t type,
                        ncclRedOp_t op, int root, ncclComm_t comm, cudaStream_t stream) {
    return add((Exchange){from, to, .comm = comm, .stream = stream}, count, type, root,
               (unsigned)op < ncclNumOps && ((from && to) || !count));
}

ncclResult_t ncclAllReduce(const void *from, void *to, size_t count, ncclDataType_t type,
                           ncclRedOp_t op, ncclComm_t comm, cudaStream_t stream) {
    return ncclReduce(from, to, count, type, op, 0, comm, stream);
}

ncclResult_t ncclReduceScatter(const void *from, void *to, size_t count, ncclDataType_t type,
                               ncclRedOp_t op, ncclComm_t comm, cudaStream_t stream) {
    return ncclReduce(from, to, count, type, op, 0, comm, stream);
}

ncclResult_t ncclBroadcast(const void *from, void *to, size_t count, ncclDataType_t type, int root,
                           ncclComm_t comm, cudaStream_t stream) {
    return ncclReduce(from, to, count, type, ncclSum, root, comm, stream);
}

ncclResult_t ncclBcast(void *array, size_t count, ncclDataType_t type, int root, ncclComm_t comm,
                       cudaStream_t stream) {
    return ncclBroadcast(array, array, count, type, root, comm, stream);
}

ncclResult_t ncclGather(const void *from, void *to, size_t count, ncclDataType_t type, int root,
                        ncclComm_t comm, cudaStream_t stream) {
    return ncclBroadcast(from, to, count, type, root, comm, stream);
}

ncclResult_t ncclScatter(const void *from, void *to, size_t count, ncclDataType_t type, int root,
                         ncclComm_t comm, cudaStream_t stream) {
    return ncclBroadcast(from, to, count, type, root, comm, stream);
}

ncclResult_t ncclAllGather(const void *from, void *to, size_t count, ncclDataType_t type,
                           ncclComm_t comm, cudaStream_t stream) {
    return ncclBroadcast(from, to, count, type, 0, comm, stream);
}

ncclResult_t ncclAlltoAll(const void *from, void *to, size_t count, ncclDataType_t type,
                          ncclComm_t comm, cudaStream_t stream) {
    return ncclBroadcast(from, to, count, type, 0, comm, stream);
}
