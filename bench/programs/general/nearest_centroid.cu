// The assignment step of k-means.
#include "bench.h"

__host__ __device__ inline float distance_squared(const float *a, const float *b, int dimensions) {
    float sum = 0;
    for (int d = 0; d < dimensions; d++) sum += (a[d] - b[d]) * (a[d] - b[d]);
    return sum;
}

__global__ void assign_points(const float *points, const float *centroids, int *labels, int n,
                              int k, int dimensions) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float best = INFINITY;
    int label = 0;
    for (int c = 0; c < k; c++) {
        float d = distance_squared(points + i * dimensions, centroids + c * dimensions, dimensions);
        if (d < best) {
            best = d;
            label = c;
        }
    }
    labels[i] = label;
}

BENCHMARK(nearest_centroid) {
    int n = scaled(1 << 20), k = 32, dimensions = 8;
    std::vector<float> points = random_floats(n * dimensions);
    std::vector<float> centroids = random_floats(k * dimensions);
    DeviceArray<float> d_points(points), d_centroids(centroids);
    DeviceArray<int> d_labels(n);
    measure(25, [&] {
        assign_points<<<blocks_for(n, 256), 256>>>(d_points, d_centroids, d_labels, n, k,
                                                   dimensions);
    });
    for (int i : samples(n)) {
        auto distance = [&](int c) {
            return distance_squared(&points[i * dimensions], &centroids.at(c * dimensions),
                                    dimensions);
        };
        float best = INFINITY;
        for (int c = 0; c < k; c++) best = fminf(best, distance(c));
        expect_near(distance(d_labels.at(i)), best, 1e-5);
    }
}
