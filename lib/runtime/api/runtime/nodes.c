// The runtime API's functions for what the nodes of a graph do. A graph is a recorded set of
// operations, and an executable is a copy of one that can be launched. Adding a node, changing one
// and changing an executable's copy of one take the same parameters, so each kind of node has one
// function, and a Target says which of the three is meant.
#include "runtime/api/runtime/api.h"
#include "runtime/queue/event.h"
#include "runtime/work/copies.h"
#include "runtime/work/graph.h"

typedef struct {
    enum { TARGET_NEW, TARGET_NODE, TARGET_EXECUTABLE } kind;
    cudaGraphNode_t *made;
    cudaGraph_t graph;
    const cudaGraphNode_t *after;
    size_t count;
    cudaGraphExec_t executable;
    cudaGraphNode_t node;
} Target;

// These take their values from the parameters of the function that they are used in.
#define NEW_NODE                                                                                   \
    (&(Target){TARGET_NEW, .made = node, .graph = graph, .after = after, .count = count})
#define THE_NODE (&(Target){TARGET_NODE, .node = node})
#define ITS_COPY (&(Target){TARGET_EXECUTABLE, .executable = executable, .node = node})

static Status place(const Target *target, Operation operation) {
    Graph *graph;
    Node *node;
    if (!operation.device) TRY(device_current(&operation.device));
    if (target->kind == TARGET_NEW) {
        TRY(graph_resolve(target->graph, &graph));
        return node_add(graph, target->after, target->count, &operation, target->made);
    }
    TRY(target->kind == TARGET_NODE ? node_resolve(target->node, &node)
                                    : executable_node(target->executable, target->node, &node));
    if (operation.kind == OPERATION_LAUNCH && node->operation.kind == OPERATION_LAUNCH)
        operation.launch.is_cooperative = node->operation.launch.is_cooperative;
    return node_set(node, &operation);
}

static Status inspect(cudaGraphNode_t handle, OperationKind kind, const void *output,
                      const Operation **operation) {
    Node *node;
    TRY(node_resolve(handle, &node));
    REQUIRE(output && node->operation.kind == kind);
    *operation = &node->operation;
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *after, size_t count) {
    return API(place(NEW_NODE, (Operation){.kind = OPERATION_EMPTY}));
}

static Status place_kernel(const Target *target, const struct cudaKernelNodeParams *parameters) {
    Function *function;
    ParameterBlock block;
    REQUIRE(parameters);
    TRY(registry_function(parameters->func, &function));
    TRY(launch_pack(function, parameters->kernelParams, parameters->extra, &block));
    Launch launch = {.function = function->handle,
                     .grid = parameters->gridDim,
                     .block = parameters->blockDim,
                     .dynamic_bytes = parameters->sharedMemBytes,
                     .parameters = block.bytes};
    return place(target, (Operation){.kind = OPERATION_LAUNCH, .launch = launch});
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaKernelNodeParams *parameters) {
    return API(place_kernel(NEW_NODE, parameters));
}
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *parameters) {
    return API(place_kernel(THE_NODE, parameters));
}
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *parameters) {
    return API(place_kernel(ITS_COPY, parameters));
}

static Status get_kernel(cudaGraphNode_t node, struct cudaKernelNodeParams *parameters) {
    const Operation *operation;
    Function *function;
    TRY(inspect(node, OPERATION_LAUNCH, parameters, &operation));
    const Launch *launch = &operation->launch;
    TRY(function_resolve(launch->function, &function));
    void *name =
        function->host_function ? (void *)function->host_function : (void *)function->handle;
    *parameters = (struct cudaKernelNodeParams){name,
                                                launch->grid,
                                                launch->block,
                                                (unsigned)launch->dynamic_bytes,
                                                operation_arguments(operation),
                                                NULL};
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node,
                                         struct cudaKernelNodeParams *parameters) {
    return API(get_kernel(node, parameters));
}

static Status place_copy(const Target *target, Copy copy) {
    return place(target, (Operation){.kind = OPERATION_COPY, .copy = copy});
}

