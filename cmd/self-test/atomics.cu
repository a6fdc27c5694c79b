// Checks of atomics, in global and in shared memory. Many threads update the same few words, in
// ways whose result is the same in any order, so a lost update shows.
#include "arrays.h"

constexpr unsigned blocks = 64, threads = 128, count = blocks * threads;

static __device__ unsigned own_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class Word> struct Totals {
    Word sum, greatest, parity, swapped_sum, tickets, ticket_sum;
};

// Its sums carry from the low 32 bits.
template <class Word> __host__ __device__ Word share_of(unsigned index) {
    return (Word)((Wide)mixed(~index) << 24 ^ mixed(index));
}

template <class Word> __device__ void add_to(Totals<Word> *totals, Word own) {
    atomicAdd(&totals->sum, own);
    atomicMax(&totals->greatest, own);
    atomicXor(&totals->parity, own);
    atomicAdd(&totals->ticket_sum, atomicAdd(&totals->tickets, (Word)0xfffffff1));
    if (threadIdx.x % 16) return;
    for (Word expected = 0, seen;; expected = seen)
        if ((seen = atomicCAS(&totals->swapped_sum, expected, expected + own)) == expected) break;
}

// The first totals are the grid's, and each block's follow.
template <class Word> __global__ void update(Totals<Word> *out) {
    __shared__ Totals<Word> in_block;
    if (threadIdx.x == 0) in_block = {};
    __syncthreads();
    add_to(&in_block, share_of<Word>(own_index()));
    add_to(out, share_of<Word>(own_index()));
    __syncthreads();
    if (threadIdx.x == 0) out[1 + blockIdx.x] = in_block;
}

template <class Word> static void check_integers() {
    Array<Totals<Word>> out(1 + blocks);
    update<Word><<<blocks, threads>>>(out);
    out.fetch();
    for (unsigned i = 0; i <= blocks; i++) {
        Totals<Word> got = out.at(i), wanted = {};
        for (unsigned index = i ? (i - 1) * threads : 0; index < (i ? i * threads : count);
             index++) {
            Word own = share_of<Word>(index);
            wanted.sum += own;
            wanted.greatest = own > wanted.greatest ? own : wanted.greatest;
            wanted.parity ^= own;
            wanted.swapped_sum += index % 16 ? 0 : own;
            wanted.ticket_sum += wanted.tickets;
            wanted.tickets += 0xfffffff1;
        }
        expect("sum", i, got.sum, wanted.sum);
        expect("maximum", i, got.greatest, wanted.greatest);
        expect("parity", i, got.parity, wanted.parity);
        expect("sum by compare-and-swap", i, got.swapped_sum, wanted.swapped_sum);
        expect("sum of old values", i, got.ticket_sum, wanted.ticket_sum);
    }
}

constexpr unsigned bins = 5;

// No result is used, which allows quicker ways of adding.
template <class Number> __global__ void fill_bins(Number *direct, Number *gathered, Number unit) {
    __shared__ Number in_block[bins];
    if (threadIdx.x < bins) in_block[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&in_block[mixed(own_index()) % bins], unit);
    atomicAdd(&direct[mixed(own_index()) % bins], (Number)3);
    __syncthreads();
    if (threadIdx.x < bins) gathered[blockIdx.x * bins + threadIdx.x] = in_block[threadIdx.x];
}

template <class Number> static void check_bins(Number unit) {
    Array<Number> direct(bins), gathered(blocks * bins);
    fill_bins<Number><<<blocks, threads>>>(direct, gathered, unit);
    direct.fetch();
    gathered.fetch();
    unsigned in_grid[bins] = {}, in_block[blocks * bins] = {};
    for (unsigned i = 0; i < count; i++) {
        in_grid[mixed(i) % bins]++;
        in_block[i / threads * bins + mixed(i) % bins]++;
    }
    for (unsigned i = 0; i < bins; i++)
        expect_real("global sum", i, (double)direct.at(i), 3.0 * in_grid[i]);
    for (unsigned i = 0; i < blocks * bins; i++)
        expect_real("shared sum", i, (double)gathered.at(i), (double)unit * in_block[i]);
}

// In shared memory, CUDA's float atomics keep denormals.
static void check_sums() {
    check_bins<float>(0.25F);
    check_bins<float>(0x1p-140F);
    check_bins<Wide>(0x1fffffff1);
}

template <class Real> __global__ void take_tickets(Real *counter, unsigned *taken) {
    __shared__ Real in_block;
    if (threadIdx.x == 0) in_block = 0;
    __syncthreads();
    atomicAdd(&taken[(unsigned)atomicAdd(counter, (Real)1) % count], 1);
    atomicAdd(&taken[blockIdx.x * threads + (unsigned)atomicAdd(&in_block, (Real)1) % threads], 16);
}

template <class Real> static void check_tickets() {
    Array<Real> counter(1);
    Array<unsigned> taken(count);
    take_tickets<Real><<<blocks, threads>>>(counter, taken);
    taken.fetch();
    for (unsigned i = 0; i < count; i++) expect("the count of old value", i, taken.at(i), 17);
}

// Every update keeps the two halves equal. A store that an addition overwrote would leave the sum
// without its mark.
static __global__ void race_wide(Wide *words, unsigned *torn) {
    constexpr Wide both_halves = 0x100000001;
    Wide *word = words + threadIdx.x % 4;
    atomicAdd(word, both_halves);
    if (own_index() / 4 == count / 8) __atomic_store_n(word, both_halves << 30, __ATOMIC_RELAXED);
    Wide seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    if ((unsigned)seen != seen >> 32) atomicAdd(torn, 1);
}

static void check_tearing() {
    Array<Wide> words(4);
    Array<unsigned> torn(1);
    race_wide<<<blocks, threads>>>(words, torn);
    words.fetch();
    torn.fetch();
    if (torn.at(0)) fail("%u loads saw half of an update", torn.at(0));
    for (unsigned i = 0; i < 4; i++) expect("the mark in word", i, words.at(i) >> 62, 1);
}

const Check atomic_checks[] = {
    {"atomics/32-bit", check_integers<unsigned>},
    {"atomics/64-bit", check_integers<Wide>},
    {"atomics/sums", check_sums},
    {"atomics/floats", check_tickets<float>},
    {"atomics/doubles", check_tickets<double>},
    {"atomics/tearing", check_tearing},
    {},
};
