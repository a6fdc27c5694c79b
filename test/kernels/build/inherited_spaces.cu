// flags: -w
// Execution spaces that nvcc takes from another declaration or ignores, and attributes after them.
#include "results.cuh"

#define BOTH __host__ __device__
#define NODISCARD [[nodiscard]]

constexpr int warpSize = 32;

template <typename T> __device__ int inherited(T) { return 1; }
template <> int inherited<float>(float) { return 2 + threadIdx.x; }
template int inherited<char>(char);

template <typename T> __device__ int widened(T) { return 3; }
template <> __host__ int widened<float>(float) { return 4; }

template <typename T> BOTH int shared(T) { return 5; }
template <> int shared<float>(float) { return 6; }

struct Range {
    int first = 2, last = 9;
    __host__ Range() = default;
    __device__ Range(const Range &) = default;
};

template <typename T> struct Box { T content; };
template <typename T> __device__ Box(T)->Box<T>;

struct Extent {
    int width, height;
    __host__ __device__ [[nodiscard]] int area() const { return width * height; }
    BOTH NODISCARD int edge() const { return width + height; }
    BOTH [[gnu::always_inline, maybe_unused]] int left() const { return width; }
};

template <typename T> __global__ void use(T *, Range, Extent) {}
template <> void use<int>(int *out, Range given, Extent extent) {
    __shared__ int cells[warpSize];
    Range made;
    out[0] = inherited(1) + 10 * inherited(1.0f);
    out[1] = widened(1) + 10 * widened(1.0f);
    out[2] = shared(1) + 10 * shared(1.0f);
    out[3] = made.last - given.first;
    out[4] = extent.area() + extent.edge() + extent.left();
    out[5] = sizeof cells;
}

int main() {
    int *out = zeroed_results();
    Range range, copy(range);
    use<<<1, 1>>>(out, copy, Extent{6, 7});
    EXPECT(out, 21, 43, 65, 7, 61, 128);
    CHECK_EQ(widened(1.0f) + shared(1.0f), 10);
    Box box{3};
    CHECK_EQ(box.content, 3);
    return pass();
}
