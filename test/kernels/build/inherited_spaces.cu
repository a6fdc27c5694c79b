// flags: -w
// Execution spaces that nvcc takes from another declaration or ignores, and attributes after them.
#include "results.cuh"

#include <utility>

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

// Clang could deduce another type without this guide.
template <typename T> struct Wide {
    T content;
    BOTH Wide(T x) : content(x) {}
};
Wide(int)->Wide<long long>;

struct Token {
    int swaps;
};
namespace std {
template <> BOTH inline void swap<Token>(Token &a, Token &b) noexcept { a.swaps++, b.swaps += 2; }
} // namespace std

struct Half {
    __device__ double operator()(int x) const { return x / 2.0; }
};
template <typename F> auto zero_of(F f) -> decltype(f(1)) { return 0; }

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
    Wide wide(1);
    out[6] = sizeof wide;
    Token first{0}, second{0};
    std::swap(first, second);
    out[7] = 10 * first.swaps + second.swaps;
}

int main() {
    int *out = zeroed_results();
    Range range, copy(range);
    use<<<1, 1>>>(out, copy, Extent{6, 7});
    EXPECT(out, 21, 43, 65, 7, 61, 128, 8, 12);
    Token first{0}, second{0};
    std::swap(first, second);
    CHECK_EQ(second.swaps, 2);
    CHECK_EQ(sizeof zero_of(Half()), sizeof(double));
    CHECK_EQ(widened(1.0f) + shared(1.0f), 10);
    Box box{3};
    CHECK_EQ(box.content, 3);
    return pass();
}
