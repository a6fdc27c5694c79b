// Checks of the memory model: that what one block writes before a fence, another reads after one.
// A reader looks at its data beforehand too, so that a cache which is not refreshed holds the old
// value. Blocks that wait take tickets, and wait only for lower ones, which have started.
#include "arrays.h"

constexpr unsigned blocks = 128, threads = 64;

static __device__ unsigned take_ticket(unsigned *tickets) {
    __shared__ unsigned ticket;
    if (threadIdx.x == 0) ticket = atomicAdd(tickets, 1);
    __syncthreads();
    return ticket;
}

// Three ways to pass a message.
struct ByFences {
    typedef unsigned Flag;
    static __device__ void raise(Flag *flag) {
        __threadfence();
        *(volatile Flag *)flag = 1;
    }
    static __device__ void await(Flag *flag) {
        while (!*(volatile Flag *)flag) {
        }
        __threadfence();
    }
    static __device__ unsigned read(const unsigned *data) { return *data; }
};

struct ByOrders : ByFences {
    typedef Wide Flag;
    static __device__ void raise(Flag *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELEASE); }
    static __device__ void await(Flag *flag) {
        while (!__atomic_load_n(flag, __ATOMIC_ACQUIRE)) {
        }
    }
};

// The reader has no fence, and skips the cache instead.
struct ByHints {
    typedef unsigned char Flag;
    static __device__ void raise(Flag *flag) {
        __threadfence();
        __stcg(flag, 1);
    }
    static __device__ void await(Flag *flag) {
        while (!*(volatile Flag *)flag) {
        }
    }
    static __device__ unsigned read(const unsigned *data) { return __ldcg(data); }
};

// Each block adds one to the row that the block before it wrote.
template <class Way> __global__ void relay(unsigned *tickets, typename Way::Flag *flags,
                                           unsigned *rows, unsigned *early) {
    unsigned ticket = take_ticket(tickets), *own = rows + ticket * threads + threadIdx.x;
    early[ticket * threads + threadIdx.x] = *own;
    __syncthreads();
    if (threadIdx.x == 0 && ticket) Way::await(flags + ticket - 1);
    __syncthreads();
    own[threads] = Way::read(own) + 1;
    __syncthreads();
    if (threadIdx.x == 0) Way::raise(flags + ticket);
}

template <class Way> static void check_relay() {
    Array<unsigned> tickets(1), rows((blocks + 1) * threads), early(blocks * threads);
    Array<typename Way::Flag> flags(blocks);
    relay<Way><<<blocks, threads>>>(tickets, flags, rows, early);
    rows.fetch();
    for (unsigned i = 0; i < (blocks + 1) * threads; i++)
        expect("word", i, rows.at(i), i / threads);
}

// Several lanes of each warp compete for the lock.
static __global__ void count_under_lock(unsigned *lock, unsigned *counts) {
    if (threadIdx.x % 16) return;
    while (atomicCAS(lock, 0, 1)) {
    }
    __threadfence();
    counts[0]++;
    counts[100] += 2;
    __threadfence();
    atomicExch(lock, 0);
}

static void check_locks() {
    Array<unsigned> lock(1), counts(101);
    count_under_lock<<<blocks, threads>>>(lock, counts);
    counts.fetch();
    expect("count", 0, counts.at(0), blocks * threads / 16);
    expect("count", 1, counts.at(100), blocks * threads / 8);
}

// The block that finishes last adds up all the blocks' parts.
static __global__ void sum_in_last_block(unsigned *finished, Wide *parts, Wide *sums, Wide round) {
    __shared__ bool is_last;
    Wide *own = parts + blockIdx.x * threads + threadIdx.x;
    *own = *own % 2 + 2 * (round + blockIdx.x);
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) is_last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
    __syncthreads();
    if (!is_last) return;
    __threadfence();
    Wide sum = 0;
    for (unsigned i = 0; i < gridDim.x; i++) sum += parts[i * threads + threadIdx.x];
    sums[threadIdx.x] = sum;
}