static Status place_copy_3d(const Target *target, const struct cudaMemcpy3DParms *parameters) {
    Copy copy;
    TRY(copy_of_3d(parameters, &copy));
    return place_copy(target, copy);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaMemcpy3DParms *parameters) {
    return API(place_copy_3d(NEW_NODE, parameters));
}
cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemcpy3DParms *parameters) {
    return API(place_copy_3d(THE_NODE, parameters));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *parameters) {
    return API(place_copy_3d(ITS_COPY, parameters));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after, size_t count, void *to,
                                     const void *from, size_t size, enum cudaMemcpyKind kind) {
    return API(place_copy(NEW_NODE, copy_of_bytes(to, from, size, kind)));
}
cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, enum cudaMemcpyKind kind) {
    return API(place_copy(THE_NODE, copy_of_bytes(to, from, size, kind)));
}
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void *to, const void *from, size_t size,
                                               enum cudaMemcpyKind kind) {
    return API(place_copy(ITS_COPY, copy_of_bytes(to, from, size, kind)));
}

static Status place_copy_to_symbol(const Target *target, const void *symbol, const void *from,
                                   size_t size, size_t offset, enum cudaMemcpyKind kind) {
    Copy copy;
    TRY(copy_to_symbol(symbol, from, size, offset, kind, &copy));
    return place_copy(target, copy);
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *after, size_t count,
                                           const void *symbol, const void *from, size_t size,
                                           size_t offset, enum cudaMemcpyKind kind) {
    return API(place_copy_to_symbol(NEW_NODE, symbol, from, size, offset, kind));
}

static Status place_copy_from_symbol(const Target *target, void *to, const void *symbol,
                                     size_t size, size_t offset, enum cudaMemcpyKind kind) {
    Copy copy;
    TRY(copy_from_symbol(to, symbol, size, offset, kind, &copy));
    return place_copy(target, copy);
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *after, size_t count, void *to,
                                             const void *symbol, size_t size, size_t offset,
                                             enum cudaMemcpyKind kind) {
    return API(place_copy_from_symbol(NEW_NODE, to, symbol, size, offset, kind));
}

static struct cudaPitchedPtr pitched_pointer(const Layout *layout, Extent extent) {
    size_t rows = layout->pitch && layout->slice ? layout->slice / layout->pitch : extent.height;
    return (struct cudaPitchedPtr){(void *)layout->address, layout->pitch, extent.width, rows};
}

static Status get_copy(cudaGraphNode_t node, struct cudaMemcpy3DParms *parameters) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_COPY, parameters, &operation));
    const Copy *copy = &operation->copy;
    *parameters = (struct cudaMemcpy3DParms){.srcPtr = pitched_pointer(&copy->from, copy->extent),
                                             .dstPtr = pitched_pointer(&copy->to, copy->extent),
                                             .extent = copy->extent,
                                             .kind = copy->kind};
    return cudaSuccess;
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node,
                                         struct cudaMemcpy3DParms *parameters) {
    return API(get_copy(node, parameters));
}

static Status place_fill(const Target *target, const struct cudaMemsetParams *parameters) {
    REQUIRE(parameters && parameters->width <= SIZE_MAX / sizeof(uint32_t));
    Extent extent = {parameters->width * parameters->elementSize, parameters->height, 1};
    Fill fill = {{(Address)parameters->dst, parameters->pitch, 0},
                 extent,
                 parameters->value,
                 parameters->elementSize};
    return place(target, (Operation){.kind = OPERATION_FILL, .fill = fill});
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaMemsetParams *parameters) {
    return API(place_fill(NEW_NODE, parameters));
}
cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemsetParams *parameters) {
    return API(place_fill(THE_NODE, parameters));
}
cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *parameters) {
    return API(place_fill(ITS_COPY, parameters));
}

static Status get_fill(cudaGraphNode_t node, struct cudaMemsetParams *parameters) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_FILL, parameters, &operation));
    const Fill *fill = &operation->fill;
    *parameters = (struct cudaMemsetParams){(void *)fill->to.address,
                                            fill->to.pitch,
                                            fill->value,
                                            fill->element_bytes,
                                            fill->extent.width / fill->element_bytes,
                                            fill->extent.height};
    return cudaSuccess;
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node,
                                         struct cudaMemsetParams *parameters) {
    return API(get_fill(node, parameters));
}

static Status place_host(const Target *target, const struct cudaHostNodeParams *parameters) {
    REQUIRE(parameters);
    return place(target,
                 (Operation){.kind = OPERATION_HOST,
                             .host = {.function = parameters->fn, .data = parameters->userData}});
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *after, size_t count,
                                 const struct cudaHostNodeParams *parameters) {
    return API(place_host(NEW_NODE, parameters));
}
cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const struct cudaHostNodeParams *parameters) {
    return API(place_host(THE_NODE, parameters));
}
cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *parameters) {
    return API(place_host(ITS_COPY, parameters));
}

