// Turns a program's description of a node into an operation, and back, for both the runtime API and
// the driver API.
#include "runtime/work/nodes.h"

#include "runtime/queue/event.h"
#include "runtime/work/conditions.h"
#include "runtime/work/copies.h"

static Status place(const Target *target, Operation operation) {
    Graph *graph;
    Node *node;
    if (!operation.device) TRY(device_current(&operation.device));
    if (target->kind == TARGET_NEW) {
        TRY(graph_resolve(target->graph, &graph));
        return node_add(graph, target->after, target->edges, target->count, &operation,
                        target->made);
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

Status place_empty(const Target *target) {
    return place(target, (Operation){.kind = OPERATION_EMPTY});
}

Status place_kernel(const Target *target, const struct cudaKernelNodeParams *parameters) {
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

Status node_get_kernel(cudaGraphNode_t node, struct cudaKernelNodeParams *parameters) {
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

Status place_copy(const Target *target, Copy copy) {
    return place(target, (Operation){.kind = OPERATION_COPY, .copy = copy});
}

Status place_copy_3d(const Target *target, const struct cudaMemcpy3DParms *parameters) {
    Copy copy;
    TRY(copy_of_3d(parameters, &copy));
    return place_copy(target, copy);
}

static struct cudaPitchedPtr pitched_pointer(const Layout *layout, Extent extent) {
    size_t rows = layout->pitch && layout->slice ? layout->slice / layout->pitch : extent.height;
    return (struct cudaPitchedPtr){(void *)layout->address, layout->pitch, extent.width, rows};
}

Status node_get_copy(cudaGraphNode_t node, struct cudaMemcpy3DParms *parameters) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_COPY, parameters, &operation));
    const Copy *copy = &operation->copy;
    *parameters = (struct cudaMemcpy3DParms){.srcPtr = pitched_pointer(&copy->from, copy->extent),
                                             .dstPtr = pitched_pointer(&copy->to, copy->extent),
                                             .extent = copy->extent,
                                             .kind = copy->kind};
    return cudaSuccess;
}

Status place_fill(const Target *target, const struct cudaMemsetParams *parameters) {
    REQUIRE(parameters && parameters->width <= SIZE_MAX / sizeof(uint32_t));
    Extent extent = {parameters->width * parameters->elementSize, parameters->height, 1};
    Fill fill = {{(Address)parameters->dst, parameters->pitch, 0},
                 extent,
                 parameters->value,
                 parameters->elementSize};
    return place(target, (Operation){.kind = OPERATION_FILL, .fill = fill});
}

Status node_get_fill(cudaGraphNode_t node, struct cudaMemsetParams *parameters) {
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

Status place_host(const Target *target, const struct cudaHostNodeParams *parameters) {
    REQUIRE(parameters);
    return place(target,
                 (Operation){.kind = OPERATION_HOST,
                             .host = {.function = parameters->fn, .data = parameters->userData}});
}

Status node_get_host(cudaGraphNode_t node, struct cudaHostNodeParams *parameters) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_HOST, parameters, &operation));
    *parameters = (struct cudaHostNodeParams){operation->host.function, operation->host.data};
    return cudaSuccess;
}

Status place_child(const Target *target, cudaGraph_t child) {
    Operation operation = {.kind = OPERATION_GRAPH};
    TRY(graph_resolve(child, &operation.graph));
    return place(target, operation);
}

Status node_get_child(cudaGraphNode_t node, cudaGraph_t *child) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_GRAPH, (const void *)child, &operation));
    *child = operation->graph->handle;
    return cudaSuccess;
}

Status place_event(const Target *target, OperationKind kind, cudaEvent_t handle) {
    Event *event;
    TRY(event_resolve(handle, &event));
    return place(target, (Operation){kind, event->device, .event = handle});
}

Status node_get_event(cudaGraphNode_t node, OperationKind kind, cudaEvent_t *event) {
    const Operation *operation;
    TRY(inspect(node, kind, (const void *)event, &operation));
    *event = operation->event;
    return cudaSuccess;
}

