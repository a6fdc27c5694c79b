// Inline PTX as libraries write it: special registers, bit-field and carry instructions, vector
// loads with cache operators, scoped registers and predicates, shuffles and shared addresses.
#include "check.h"

const int N = 64;
struct Result {
    unsigned lane, lower_lanes, field, inserted, permuted, selected, low, high, stored;
    int signed_field;
    long long wide;
    unsigned cached, conditional, shuffled, in_range, from_shared;
};

__device__ unsigned smaller_plus_bonus(unsigned a, unsigned b) {
    unsigned result;
    asm("{\n\t"
        ".reg .pred p;\n\t"
        ".reg .u32 t;\n\t"
        "setp.lt.u32 p, %1, %2;\n\t"
        "selp.u32 t, %1, %2, p;\n\t"
        "@!p add.u32 t, t, 100;\n\t"
        "mov.u32 %0, t;\n\t"
        "}"
        : "=r"(result)
        : "r"(a), "r"(b));
    return result;
}

__global__ void assemble(const uint4 *in, Result *out) {
    __shared__ unsigned tile[N];
    unsigned t = threadIdx.x, a, b, c, d, x, y;
    Result r;
    asm("mov.u32 %0, %%laneid;" : "=r"(r.lane));
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(r.lower_lanes));
    asm("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];"
        : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
        : "l"(__cvta_generic_to_global(in + t)));
    asm("ld.global.cg.v2.u32 {%0, %1}, [%2+8];"
        : "=r"(x), "=r"(y)
        : "l"(__cvta_generic_to_global(in + t)));
    r.cached = x - y;
    asm("bfe.u32 %0, %1, %2, 9;" : "=r"(r.field) : "r"(a), "r"(t % 32));
    asm("bfe.s32 %0, %1, 8, 8;" : "=r"(r.signed_field) : "r"(a));
    asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r.inserted) : "r"(a), "r"(b), "r"(t % 32), "n"(5));
    asm("prmt.b32 %0, %1, %2, 0x93c6;" : "=r"(r.permuted) : "r"(a), "r"(b));
    asm("lop3.b32 %0, %1, %2, %3, 0xca;" : "=r"(r.selected) : "r"(a), "r"(b), "r"(c));
    asm("mad.wide.s32 %0, %1, %2, %3;" : "=l"(r.wide) : "r"(a), "r"(b), "l"(-5ll));
    r.low = a, r.high = b;
    asm("add.cc.u32 %0, %0, %2;\n\taddc.u32 %1, %1, %3;"
        : "+r"(r.low), "+r"(r.high)
        : "r"(c), "r"(d));
    r.conditional = smaller_plus_bonus(a, b) ^ smaller_plus_bonus(c, d);
    asm volatile("{ .reg .pred p; shfl.sync.down.b32 %0|p, %2, 3, 31, 0xffffffff;"
                 "  selp.u32 %1, 1, 0, p; }"
                 : "=r"(r.shuffled), "=r"(r.in_range)
                 : "r"(a));
    tile[t] = d;
    __syncthreads();
    asm volatile("{ .reg .u64 address; cvta.to.shared.u64 address, %1;"
                 "  ld.shared.u32 %0, [address]; }"
                 : "=r"(r.from_shared)
                 : "l"(&tile[N - 1 - t])
                 : "memory");
    r.stored = 0;
    out[t] = r;
    asm volatile("st.global.u32 [%0], %1;" ::"l"(__cvta_generic_to_global(&out[t].stored)), "r"(~c)
                 : "memory");
}

int main() {
    uint4 values[N], *in;
    Result got[N], *out;
    unsigned seed = 4;
    auto word = [&] {
        unsigned high = next_random(&seed);
        return high << 8 ^ next_random(&seed);
    };
    for (uint4 &value : values) value = {word(), word(), word(), word()};
    OK(cudaMalloc(&in, sizeof values));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    assemble<<<1, N>>>(in, out);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    for (int t = 0; t < N; t++) {
        unsigned a = values[t].x, b = values[t].y, c = values[t].z, d = values[t].w, lane = t % 32;
        const Result &r = got[t];
        CHECK_EQ(r.lane, lane);
        CHECK_EQ(r.lower_lanes, (1u << lane) - 1);
        CHECK_EQ(r.cached, c - d);
        CHECK_EQ(r.field, a >> lane & 511);
        CHECK_EQ(r.signed_field, (signed char)(a >> 8));
        CHECK_EQ(r.inserted, (b & ~(31u << lane)) | (a & 31) << lane);
        // A selector of 8 or more fills the byte with the sign of the byte it names.
        CHECK_EQ(r.permuted, (b >> 16 & 255) | (b & 0x80 ? 0xff00 : 0) | (a >> 24) << 16 |
                                 (a & 0x8000 ? 0xff000000 : 0));
        CHECK_EQ(r.selected, (a & b) | (~a & c));
        CHECK_EQ(r.wide, (long long)(int)a * (int)b - 5);
        CHECK_EQ(r.low, a + c);
        CHECK_EQ(r.high, b + d + (a + c < a));
        CHECK_EQ(r.conditional, (a < b ? a : b + 100) ^ (c < d ? c : d + 100));
        CHECK_EQ(r.shuffled, lane < 29 ? values[t + 3].x : a);
        CHECK_EQ(r.in_range, lane < 29);
        CHECK_EQ(r.from_shared, values[N - 1 - t].w);
        CHECK_EQ(r.stored, ~c);
    }
    return pass();
}