static Status get_host(cudaGraphNode_t node, struct cudaHostNodeParams *parameters) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_HOST, parameters, &operation));
    *parameters = (struct cudaHostNodeParams){operation->host.function, operation->host.data};
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node,
                                       struct cudaHostNodeParams *parameters) {
    return API(get_host(node, parameters));
}

static Status place_child(const Target *target, cudaGraph_t child) {
    Operation operation = {.kind = OPERATION_GRAPH};
    TRY(graph_resolve(child, &operation.graph));
    return place(target, operation);
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *after, size_t count,
                                       cudaGraph_t child) {
    return API(place_child(NEW_NODE, child));
}
cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
    return API(place_child(ITS_COPY, child));
}

static Status get_child(cudaGraphNode_t node, cudaGraph_t *child) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_GRAPH, (const void *)child, &operation));
    *child = operation->graph->handle;
    return cudaSuccess;
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child) {
    return API(get_child(node, child));
}

static Status place_event(const Target *target, OperationKind kind, cudaEvent_t handle) {
    Event *event;
    TRY(event_resolve(handle, &event));
    return place(target, (Operation){kind, event->device, .event = handle});
}

static Status get_event(cudaGraphNode_t node, OperationKind kind, cudaEvent_t *event) {
    const Operation *operation;
    TRY(inspect(node, kind, (const void *)event, &operation));
    *event = operation->event;
    return cudaSuccess;
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                        const cudaGraphNode_t *after, size_t count,
                                        cudaEvent_t event) {
    return API(place_event(NEW_NODE, OPERATION_RECORD, event));
}
cudaError_t cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
    return API(place_event(THE_NODE, OPERATION_RECORD, event));
}
cudaError_t cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaEvent_t event) {
    return API(place_event(ITS_COPY, OPERATION_RECORD, event));
}
cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
    return API(get_event(node, OPERATION_RECORD, event));
}
cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                      const cudaGraphNode_t *after, size_t count,
                                      cudaEvent_t event) {
    return API(place_event(NEW_NODE, OPERATION_WAIT, event));
}
cudaError_t cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t node, cudaEvent_t event) {
    return API(place_event(THE_NODE, OPERATION_WAIT, event));
}
cudaError_t cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               cudaEvent_t event) {
    return API(place_event(ITS_COPY, OPERATION_WAIT, event));
}
cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
    return API(get_event(node, OPERATION_WAIT, event));
}

static Status place_allocation(const Target *target, struct cudaMemAllocNodeParams *parameters) {
    Operation operation = {.kind = OPERATION_ALLOCATE};
    REQUIRE(parameters && parameters->bytesize &&
            parameters->poolProps.location.type == cudaMemLocationTypeDevice);
    TRY(device_get(parameters->poolProps.location.id, &operation.device));
    TRY(device_use(operation.device));
    TRY(graph_memory_create(operation.device, parameters->bytesize, &operation.memory));
    Status status = place(target, operation);
    if (!status) parameters->dptr = (void *)operation.memory.address;
    graph_memory_drop(&operation.memory);
    return status;
}

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after, size_t count,
                                     struct cudaMemAllocNodeParams *parameters) {
    return API(place_allocation(NEW_NODE, parameters));
}

static Status get_allocation(cudaGraphNode_t node, struct cudaMemAllocNodeParams *parameters) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_ALLOCATE, parameters, &operation));
    const Allocation *allocation = graph_memory_find(&operation->memory);
    REQUIRE(allocation);
    *parameters = (struct cudaMemAllocNodeParams){
        .poolProps = {.allocType = cudaMemAllocationTypePinned,
                      .location = {cudaMemLocationTypeDevice, allocation->device->ordinal}},
        .bytesize = allocation->size,
        .dptr = (void *)allocation->address};
    return cudaSuccess;
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node,
                                           struct cudaMemAllocNodeParams *parameters) {
    return API(get_allocation(node, parameters));
}

static Status place_free(const Target *target, void *pointer) {
    Operation operation = {.kind = OPERATION_FREE};
    TRY(graph_memory_at(pointer, &operation.memory));
    return place(target, operation);
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *after, size_t count, void *pointer) {
    return API(place_free(NEW_NODE, pointer));
}

static Status get_free(cudaGraphNode_t node, void **pointer) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_FREE, (const void *)pointer, &operation));
    *pointer = (void *)operation->memory.address;
    return cudaSuccess;
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer) {
    return API(get_free(node, (void **)pointer));
}
