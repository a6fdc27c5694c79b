// Types that OpenCL C lacks give on the device what they give on the host: integers of odd and
// large widths, vectors of any length, halves, packed structs, and the built-ins that become
// intrinsics.
#include "check.h"

#pragma clang diagnostic ignored "-Wbit-int-extension"
#define BOTH __host__ __device__
typedef unsigned long long u64;
const int PAIRS = 64, MOST_RESULTS = 512;

struct Log {
    u64 *next;
    template <class T> BOTH void operator()(T value) {
        *next++ = (u64)value;
        if constexpr (sizeof(T) > 8) *next++ = (u64)(value >> 64);
    }
    BOTH void operator()(float value) { *next++ = __builtin_bit_cast(unsigned, value); }
    BOTH void operator()(double value) { *next++ = __builtin_bit_cast(u64, value); }
};

template <int Bits> BOTH void integers(u64 x, u64 y, Log &log) {
    typedef unsigned _BitInt(Bits) U;
    typedef _BitInt(Bits) S;
    U a = (U)((unsigned __int128)y << 64 | x),
      b = (U)((unsigned __int128)(x >> y % 64) << x % 70 | 2);
    unsigned shift = y % Bits;
    log(a + b), log(a - b), log(a * b), log(a / b), log(a % b), log((S)a / (S)b), log((S)a % (S)b);
    log(a << shift), log(a >> shift), log((S)a >> shift), log(a < b), log((S)a >= (S)b);
    log(__builtin_popcountg(a)), log(__builtin_clzg(b)), log(__builtin_ctzg(b));
    log((float)a), log((double)(S)a), log((S)((double)(S)a / 4));
    U low;
    log(__builtin_add_overflow(a, b, &low)), log(__builtin_sub_overflow((S)a, (S)b, (S *)&low));
    switch ((U)(x % 3) << (Bits - 2)) {
    case 0: log(a ^ b); break;
    case (U)1 << (Bits - 2): log(a | b); break;
    default: log(a & b);
    }
}

BOTH void builtins(u64 x, u64 y, Log &log) {
    long long product;
    unsigned short narrow;
    __int128 wide;
    log(__builtin_mul_overflow((long long)x, (long long)y, &product));
    log(__builtin_mul_overflow((unsigned short)x, (unsigned short)(y >> 55), &narrow));
    log(__builtin_add_overflow((__int128)x << 63, (__int128)y << 63, &wide));
    log(__builtin_bswap16(x)), log(__builtin_bswap64(x)), log(__builtin_bitreverse8(x));
    log(__builtin_rotateleft8(x, y)), log(__builtin_rotateright32(x, y)),
        log(__builtin_rotateright64(x, y));
    log(__builtin_elementwise_add_sat((int)x, (int)y)), log(__builtin_elementwise_sub_sat(x, y));
    float f = __builtin_bit_cast(float, (unsigned)(x & (y % 4 ? ~0u : 0x807fffff)));
    log(__builtin_isfpclass(f, 0x090)), log(__builtin_isfpclass(f, 0x10b));
}

BOTH void vectors(u64 x, u64 y, Log &log) {
    typedef short Shorts __attribute__((ext_vector_type(4)));
    typedef unsigned char Bytes __attribute__((ext_vector_type(8)));
    typedef int Three __attribute__((ext_vector_type(3)));
    typedef bool Flags __attribute__((ext_vector_type(8)));
    Shorts a = __builtin_bit_cast(Shorts, x), b = __builtin_bit_cast(Shorts, y);
    Bytes bytes = __builtin_bit_cast(Bytes, a.wzyx ^ b);
    bytes[x % 8] = bytes[y % 8];
    Three three = __builtin_convertvector(a.xyw, Three);
    for (unsigned i = 0; i < y % 5; i++) three = three.yzx / 3 + (three > 0);
    log(__builtin_bit_cast(u64, bytes)), log(__builtin_reduce_add(three)),
        log(__builtin_reduce_max(bytes));
    log(__builtin_bit_cast(u64, __builtin_elementwise_min(a, b)));
    log(__builtin_bit_cast(unsigned char, __builtin_convertvector(bytes > 99, Flags)));
}

BOTH void halves(u64 x, u64 y, Log &log) {
    _Float16 a = (_Float16)((short)x / 64.0f), b = (_Float16)(int)(y % 999 + 1);
    volatile _Float16 quotient = a / b, sum = a + b;
    log((float)quotient), log((float)-sum), log(a < b), log((int)a);
}

struct __attribute__((packed)) Packed {
    char tag;
    double real;
    short parts[3];
    u64 whole;
};

BOTH void memory(u64 x, u64 y, Log &log) {
    Packed packed[3] = {};
    packed[x % 3] = {(char)x, (double)(int)y, {1, (short)y, 3}, x};
    log(packed[y % 3].real), log(packed[y % 3].whole), log(packed[x % 3].parts[1]);
    unsigned words[160];
    __builtin_memset(words, (int)x, sizeof words);
    for (int i = 0; i < 160; i += 3) words[i] = (unsigned)y + i;
    __builtin_memmove(words + x % 9, words + y % 9, 140 * sizeof *words);
    __builtin_memmove((char *)words + y % 7, (char *)words + x % 7, x % 50);
    __builtin_memcpy(words + 100, words, y % 90);
    u64 hash = 0;
    for (unsigned word : words) hash = hash * 31 + word;
    log(hash);
}

BOTH void everything(u64 x, u64 y, u64 *out) {
    Log log = {out};
    integers<5>(x, y, log);
    integers<24>(x, y, log);
    integers<47>(x, y, log);
    integers<65>(x, y, log);
    integers<128>(x, y, log);
    builtins(x, y, log);
    vectors(x, y, log);
    halves(x, y, log);
    memory(x, y, log);
}

__global__ void compute(const u64 *in, u64 (*out)[MOST_RESULTS]) {
    everything(in[2 * threadIdx.x], in[2 * threadIdx.x + 1], out[threadIdx.x]);
}

int main() {
    static u64 values[2 * PAIRS], got[PAIRS][MOST_RESULTS], want[MOST_RESULTS];
    u64 *in, (*out)[MOST_RESULTS], state = 11;
    for (int i = 0; i < 2 * PAIRS; i++) {
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        values[i] = (long long)(state ^ state >> 31) >> (i % 3 ? 0 : i % 61);
    }
    OK(cudaMalloc(&in, sizeof values));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemset(out, 0, sizeof got));
    OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    compute<<<1, PAIRS>>>(in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int i = 0; i < PAIRS; i++) {
        everything(values[2 * i], values[2 * i + 1], want);
        for (int k = 0; k < MOST_RESULTS; k++)
            if (got[i][k] != want[k])
                FAIL("pair %d, result %d is %llx, want %llx", i, k, got[i][k], want[k]);
    }
    return pass();
}
