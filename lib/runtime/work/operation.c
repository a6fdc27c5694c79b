// An operation is one piece of a stream's work, such as a launch, a copy or a host function. This
// file runs operations, and makes the copies of them that graphs keep.
#include "runtime/work/operation.h"

#include "runtime/queue/stop.h"
#include "runtime/report/report.h"
#include "runtime/sharing/claim.h"
#include "runtime/work/capture.h"
#include "runtime/work/conditions.h"

typedef struct {
    HostCall call;
    const Device *device;
    StopWord stop;
} PendingCall;

// A kept launch's parameters, and where its array of pointers to them is.
typedef struct {
    void **arguments;
    Replay replay;
    _Alignas(16) unsigned char bytes[];
} KeptParameters;

Graph *operation_body(const Operation *operation, size_t index) {
    if (operation->kind == OPERATION_GRAPH) return index ? NULL : operation->graph;
    bool has_it = operation->kind == OPERATION_CONDITIONAL && index < operation->conditional.count;
    return has_it ? conditional_body(&operation->conditional, index) : NULL;
}

enum cudaGraphNodeType operation_node_type(const Operation *operation) {
    return operation->kind == OPERATION_WORK ? cudaGraphNodeTypeKernel
                                             : (enum cudaGraphNodeType)operation->kind;
}

static Status call_host(void *data) {
    PendingCall *pending = data;
    Status stopped = stop_word_take(&pending->stop), fault = pending->device->fault;
    if (!fault) fault = stopped;
    const HostCall *call = &pending->call;
    if (call->callback)
        call->callback(call->stream, fault, call->data);
    else if (!fault)
        call->function(call->data);
    return cudaSuccess;
}

// The function may wait for a thread that is calling the runtime, so the lock is let go.
static Status call_here(Stream *stream, const HostCall *call) {
    stream_wait(stream);
    PendingCall pending = {*call, stream->device, {0}};
    runtime_unlock();
    this_thread.in_callback = true;
    Status status = call_host(&pending);
    this_thread.in_callback = false;
    runtime_lock();
    return status;
}

static Status run_host_call(Stream *stream, const HostCall *call) {
    REQUIRE(call->function || call->callback);
    TRY(stream_begin(stream));
    if (stream->device->info.inline_steps) return call_here(stream, call);
    // The function may use managed memory that earlier kernels wrote.
    TRY(claims_publish(stream));
    TRY(report_publish(stream));
    PendingCall pending = {*call, stream->device, stop_word_hold(stream)};
    Status status = stream_host_step(stream, call_host, &pending, sizeof pending);
    if (status) stop_word_release(&pending.stop);
    return status;
}

static Status hand_over_memory(const GraphMemory *memory, AllocationKind from, AllocationKind to) {
    Allocation *allocation = graph_memory_find(memory);
    REQUIRE(allocation && allocation->kind == from);
    allocation->kind = to;
    return cudaSuccess;
}

Status operation_run(Stream *stream, const Operation *operation, TransferMode mode) {
    switch (operation->kind) {
    case OPERATION_LAUNCH: return launch_run(stream, &operation->launch);
    case OPERATION_COPY: return copy_run(stream, &operation->copy, mode);
    case OPERATION_FILL: return fill_run(stream, &operation->fill, mode);
    case OPERATION_HOST: return run_host_call(stream, &operation->host);
    case OPERATION_GRAPH: return graph_run(stream, operation->graph);
    case OPERATION_WAIT: return event_wait_in(stream, operation->event);
    case OPERATION_RECORD: return event_record_in(stream, operation->event);
    case OPERATION_ALLOCATE:
        return hand_over_memory(&operation->memory, ALLOCATION_RELEASED, ALLOCATION_USER);
    case OPERATION_FREE:
        return hand_over_memory(&operation->memory, ALLOCATION_USER, ALLOCATION_RELEASED);
    case OPERATION_CONDITIONAL: return conditional_run(stream, &operation->conditional);
    case OPERATION_WORK: return interop_run(stream, &operation->work);
    default: return cudaSuccess;
    }
}

