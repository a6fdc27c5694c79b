// Kernels whose native form must be made of the GPU's own instructions. The script ptx-form checks
// their PTX against the FileCheck lines here: PTX for every GPU, SM90 and SM60 for one generation.
// OpenCL's own functions stay calls, such as _Z7barrierj for barrier().
#define KERNEL extern "C" __global__ void
const unsigned ALL = ~0u;

// PTX-LABEL: .entry shuffles(
// PTX-NOT: {{\.shared|_Z7barrier}}
// PTX: shfl.sync.idx.b32
// PTX: shfl.sync.up.b32
// PTX: shfl.sync.down.b32
// PTX: shfl.sync.bfly.b32
// PTX-NOT: {{\.shared|_Z7barrier}}
KERNEL shuffles(int *p) {
    int x = p[threadIdx.x];
    x += __shfl_sync(ALL, x, 3);
    x += __shfl_up_sync(ALL, x, 2);
    x += __shfl_down_sync(ALL, x, 4, 16);
    p[threadIdx.x] = x + __shfl_xor_sync(ALL, x, 8);
}

// PTX-LABEL: .entry votes(
// PTX: activemask.b32 [[ACTIVE:%r[0-9]+]];
// PTX: vote.sync.ballot.b32 {{%r[0-9]+}}, p, [[ACTIVE]];
// PTX: bar.warp.sync
KERNEL votes(unsigned *p) {
    unsigned x = p[threadIdx.x];
    if (x > 5) x = __ballot_sync(__activemask(), x & 1);
    __syncwarp();
    p[threadIdx.x] = x;
}

// PTX-LABEL: .entry reductions(
// SM90: match.any.sync.b32
// SM90: redux.sync.add.u32
// SM90: redux.sync.min.u32
// SM60-NOT: {{match|redux}}
// SM60-COUNT-3: shfl.sync.idx.b32
// SM60-NOT: {{match|redux}}
KERNEL reductions(unsigned *p) {
    unsigned x = __match_any_sync(ALL, p[threadIdx.x]);
    x = __reduce_add_sync(ALL, x) ^ threadIdx.x;
    p[threadIdx.x] = __reduce_min_sync(ALL, x);
}

// PTX-LABEL: .entry barriers(
// PTX: st.shared
// PTX: _Z7barrierj
// PTX: ld.shared
// PTX: bar.red.popc.u32
KERNEL barriers(int *p) {
    __shared__ int tile[64];
    tile[threadIdx.x] = p[threadIdx.x];
    __syncthreads();
    p[threadIdx.x] = __syncthreads_count(tile[63 - threadIdx.x]);
}

// PTX-LABEL: .entry named_barriers(
// SM90-DAG: barrier.arrive %r
// SM90-DAG: barrier.sync %r
// SM60-DAG: bar.arrive %r
// SM60-DAG: bar.sync %r
KERNEL named_barriers(int *p) {
    if (threadIdx.x < 32)
        asm volatile("bar.arrive 1, 64;");
    else
        asm volatile("bar.sync 1, 64;");
    p[threadIdx.x] = 1;
}

// PTX-LABEL: .entry updates(
// PTX: atom.global.add.f32
// PTX: atom.global.add.f64
// PTX: atom.global.inc.u32
// PTX: atom.shared.dec.u32
// PTX: atom.global.max.u64
// PTX: membar.gl
KERNEL updates(float *f, double *d, unsigned *u, unsigned long long *l, double *out) {
    __shared__ unsigned count;
    double sum = atomicAdd(f, 2.0f);
    sum += atomicAdd(d, 2.0);
    sum += atomicInc(u, 7);
    sum += atomicDec(&count, 7);
    sum += atomicMax(l, 9);
    __threadfence();
    out[threadIdx.x] = __shfl_sync(ALL, sum, 0);
}

// PTX-LABEL: .entry matrices(
// SM90-NOT: shfl
// SM90: ldmatrix.sync.aligned.m8n8.x4.shared.b16
// SM90: ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16
// SM90: movmatrix.sync.aligned.m8n8.trans.b16
// SM90: mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16
// SM90-NOT: shfl
// SM60-NOT: {{matrix\.|mma\.}}
// SM60: shfl.sync.idx.b32
// SM60-NOT: {{matrix\.|mma\.}}
KERNEL matrices(uint4 *p) {
    __shared__ uint4 rows[32];
    uint4 a = rows[threadIdx.x] = p[threadIdx.x];
    unsigned b, c, row = __cvta_generic_to_shared(&rows[threadIdx.x]);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a.x), "=r"(a.y), "=r"(a.z), "=r"(a.w)
                 : "r"(row));
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(b) : "r"(row));
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(c) : "r"(b));
    asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, {%0, %1}, "
        "{%0, %1};"
        : "+r"(b), "+r"(c)
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w));
    p[threadIdx.x] = {b, c};
}
