// Walks linked lists whose nodes lie in two allocations.
#include "bench.h"

struct ListNode {
    const ListNode *next;
    int value;
};

__global__ void walk_lists(const ListNode *heads, int *sums, int n, int hops) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const ListNode *node = &heads[i];
    int sum = 0;
    for (int hop = 0; hop < hops; hop++, node = node->next) sum += node->value;
    sums[i] = sum;
}

BENCHMARK(pointer_chase) {
    int n = scaled(512 << 10), hops = 32;
    DeviceArray<ListNode> d_first(n), d_second(n);
    std::vector<int> next = random_integers(2 * n, 2 * n), values = random_integers(2 * n, 1000);
    std::vector<ListNode> nodes(2 * n);
    for (int i = 0; i < 2 * n; i++)
        nodes[i] = {(next[i] < n ? d_first : d_second).data() + next[i] % n, values[i]};
    d_first.write({nodes.begin(), nodes.begin() + n});
    d_second.write({nodes.begin() + n, nodes.end()});
    DeviceArray<int> d_sums(n);
    measure(25, [&] { walk_lists<<<blocks_for(n, 128), 128>>>(d_first, d_sums, n, hops); });
    for (int i : samples(n)) {
        int sum = 0;
        for (int hop = 0, at = i; hop < hops; hop++, at = next[at]) sum += values[at];
        expect_equal(d_sums.at(i), sum);
    }
}
