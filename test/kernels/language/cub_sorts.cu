// flags: -arch=sm_90
// labels: slow
// CUB's algorithms for sorting and counting, in the forms that it has for a newer GPU.
#include "cub_scratch.h"
#include <algorithm>
#include <cub/cub.cuh>
#include <cuda/iterator>
#include <cuda/stream>
#include <numeric>

const int N = 20011, BINS = 37, SEGMENTS = 4, BEST = 9;

struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

static int *upload(const Host &from) {
    int *to;
    OK(cudaMalloc(&to, from.size() * sizeof(int)));
    OK(cudaMemcpy(to, from.data(), from.size() * sizeof(int), cudaMemcpyHostToDevice));
    return to;
}

int main() {
    Host values(N), want, starts = {0, 0, 5, 300, N};
    unsigned seed = 12;
    for (int &value : values) value = (int)(next_random(&seed) % (BINS * 100));
    int *in = upload(values), *out = upload(values), *extra = upload(values);
    int *offsets = upload(starts), *count = upload({0});

    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceMergeSort::StableSortKeys(p, n, out, N, ByLastDigit());
    });
    want = values;
    std::stable_sort(want.begin(), want.end(), ByLastDigit());
    CHECK(download(out, N) == want);

    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceSegmentedReduce::Sum(p, n, in, out, SEGMENTS, offsets, offsets + 1);
    });
    for (int i = 0; i < SEGMENTS; i++)
        CHECK_EQ(download(out, SEGMENTS)[i],
                 std::accumulate(values.begin() + starts[i], values.begin() + starts[i + 1], 0));

    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceHistogram::HistogramEven(p, n, in, out, BINS + 1, 0, BINS * 100, N);
    });
    want.assign(BINS, 0);
    for (int value : values) want[value / 100]++;
    CHECK(download(out, BINS) == want);

    OK(cub::DeviceTransform::Transform(cuda::std::make_tuple(in, extra), out, N,
                                       cuda::std::plus<int>()));
    want = values;
    for (int &value : want) value *= 2;
    CHECK(download(out, N) == want);

    Host sorted = values;
    std::sort(sorted.begin(), sorted.end());
    with_scratch(
        [&](void *p, size_t &n) { return cub::DeviceRadixSort::SortKeys(p, n, in, extra, N); });
    CHECK(download(extra, N) == sorted);

    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceRunLengthEncode::Encode(p, n, extra, cuda::discard_iterator(), out, count,
                                                  N);
    });
    want.clear();
    for (int i = 0; i < N; i++) {
        if (!i || sorted[i] != sorted[i - 1]) want.push_back(0);
        want.back()++;
    }
    CHECK(download(out, download(count, 1)[0]) == want);

    // A stream in an environment makes CCCL call the driver API.
    cuda::stream stream{cuda::device_ref{0}};
    auto any_order = cuda::execution::require(cuda::execution::determinism::not_guaranteed,
                                              cuda::execution::output_ordering::unsorted);
    cuda::std::execution::env environment{cuda::stream_ref{stream}, any_order};
    with_scratch([&](void *p, size_t &n) {
        return cub::DeviceTopK::MaxKeys(p, n, in, out, N, BEST, environment);
    });
    want = download(out, BEST);
    CHECK(std::is_permutation(want.begin(), want.end(), sorted.end() - BEST));
    return pass();
}
