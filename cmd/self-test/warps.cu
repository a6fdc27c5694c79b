// Checks of warps and blocks. A thread's rank is its number in its block, and each run of 32 ranks
// is a warp, whatever the block's shape and whatever the device's own waves or sub-groups.
#include "arrays.h"

constexpr unsigned blocks = 3;

static __device__ unsigned own_rank() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

static __device__ unsigned own_index() {
    return blockIdx.x * blockDim.x * blockDim.y * blockDim.z + own_rank();
}

// The sum of what the threads with these indices start with.
static unsigned sum_of(unsigned begin, unsigned end, unsigned step = 1) {
    unsigned sum = 0;
    for (unsigned i = begin; i < end; i += step) sum += mixed(i);
    return sum;
}

// A bit for each lane of a warp that starts with an odd number.
static unsigned odd_lanes(unsigned first, unsigned lanes = 32) {
    unsigned bits = 0;
    for (unsigned lane = 0; lane < lanes; lane++) bits |= (mixed(first + lane) & 1) << lane;
    return bits;
}

struct Shuffled {
    unsigned chosen, up, down, sum;
    Wide wide;
};

static __global__ void shuffle(Shuffled *out) {
    unsigned own = mixed(own_index()), sum = own;
    for (int reach = 16; reach; reach /= 2) sum += __shfl_xor_sync(all_lanes, sum, reach);
    out[own_index()] = {__shfl_sync(all_lanes, own, (int)(own % 32)),
                        __shfl_up_sync(all_lanes, own, 3), __shfl_down_sync(all_lanes, own, 5, 8),
                        sum, __shfl_sync(all_lanes, (Wide)own << 20, 31)};
}

static void check_shuffles_in(dim3 shape) {
    unsigned count = blocks * shape.x * shape.y * shape.z;
    Array<Shuffled> out(count);
    shuffle<<<blocks, shape>>>(out);
    out.fetch();
    for (unsigned i = 0; i < count; i++) {
        unsigned first = i / 32 * 32;
        expect("shuffle", i, out.at(i).chosen, mixed(first + mixed(i) % 32));
        expect("shuffle up", i, out.at(i).up, mixed(i % 32 < 3 ? i : i - 3));
        expect("shuffle down", i, out.at(i).down, mixed(i % 8 < 3 ? i + 5 : i));
        expect("sum", i, out.at(i).sum, sum_of(first, first + 32));
        expect("wide shuffle", i, out.at(i).wide, (Wide)mixed(first + 31) << 20);
    }
}

static void check_shuffles() { check_shuffles_in(160); }

// Some drivers walk such blocks by columns.
static void check_shapes() {
    check_shuffles_in({96, 2});
    check_shuffles_in({12, 4, 2});
}

struct Votes {
    unsigned ballot, any, all, matches, count;
};

// The block's last warp is not full.
static __global__ void vote(Votes *out) {
    unsigned own = mixed(own_index()), rest = blockDim.x - threadIdx.x / 32 * 32;
    unsigned lanes = rest < 32 ? (1U << rest) - 1 : all_lanes;
    out[own_index()] = {__ballot_sync(lanes, own & 1),
                        (unsigned)__any_sync(lanes, threadIdx.x == 40),
                        (unsigned)__all_sync(lanes, threadIdx.x != 5),
                        __match_any_sync(lanes, own & 1), (unsigned)__syncthreads_count(own & 1)};
}

static void check_votes() {
    constexpr unsigned threads = 77;
    Array<Votes> out(blocks * threads);
    vote<<<blocks, threads>>>(out);
    out.fetch();
    for (unsigned i = 0; i < blocks * threads; i++) {
        unsigned rank = i % threads, warp = rank / 32, lanes = warp == 2 ? threads % 32 : 32;
        unsigned odd = odd_lanes(i - rank % 32, lanes), count = 0;
        for (unsigned other = 0; other < threads; other++) count += mixed(i - rank + other) & 1;
        expect("ballot", i, out.at(i).ballot, odd);
        expect("any", i, out.at(i).any, warp == 1);
        expect("all", i, out.at(i).all, warp != 0);
        expect("match", i, out.at(i).matches,
               mixed(i) & 1 ? odd : ~odd & all_lanes >> (32 - lanes));
        expect("count", i, out.at(i).count, count);
    }
}

