// also: rusticl weak
// Joins orders to customers on a 64-bit key through a linear-probing table, and totals the
// revenue of each region for several price floors.
#include <cstdint>
#include <memory>

#include "check.h"

using u64 = unsigned long long;
constexpr u64 empty_key = 0;
constexpr int region_count = 25, query_count = 4, block_size = 256;

// One-to-one, and zero only for zero.
__host__ __device__ constexpr u64 scramble(u64 x) {
    x *= 0xd1b54a32d192ed6bull;
    x ^= x >> 29;
    x *= 0x8cb92ba72f3d8dd7ull;
    return x ^ (x >> 32);
}

struct order_facts {
    std::uint32_t customer;
    std::uint16_t price;
};

// Half of the orders name a customer who is not in the table.
__host__ __device__ inline order_facts order_at(std::uint32_t row, std::uint32_t customers) {
    const u64 bits = scramble(row + 0x500000000ull);
    return {std::uint32_t(bits) & (2 * customers - 1), std::uint16_t(bits >> 48)};
}

struct table_view {
    u64 *keys;
    std::uint8_t *regions;
    std::uint32_t mask;

    __device__ std::uint32_t home(u64 key) const { return (scramble(key) >> 20) & mask; }

    __device__ void insert(u64 key, std::uint8_t region) {
        auto slot = home(key);
        while (atomicCAS(keys + slot, empty_key, key) != empty_key) slot = (slot + 1) & mask;
        regions[slot] = region;
    }

    __device__ int find(u64 key) const {
        for (auto slot = home(key);; slot = (slot + 1) & mask) {
            const u64 seen = keys[slot];
            if (seen == key) return regions[slot];
            if (seen == empty_key) return -1;
        }
    }
};

__global__ void make_orders(u64 *keys, std::uint16_t *prices, unsigned n, unsigned customers) {
    const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n) return;
    const auto [customer, price] = order_at(row, customers);
    keys[row] = scramble(customer + 1ull);
    prices[row] = price;
}

__global__ void build(table_view table, unsigned customers) {
    const unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id < customers) table.insert(scramble(id + 1ull), id % region_count);
}

__global__ void probe(const table_view table, const u64 *keys, const std::uint16_t *prices,
                      unsigned n, unsigned price_floor, u64 *revenue) {
    __shared__ u64 partial[region_count];
    if (threadIdx.x < region_count) partial[threadIdx.x] = 0;
    __syncthreads();
    for (auto row = blockIdx.x * blockDim.x + threadIdx.x; row < n; row += gridDim.x * blockDim.x) {
        if (prices[row] < price_floor) continue;
        if (const int region = table.find(keys[row]); region >= 0)
            atomicAdd(&partial[region], u64(prices[row]) * 1000);
    }
    __syncthreads();
    if (threadIdx.x < region_count) atomicAdd(&revenue[threadIdx.x], partial[threadIdx.x]);
}

struct device_deleter {
    void operator()(void *p) const { OK(cudaFree(p)); }
};

template <class T> auto make_device(std::size_t count) {
    void *p = nullptr;
    OK(cudaMalloc(&p, count * sizeof(T)));
    return std::unique_ptr<T, device_deleter>(static_cast<T *>(p));
}

int main() {
    const unsigned customers = 1u << 14, slots = 2 * customers;
    const unsigned orders = 100003, floor_step = 8192;
    const auto blocks_for = [](unsigned n) { return (n + block_size - 1) / block_size; };

    auto table_keys = make_device<u64>(slots);
    auto table_regions = make_device<std::uint8_t>(slots);
    auto keys = make_device<u64>(orders);
    auto prices = make_device<std::uint16_t>(orders);
    auto revenue = make_device<u64>(query_count * region_count);
    const table_view table{table_keys.get(), table_regions.get(), slots - 1};
    make_orders<<<blocks_for(orders), block_size>>>(keys.get(), prices.get(), orders, customers);
    OK(cudaGetLastError());

    u64 got[query_count][region_count], want[query_count][region_count] = {};
    OK(cudaMemset(table.keys, 0, slots * sizeof(u64)));
    OK(cudaMemset(revenue.get(), 0, sizeof got));
    build<<<blocks_for(customers), block_size>>>(table, customers);
    for (int q = 0; q < query_count; ++q)
        probe<<<16, block_size>>>(table, keys.get(), prices.get(), orders, q * floor_step,
                                  revenue.get() + q * region_count);
    OK(cudaMemcpy(got, revenue.get(), sizeof got, cudaMemcpyDeviceToHost));

    // The host needs no table: it knows which customer each order was made from.
    u64 by_band[8][region_count] = {};
    for (unsigned row = 0; row < orders; ++row) {
        const auto [customer, price] = order_at(row, customers);
        by_band[price / floor_step][customer % region_count] += (customer < customers) * price;
    }
    for (int q = 0; q < query_count; ++q)
        for (int r = 0; r < region_count; ++r) {
            for (int band = q; band < 8; ++band) want[q][r] += by_band[band][r] * 1000;
            CHECK_EQ(got[q][r], want[q][r]);
        }
    return pass();
}
