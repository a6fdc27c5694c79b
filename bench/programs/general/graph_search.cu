// Breadth-first search, one launch a level, with a flag read back after each.
#include "bench.h"

__global__ void visit_level(const int *edges, int degree, int *depth, int n, int level,
                            int *changed) {
    int vertex = blockIdx.x * blockDim.x + threadIdx.x;
    if (vertex >= n || depth[vertex] != level) return;
    for (int e = 0; e < degree; e++) {
        int neighbour = edges[vertex * degree + e];
        if (depth[neighbour] == 0) {
            depth[neighbour] = level + 1;
            *changed = 1;
        }
    }
}

BENCHMARK(graph_search) {
    int n = scaled(1 << 20), degree = 6, one = 1;
    std::vector<int> edges = random_integers(n * degree, n);
    DeviceArray<int> d_edges(edges), d_depth(n), d_changed(1);
    measure(12, [&] {
        d_depth.clear();
        cudaMemcpy(d_depth, &one, sizeof one, cudaMemcpyHostToDevice);
        int level = 1;
        do {
            d_changed.clear();
            visit_level<<<blocks_for(n, 256), 256>>>(d_edges, degree, d_depth, n, level++,
                                                     d_changed);
        } while (d_changed.at(0));
    });

    std::vector<int> depth(n), queue = {0};
    depth[0] = 1;
    for (size_t head = 0; head < queue.size(); head++)
        for (int e = 0; e < degree; e++) {
            int neighbour = edges[queue[head] * degree + e];
            if (depth[neighbour] != 0) continue;
            depth[neighbour] = depth[queue[head]] + 1;
            queue.push_back(neighbour);
        }
    expect_equal(d_depth.read() == depth, true);
}