static void check_last_block() {
    Array<unsigned> finished(1);
    Array<Wide> parts(blocks * threads), sums(threads);
    for (Wide round = 1; round < 1ULL << 50; round *= 8) {
        sum_in_last_block<<<blocks, threads>>>(finished, parts, sums, round);
        sums.fetch();
        for (unsigned i = 0; i < threads; i++)
            expect("sum", i, sums.at(i), blocks * (2 * round + blocks - 1));
    }
}

// As in CUB's scans, a block publishes a status and a value with one store: first its own value,
// and then the sum up to it.
enum { NOT_READY, OWN_VALUE, WHOLE_SUM };

template <class Pair>
__global__ void scan_by_looking_back(unsigned *tickets, Pair *pairs, Wide *sums) {
    unsigned ticket = atomicAdd(tickets, 1);
    decltype(Pair::y) sum = mixed(ticket);
    __stcg(pairs + ticket, {OWN_VALUE, sum});
    for (unsigned back = ticket; back--;) {
        Pair seen;
        do seen = __ldcg(pairs + back);
        while (seen.x == NOT_READY);
        sum += seen.y;
        if (seen.x == WHOLE_SUM) break;
    }
    __stcg(pairs + ticket, {WHOLE_SUM, sum});
    sums[ticket] = sum;
}

template <class Pair> static void check_scan() {
    constexpr unsigned count = 1024;
    Array<unsigned> tickets(1);
    Array<Pair> pairs(count);
    Array<Wide> sums(count);
    scan_by_looking_back<Pair><<<count, 1>>>(tickets, pairs, sums);
    sums.fetch();
    decltype(Pair::y) sum = 0;
    for (unsigned i = 0; i < count; i++) expect("sum", i, sums.at(i), sum += mixed(i));
}

// In each round, two blocks each store its number and then load the other's.
static __global__ void cross(volatile unsigned *numbers, unsigned *seen, unsigned rounds) {
    for (unsigned round = 1; round < rounds; round++) {
        numbers[64 * blockIdx.x] = round;
        __threadfence();
        seen[rounds * blockIdx.x + round] = numbers[64 * (1 - blockIdx.x)];
    }
}

// With the fence between, two loads can't each miss the store that came before the other.
static void check_crossing() {
    constexpr unsigned rounds = 10000;
    for (unsigned launch = 0; launch < 20; launch++) {
        Array<unsigned> numbers(128), seen(2 * rounds);
        cross<<<2, 1>>>(numbers, seen, rounds);
        seen.fetch();
        for (unsigned round = 1; round < rounds; round++) {
            unsigned missed = seen.at(round) + 1;
            if (missed < rounds && seen.at(rounds + missed) < round)
                fail("a load passed a fence in round %u", round);
        }
    }
}

// A counter of 20 bits, as some GPUs have, would never get this far.
static __global__ void wait_for_clock(long long *elapsed, long long cycles) {
    long long start = clock64(), now = start;
    for (unsigned turn = 0; now - start < cycles && now >= start && turn < 20000000; turn++)
        now = clock64();
    *elapsed = now - start;
}

static void check_clock() {
    constexpr long long cycles = 1200000;
    Array<long long> elapsed(1);
    wait_for_clock<<<1, 1>>>(elapsed, cycles);
    elapsed.fetch();
    if (elapsed.at(0) < cycles) fail("the clock moved by %lld", elapsed.at(0));
}

const Check order_checks[] = {
    {"order/fences", check_relay<ByFences>},
    {"order/acquire-release", check_relay<ByOrders>},
    {"order/cache-hints", check_relay<ByHints>},
    {"order/locks", check_locks},
    {"order/last-block", check_last_block},
    {"order/look-back", check_scan<uint2>},
    {"order/wide-look-back", check_scan<ulonglong2>},
    {"order/store-then-load", check_crossing},
    {"order/clock", check_clock},
    {},
};