Status operation_submit(cudaStream_t handle, Operation *operation, TransferMode mode) {
    Stream *stream;
    TRY(stream_resolve(handle, &stream));
    operation->device = stream->device;
    if (stream->capture) {
        bool waits = mode == TRANSFER_BLOCKING ||
                     (operation->kind == OPERATION_HOST && operation->host.callback);
        return waits ? capture_forbid(stream) : capture_add(stream, operation);
    }
    stream_retain(stream);
    Status status = operation_run(stream, operation, mode);
    stream_release(stream);
    return status;
}

static KeptParameters *kept_parameters(const Launch *launch) {
    return (KeptParameters *)(launch->parameters - offsetof(KeptParameters, bytes));
}

void **operation_arguments(const Operation *kept) {
    return kept_parameters(&kept->launch)->arguments;
}

static Status keep_launch(Launch *launch) {
    Function *function;
    TRY(launch_check(launch));
    TRY(function_resolve(launch->function, &function));
    const ImageKernel *kernel = function->kernel;
    size_t bytes = round_up(kernel->parameter_bytes, sizeof(void *));
    KeptParameters *kept =
        malloc(sizeof *kept + bytes + (kernel->parameter_count + 1) * sizeof(void *));
    if (!kept) return cudaErrorMemoryAllocation;
    launch->parameters = memcpy(kept->bytes, launch->parameters, kernel->parameter_bytes);
    kept->replay = (Replay){0};
    launch->replay = &kept->replay;
    kept->arguments = (void **)(kept->bytes + bytes);
    for (size_t i = 0; i < kernel->parameter_count; i++)
        kept->arguments[i] = kept->bytes + kernel->parameters[i].offset;
    return cudaSuccess;
}

static Status keep_work(Work *work) {
    if (work->size == 0) return cudaSuccess;
    void *data = malloc(work->size);
    if (!data) return cudaErrorMemoryAllocation;
    work->data = memcpy(data, work->data, work->size);
    return cudaSuccess;
}

Status operation_keep(const Operation *operation, Operation *kept) {
    Event *event;
    *kept = *operation;
    switch (operation->kind) {
    case OPERATION_LAUNCH: return keep_launch(&kept->launch);
    case OPERATION_COPY: return copy_check(&operation->copy);
    case OPERATION_FILL: return fill_check(&operation->fill);
    case OPERATION_HOST: return operation->host.function ? cudaSuccess : cudaErrorInvalidValue;
    case OPERATION_GRAPH: return graph_clone(operation->graph, true, &kept->graph);
    case OPERATION_WAIT:
    case OPERATION_RECORD: return event_resolve(operation->event, &event);
    case OPERATION_ALLOCATE:
    case OPERATION_FREE: graph_memory_hold(&operation->memory); return cudaSuccess;
    case OPERATION_CONDITIONAL: return conditional_keep(&kept->conditional);
    case OPERATION_WORK: return keep_work(&kept->work);
    default: return cudaSuccess;
    }
}

void operation_inherit(Operation *kept, Operation *old) {
    if (kept->kind != old->kind) return;
    if (kept->kind == OPERATION_GRAPH) graph_inherit(kept->graph, old->graph);
    if (kept->kind != OPERATION_LAUNCH || kept->launch.function != old->launch.function) return;
    Replay unused = *kept->launch.replay;
    *kept->launch.replay = *old->launch.replay;
    *old->launch.replay = unused;
}

void operation_release(Operation *kept) {
    switch (kept->kind) {
    case OPERATION_LAUNCH:
        free(kept->launch.replay->prepared);
        free(kept_parameters(&kept->launch));
        break;
    case OPERATION_GRAPH: graph_destroy(kept->graph); break;
    case OPERATION_ALLOCATE:
    case OPERATION_FREE: graph_memory_drop(&kept->memory); break;
    case OPERATION_CONDITIONAL: conditional_release(&kept->conditional); break;
    case OPERATION_WORK:
        if (kept->work.size) free(kept->work.data);
        break;
    default: break;
    }
}
