// What generated kernels are written with. The same text is compiled as CUDA and, after model.h, as
// plain C++. The helpers give a defined value to what C++ or CUDA would leave undefined.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef __int128 i128;
typedef unsigned __int128 u128;

constexpr u32 INPUTS = 1024;       // random words
constexpr u32 MOST_THREADS = 256;  // in a block
constexpr u32 SCRATCH_BYTES = 512; // of global memory for each thread
constexpr u32 FULL = 0xffffffff;

// A parameter passed by value, with a pointer and an array in it.
struct Extra {
    u8 tag;
    const u32 *in;
    i16 values[5];
};

// `out` has a word for each thread, then one for atomics.
typedef void Kernel(const u32 *in, u64 *out, char *scratch, u32 seed, Extra extra);

struct Case {
    u32 seed;
    Kernel *kernel;
    dim3 grid, block;
};

#define HELPER static __device__ inline

HELPER u32 block_size() { return blockDim.x * blockDim.y * blockDim.z; }
HELPER u32 block_rank() { return blockIdx.y * gridDim.x + blockIdx.x; }
HELPER u32 grid_size() { return gridDim.x * gridDim.y * block_size(); }
HELPER u32 thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
HELPER u32 grid_rank() { return block_rank() * block_size() + thread_rank(); }

// The lane that each kind of shuffle reads.
HELPER u32 source_index(u32 lane, u32 index, u32 width) {
    return lane / width * width + index % width;
}
HELPER u32 source_up(u32 lane, u32 delta, u32 width) {
    return lane % width < delta ? lane : lane - delta;
}
HELPER u32 source_down(u32 lane, u32 delta, u32 width) {
    return lane % width + delta < width ? lane + delta : lane;
}
HELPER u32 source_xor(u32 lane, u32 bits, u32 width) {
    return (lane ^ bits) / width > lane / width ? lane : lane ^ bits;
}

template <typename T> HELPER bool divides(T b) { return b != 0 && (T(-1) > 0 || b != T(-1)); }
template <typename T> HELPER T quotient(T a, T b) { return divides(b) ? T(a / b) : a; }
template <typename T> HELPER T modulus(T a, T b) { return divides(b) ? T(a % b) : a; }
template <typename T> HELPER T least(T a, T b) { return b < a ? b : a; }
template <typename T> HELPER T most(T a, T b) { return a < b ? b : a; }

// Keeps out NaNs, whose bits differ between machines, and denormals, which some devices flush.
template <typename F> HELPER F tame(F x) {
    F size = x < 0 ? -x : x;
    return size > F(1e-30f) && size < F(1e30f) ? x : F(0);
}

template <typename T, typename F> HELPER T truncated(F x) {
    F limit = F(u128(1) << (8 * sizeof(T) - 1));
    return x < limit && x > (T(-1) < 0 ? -limit : F(-1)) ? T(x) : T(1);
}

template <typename To, typename From> HELPER To bits_as(From from) {
    static_assert(sizeof(To) == sizeof(From), "a cast of bits keeps the size");
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

HELPER u64 mix(u64 hash, u64 value) { return (hash ^ hash >> 29) * 0x9e3779b97f4a7c15ull + value; }

HELPER u32 float_bits(float x) { return x != x ? 0x7fffffff : bits_as<u32>(x); }

// CUDA takes -0 to be less than +0, and the host need not.
#ifdef __CUDACC__
HELPER float ordered_min(float a, float b) { return fminf(a, b); }
HELPER float ordered_max(float a, float b) { return fmaxf(a, b); }
#else
HELPER float ordered_min(float a, float b) {
    return a == b && signbit(a) ? a : a == b ? b : fminf(a, b);
}
HELPER float ordered_max(float a, float b) { return -ordered_min(-a, -b); }
#endif

// Floats that are nearly equal in magnitude. In some lists a few are zero, or of another size.
HELPER void fill_with_tiny(float *numbers, u32 count, u64 state) {
    const u64 sizes = 0x281e28291428003f, others = 0x7f7e686766604040; // -exponent in each byte
    state = mix(mix(state, 1), 2);
    u32 usual = 127 - (u8)((state >> 60 & 3 ? sizes : others) >> (state >> 50 & 7) * 8) % 128;
    u32 rarity = state >> 40 & 3 ? 31 : 3, fraction = state >> 30 & 1 ? 3 : 0x7fffff;
#pragma unroll 1
    for (u32 i = 0; i < count; i++) {
        state = mix(state, i);
        u32 word = (u32)(state >> 32), field = usual, digits = word >> 8 & fraction;
        if (!(word & rarity)) field = word & 32 ? 0 : (u8)(state >> 20) % 160;
        if (!(word & rarity) && (word & 96) == 96) digits = 0;
        numbers[i] = bits_as<float>((word & 1u << 31) | field << 23 | digits);
    }
}
