// Runs a graph's branches side by side, each in a companion of the launching stream. That costs
// events, so it is done only where it can matter to the outcome: where a node may wait for a node
// of another branch, by polling memory, looping on a condition or blocking in a host function.
#include "runtime/work/graph.h"

#include "runtime/queue/stop.h"
#include "runtime/queue/worker.h"
#include "runtime/report/inherit.h"

enum { FIRST_BRANCH = QUEUING_COMPANION + 1, MOST_BRANCHES = MOST_COMPANIONS - FIRST_BRANCH };

// Where a node was queued, and what those that depend on it must wait for.
typedef struct {
    size_t branch;
    cl_event done;
    StopWord stop;
} Queued;

typedef struct {
    Stream *stream;
    const Node *last;
} Branch;

typedef struct {
    Stream *stream;
    Branch branches[MOST_BRANCHES];
    size_t started;
    Queued *queued; // by the nodes' indices
} Run;

static bool has_node_that_waits(const Graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Operation *operation = &node_at(&graph->nodes, i)->operation;
        Function *function;
        const Graph *body;
        for (size_t j = 0; (body = operation_body(operation, j)); j++)
            if (has_node_that_waits(body)) return true;
        if (operation->kind == OPERATION_HOST || operation->kind == OPERATION_CONDITIONAL ||
            (operation->kind == OPERATION_LAUNCH &&
             !function_resolve(operation->launch.function, &function) &&
             function->kernel->flags & KERNEL_TAKES_ROUNDS))
            return true;
    }
    return false;
}

// There are no branches if each node depends on the one that is sorted before it.
bool graph_needs_branches(const Graph *graph) {
    for (size_t i = 1; i < graph->nodes.count; i++) {
        const NodeList *before = &graph->order[i]->before;
        bool follows = false;
        for (size_t j = 0; j < before->count; j++)
            follows |= before->items[j] == graph->order[i - 1]->handle;
        if (!follows) return has_node_that_waits(graph);
    }
    return false;
}

// A node goes on with a branch that ends in one of its dependencies, or else starts a new one.
static Status choose_branch(Run *run, const Node *node, size_t *number) {
    for (size_t i = 0; i < node->before.count; i++) {
        const Node *before = node_at(&node->before, i);
        *number = run->queued[before->index].branch;
        if (run->branches[*number].last == before) return cudaSuccess;
    }
    *number = run->started++ % MOST_BRANCHES;
    Branch *branch = &run->branches[*number];
    if (branch->stream) return cudaSuccess;
    TRY(stream_companion(run->stream, FIRST_BRANCH + *number, &branch->stream));
    stream_retain(branch->stream);
    return stream_follow(branch->stream, run->stream);
}

static Status queue_node(Run *run, const Node *node) {
    Queued *queued = &run->queued[node->index];
    TRY(choose_branch(run, node, &queued->branch));
    Stream *stream = run->branches[queued->branch].stream;
    run->branches[queued->branch].last = node;
    for (size_t i = 0; i < node->before.count; i++) {
        const Queued *before = &run->queued[node_at(&node->before, i)->index];
        if (before->branch == queued->branch) continue;
        TRY(stream_await(stream, stream->device, before->done));
        TRY(stop_inherit(stream, before->stop));
    }
    TRY(node_run(stream, node));
    if (!node->after.count) return cudaSuccess;
    cl_event mark;
    TRY(stream_mark(stream, &mark));
    TRY(status_of(clRetainEvent(mark)));
    queued->done = mark;
    queued->stop = stop_word_hold(stream);
    return cudaSuccess;
}

Status graph_run_branches(Stream *stream, const Graph *graph) {
    size_t count = graph->nodes.count;
    TRY(stream_begin(stream));
    Run run = {.stream = stream, .queued = calloc(count, sizeof(Queued))};
    if (!run.queued) return cudaErrorMemoryAllocation;
    Status status = cudaSuccess;
    for (size_t i = 0; i < count && !status; i++) status = queue_node(&run, graph->order[i]);
    for (size_t i = 0; i < MOST_BRANCHES && run.branches[i].stream; i++) {
        Status joined = stream_follow(stream, run.branches[i].stream);
        if (!status) status = joined;
        stream_release(run.branches[i].stream);
    }
    for (size_t i = 0; i < count; i++) {
        if (run.queued[i].done) clReleaseEvent(run.queued[i].done);
        stop_word_release(&run.queued[i].stop);
    }
    free(run.queued);
    // The legacy stream may have followed this one since it began, and so not the branches.
    if (!status) status = stream_begin(stream);
    return status ? status : stream_end(stream);
}
