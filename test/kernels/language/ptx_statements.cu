// flags: -arch=sm_80
// PTX beyond arithmetic: state that passes between asm statements, labels, memory, atomics, warp
// instructions and barriers for part of a block.
#include "check.h"

typedef unsigned long long u64;
const int N = 128;
struct Result {
    unsigned sum[3], spanned, looped, copied[4], exchanged, ballot, peers, least, voted;
    int byte;
};
struct Totals {
    unsigned count, wrapped, halves;
    int least;
    float sum;
    u64 swapped;
    unsigned short narrow[2];
};

__device__ __noinline__ unsigned add_cc(unsigned a, unsigned b) {
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__device__ unsigned add_carry(unsigned a, unsigned b) {
    asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__device__ unsigned triangle(unsigned n) {
    unsigned sum;
    asm("{ .reg .pred done; .reg .u32 i<2>; /* i0 counts */\n"
        "  mov.u32 i0, %1; mov.u32 i1, 0;\n"
        "again: setp.eq.u32 done, i0, 0; @done bra out; // the last turn\n"
        "  { .reg .u32 done; mov.u32 done, 9; } add.u32 i1, i1, i0; sub.u32 i0, i0, 1; bra again;\n"
        "out: mov.u32 %0, i1; }"
        : "=r"(sum)
        : "r"(n));
    return sum;
}

__device__ void never_called() { asm volatile("wgmma.fence.sync.aligned;"); }

__global__ void statements(const uint4 *in, Result *out, Totals *totals) {
    __shared__ uint4 tile[N];
    __shared__ unsigned mailbox[N];
    unsigned t = threadIdx.x;
    uint4 v = in[t];
    Result r;
    r.sum[0] = add_cc(v.x, v.z);
    r.sum[1] = add_carry(v.y, v.w);
    r.sum[2] = add_carry(0, 0);
    asm volatile("{ .reg .pred spanning;");
    asm volatile("setp.lt.u32 spanning, %0, %1;" ::"r"(v.x), "r"(v.y));
    asm volatile("selp.u32 %0, 3, 4, spanning; }" : "=r"(r.spanned));
    r.looped = triangle(t % 9) + triangle(2);
    asm("ld.global.nc.L1::no_allocate.s8 %0, [%1 + %2];" : "=r"(r.byte) : "l"(in + t), "n"(3));

    unsigned slot = (unsigned)__cvta_generic_to_shared(tile + t);
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(slot), "l"(in + t),
                 "r"(t % 5 * 4));
    asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory");
    asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r.copied[0]), "=r"(r.copied[1]), "=r"(r.copied[2]), "=r"(r.copied[3])
                 : "r"(slot));

    // Each half of the block has its own barrier, and uses it three times.
    r.exchanged = t;
    for (int round = 0; round < 3; round++) {
        mailbox[t] = r.exchanged;
        asm volatile("bar.sync %0, 64;" ::"r"(1 + t / 64) : "memory");
        r.exchanged = mailbox[t / 64 * 64 + (t + 33) % 64];
        asm volatile("barrier.sync %0, 64;" ::"r"(1 + t / 64) : "memory");
    }
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 40; vote.sync.ballot.b32 %0, !p, -1; }"
                 : "=r"(r.ballot)
                 : "r"(t));
    asm volatile("match.any.sync.b64 %0, %1, 0xffffffff;"
                 : "=r"(r.peers)
                 : "l"((u64)(t % 2) << 40 | t / 16));
    asm volatile("redux.sync.min.s32 %0, %1, 0xffffffff;" : "=r"(r.least) : "r"(5 - (int)t));
    asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, 70; bar.red.popc.u32 %0, 0, p; }"
                 : "=r"(r.voted)
                 : "r"(t));
    out[t] = r;

    unsigned old;
    u64 wide;
    asm volatile("red.release.gpu.global.add.u32 [%0], 2;" ::"l"(&totals->count) : "memory");
    asm volatile("atom.inc.u32 %0, [%1], 9;" : "=r"(old) : "l"(&totals->wrapped));
    asm volatile("atom.global.min.s32 %0, [%1], %2;"
                 : "=r"(old)
                 : "l"(&totals->least), "r"(-(int)t));
    asm volatile("red.global.add.f32 [%0], 0.5;" ::"l"(&totals->sum));
    asm volatile("red.global.add.noftz.f16x2 [%0], %1;" ::"l"(&totals->halves), "r"(0x40003c00));
    asm volatile("red.global.add.noftz.f16 [%0], %1;" ::"l"(&totals->narrow[1]),
                 "h"((unsigned short)0x3c00));
    asm volatile("atom.cas.b64 %0, [%1], 0, 77; fence.acq_rel.gpu;"
                 : "=l"(wide)
                 : "l"(&totals->swapped));
    if (t >= 3) asm volatile("exit;");
    atomicAdd(&totals->count, 1);
}

int main() {
    uint4 values[N], *in;
    Result got[N], *out;
    Totals totals, *counters;
    unsigned seed = 2;
    auto word = [&] { return next_random(&seed) * 2654435761u; };
    for (uint4 &value : values) value = {word(), word(), word(), word()};
    OK(cudaMalloc(&in, sizeof values));
    OK(cudaMalloc(&out, sizeof got));
    OK(cudaMalloc(&counters, sizeof totals));
    OK(cudaMemset(counters, 0, sizeof totals));
    OK(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    statements<<<1, N>>>(in, out, counters);
    OK(cudaGetLastError());
    OK(cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost));
    OK(cudaMemcpy(&totals, counters, sizeof totals, cudaMemcpyDeviceToHost));
    for (unsigned t = 0; t < N; t++) {
        const Result &r = got[t];
        uint4 v = values[t];
        u64 left = (u64)v.y << 32 | v.x, sum = left + ((u64)v.w << 32 | v.z);
        CHECK_EQ((u64)r.sum[1] << 32 | r.sum[0], sum);
        CHECK_EQ(r.sum[2], sum < left);
        CHECK_EQ(r.spanned, v.x < v.y ? 3 : 4);
        CHECK_EQ(r.looped, t % 9 * (t % 9 + 1) / 2 + 3);
        CHECK_EQ(r.byte, (int)v.x >> 24);
        const unsigned words[] = {v.x, v.y, v.z, v.w};
        for (unsigned i = 0; i < 4; i++) CHECK_EQ(r.copied[i], i < t % 5 ? words[i] : 0);
        CHECK_EQ(r.exchanged, t / 64 * 64 + (t + 99) % 64);
        CHECK_EQ(r.ballot, t < 32 ? 0 : t < 64 ? ~0u << 8 : ~0u);
        CHECK_EQ(r.peers, 0x5555u << (t % 2 + t % 32 / 16 * 16));
        CHECK_EQ((int)r.least, 5 - (int)(t | 31));
        CHECK_EQ(r.voted, 70);
    }
    CHECK_EQ(totals.count, 2 * N + 3);
    CHECK_EQ(totals.wrapped, N % 10);
    CHECK_EQ(totals.least, 1 - N);
    CHECK_EQ(totals.sum, N / 2);
    CHECK_EQ(totals.halves, 0x5c005800);
    CHECK_EQ(totals.narrow[0], 0);
    CHECK_EQ(totals.narrow[1], 0x5800);
    CHECK_EQ(totals.swapped, 77);
    return pass();
}