// The even and the odd lanes take different branches, each with its own mask.
static __global__ void split_by_mask(unsigned *out) {
    constexpr unsigned even_lanes = 0x55555555;
    unsigned own = mixed(own_index());
    if (threadIdx.x % 2)
        own = __ballot_sync(~even_lanes, own & 1);
    else
        for (int reach = 16; reach > 1; reach /= 2) own += __shfl_xor_sync(even_lanes, own, reach);
    out[own_index()] = own;
}

static void check_masks() {
    constexpr unsigned threads = 128;
    Array<unsigned> out(blocks * threads);
    split_by_mask<<<blocks, threads>>>(out);
    out.fetch();
    for (unsigned i = 0, first = 0; i < blocks * threads; first = ++i / 32 * 32)
        expect("thread", i, out.at(i),
               i % 2 ? odd_lanes(first) & 0xaaaaaaaa : sum_of(first, first + 32, 2));
}

// Each warp goes round a different number of times, and the third leaves before the barrier.
static __global__ void diverge(unsigned *out) {
    __shared__ unsigned passed[128];
    unsigned own = mixed(own_index()), warp = threadIdx.x / 32;
    if (warp == 2) return;
    for (unsigned turn = 0; turn <= warp; turn++)
        own = __shfl_sync(all_lanes, own, (int)threadIdx.x + 1);
    passed[threadIdx.x] = own;
    __syncthreads();
    out[own_index()] = passed[warp == 3 ? threadIdx.x : threadIdx.x ^ 32];
}

static void check_divergence() {
    constexpr unsigned threads = 128;
    Array<unsigned> out(blocks * threads);
    diverge<<<blocks, threads>>>(out);
    out.fetch();
    for (unsigned i = 0; i < blocks * threads; i++) {
        unsigned from = i % threads < 64 ? i ^ 32 : i, warp = from % threads / 32;
        expect("thread", i, out.at(i),
               warp == 2 ? 0 : mixed(from / 32 * 32 + (from + warp + 1) % 32));
    }
}

// The last steps rely on a warp's lanes running in step, as older programs do.
static __global__ void sum_block(unsigned *out) {
    extern __shared__ unsigned sums[];
    unsigned rank = own_rank();
    sums[rank] = mixed(own_index());
    for (unsigned half = blockDim.x * blockDim.y / 2; half > 32; half /= 2) {
        __syncthreads();
        if (rank < half) sums[rank] += sums[rank + half];
    }
    __syncthreads();
    volatile unsigned *in_step = sums;
    for (unsigned half = 32; half; half /= 2)
        if (rank < half) in_step[rank] += in_step[rank + half];
    if (rank == 0) out[blockIdx.x] = in_step[0];
}

static void check_large_blocks() {
    Array<unsigned> out(blocks);
    for (unsigned rows = 2; rows <= 32; rows *= 16) {
        unsigned threads = 32 * rows;
        sum_block<<<blocks, dim3(32, rows), threads * sizeof(unsigned)>>>(out);
        out.fetch();
        for (unsigned i = 0; i < blocks; i++)
            expect("block", i, out.at(i), sum_of(i * threads, (i + 1) * threads));
    }
}

constexpr unsigned shared_words = 10240;

// Words go into 40 KiB of shared memory, and come out as bytes and as pairs.
static __global__ void mix_widths(Wide *out) {
    __shared__ __align__(8) unsigned words[shared_words];
    for (unsigned i = threadIdx.x; i < shared_words; i += blockDim.x) words[i] = mixed(i);
    __syncthreads();
    unsigned place = mixed(own_index()) % (4 * shared_words);
    out[own_index()] = ((Wide *)words)[place / 8] + ((unsigned char *)words)[place];
}

static void check_shared_memory() {
    constexpr unsigned threads = 256;
    Array<Wide> out(blocks * threads);
    mix_widths<<<blocks, threads>>>(out);
    out.fetch();
    for (unsigned i = 0; i < blocks * threads; i++) {
        unsigned place = mixed(i) % (4 * shared_words);
        Wide pair = (Wide)mixed(place / 4 | 1) << 32 | mixed(place / 8 * 2);
        expect("thread", i, out.at(i), pair + (pair >> place % 8 * 8 & 255));
    }
}

const Check warp_checks[] = {
    {"warps/shuffles", check_shuffles},
    {"warps/shapes", check_shapes},
    {"warps/votes", check_votes},
    {"warps/masks", check_masks},
    {"warps/divergence", check_divergence},
    {"warps/large-blocks", check_large_blocks},
    {"warps/shared-memory", check_shared_memory},
    {},
};
