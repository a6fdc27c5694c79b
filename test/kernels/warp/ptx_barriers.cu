// flags: -arch=sm_90
// also: rusticl-lanes
// mbarrier counts arrivals and copied bytes, and a thread that waits at one lets the others run,
// even those of its own warp. A block is a cluster of one.
#include "check.h"
#include <cooperative_groups.h>
#include <cuda_pipeline.h>

const int THREADS = 64, CONSUMERS = THREADS - 1, TILES = 5, BYTES = THREADS * sizeof(int);

struct Results {
    int sums[THREADS], totals[THREADS], passed[THREADS], fetched[THREADS];
    unsigned pending, ended_early, cluster[3];
};

__device__ unsigned shared(const void *pointer) { return __cvta_generic_to_shared(pointer); }

__device__ void wait(__mbarrier_t *barrier, int parity) {
    asm volatile("{ .reg .pred p; again: mbarrier.try_wait.parity.shared::cta.b64 p, [%0], %1;"
                 "@!p bra again; }" ::"r"(shared(barrier)),
                 "r"(parity)
                 : "memory");
}

// Thread 0 fetches tiles into one buffer, and the others add them up.
__device__ int stream_tiles(const int *in, __mbarrier_t *full, __mbarrier_t *empty, int *tile) {
    int sum = 0;
    for (int i = 0; i < TILES; i++) {
        if (threadIdx.x == 0) {
            wait(empty, ~i & 1);
            asm volatile("fence.proxy.async;"
                         "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                         " [%0], [%1], %2, [%3];"
                         "mbarrier.arrive.expect_tx.release.cta.shared::cta.b64 _, [%3], %2;"
                         :
                         : "r"(shared(tile)), "l"(in + i * THREADS), "n"(BYTES), "r"(shared(full))
                         : "memory");
        } else {
            wait(full, i & 1);
            sum += tile[threadIdx.x];
            __mbarrier_arrive(empty);
        }
    }
    return sum;
}

// The upper half of the block leaves the barrier after one phase.
__device__ int pass_round(__mbarrier_t *barrier, int (*cells)[THREADS]) {
    int t = threadIdx.x, value = t;
    for (int round = 0; round < 2; round++) {
        cells[round][t] = value;
        if (t >= THREADS / 2) {
            __mbarrier_arrive_and_drop(barrier);
            break;
        }
        __mbarrier_token_t token = __mbarrier_arrive(barrier);
        while (!__mbarrier_test_wait(barrier, token)) {
        }
        value = cells[round][THREADS / (round + 1) - 1 - t];
    }
    return value;
}

// A phase waits for announced bytes as well as for arrivals.
__device__ void count_alone(__mbarrier_t *barrier, int *cell, Results *out) {
    __mbarrier_token_t token;
    __mbarrier_init(barrier, 5);
    asm volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], 4;"
                 "mbarrier.expect_tx.relaxed.cta.shared.b64 [%1], 8;"
                 "cp.async.mbarrier.arrive.shared.b64 [%1];"
                 "cp.async.mbarrier.arrive.noinc.shared.b64 [%1];"
                 "mbarrier.complete_tx.relaxed.cta.shared.b64 [%1], 4;"
                 : "=l"(token)
                 : "r"(shared(barrier))
                 : "memory");
    out->pending = __mbarrier_token_pending_count(token);
    out->ended_early = __mbarrier_test_wait(barrier, token);
    asm volatile("{ .reg .u32 far; mapa.shared::cluster.u32 far, %0, 0;"
                 "st.async.shared::cluster.mbarrier::complete_tx::bytes.u32 [far], 7, [%1]; }"
                 :
                 : "r"(shared(cell)), "r"(shared(barrier))
                 : "memory");
    wait(barrier, 0);
    asm volatile("mbarrier.inval.shared.b64 [%0];" ::"r"(shared(barrier)) : "memory");
}

// Each thread fetches one cell of a pair and zeroes the other, for the opposite thread to add.
__device__ int fetch_pairs(const int *in, nvcuda::experimental::awbarrier &barrier, int *pairs) {
    using namespace nvcuda::experimental;
    pipeline copies;
    memcpy_async(segment<2>(pairs + 2 * threadIdx.x), segment<1>(in + threadIdx.x), copies);
    copies.arrive_on(barrier);
    barrier.arrive_and_wait();
    const int *pair = pairs + 2 * (THREADS - 1 - threadIdx.x);
    return pair[0] + pair[1];
}

__global__ void synchronise(const int *in, Results *out) {
    __shared__ __mbarrier_t barriers[4];
    __shared__ nvcuda::experimental::awbarrier fetched;
    __shared__ __align__(16) int cells[4][THREADS];
    int t = threadIdx.x;
    if (t == 0) {
        __mbarrier_init(&barriers[0], 1);
        __mbarrier_init(&barriers[1], CONSUMERS);
        __mbarrier_init(&barriers[2], THREADS);
        init(&fetched, THREADS);
        asm volatile("fence.mbarrier_init.release.cluster;");
    }
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
    out->passed[t] = pass_round(&barriers[2], cells);
    cells[2][t] = stream_tiles(in, &barriers[0], &barriers[1], cells[3]);
    cooperative_groups::this_cluster().sync();
    out->fetched[t] = fetch_pairs(in, fetched, &cells[0][0]);
    if (t != 0) return;
    count_alone(&barriers[3], cells[2], out);
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%2], %3;"
                 "cp.reduce.async.bulk.global.shared::cta.bulk_group.add.s32 [%1], [%2], %3;"
                 "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"l"(out->sums),
                 "l"(out->totals), "r"(shared(cells[2])), "n"(BYTES)
                 : "memory");
    asm("mov.u32 %0, %%nclusterid.x; mov.u32 %1, %%cluster_ctarank; mov.u32 %2, %%cluster_nctaid.y;"
        : "=r"(out->cluster[0]), "=r"(out->cluster[1]), "=r"(out->cluster[2]));
}

int main() {
    int *in;
    Results *out;
    OK(cudaMallocManaged(&in, TILES * BYTES));
    OK(cudaMallocManaged(&out, sizeof *out));
    for (int i = 0; i < TILES * THREADS; i++) in[i] = i * i;
    for (int &total : out->totals) total = 1000;
    synchronise<<<1, THREADS>>>(in, out);
    OK(cudaDeviceSynchronize());
    for (int t = 0; t < THREADS; t++) {
        int sum = t ? 0 : 7;
        for (int i = 0; t && i < TILES; i++) sum += in[i * THREADS + t];
        CHECK_EQ(out->sums[t], sum);
        CHECK_EQ(out->totals[t], 1000 + sum);
        CHECK_EQ(out->passed[t], t | THREADS / 2);
        CHECK_EQ(out->fetched[t], in[THREADS - 1 - t]);
    }
    CHECK_EQ(out->pending, 5);
    CHECK_EQ(out->ended_early, 0);
    CHECK(out->cluster[0] == 1 && out->cluster[1] == 0 && out->cluster[2] == 1);
    return pass();
}
