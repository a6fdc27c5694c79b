// flags: -arch=sm_90
// PTX's instructions for parts of registers and for vectors, and its indexed branch, give what its
// manual defines.
#include "check.h"
#include <algorithm>
#include <limits.h>
#include <math.h>
#include <string.h>

const int N = 64;
typedef long long i64;

static int byte(unsigned x, int i) { return x >> 8 * i & 255; }
static int low(unsigned x) { return (short)x; }
static int high(unsigned x) { return (int)x >> 16; }
static unsigned pair(int first, int second) { return (first & 0xffff) | (unsigned)second << 16; }
static i64 clamp(i64 x, i64 least, i64 most) { return std::min(std::max(x, least), most); }

// X(instructions that set d from a, b and c, the same in C++). x and y are floats.
#define CASES(X)                                                                                   \
    X("add.u16x2 d, a, b;", pair(low(a) + low(b), high(a) + high(b)))                              \
    X("min.u16x2 d, a, b;", pair(std::min(a & 0xffff, b & 0xffff), std::min(a >> 16, b >> 16)))    \
    X("max.s16x2.relu d, a, b;",                                                                   \
      pair(std::max({low(a), low(b), 0}), std::max({high(a), high(b), 0})))                        \
    X("min.xorsign.abs.f32 x, x, y; cvt.rzi.s32.f32 d, x;",                                        \
      (int)copysignf(fminf(fabsf(x), fabsf(y)), x *y))                                             \
    X("setp.lt.s32 q, c, 0; lop3.and.b32 d|p, a, b, 1, 0x80, q; selp.b32 d, 7, d, p;",             \
      (a & b & 1) && (int)c < 0 ? 7 : a & b & 1)                                                   \
    X("{ .reg .v2 .b32 v; mov.v2.b32 v, {a, b}; add.s32 v.y, v.y, c; sub.s32 d, v.x, v.y; }",      \
      a - b - c)                                                                                   \
    X("list: .branchtargets first, second, second, third; and.b32 d, c, 3; brx.idx d, list;"       \
      "first: add.s32 d, d, a; second: add.s32 d, d, b; third: not.b32 d, d;",                     \
      ~(c % 4 + (c % 4 < 1 ? a : 0) + (c % 4 < 3 ? b : 0)))                                        \
    X("vadd4.u32.u32.u32.sat d.b20, a.b0123, b.b4444, c;",                                         \
      (c & 0xff00ff00) | std::min(byte(a, 3) + byte(b, 0), 255) |                                  \
          std::min(byte(a, 1) + byte(b, 0), 255) << 16)                                            \
    X("vabsdiff2.s32.s32.s32.add d.h1, a.h20, b.h13, c;", c + abs(low(b) - high(a)))               \
    X("vmad.u32.u32.u32.po.shr7 d, a.h1, b, c;", ((i64)(a >> 16) * b + c + 1) >> 7)                \
    X("vmad.u32.u32.u32.sat d, a.h0, b.h1, c;", clamp((i64)(a & 0xffff) * (b >> 16) + c, 0, ~0u))  \
    X("vmad.s32.s32.u32.sat d, -a, b.b2, c;",                                                      \
      clamp((int)c - (i64)(int)a * byte(b, 2), INT_MIN, INT_MAX))                                  \
    X("vmad.s32.u32.u32.shr15 d, a.h0, b.b0, -c;", ((i64)(a & 0xffff) * byte(b, 0) - (int)c) >> 15)

#define RUN(text, want)                                                                            \
    asm("{ .reg .b32 a, b, c, d; .reg .f32 x, y; .reg .pred p, q;"                                 \
        "mov.b32 a, %1; mov.b32 b, %2; mov.b32 c, %3;"                                             \
        "cvt.rn.f32.s16 x, a; cvt.rn.f32.s16 y, b;" text "mov.b32 %0, d; }"                        \
        : "=r"(*out++)                                                                             \
        : "r"(in.x), "r"(in.y), "r"(in.z));
#define COMPARE(text, want)                                                                        \
    if (*got++ != (unsigned)(want)) FAIL("%s of %x, %x and %x gives %x", text, a, b, c, got[-1]);

struct Data {
    float4 sums;
    unsigned short greatest[4];
    uint3 in[N];
    unsigned out[N][16];
};

__global__ void run(Data *data) {
    uint3 in = data->in[threadIdx.x];
    unsigned *out = data->out[threadIdx.x];
    CASES(RUN)
    asm volatile("red.global.add.v4.f32 [%0], {%1, 1.0, 2.0, 0.5};" ::"l"(&data->sums),
                 "f"((float)threadIdx.x));
    // As halves, these are positive, so they are ordered as their bits are.
    asm volatile("red.global.max.noftz.v2.f16x2 [%0], {%1, %2};" ::"l"(data->greatest),
                 "r"(in.x & 0x3fff3fff), "r"(in.y & 0x3fff3fff));
}

int main() {
    Data *data;
    unsigned seed = 3, greatest[4] = {};
    auto word = [&] { return next_random(&seed) * 2654435761u; };
    OK(cudaMallocManaged(&data, sizeof *data));
    memset(data, 0, sizeof *data);
    for (uint3 &in : data->in) in = {word(), word(), word()};
    run<<<1, N>>>(data);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < N; t++) {
        unsigned a = data->in[t].x, b = data->in[t].y, c = data->in[t].z, *got = data->out[t];
        float x = low(a), y = low(b);
        CASES(COMPARE)
        for (int i = 0; i < 4; i++)
            greatest[i] = std::max(greatest[i], (i < 2 ? a : b) >> i % 2 * 16 & 0x3fff);
    }
    for (int i = 0; i < 4; i++) CHECK_EQ(data->greatest[i], greatest[i]);
    float4 sums = data->sums;
    CHECK(sums.x == N * (N - 1) / 2 && sums.y == N && sums.z == 2 * N && sums.w == N / 2);
    return pass();
}
