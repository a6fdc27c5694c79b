// Checks of pointers that OpenCL 1.2 has no way to express: those that are stored in memory, that
// may lead into more than one space, or that lead into the host's memory.
#include "arrays.h"

constexpr unsigned threads = 64;

struct Node {
    Node *next;
    unsigned value;
};

static __global__ void follow_lists(Node *heads, unsigned *out, Node **lasts) {
    for (Node *node = heads + threadIdx.x; node; node = node->next) {
        out[threadIdx.x] += node->value;
        lasts[threadIdx.x] = node;
    }
}

// Each list goes through a large allocation, managed memory and pinned memory.
static void check_stored() {
    Array<Node> heads(threads), large(1 << 20);
    Array<unsigned> out(threads);
    Array<Node *> lasts(threads);
    Node *managed = nullptr, *pinned = nullptr;
    require(cudaMallocManaged(&managed, threads * sizeof(Node)));
    require(cudaMallocHost(&pinned, threads * sizeof(Node)));
    for (unsigned i = 0; i < threads; i++) {
        heads.at(i) = {(Node *)large + (i << 14), mixed(i)};
        large.at(i << 14) = {managed + i, 100};
        managed[i] = {i % 2 ? pinned + i : nullptr, 20};
        pinned[i] = {nullptr, 3};
    }
    heads.send();
    large.send();
    follow_lists<<<1, threads>>>(heads, out, lasts);
    out.fetch();
    lasts.fetch();
    for (unsigned i = 0; i < threads; i++) {
        expect("list", i, out.at(i), mixed(i) + (i % 2 ? 123 : 120));
        if (lasts.at(i) != (i % 2 ? pinned : managed) + i) fail("list %u ends elsewhere", i);
    }
    require(cudaFree(managed));
    require(cudaFreeHost(pinned));
}

static __global__ void choose_spaces(unsigned *out) {
    __shared__ unsigned in_block[threads];
    unsigned own[4] = {}, rank = threadIdx.x;
    in_block[rank] = 0;
    unsigned *places[] = {out + rank, in_block + rank, own + rank % 4};
    *places[mixed(rank) % 3] += rank;
    out[rank] += 100 * in_block[rank] + 10000 * own[rank % 4];
}

static void check_generic() {
    static const unsigned scales[] = {1, 100, 10000};
    Array<unsigned> out(threads);
    choose_spaces<<<1, threads>>>(out);
    out.fetch();
    for (unsigned i = 0; i < threads; i++) expect("thread", i, out.at(i), i * scales[mixed(i) % 3]);
}

static __global__ void add_across(unsigned *to, const unsigned *from) {
    to[threadIdx.x] += from[threadIdx.x];
}

// The host and the device take turns, so that a stale copy on either side shows.
static void check_host() {
    unsigned *managed = nullptr, *pinned = nullptr;
    require(cudaMallocManaged(&managed, threads * sizeof(unsigned)));
    require(cudaMallocHost(&pinned, threads * sizeof(unsigned)));
    for (unsigned turn = 1; turn <= 3; turn++) {
        for (unsigned i = 0; i < threads; i++) managed[i] = turn, pinned[i] = mixed(i + turn);
        add_across<<<1, threads>>>(managed, pinned);
        add_across<<<1, threads>>>(pinned, managed);
        require(cudaGetLastError());
        require(cudaDeviceSynchronize());
        for (unsigned i = 0; i < threads; i++) {
            expect("managed word", i, managed[i], mixed(i + turn) + turn);
            expect("pinned word", i, pinned[i], 2 * mixed(i + turn) + turn);
        }
    }
    require(cudaFree(managed));
    require(cudaFreeHost(pinned));
}

const Check pointer_checks[] = {
    {"pointers/stored", check_stored},
    {"pointers/generic", check_generic},
    {"pointers/host", check_host},
    {},
};
