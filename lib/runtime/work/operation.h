// An operation is anything that a stream can be asked to do, as a value. A stream runs it at once,
// unless it is capturing, in which case a copy becomes a node of a graph.
#pragma once

#include "runtime/launch/launch.h"
#include "runtime/transfer/pool.h"
#include "runtime/transfer/transfer.h"
#include "runtime/work/interop.h"

typedef enum {
    OPERATION_LAUNCH = cudaGraphNodeTypeKernel,
    OPERATION_COPY = cudaGraphNodeTypeMemcpy,
    OPERATION_FILL = cudaGraphNodeTypeMemset,
    OPERATION_HOST = cudaGraphNodeTypeHost,
    OPERATION_GRAPH = cudaGraphNodeTypeGraph,
    OPERATION_EMPTY = cudaGraphNodeTypeEmpty,
    OPERATION_WAIT = cudaGraphNodeTypeWaitEvent,
    OPERATION_RECORD = cudaGraphNodeTypeEventRecord,
    OPERATION_ALLOCATE = cudaGraphNodeTypeMemAlloc,
    OPERATION_FREE = cudaGraphNodeTypeMemFree,
    OPERATION_CONDITIONAL = cudaGraphNodeTypeConditional,
    OPERATION_WORK = 100, // a library's OpenCL commands
} OperationKind;

// Has either a function or a callback.
typedef struct {
    cudaHostFn_t function;
    void *data;
    cudaStreamCallback_t callback;
    cudaStream_t stream; // as the callback's caller named it
} HostCall;

// See conditions.h.
typedef struct {
    GraphMemory condition;
    enum cudaGraphConditionalNodeType type;
    unsigned count;
    cudaGraph_t *bodies;
} Conditional;

typedef struct {
    OperationKind kind;
    Device *device; // set when it is submitted
    union {
        Launch launch;
        Copy copy;
        Fill fill;
        HostCall host;
        Graph *graph;
        cudaEvent_t event;
        GraphMemory memory;
        Conditional conditional;
        Work work;
    };
} Operation;

static inline Graph *conditional_body(const Conditional *conditional, size_t index) {
    return handle_object(HANDLE_GRAPH, conditional->bodies[index]);
}
// One of the graphs within an operation, or NULL past the last.
Graph *operation_body(const Operation *operation, size_t index);
enum cudaGraphNodeType operation_node_type(const Operation *operation);

// Runs or captures the operation. Unlocks.
Status operation_submit(cudaStream_t handle, Operation *operation, TransferMode mode);
// Unlocks.
Status operation_run(Stream *stream, const Operation *operation, TransferMode mode);

// Checks the operation, and makes a copy that owns all that it points to.
Status operation_keep(const Operation *operation, Operation *kept);
// Takes from the operation that it replaces what that has prepared, so that its next run has only
// to work out what has changed.
void operation_inherit(Operation *kept, Operation *old);
void operation_release(Operation *kept);
// A pointer to each parameter of a kept launch.
void **operation_arguments(const Operation *kept);
