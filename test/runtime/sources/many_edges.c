// Calls the graph functions that CUDA 12 and 13 gave one symbol and two signatures, in both ways.
#include <string.h>

#include "../../kernels/check.h"

typedef void *Handle;
int cudaGraphCreate(Handle *graph, unsigned flags);
int cudaGraphAddEmptyNode(Handle *node, Handle graph, Handle *after, size_t count);
int cudaGraphAddDependencies(Handle graph, Handle *from, Handle *to, size_t fourth, size_t fifth);
int cudaGraphRemoveDependencies(Handle graph, Handle *from, Handle *to, size_t fourth,
                                size_t fifth);
int cudaGraphGetEdges(Handle graph, Handle *from, Handle *to, void *fourth, size_t *fifth);
int cudaGraphNodeGetDependencies(Handle node, Handle *nodes, void *third, size_t *fourth);

enum { EDGES = 70000 };
static Handle graph, nodes[EDGES + 1], from[EDGES], to[EDGES];
static size_t edge_data[EDGES];

static size_t count_edges(void) {
    size_t count = 0;
    OK(cudaGraphGetEdges(graph, NULL, NULL, &count, NULL));
    return count;
}

int main(void) {
    OK(cudaGraphCreate(&graph, 0));
    for (int i = 0; i <= EDGES; i++) OK(cudaGraphAddEmptyNode(&nodes[i], graph, NULL, 0));
    // CUDA 12 leaves anything in the last argument.
    OK(cudaGraphAddDependencies(graph, nodes, nodes + 1, 0, (size_t)&graph));
    CHECK_EQ(count_edges(), 0);
    OK(cudaGraphAddDependencies(graph, nodes, nodes + 1, EDGES, 0));
    CHECK_EQ(count_edges(), EDGES);
    OK(cudaGraphRemoveDependencies(graph, nodes, nodes + 1, 65536, 3));
    CHECK_EQ(count_edges(), EDGES - 65536);

    OK(cudaGraphAddDependencies(graph, nodes, nodes + 1, (size_t)edge_data, 65536));
    size_t count = EDGES;
    memset(edge_data, 0xff, sizeof edge_data);
    OK(cudaGraphGetEdges(graph, from, to, edge_data, &count));
    CHECK(count == EDGES && from[5] == nodes[5] && to[5] == nodes[6] && !edge_data[5]);
    count = 4;
    OK(cudaGraphNodeGetDependencies(nodes[9], from, edge_data, &count));
    CHECK(count == 1 && from[0] == nodes[8] && !edge_data[0]);
    OK(cudaGraphRemoveDependencies(graph, nodes, nodes + 1, 0, EDGES));
    CHECK_EQ(count_edges(), 0);
    return pass();
}
