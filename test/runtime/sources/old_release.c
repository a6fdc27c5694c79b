// A client of libcudart.so.11.0, with that release's signatures and structures. Built with
// -DNAMES_ONLY it is a library that has only the names, to link the client against.
#ifdef NAMES_ONLY
#define API(name, ...)                                                                             \
    int name(void) { return 1; }
#else
#include <string.h>

#include "../../kernels/check.h"
#define API(name, ...) int name(__VA_ARGS__);
#endif

API(cudaGetDeviceProperties, void *properties, int device)
API(cudaDeviceGetAttribute, int *value, int attribute, int device)
API(cudaStreamGetCaptureInfo, void *stream, int *status, unsigned long long *id, long junk,
    long more_junk)
API(cudaGetDriverEntryPoint, const char *name, void **function, unsigned long long flags, long junk)
API(cudaGraphCreate, void **graph, unsigned flags)
API(cudaGraphAddEmptyNode, void **node, void *graph, void **after, unsigned long count)
API(cudaGraphAddDependencies, void *graph, void **from, void **to, unsigned long count, long junk)
API(cudaGraphGetEdges, void *graph, void **from, void **to, unsigned long *count)
API(cudaGraphInstantiate, void **executable, void *graph, void **node, char *log,
    unsigned long size)
API(cudaGraphExecUpdate, void *executable, void *graph, void **node, int *result)

#ifndef NAMES_ONLY
enum { PROPERTY_BYTES = 728, UNITS_OFFSET = 388, UNITS_ATTRIBUTE = 16 };

int main(void) {
    unsigned char properties[2 * PROPERTY_BYTES];
    int units, status = -1;
    memset(properties, 0x55, sizeof properties);
    OK(cudaGetDeviceProperties(properties, 0));
    OK(cudaDeviceGetAttribute(&units, UNITS_ATTRIBUTE, 0));
    CHECK(memcmp(properties + UNITS_OFFSET, &units, sizeof units) == 0);
    for (size_t i = PROPERTY_BYTES; i < sizeof properties; i++) CHECK_EQ(properties[i], 0x55);
    unsigned long long id;
    OK(cudaStreamGetCaptureInfo(NULL, &status, &id, 1, 1));
    CHECK_EQ(status, 0);
    void *function = NULL;
    OK(cudaGetDriverEntryPoint("cuInit", &function, 0, 1));
    CHECK(function && cudaGetDriverEntryPoint("cuNoSuchThing", &function, 0, 1));

    void *graph, *executable, *nodes[2], *culprit[3] = {&graph, &graph, &graph};
    unsigned long edges;
    char log[8];
    OK(cudaGraphCreate(&graph, 0));
    for (int i = 0; i < 2; i++) OK(cudaGraphAddEmptyNode(&nodes[i], graph, NULL, 0));
    OK(cudaGraphAddDependencies(graph, nodes, nodes + 1, 0, 1));
    OK(cudaGraphGetEdges(graph, NULL, NULL, &edges));
    CHECK_EQ(edges, 0);
    OK(cudaGraphInstantiate(&executable, graph, culprit, log, sizeof log));
    status = -1;
    OK(cudaGraphExecUpdate(executable, graph, culprit, &status));
    CHECK(status == 0 && !culprit[0] && culprit[1] == &graph && culprit[2] == &graph);
    return pass();
}
#endif
