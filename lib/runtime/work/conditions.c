// OpenCL can't choose among queued commands on the device. So when a stream reaches a conditional
// node, its worker thread reads the condition, and queues the body that it chooses.
#include "runtime/work/conditions.h"

#include "runtime/launch/rounds.h"
#include "runtime/queue/worker.h"

enum { MOST_BODIES = 1 << 16 };

typedef struct {
    Link link;
    GraphMemory memory; // shared with the graph's clones
    unsigned first_value;
    bool is_reset; // to that at each launch
} Condition;

static Status add(Graph *graph, const Condition *model) {
    Condition *condition = malloc(sizeof *condition);
    if (!condition) return cudaErrorMemoryAllocation;
    *condition = (Condition){{0}, model->memory, model->first_value, model->is_reset};
    graph_memory_hold(&condition->memory);
    list_append(&graph->conditions, &condition->link);
    return cudaSuccess;
}

Status condition_create(cudaGraphConditionalHandle *handle, cudaGraph_t graph_handle,
                        unsigned value, unsigned flags) {
    Graph *graph;
    Device *device;
    Condition condition = {.first_value = value, .is_reset = flags};
    REQUIRE(handle && flags <= cudaGraphCondAssignDefault);
    TRY(graph_resolve(graph_handle, &graph));
    TRY(device_current(&device));
    TRY(graph_memory_create(device, sizeof value, &condition.memory));
    Allocation *allocation = graph_memory_find(&condition.memory);
    allocation->kind = ALLOCATION_INTERNAL;
    Status status = fill_zero_now(allocation);
    if (!status) status = add(graph, &condition);
    if (!status) *handle = condition.memory.address;
    graph_memory_drop(&condition.memory);
    return status;
}

Status conditions_copy(const Graph *graph, Graph *clone) {
    FOR_EACH(Condition, condition, graph->conditions, link) TRY(add(clone, condition));
    return cudaSuccess;
}

Status conditions_reset(const Graph *graph, Stream *stream) {
    FOR_EACH(Condition, condition, graph->conditions, link) {
        const size_t size = sizeof condition->first_value;
        Fill fill = {
            {condition->memory.address, size, 0}, {size, 1, 1}, condition->first_value, size};
        if (condition->is_reset) TRY(fill_run(stream, &fill, TRANSFER_QUEUED));
    }
    return cudaSuccess;
}

void conditions_release(Graph *graph) {
    for (Condition *condition; (condition = POP(graph->conditions, Condition, link));) {
        graph_memory_drop(&condition->memory);
        free(condition);
    }
}

Status conditional_describe(const struct cudaConditionalNodeParams *parameters,
                            Operation *operation) {
    static const unsigned most_bodies[] = {[cudaGraphCondTypeIf] = 2,
                                           [cudaGraphCondTypeWhile] = 1,
                                           [cudaGraphCondTypeSwitch] = MOST_BODIES};
    REQUIRE((unsigned)parameters->type < COUNT_OF(most_bodies) && parameters->size &&
            parameters->size <= most_bodies[parameters->type]);
    *operation = (Operation){.kind = OPERATION_CONDITIONAL,
                             .conditional = {.type = parameters->type, .count = parameters->size}};
    GraphMemory *memory = &operation->conditional.condition;
    TRY(graph_memory_at((void *)(Address)parameters->handle, memory));
    REQUIRE(graph_memory_find(memory)->kind == ALLOCATION_INTERNAL);
    return cudaSuccess;
}

Status conditional_keep(Conditional *conditional) {
    static const Graph empty;
    const Conditional model = *conditional;
    conditional->bodies = (cudaGraph_t *)calloc(model.count, sizeof(cudaGraph_t));
    if (!conditional->bodies) return cudaErrorMemoryAllocation;
    graph_memory_hold(&conditional->condition);
    for (unsigned i = 0; i < model.count; i++) {
        Graph *body;
        Status status =
            graph_clone(model.bodies ? conditional_body(&model, i) : &empty, true, &body);
        if (status) {
            conditional->count = i;
            conditional_release(conditional);
            return status;
        }
        conditional->bodies[i] = body->handle;
    }
    return cudaSuccess;
}

void conditional_release(Conditional *conditional) {
    for (unsigned i = 0; i < conditional->count; i++)
        graph_destroy(conditional_body(conditional, i));
    free((void *)conditional->bodies);
    graph_memory_drop(&conditional->condition);
}

// Unlocks.
static Status decide(Stream *stream, const Conditional *conditional) {
    do {
        unsigned value;
        TRY(grid_fetch(stream, &value, (void *)conditional->condition.address, sizeof value));
        unsigned chosen = conditional->type == cudaGraphCondTypeSwitch ? value : !value;
        if (chosen >= conditional->count) break;
        TRY(graph_run(stream, conditional_body(conditional, chosen)));
    } while (conditional->type == cudaGraphCondTypeWhile);
    return cudaSuccess;
}

// Frees the conditional.
static Status decide_in_step(Stream *companion, Status status, void *data) {
    if (!status) status = decide(companion, data);
    conditional_release(data);
    free(data);
    return status;
}

Status conditional_run(Stream *stream, const Conditional *conditional) {
    if (stream->device->info.inline_steps) return decide(stream, conditional);
    TRY(stream_begin(stream));
    // The executable may change, or be destroyed, before the stream gets here.
    Conditional *copy = malloc(sizeof *copy);
    if (!copy) return cudaErrorMemoryAllocation;
    *copy = *conditional;
    Status status = conditional_keep(copy);
    if (status) {
        free(copy);
        return status;
    }
    status = stream_queuing_step(stream, decide_in_step, copy, true);
    if (status) return decide_in_step(NULL, status, copy);
    stream_polls(stream);
    return stream_end(stream);
}
