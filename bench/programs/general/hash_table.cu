// Counts keys in an open-addressed table, claiming slots by compare-and-swap.
#include "bench.h"

struct HashSlot {
    int key, count;
};

__host__ __device__ inline unsigned home_slot(int key, unsigned capacity) {
    return (unsigned)key * 2654435761u % capacity;
}

__global__ void count_keys(const int *keys, int n, HashSlot *table, unsigned capacity) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    int key = keys[i] + 1; // 0 marks a free slot
    for (unsigned slot = home_slot(key, capacity);; slot = (slot + 1) % capacity) {
        int owner = atomicCAS(&table[slot].key, 0, key);
        if (owner == 0 || owner == key) {
            atomicAdd(&table[slot].count, 1);
            return;
        }
    }
}

BENCHMARK(hash_table) {
    int n = scaled(2 << 20), capacity = n + 7;
    std::vector<int> keys = random_integers(n, n / 2), counts(n / 2);
    for (int key : keys) counts[key]++;
    DeviceArray<int> d_keys(keys);
    DeviceArray<HashSlot> d_table(capacity);
    measure(40, [&] {
        d_table.clear();
        count_keys<<<blocks_for(n, 256), 256>>>(d_keys, n, d_table, capacity);
    });
    int total = 0;
    for (HashSlot slot : d_table.read()) {
        if (slot.key != 0) expect_equal(slot.count, counts.at(slot.key - 1));
        total += slot.count;
    }
    expect_equal(total, n);
}
