// Launches as an editor that does not know CUDA reformats them, beside code that only looks alike.
#pragma once

template <int AMOUNT> __global__ void add(int *out) { out[threadIdx.x] += AMOUNT; }

// clang-format off
inline void add_in_header(int *out) { add<100000> << <dim3(1), (8 >> 1) >> > (out); }

#define ADD_IN_MACRO(out) add<200000> << < 1, /* it's */ 4 >> \
    > (out)

struct Sink { int total = 0; };
template <typename T> struct Tagged;
template <typename T> Sink operator<<(Sink sink, Tagged<T> tagged) { return {sink.total + tagged.value}; }
template <typename T> struct Tagged {
    T value;
    friend Sink operator<< <>(Sink sink, Tagged<T> tagged);
};
// clang-format on
