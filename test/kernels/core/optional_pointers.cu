// environment: COCL_EAGER_LOADS=1
// A load that no thread reaches is not made, though its address is the same for all. llvmpipe has
// followed such null pointers and wild indices, so this runs the workaround for that.
#include "check.h"

constexpr int THREADS = 40;

struct Node {
    const Node *next;
    int value;
};

__global__ void add_options(int *out, const int *bias, const int *table, long index, long count,
                            const Node *list) {
    int sum = threadIdx.x;
    if (bias) sum += *bias;
    if (index < count) sum += table[index];
    for (const Node *node = list; node; node = node->next) sum += node->value;
    out[threadIdx.x] = sum;
}

int main() {
    int *out, *words;
    Node *nodes;
    OK(cudaMallocManaged(&out, THREADS * sizeof *out));
    OK(cudaMallocManaged(&words, 2 * sizeof *words));
    OK(cudaMallocManaged(&nodes, 2 * sizeof *nodes));
    words[0] = 100, words[1] = 2000;
    nodes[0] = {&nodes[1], 30000}, nodes[1] = {nullptr, 400000};
    for (int threads = 1; threads <= THREADS; threads += THREADS - 1) {
        add_options<<<1, threads>>>(out, nullptr, nullptr, 1 << 28, 0, nullptr);
        OK(cudaDeviceSynchronize());
        for (int i = 0; i < threads; i++) CHECK_EQ(out[i], i);
        add_options<<<1, threads>>>(out, words, words, 1, 2, nodes);
        OK(cudaDeviceSynchronize());
        for (int i = 0; i < threads; i++) CHECK_EQ(out[i], i + 432100);
    }
    return pass();
}
