// The host model: enough of CUDA, as plain C++, to run generated kernels under the host's compiler.
// model.cpp runs the threads. Each warp operation is a meeting, at which every lane learns what the
// others brought, and then arithmetic as CUDA's programming guide defines it.
#pragma once

#include <math.h>

#define __global__
#define __device__
#define __constant__
#define __shared__ static
#define __noinline__ __attribute__((noinline))

struct dim3 {
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    unsigned x, y, z;
};

extern dim3 threadIdx, blockIdx, blockDim, gridDim;

#include "support.h"

struct Meeting {
    u32 lanes; // those of the mask that had not exited
    u64 values[32];
};

struct Tally {
    int threads, votes;
};

Meeting meet_warp(u32 mask, u64 value);
Tally meet_block(bool vote);
void run_grid(dim3 grid, dim3 block, void (*thread)());

inline void __syncthreads() { meet_block(false); }
inline int __syncthreads_count(int vote) { return meet_block(vote).votes; }
inline int __syncthreads_or(int vote) { return meet_block(vote).votes > 0; }
inline int __syncthreads_and(int vote) { return meet_block(!vote).votes == 0; }
inline void __syncwarp(u32 mask) { meet_warp(mask, 0); }

// Reading a lane that takes no part is undefined, so it gives bits that no device would.
template <typename T> T shuffle(u32 mask, T value, u32 source) {
    u64 bits = 0;
    memcpy(&bits, &value, sizeof value);
    Meeting met = meet_warp(mask, bits);
    bits = met.lanes >> source & 1 ? met.values[source] : 0x4badbadb4badbadbull;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#define SHUFFLE(name, source)                                                                      \
    template <typename T> T name(u32 mask, T value, u32 operand, u32 width) {                      \
        return shuffle(mask, value, source(thread_rank() % 32, operand, width));                   \
    }
SHUFFLE(__shfl_sync, source_index)
SHUFFLE(__shfl_up_sync, source_up)
SHUFFLE(__shfl_down_sync, source_down)
SHUFFLE(__shfl_xor_sync, source_xor)

inline u32 lanes_with(const Meeting &met, u64 value) {
    u32 lanes = 0;
    for (u32 lane = 0; lane < 32; lane++) lanes |= u32(met.values[lane] == value) << lane;
    return lanes & met.lanes;
}

inline u32 __ballot_sync(u32 mask, int vote) { return lanes_with(meet_warp(mask, vote != 0), 1); }
inline int __any_sync(u32 mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(u32 mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
inline u32 __match_any_sync(u32 mask, u64 value) {
    return lanes_with(meet_warp(mask, value), value);
}

inline u32 __match_all_sync(u32 mask, u64 value, int *same) {
    Meeting met = meet_warp(mask, value);
    *same = lanes_with(met, value) == met.lanes;
    return *same ? mask : 0;
}

#define REDUCE(name, combined)                                                                     \
    template <typename T> T name(u32 mask, T a) {                                                  \
        Meeting met = meet_warp(mask, u64(a));                                                     \
        for (u32 lane = 0; lane < 32; lane++) {                                                    \
            T b = T(met.values[lane]);                                                             \
            if ((met.lanes >> lane & 1) && lane != thread_rank() % 32) a = T(combined);            \
        }                                                                                          \
        return a;                                                                                  \
    }
REDUCE(__reduce_add_sync, u32(a) + u32(b))
REDUCE(__reduce_min_sync, least(a, b))
REDUCE(__reduce_max_sync, most(a, b))
REDUCE(__reduce_and_sync, (a & b))
REDUCE(__reduce_or_sync, (a | b))
REDUCE(__reduce_xor_sync, (a ^ b))

// Threads take turns, so plain updates are atomic. No generated kernel uses the old value.
template <typename T> void atomicAdd(T *address, T value) { *address += value; }

inline int __popcll(u64 x) { return __builtin_popcountll(x); }
inline int __clzll(i64 x) { return x ? __builtin_clzll(u64(x)) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline u32 __umulhi(u32 a, u32 b) { return u32(u64(a) * b >> 32); }
inline i64 __mul64hi(i64 a, i64 b) { return i64(i128(a) * b >> 64); }
