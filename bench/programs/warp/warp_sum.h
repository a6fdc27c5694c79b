// The butterfly sum that most warp-level code starts from. Every lane gets the total.
#pragma once

constexpr unsigned ALL_LANES = 0xffffffff;

template <typename T> __device__ inline T warp_sum(T value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(ALL_LANES, value, offset);
    return value;
}
