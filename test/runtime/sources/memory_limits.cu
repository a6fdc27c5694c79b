// Checks one thing about a device that has little memory or small buffers, as its argument says.
#include <cocl_opencl.h>
#include <string.h>

#include "check.h"

constexpr size_t MIB = 1 << 20;

static size_t available() {
    size_t bytes, total;
    OK(cudaMemGetInfo(&bytes, &total));
    return bytes;
}

// Nearly all that is said to be free can be had, and no more.
static void fill(size_t piece, size_t least) {
    size_t promised = available(), got = 0;
    for (void *memory; cudaMalloc(&memory, piece) == cudaSuccess;) got += piece;
    CHECK(got >= least && got <= promised && got >= promised / 10 * 8);
}

__global__ void increment(int *cell) { ++*cell; }

static void check_shared(int *memory, size_t size) {
    int *last = memory + size / sizeof(int) - 1;
    for (int round = 1; round <= 2; round++) {
        *last = 10 * round;
        increment<<<1, 1>>>(last);
        OK(cudaDeviceSynchronize());
        CHECK_EQ(*last, 10 * round + 1);
    }
}

// Pinned and managed memory take nothing from the device's, and may be larger.
static void beside_host_memory() {
    size_t before = available();
    int *pinned, *managed, *own;
    OK(cudaMallocHost(&pinned, before / 10 * 6));
    OK(cudaMallocManaged(&managed, before / 10 * 6));
    check_shared(pinned, before / 10 * 6);
    check_shared(managed, before / 10 * 6);
    CHECK_EQ(available(), before);
    OK(cudaMalloc(&own, before / 10 * 9));
}

static void share_each_size() {
    for (size_t size = MIB; size <= 32 * MIB; size *= 2) {
        int *managed;
        OK(cudaMallocManaged(&managed, size));
        check_shared(managed, size);
    }
}

// The mirrors don't all fit, and each is too large for the slabs that the earlier ones leave.
static void replace_mirrors() {
    int *managed;
    for (size_t size = 10 * MIB; size <= 13 * MIB; size += MIB) {
        OK(cudaMallocManaged(&managed, size));
        check_shared(managed, size);
    }
    coclQueue queue;
    coclBuffer buffer;
    OK(cudaMallocManaged(&managed, 14 * MIB));
    OK(coclStreamBegin(0, &queue));
    OK(coclGetBuffer(&queue, managed, 14 * MIB, coclAccessRead, &buffer));
    OK(coclStreamEnd(&queue));
}

int main(int, char **argv) {
    if (!strcmp(argv[1], "fill"))
        fill(atoi(argv[2]) * MIB, atoi(argv[3]) * MIB);
    else if (!strcmp(argv[1], "host"))
        beside_host_memory();
    else if (!strcmp(argv[1], "share"))
        share_each_size();
    else if (!strcmp(argv[1], "mirrors"))
        replace_mirrors();
    else
        FAIL("no such check");
    return pass();
}
