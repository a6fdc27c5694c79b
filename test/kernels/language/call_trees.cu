// Trees of calls that have far too many paths to inline, with and without __noinline__. Threads
// take different paths, and pass down pointers to every kind of memory.
#include "check.h"

#define BOTH __host__ __device__
const int N = 64;

template <int Depth> BOTH __noinline__ unsigned walk(unsigned x, const unsigned *p) {
    if constexpr (Depth == 0)
        return x * 2654435761u + p[x % N];
    else
        return x & 1   ? walk<Depth - 1>(x >> 1, p)
               : x & 2 ? walk<Depth - 1>(x + 7, p) * 3
                       : walk<Depth - 1>(x * 5 >> 2, p) ^ x;
}

template <int Depth> BOTH unsigned unmarked(unsigned x) {
    if constexpr (Depth == 0)
        return x * 5;
    else
        return x % 3 ? unmarked<Depth - 1>(x * 7 + 1) + x : unmarked<Depth - 1>(x / 3) ^ x;
}

// Lanes that took different paths are together again afterwards.
__global__ void plain(const unsigned *in, unsigned *out) {
    unsigned x = in[threadIdx.x];
    if (x % 5) x = walk<10>(x, in) + unmarked<24>(x);
    out[threadIdx.x] = __activemask() == ~0u ? x : 0;
}

struct Path {
    unsigned bits, sum;
    const unsigned *table;
    char steps;
};

BOTH unsigned ones(unsigned x) { return x < 2 ? x : ones(x % 2) + ones(x / 2); }

// Each level calls the two below it, one of them in a loop, and may lend them an array of its own.
template <int Level> BOTH __noinline__ Path descend(Path path, unsigned *count) {
    if constexpr (Level < 2) {
        *count += ones(path.bits);
        path.sum += path.table[path.bits % 4];
        return path;
    } else {
        unsigned own[4] = {path.sum, Level, path.bits, 7}, before = path.table[path.bits % 4];
        const unsigned *table = path.table;
        path.bits = path.bits * 1664525u + 1013904223u;
        path.steps++;
        if (path.bits >> 28 == 0) path.table = own;
        if (path.bits >> 20 & 1) {
            path = descend<Level - 1>(path, count);
        } else {
            for (unsigned i = 0, turns = path.bits >> 8 & 7 ? 1 : 4; i < turns; i++)
                if (i != 1) path = descend<Level - 2>(path, count);
        }
        path.sum = path.sum * 3 + own[path.bits >> 30] + before + table[Level % 4];
        path.table = table;
        return path;
    }
}

BOTH unsigned from_root(unsigned x, const unsigned *table, unsigned *count) {
    Path path = descend<12>({x, 1, table, 0}, count);
    return path.sum + path.steps + *count;
}

__constant__ unsigned constants[4];

__global__ void spaces(const unsigned *in, unsigned *out) {
    __shared__ unsigned copy[N], counts[N];
    unsigned t = threadIdx.x, own[4] = {in[0], in[1], in[2], in[3]}, count = 0;
    copy[t] = in[t];
    counts[t] = out[t] = 0;
    __syncthreads();
    const unsigned *tables[] = {in, copy, own, constants};
    unsigned *counters[] = {&out[t], &counts[t], &count};
    out[t] = from_root(in[t], tables[t % 4], counters[t % 3]);
}

// The block takes one path through the upper levels, and each warp its own through the lower.
const int WARP_LEVELS = 6, LEVELS = 12;

template <int Level>
__device__ __noinline__ unsigned mix(unsigned x, unsigned way, unsigned *slots) {
    if constexpr (Level > WARP_LEVELS) {
        slots[threadIdx.x] = x;
        __syncthreads();
        x += slots[(threadIdx.x + Level) % N];
        __syncthreads();
    } else {
        x += __shfl_xor_sync(~0u, x, Level + 1);
    }
    if constexpr (Level == 0) {
        return x;
    } else {
        if (Level == WARP_LEVELS) way += threadIdx.x / 32;
        return way % 3 == 0   ? mix<Level - 1>(x, way / 3, slots) + 1
               : way % 3 == 1 ? mix<Level - 1>(x * 3, way / 3, slots)
                              : mix<Level - 1>(x, way / 3, slots) ^ x;
    }
}

__global__ void together(const unsigned *in, unsigned *out) {
    __shared__ unsigned slots[N];
    out[threadIdx.x] = mix<LEVELS>(in[threadIdx.x], in[0], slots);
}

void mix_on_host(int level, unsigned *x, const unsigned *ways) {
    unsigned met[N], below[N];
    for (int t = 0; t < N; t++)
        met[t] = x[t] + x[level > WARP_LEVELS ? (t + level) % N : t ^ (level + 1)];
    unsigned way[N];
    for (int t = 0; t < N; t++) {
        way[t] = ways[t] + (level == WARP_LEVELS ? t / 32 : 0);
        below[t] = way[t] / 3;
        x[t] = level && way[t] % 3 == 1 ? met[t] * 3 : met[t];
    }
    if (!level) return;
    mix_on_host(level - 1, x, below);
    for (int t = 0; t < N; t++)
        x[t] = way[t] % 3 == 0 ? x[t] + 1 : way[t] % 3 == 1 ? x[t] : x[t] ^ met[t];
}

// So many calls in the kernel itself that they too must share one copy.
#define FOUR(step) step step step step
BOTH __forceinline__ unsigned repeat(unsigned x, const unsigned *p) {
    for (unsigned turn = 0; turn < p[0] % 2 + 2; turn++) {
        unsigned first = x;
        FOUR(FOUR(FOUR(if (x % 7) x += walk<4>(x, p); x ^= first;)))
    }
    return x;
}

__global__ void many(const unsigned *in, unsigned *out) {
    out[threadIdx.x] = repeat(in[threadIdx.x], in);
}

// This one is small enough to inline the functions that the others keep.
__global__ void small(const unsigned *in, unsigned *out) {
    out[threadIdx.x] = walk<3>(in[threadIdx.x], in);
}

int main() {
    unsigned *in, *out, state = 1, want[N], ways[N];
    OK(cudaMallocManaged(&in, N * sizeof *in));
    OK(cudaMallocManaged(&out, N * sizeof *out));
    for (int t = 0; t < N; t++) want[t] = in[t] = next_random(&state), ways[t] = in[0];
    OK(cudaMemcpyToSymbol(constants, in, sizeof constants));
    auto run = [&](void (*kernel)(const unsigned *, unsigned *)) {
        kernel<<<1, N>>>(in, out);
        OK(cudaDeviceSynchronize());
    };

    run(plain);
    for (int t = 0; t < N; t++)
        CHECK_EQ(out[t], in[t] % 5 ? walk<10>(in[t], in) + unmarked<24>(in[t]) : in[t]);
    run(spaces);
    for (unsigned t = 0, count = 0; t < N; t++, count = 0)
        CHECK_EQ(out[t], from_root(in[t], in, &count));
    run(together);
    mix_on_host(LEVELS, want, ways);
    for (int t = 0; t < N; t++) CHECK_EQ(out[t], want[t]);
    run(many);
    for (int t = 0; t < N; t++) CHECK_EQ(out[t], repeat(in[t], in));
    run(small);
    for (int t = 0; t < N; t++) CHECK_EQ(out[t], walk<3>(in[t], in));
    return pass();
}
