// Floyd-Warshall: many short launches, with an argument that is new in each.
#include "bench.h"

__global__ void relax_through(int *distance, int n, int via) {
    int j = blockIdx.x * blockDim.x + threadIdx.x;
    int i = blockIdx.y * blockDim.y + threadIdx.y;
    int detour = distance[i * n + via] + distance[via * n + j];
    if (detour < distance[i * n + j]) distance[i * n + j] = detour;
}

BENCHMARK(shortest_paths) {
    int n = scaled_side(1152, 3);
    std::vector<int> weights = random_integers(n * n, 100000);
    DeviceArray<int> d_weights(weights), d_distance(n * n);
    measure(1, [&] {
        cudaMemcpy(d_distance, d_weights, d_weights.bytes(), cudaMemcpyDeviceToDevice);
        for (int via = 0; via < n; via++)
            relax_through<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(d_distance, n, via);
    });

    // A shortest path is one edge, or an edge and then a shortest path.
    std::vector<int> distance = d_distance.read();
    for (int i : samples(n * n)) {
        int best = weights[i];
        for (int k = 0; k < n; k++)
            best = min(best, weights[i / n * n + k] + distance[k * n + i % n]);
        expect_equal(distance[i], best);
    }
}
