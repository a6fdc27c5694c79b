// labels: slow (its kernels are large, and Thrust's case runs most of them)
// CUB's warp, block and device primitives agree with serial code, including the scans that pass
// partial results from one block to the next.
#include "cub_scratch.h"
#include <algorithm>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <numeric>

const int THREADS = 128, ITEMS = 4, TILE = THREADS * ITEMS, N = 20011;
struct Tile {
    int total, warp_largest[THREADS / 32], scanned[TILE], sorted[TILE];
};

struct Larger {
    __host__ __device__ int operator()(int a, int b) const { return a > b ? a : b; }
};
struct Above {
    int limit;
    __host__ __device__ bool operator()(int x) const { return x > limit; }
};

__global__ void collectives(const int *in, Tile *tiles) {
    typedef cub::BlockReduce<int, THREADS> Reduce;
    typedef cub::BlockScan<int, THREADS> Scan;
    typedef cub::BlockRadixSort<int, THREADS, ITEMS> Sort;
    typedef cub::WarpReduce<int> WarpReduce;
    __shared__ union {
        Reduce::TempStorage reduce;
        Scan::TempStorage scan;
        Sort::TempStorage sort;
    } storage;
    __shared__ WarpReduce::TempStorage warp_storage[THREADS / 32];
    int t = threadIdx.x, items[ITEMS], scanned[ITEMS];
    Tile &tile = tiles[blockIdx.x];
    for (int i = 0; i < ITEMS; i++) items[i] = in[blockIdx.x * TILE + t * ITEMS + i];
    int largest = WarpReduce(warp_storage[t / 32]).Reduce(items[0], Larger());
    if (t % 32 == 0) tile.warp_largest[t / 32] = largest;
    int total = Reduce(storage.reduce).Sum(items);
    if (t == 0) tile.total = total;
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(items, scanned);
    __syncthreads();
    Sort(storage.sort).Sort(items);
    for (int i = 0; i < ITEMS; i++) {
        tile.scanned[t * ITEMS + i] = scanned[i];
        tile.sorted[t * ITEMS + i] = items[i];
    }
}

int main() {
    Host values(N), order(N), want(N);
    unsigned seed = 11;
    for (int &value : values) value = (int)(next_random(&seed) % 20001) - 10000;
    std::iota(order.begin(), order.end(), 0);
    int *in, *indices, *out, *extra;
    for (int **p : {&in, &indices, &out, &extra}) OK(cudaMalloc(p, N * sizeof(int)));
    OK(cudaMemcpy(in, values.data(), N * sizeof(int), cudaMemcpyHostToDevice));
    OK(cudaMemcpy(indices, order.data(), N * sizeof(int), cudaMemcpyHostToDevice));

    static Tile got[3];
    Tile *tiles;
    OK(cudaMalloc(&tiles, sizeof got));
    collectives<<<3, THREADS>>>(in, tiles);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, tiles, sizeof got, cudaMemcpyDeviceToHost));
    for (int block = 0; block < 3; block++) {
        Host tile(&values[block * TILE], &values[(block + 1) * TILE]);
        Host largest(THREADS / 32, -10000);
        int sum = 0;
        for (int i = 0; i < TILE; sum += tile[i++]) CHECK_EQ(got[block].scanned[i], sum);
        CHECK_EQ(got[block].total, sum);
        for (int t = 0; t < THREADS; t++)
            largest[t / 32] = std::max(largest[t / 32], tile[t * ITEMS]);
        CHECK(std::equal(largest.begin(), largest.end(), got[block].warp_largest));
        std::sort(tile.begin(), tile.end());
        CHECK(std::equal(tile.begin(), tile.end(), got[block].sorted));
    }

    std::partial_sum(values.begin(), values.end(), want.begin());
    with_scratch([&](void *p, size_t &n) { return cub::DeviceReduce::Sum(p, n, in, out, N); });
    CHECK_EQ(download(out, 1)[0], want.back());
    with_scratch(
        [&](void *p, size_t &n) { return cub::DeviceScan::InclusiveSum(p, n, in, out, N); });
    CHECK(download(out, N) == want);

    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceRadixSort::SortPairs(p, n, in, out, indices, extra, N);
    });
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return values[a] < values[b]; });
    for (int i = 0; i < N; i++) want[i] = values[order[i]];
    CHECK(download(out, N) == want);
    CHECK(download(extra, N) == order);

    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceSelect::If(p, n, in, out, extra, N, Above{2500});
    });
    want.erase(std::copy_if(values.begin(), values.end(), want.begin(), Above{2500}), want.end());
    CHECK_EQ(download(extra, 1)[0], want.size());
    CHECK(download(out, want.size()) == want);
    return pass();
}