Status place_allocation(const Target *target, struct cudaMemAllocNodeParams *parameters) {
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

Status node_get_allocation(cudaGraphNode_t node, struct cudaMemAllocNodeParams *parameters) {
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

Status place_free(const Target *target, void *pointer) {
    Operation operation = {.kind = OPERATION_FREE};
    TRY(graph_memory_at(pointer, &operation.memory));
    return place(target, operation);
}

Status node_get_free(cudaGraphNode_t node, void **pointer) {
    const Operation *operation;
    TRY(inspect(node, OPERATION_FREE, (const void *)pointer, &operation));
    *pointer = (void *)operation->memory.address;
    return cudaSuccess;
}

static Operation *operation_made(const Target *target) {
    return &((Node *)handle_object(HANDLE_NODE, *target->made))->operation;
}

static bool contains(const Graph *graph, cudaGraph_t inner) {
    const Graph *body;
    for (size_t i = 0; i < graph->nodes.count; i++)
        for (size_t j = 0; (body = operation_body(&node_at(&graph->nodes, i)->operation, j)); j++)
            if (contains(body, inner)) return true;
    return graph->handle == inner;
}

// The node takes the graph itself, whose handles stay good, in place of the usual clone.
static Status place_moved_child(const Target *target, cudaGraph_t handle) {
    Graph *child;
    TRY(graph_resolve(handle, &child));
    REQUIRE(target->kind == TARGET_NEW && !child->is_owned && !contains(child, target->graph));
    TRY(place_child(target, handle));
    graph_destroy(operation_made(target)->graph);
    operation_made(target)->graph = child;
    child->is_owned = true;
    return cudaSuccess;
}

static Status place_conditional(const Target *target,
                                struct cudaConditionalNodeParams *parameters) {
    Operation operation;
    REQUIRE(target->kind == TARGET_NEW);
    TRY(conditional_describe(parameters, &operation));
    TRY(place(target, operation));
    parameters->phGraph_out = operation_made(target)->conditional.bodies;
    return cudaSuccess;
}

Status place_any(const Target *target, struct cudaGraphNodeParams *parameters) {
    // Some of these have the layouts of the older structures, under other names.
    union {
        struct cudaKernelNodeParams kernel;
        struct cudaMemsetParams fill;
        struct cudaHostNodeParams host;
        struct cudaMemAllocNodeParams allocation;
    } twin;
    REQUIRE(parameters);
    memcpy(&twin, parameters->reserved1, sizeof twin);
    switch (parameters->type) {
    case cudaGraphNodeTypeEmpty: return place_empty(target);
    case cudaGraphNodeTypeKernel: return place_kernel(target, &twin.kernel);
    case cudaGraphNodeTypeMemcpy: return place_copy_3d(target, &parameters->memcpy.copyParams);
    case cudaGraphNodeTypeMemset: return place_fill(target, &twin.fill);
    case cudaGraphNodeTypeHost: return place_host(target, &twin.host);
    case cudaGraphNodeTypeGraph:
        return parameters->graph.ownership == cudaGraphChildGraphOwnershipMove
                   ? place_moved_child(target, parameters->graph.graph)
                   : place_child(target, parameters->graph.graph);
    case cudaGraphNodeTypeConditional: return place_conditional(target, &parameters->conditional);
    case cudaGraphNodeTypeEventRecord:
        return place_event(target, OPERATION_RECORD, parameters->eventRecord.event);
    case cudaGraphNodeTypeWaitEvent:
        return place_event(target, OPERATION_WAIT, parameters->eventWait.event);
    case cudaGraphNodeTypeMemAlloc:
        REQUIRE(target->kind == TARGET_NEW);
        TRY(place_allocation(target, &twin.allocation));
        parameters->alloc.dptr = twin.allocation.dptr;
        return cudaSuccess;
    case cudaGraphNodeTypeMemFree:
        REQUIRE(target->kind == TARGET_NEW);
        return place_free(target, parameters->free.dptr);
    case cudaGraphNodeTypeExtSemaphoreSignal:
    case cudaGraphNodeTypeExtSemaphoreWait: return cudaErrorNotSupported;
    default: return cudaErrorInvalidValue;
    }
}
