// Draws a graph for Graphviz, with each child graph as a cluster.
#include <stdio.h>

#include "runtime/work/graph.h"

static const char *const kind_names[] = {
    [OPERATION_LAUNCH] = "kernel",
    [OPERATION_COPY] = "memcpy",
    [OPERATION_FILL] = "memset",
    [OPERATION_HOST] = "host",
    [OPERATION_GRAPH] = "graph",
    [OPERATION_EMPTY] = "empty",
    [OPERATION_WAIT] = "event wait",
    [OPERATION_RECORD] = "event record",
    [OPERATION_ALLOCATE] = "allocate",
    [OPERATION_FREE] = "free",
    [OPERATION_CONDITIONAL] = "conditional",
};

static const char *label_of(const Operation *operation) {
    Function *function;
    if (operation->kind == OPERATION_LAUNCH &&
        !function_resolve(operation->launch.function, &function))
        return function->kernel->name;
    return operation->kind == OPERATION_WORK ? "library call" : kind_names[operation->kind];
}

static void print_nodes(FILE *file, const Graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const Node *node = node_at(&graph->nodes, i);
        void *id = node->handle;
        fprintf(file, "\"%p\" [label=\"%s\"];\n", id, label_of(&node->operation));
        for (size_t j = 0; j < node->before.count; j++)
            fprintf(file, "\"%p\" -> \"%p\";\n", (void *)node->before.items[j], id);
        if (!operation_body(&node->operation, 0)) continue;
        fprintf(file, "subgraph \"cluster %p\" {\n\"%p\";\n", id, id);
        const Graph *body;
        for (size_t j = 0; (body = operation_body(&node->operation, j)); j++)
            print_nodes(file, body);
        fputs("}\n", file);
    }
}

Status graph_print(const Graph *graph, const char *path) {
    REQUIRE(path);
    FILE *file = fopen(path, "we");
    if (!file) return cudaErrorOperatingSystem;
    fputs("digraph cuda {\n", file);
    print_nodes(file, graph);
    fputs("}\n", file);
    bool failed = ferror(file);
    return fclose(file) != 0 || failed ? cudaErrorOperatingSystem : cudaSuccess;
}
