// flags: -w --expt-relaxed-constexpr -D_GLIBCXX_ASSERTIONS
// Device code may name host functions where it doesn't run them. A kernel that does reach one, from
// a __host__ __device__ function, fails.
#include "results.cuh"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <tuple>
#include <variant>
#include <vector>

struct Logger {
    void note(int) const { fflush(stdout); }
};
struct Counter {
    int *count;
    __device__ void note(int x) const { atomicAdd(count, x); }
};
#pragma nv_exec_check_disable
template <typename L> __host__ __device__ int halved(int x, const L &logger) {
    if (x < 0) logger.note(x);
    return x / 2;
}

void complain(int x);
__host__ __device__ int positive(int x) {
    if (x <= 0) complain(x);
    return x;
}
thread_local int complaints;
void complain(int x) { fprintf(stderr, "%d: %d is not positive\n", ++complaints, x); }

struct File {
    ~File() { fflush(stdout); }
};
template <typename T> __host__ __device__ int guarded(int x) {
    void (*report)(int) = complain;
    if (x < 0) {
        T guard;
        x = 0;
    }
    if (x < 0) report(x);
    return x;
}

// No kernel reaches these.
int on_host;
inline __device__ int unused() { return rand() + on_host; }
template <typename T> struct Holder {
    T content;
    __host__ __device__ Holder() {}
    __host__ __device__ ~Holder() {}
};
template struct Holder<std::vector<int>>;

short host_only(int);

template <typename T, int N> struct Vector {
    T item[N];
    template <typename... U> __host__ __device__ Vector(U... u) : item{u...} {}
};
template <typename T, typename... U> Vector(T, U...) -> Vector<T, 1 + sizeof...(U)>;

constexpr int checked(int x) { return x >= 0 ? x : throw std::domain_error("negative"); }
template <typename T> constexpr T nonzero(T x) {
    if (!x) throw 1;
    return x;
}

__global__ void use(int *out, int x, std::variant<int, float> value, std::array<int, 3> values) {
    out[0] = halved(x, Logger()) + positive(guarded<File>(x));
    halved(-x, Counter{out + 1});
    decltype(host_only(1)) small = 3;
    out[2] = sizeof small + sizeof(std::vector<int>().size());
    Vector vector(4, 5, 6);
    out[3] = sizeof vector + vector.item[2];
    std::tuple both(x, 2.0f);
    std::pair two(x, 'a');
    std::array three{x, 2, 3};
    out[4] = std::get<0>(both) + two.first + three[2];
    out[5] = std::get<0>(value);
    out[6] = std::clamp(values[x - 17], 0, 10) + values.at(x - 16);
    out[7] = checked(x) + nonzero(x);
}

int main() {
    int *out = zeroed_results();
    use<<<1, 1>>>(out, 18, 31, {1, 50, 3});
    EXPECT(out, 27, -18, 10, 18, 39, 31, 13, 36);

    bool threw = false;
    try {
        checked(-1);
    } catch (const std::domain_error &) {
        threw = true;
    }
    CHECK(threw);

    use<<<1, 1>>>(out, 18, 0.5f, {1, 50, 3});
    CHECK(cudaDeviceSynchronize() != cudaSuccess);
    return pass();
}
