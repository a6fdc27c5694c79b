// flags: --extended-lambda
// Each launch runs its own lambda or local class, although one pass sees others that the other
// doesn't, and so numbers them differently.
#include "check.h"

template <typename F> __global__ void call(F f) { f(); }
template <typename F> __global__ void call_with(F f, int *out) { f(out); }
template <typename F> struct Wrapped {
    F f;
    __device__ void operator()() const { f(); }
};
template <typename F> Wrapped<F> wrap(F f) { return {f}; }

#ifdef __CUDA_ARCH__
#define ON_HOST(...)
#define ON_DEVICE(...) __VA_ARGS__
#else
#define ON_HOST(...) __VA_ARGS__
#define ON_DEVICE(...)
#endif

static int *out;

static void expect(int first, int second) {
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    CHECK_EQ(out[0], first);
    CHECK_EQ(out[1], second);
}

void after_host_lambda(int *out) {
    ON_HOST([] { fflush(stdout); }();)
    call<<<1, 1>>>([=] __device__() { out[0] = 1; });
    expect(1, 0);
    call<<<1, 1>>>([=] __device__() { out[1] = 2; });
    expect(1, 2);
}

inline void after_device_lambda(int *out) {
    ON_DEVICE([] {}();)
    call<<<1, 1>>>(wrap([=] __device__() { out[0] = 3; }));
    expect(3, 2);
    call<<<1, 1>>>(wrap([=] __host__ __device__() { out[1] = 4; }));
    expect(3, 4);
}

template <int N> void in_template(int *out) {
    ON_HOST([](auto) {}(0);)
    call_with<<<1, 1>>>([] __device__(auto out) { out[0] = N; }, out);
    call_with<<<1, 1>>>([] __device__(auto out) { out[1] = -N; }, out);
    expect(N, -N);
}

// Lambdas from one macro have one position, and the tenth has a longer name than the ninth.
#define SET(n)                                                                                     \
    call<<<1, 1>>>([=] __device__() { out[0] = out[1] = n; });                                     \
    expect(n, n);
#define SET_4(n) SET(n) SET(n + 1) SET(n + 2) SET(n + 3)
#define SET_12(n) SET_4(n) SET_4(n + 4) SET_4(n + 8)
void from_one_macro(int *out) {
    ON_HOST([] {}();)
    SET_12(10)
}

void nested(int *out) {
    ON_HOST([] {}();)
    [&] {
        int *to = out;
        call<<<1, 1>>>([=] __device__() { to[0] = 30; });
    }();
    expect(30, 21);
    [&] {
        int *to = out;
        call<<<1, 1>>>([=] __device__() { to[1] = 31; });
    }();
    expect(30, 31);
}

void written_twice(int *out) {
    ON_HOST([] {}();)
#ifdef __CUDA_ARCH__
    call<<<1, 1>>>([=] __device__() { out[0] = 40; });
#else
    call<<<1, 1>>>([=] __device__() { out[0] = -1; });
#endif
    expect(40, 31);
}

void local_classes(int *out) {
    ON_HOST({
        struct Step {
            void run() {}
        } step;
        step.run();
    })
    ON_HOST(struct {
        void run() {}
    } unnamed;
            unnamed.run();) {
        struct Step {
            __device__ void operator()(int *out) { out[0] = 50; }
        };
        call_with<<<1, 1>>>(Step(), out);
        expect(50, 31);
    }
    {
        struct Step {
            __device__ void operator()(int *out) { out[1] = 51; }
        };
        call_with<<<1, 1>>>(Step(), out);
        expect(50, 51);
    }
    struct {
        __device__ void operator()(int *out) { out[0] = 52; }
    } first;
    struct {
        __device__ void operator()(int *out) { out[1] = 53; }
    } second;
    call_with<<<1, 1>>>(first, out);
    expect(52, 51);
    call_with<<<1, 1>>>(second, out);
    expect(52, 53);
}

ON_HOST(static auto flush = [] { fflush(stdout); };)
static auto outer_first = [] __device__(int *out) { out[0] = 60; };
static auto outer_second = [] __device__(int *out) { out[1] = 61; };

// What only the host's lambda captures, after the rest, is left behind.
void captures_more_on_host(int *out) {
    int extra = 0;
    call<<<1, 1>>>([=] __host__ __device__() {
        out[0] = 70;
        ON_HOST(printf("%d", extra);)
    });
    expect(70, 61);
}

int main() {
    OK(cudaMallocManaged(&out, 2 * sizeof(int)));
    out[0] = out[1] = 0;
    after_host_lambda(out);
    after_device_lambda(out);
    in_template<5>(out);
    in_template<6>(out);
    from_one_macro(out);
    nested(out);
    written_twice(out);
    local_classes(out);
    ON_HOST(flush();)
    call_with<<<1, 1>>>(outer_second, out);
    expect(52, 61);
    call_with<<<1, 1>>>(outer_first, out);
    expect(60, 61);
    captures_more_on_host(out);
    return pass();
}
