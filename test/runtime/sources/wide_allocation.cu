// Uses an allocation that is larger than a buffer may be, in kernels and in transfers of each
// shape. The argument is its size in MiB, or "refused".
#include <cocl_opencl.h>
#include <string.h>

#include <vector>

#include "check.h"

__global__ void number(unsigned *words, size_t count) {
    size_t step = (size_t)gridDim.x * blockDim.x;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += step) words[i] = i;
}

enum { PITCH = 1 << 16, ROW = PITCH / sizeof(unsigned), WIDTH = 3 };

static unsigned *wide;
static size_t count, rows;

// The first words of every row, by one copy of a box.
static std::vector<unsigned> columns() {
    std::vector<unsigned> got(rows * WIDTH);
    OK(cudaMemcpy2D(got.data(), 4 * WIDTH, wide, PITCH, 4 * WIDTH, rows, cudaMemcpyDeviceToHost));
    return got;
}

int main(int argc, char **argv) {
    bool is_refused = argc > 1 && !strcmp(argv[1], "refused");
    size_t size = (size_t)(argc > 1 && !is_refused ? atoi(argv[1]) : 40) << 20, before, after,
           total;
    count = size / sizeof *wide, rows = size / PITCH;
    OK(cudaMemGetInfo(&before, &total));
    CHECK_EQ(cudaMalloc(&wide, size), is_refused ? cudaErrorMemoryAllocation : cudaSuccess);
    if (is_refused) return pass();

    number<<<1024, 256>>>(wide, count);
    std::vector<unsigned> got = columns();
    for (size_t i = 0; i < got.size(); i++)
        CHECK_EQ(got[i], (unsigned)(i / WIDTH * ROW + i % WIDTH));

    // The seams of the two sides fall at different places.
    OK(cudaMemcpy(wide + count / 2 + 1, wide, size / 2 - 4, cudaMemcpyDeviceToDevice));
    OK(cudaMemset2D(wide + 2, PITCH, 1, 4, rows));
    got = columns();
    for (size_t row = 0; row < rows; row++) {
        CHECK_EQ(got[row * WIDTH + 1], (unsigned)(row % (rows / 2) * ROW + (row < rows / 2)));
        CHECK_EQ(got[row * WIDTH + 2], 0x01010101);
    }
    OK(cudaMemset(wide, 7, size));
    for (unsigned word : columns()) CHECK_EQ(word, 0x07070707);

    coclQueue queue;
    coclBuffer buffer;
    OK(coclStreamBegin(0, &queue));
    OK(coclGetBuffer(&queue, wide + count - 1, 4, coclAccessRead, &buffer));
    CHECK_EQ(buffer.available, 4);
    CHECK_EQ(coclGetBuffer(&queue, wide, size, coclAccessRead, &buffer), cudaErrorNotSupported);
    OK(coclStreamEnd(&queue));

    OK(cudaFree(wide));
    OK(cudaMemGetInfo(&after, &total));
    CHECK(after >= before);
    return pass();
}
