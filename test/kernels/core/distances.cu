// A kernel may add the distance between two allocations to a pointer into one of them, however it
// learns the distance and whatever kinds of memory they are. It then sees its own store through the
// other allocation's pointer, also when it is specialised.
// also: specialised
// skip: oclgrind (each allocation has a buffer of its own there)
#include <stddef.h>
#include <stdint.h>

#include "check.h"

struct Distances {
    ptrdiff_t elements[2];
    size_t bytes, from, to;
    int *stored;
};
__device__ ptrdiff_t variable;

// Each kernel adds 1 to `to` by way of `from`, and then copies `to`, which it has read before.
#define KERNEL(name, place, ...)                                                                   \
    __global__ void name(int *from, const int *to, int *out, __VA_ARGS__) {                        \
        int i = threadIdx.x, before = to[i];                                                       \
        (place)[i] = before + 1;                                                                   \
        out[i] = to[i];                                                                            \
    }
KERNEL(by_parameter, from + distance, ptrdiff_t distance)
KERNEL(by_int, from - back, int back)
KERNEL(by_double, from + (ptrdiff_t)distance, double distance)
KERNEL(by_product, (int *)((char *)from + count * size), size_t count, int size)
KERNEL(by_sum, from + first + rest, int first, int rest)
KERNEL(by_field, from + all.bytes / sizeof(int), Distances all)
KERNEL(by_indexed_field, from + all.elements[blockIdx.x + 1], Distances all)
KERNEL(by_variable, from + variable, int)
KERNEL(by_table, from + table->elements[1], const Distances *table)
KERNEL(by_addresses, (int *)((char *)from + table->to - table->from), const Distances *table)
KERNEL(stored_by_table, table->stored + table->elements[1], const Distances *table)
KERNEL(by_int_table, from + *table, const int *table)
KERNEL(by_shuffle, from + __shfl_sync(~0u, i ? 0 : distance, 0), long long distance)
KERNEL(by_difference, from + (to - from) * one, int one)
KERNEL(from_stored, table->stored + distance, const Distances *table, ptrdiff_t distance)

#undef KERNEL
#define RUN(name, ...)                                                                             \
    do {                                                                                           \
        name<<<1, 32>>>(from, to, out, __VA_ARGS__);                                               \
        check_count(#name, out, to, ++count);                                                      \
    } while (0)

static void check_count(const char *name, const int *out, const int *to, int count) {
    int seen, stored;
    OK(cudaMemcpy(&seen, out + 31, sizeof seen, cudaMemcpyDefault));
    OK(cudaMemcpy(&stored, to + 31, sizeof stored, cudaMemcpyDefault));
    if (seen != count || stored != count)
        FAIL("%s stored %d and saw %d, want %d", name, stored, seen, count);
}

static int *out, *small_table;
static Distances *table;

static void check(int *from, int *to, bool is_near) {
    ptrdiff_t distance = to - from;
    Distances all = {{0, distance}, distance * sizeof(int), (size_t)from, (size_t)to, from};
    int count = 0, small = (int)distance;
    OK(cudaMemset(to, 0, 32 * sizeof(int)));
    OK(cudaMemcpy(table, &all, sizeof all, cudaMemcpyDefault));
    OK(cudaMemcpy(small_table, &small, sizeof small, cudaMemcpyDefault));
    OK(cudaMemcpyToSymbol(variable, &distance, sizeof distance));
    RUN(by_parameter, distance);
    RUN(by_double, distance);
    RUN(by_product, distance, sizeof(int));
    RUN(by_field, all);
    RUN(by_indexed_field, all);
    RUN(by_variable, 0);
    RUN(by_table, table);
    RUN(by_addresses, table);
    RUN(stored_by_table, table);
    RUN(by_shuffle, distance);
    RUN(by_difference, 1);
    RUN(from_stored, table, distance);
    if (small == distance) RUN(by_int, -small);
    if (!is_near) return;
    RUN(by_sum, small / 2, small - small / 2);
    RUN(by_int_table, small_table);
}

int main() {
    int *low, *high, *large, *managed[2], *pinned;
    OK(cudaMalloc(&low, 1024));
    OK(cudaMalloc(&high, 1024));
    OK(cudaMalloc(&out, 1024));
    OK(cudaMalloc(&table, sizeof *table));
    OK(cudaMalloc(&small_table, sizeof(int)));
    check(low, high, true);
    // This does not fit in the first slab.
    OK(cudaMalloc(&large, 64 << 20));
    check(low, large, false);
    check(large, high, false);
    for (auto &one : managed) OK(cudaMallocManaged(&one, 1024));
    OK(cudaMallocHost(&pinned, 1024));
    check(managed[0], managed[1], false);
    check(low, pinned, false);
    check(pinned, large, false);
    static int registered[256];
    OK(cudaHostRegister(registered, sizeof registered, cudaHostRegisterMapped));
    check(high, registered, false);
    return pass();
}
