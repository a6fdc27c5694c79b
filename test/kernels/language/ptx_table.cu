// flags: -arch=sm_80
// PTX's arithmetic gives the hardware's answers on every pair of some edge values. With an
// argument, the program prints each result instead of checking it, to compare with nvcc's build.
#include "check.h"
#include "ptx_cases.h"
#include <initializer_list>

typedef unsigned long long u64;
enum Kind { BITS, FLOAT, DOUBLE, HALF, BFLOAT };
struct Case {
    Kind kind;
    unsigned hash;
    const char *text;
};
struct Result {
    u64 wide;
    unsigned word;
    unsigned short half;
};
const int EDGES = 24, PAIRS = EDGES * EDGES;

// The inputs are A, B and C, with their low 32 bits in a, b and c and their low 16 in x, y and z.
// The results are D, d and w.
#define RUN(kind, hash, text)                                                                      \
    asm("{ .reg .b64 A, B, C, D; .reg .b32 a, b, c, d, e; .reg .b16 x, y, z, w; .reg .pred p, q;"  \
        "mov.b64 A, %3; mov.b64 B, %4; mov.b64 C, %5; mov.b64 D, 0; mov.b32 d, 0; mov.b16 w, 0;"   \
        "cvt.u32.u64 a, A; cvt.u32.u64 b, B; cvt.u32.u64 c, C;"                                    \
        "cvt.u16.u64 x, A; cvt.u16.u64 y, B; cvt.u16.u64 z, C;" text                               \
        "mov.b64 %0, D; mov.b32 %1, d; mov.b16 %2, w; }"                                           \
        : "=l"(out->wide), "=r"(out->word), "=h"(out->half)                                        \
        : "l"(a), "l"(b), "l"(c));                                                                 \
    out += PAIRS;
#define DESCRIBE(kind, hash, text) {kind, hash, text},
#define FAMILY(name, CASES)                                                                        \
    __global__ void run_##name(const u64 *edges, Result *out) {                                    \
        u64 a = edges[blockIdx.x], b = edges[threadIdx.x];                                         \
        u64 c = edges[(blockIdx.x * 7 + threadIdx.x * 5 + 3) % EDGES];                             \
        out += blockIdx.x * EDGES + threadIdx.x;                                                   \
        CASES(RUN)                                                                                 \
    }                                                                                              \
    const Case name##_cases[] = {CASES(DESCRIBE)};

FAMILY(integer, INTEGER_CASES)
FAMILY(float, FLOAT_CASES)
FAMILY(double, DOUBLE_CASES)
FAMILY(half, HALF_CASES)

// clang-format off
const u64 integer_edges[EDGES] = {
    0, 1, 2, 7, 15, 16, 31, 32, 33, 63, 64, 255, 0x104, 0x7fff, 0x8000, 0x800000, 0x7fffffff,
    0x80000000, 0xffffffff, 0x123456789abcdef1, 0xfedcba9876f4a2d3, 0x7fffffffffffffff,
    0x8000000000000000, 0xffffffffffffffff};
const u64 float_edges[EDGES] = {
    0, 0x80000000, 1, 0x807fffff, 0x00800000, 0x33000001, 0x387fe000, 0x3eaaaaab, 0x3f000000,
    0x3f800000, 0x3f801000, 0xbf818000, 0xbfc00000, 0x40200000, 0x437f8000, 0xc7000100, 0x477ff000,
    0x4f000000, 0xcf000001, 0x5f800000, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
const u64 double_edges[EDGES] = {
    0, 0x8000000000000000, 1, 0x800fffffffffffff, 0x0010000000000000, 0x3690000000000001,
    0x3e60000000000001, 0x3fd5555555555555, 0x3fe0000000000000, 0x3ff0000000000000,
    0x3ff0020000000001, 0xbff0000010000000, 0xbff8000000000000, 0x4004000000000000,
    0x406ff00000000000, 0xc0e0002000000000, 0x40effe0000000000, 0x41dfffffffe00000,
    0xc1e0000000200000, 0x43f0000000000000, 0x7fefffffffffffff, 0x7ff0000000000000,
    0xfff0000000000000, 0x7ff8000000000000};
const u64 half_edges[EDGES] = {
    0x7e000000, 0x00008000, 0x80000001, 0x000183ff, 0x83ff0400, 0x04001001, 0x10013555, 0x35553800,
    0x38003bff, 0x3bff3c00, 0x3c003c01, 0x3c01be00, 0xbe003f80, 0x3f804100, 0x4100c049, 0xc0495bff,
    0x5bff6801, 0x6801f7ff, 0xf7ff7bff, 0x7bff7c00, 0x7c00fc00, 0xfc007f80, 0x7f807fc0, 0x7fc07e00};
// clang-format on

// Which NaN an operation gives is not compared.
static u64 one_nan(u64 bits, int width, u64 infinity) {
    return (bits & ~(1ull << (width - 1))) > infinity ? infinity + 1 : bits;
}

static Result tidy(Result result, Kind kind) {
    if (kind == DOUBLE) result.wide = one_nan(result.wide, 64, 0x7ff0000000000000);
    if (kind == FLOAT) result.word = one_nan(result.word, 32, 0x7f800000);
    if (kind != HALF && kind != BFLOAT) return result;
    u64 infinity = kind == HALF ? 0x7c00 : 0x7f80;
    result.half = one_nan(result.half, 16, infinity);
    result.word = one_nan(result.word >> 16, 16, infinity) << 16 |
                  one_nan(result.word & 0xffff, 16, infinity);
    return result;
}

template <size_t Count> static void check(void (*kernel)(const u64 *, Result *), const u64 *edges,
                                          const Case (&cases)[Count], bool prints) {
    static Result got[Count][PAIRS];
    u64 *in;
    Result *out;
    OK(cudaMalloc(&in, EDGES * sizeof *in));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(in, edges, EDGES * sizeof *in, cudaMemcpyHostToDevice));
    kernel<<<EDGES, EDGES>>>(in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (size_t n = 0; n < Count; n++) {
        u64 hash = 0;
        for (int i = 0; i < PAIRS; i++) {
            Result r = tidy(got[n][i], cases[n].kind);
            for (u64 part : {r.wide, (u64)r.word, (u64)r.half})
                hash = (hash ^ hash >> 29 ^ part) * 0x9e3779b97f4a7c15;
            if (prints)
                printf("%s\t%llx %llx\t%llx %x %x\n", cases[n].text, edges[i / EDGES],
                       edges[i % EDGES], r.wide, r.word, r.half);
        }
        if (prints)
            printf("%s\thash\t%08llx\n", cases[n].text, hash >> 32);
        else if (hash >> 32 != cases[n].hash)
            FAIL("%s gives other results", cases[n].text);
    }
}

int main(int count, char **) {
    check(run_integer, integer_edges, integer_cases, count > 1);
    check(run_float, float_edges, float_cases, count > 1);
    check(run_double, double_edges, double_cases, count > 1);
    check(run_half, half_edges, half_cases, count > 1);
    return count > 1 ? 0 : pass();
}
