// flags: --extended-lambda
// nvcc's traits tell a __device__ lambda from a __host__ __device__ one and from a plain one.
#include "results.cuh"

#define LAMBDA [=] __host__ __device__
#define ON_DEVICE __device__

template <typename F> __global__ void call(F f, int *out) { *out += f(); }

template <typename F> void dispatch(F f, int *out) {
    if constexpr (__nv_is_extended_device_lambda_closure_type(F))
        call<<<1, 1>>>(f, out);
    else if constexpr (__nv_is_extended_host_device_lambda_closure_type(F))
        call<<<1, 1>>>(f, out + 1);
    else
        out[2] += f();
    OK(cudaDeviceSynchronize());
}

template <typename F> struct Wrapped {
    F f;
    int operator()() const { return f(); }
};

int main() {
    int *out = zeroed_results();
    dispatch([] __device__() { return 1; }, out);
    dispatch([] __host__ __device__() { return 2; }, out);
    dispatch([]() { return 3; }, out);
    dispatch([] ON_DEVICE(auto...) { return 10; }, out);
    auto both = LAMBDA() { return 20; };
    dispatch(both, out);
    dispatch(Wrapped<decltype(both)>{both}, out);
    EXPECT(out, 11, 22, 23);

    auto typed = [] __device__() -> int { return 0; };
    static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(decltype(typed)), "");
    return pass();
}
