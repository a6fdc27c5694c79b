// Queues a library's kernels, copies and scratch memory in a stream (work.h). Scratch memory comes
// from the device's pool, which hands a stream what it has just freed without waiting.
#include "libraries/common/work.h"

#include "util/basics.h"

// Beyond this many, work_over's threads take several items each.
#define MOST_BLOCKS ((size_t)1 << 20)

bool work_check(Work *work, cudaError_t status) {
    if (work->status == cudaSuccess) work->status = status;
    return work->status == cudaSuccess;
}

void *work_scratch(Work *work, size_t bytes) {
    if (work->status != cudaSuccess || bytes == 0) return NULL;
    void *memory = NULL;
    bool has_room = work->scratch_count < COUNT_OF(work->scratch);
    if (work_check(work, has_room ? cudaMallocAsync(&memory, bytes, work->stream)
                                  : cudaErrorMemoryAllocation))
        work->scratch[work->scratch_count++] = memory;
    return memory;
}

void work_release(Work *work, unsigned kept) {
    while (work->scratch_count > kept)
        work_check(work, cudaFreeAsync(work->scratch[--work->scratch_count], work->stream));
}

void work_launch(Work *work, Kernel kernel, dim3 grid, dim3 block, const void *task) {
    if (work->status != cudaSuccess || !grid.x || !grid.y || !grid.z) return;
    void *arguments[] = {(void *)task};
    work->status = kernel ? cudaLaunchKernel(kernel, grid, block, arguments, 0, work->stream)
                          : cudaErrorNotSupported;
}

void work_over(Work *work, Kernel kernel, size_t count, const void *task) {
    size_t blocks = count / WORK_BLOCK + (count % WORK_BLOCK != 0);
    dim3 grid = {(unsigned)(blocks < MOST_BLOCKS ? blocks : MOST_BLOCKS), 1, 1};
    work_launch(work, kernel, grid, (dim3){WORK_BLOCK, 1, 1}, task);
}

void work_fill(Work *work, void *to, int byte, size_t bytes) {
    if (work->status == cudaSuccess && bytes)
        work->status = cudaMemsetAsync(to, byte, bytes, work->stream);
}

void work_copy(Work *work, void *to, const void *from, size_t bytes) {
    if (work->status == cudaSuccess && bytes)
        work->status = cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, work->stream);
}

bool work_read(Work *work, void *to, const void *from, size_t bytes) {
    work_copy(work, to, from, bytes);
    return work->status == cudaSuccess && work_check(work, cudaStreamSynchronize(work->stream));
}

cudaError_t work_finish(Work *work) {
    work_release(work, 0);
    return work->status;
}

int multiprocessor_count(void) {
    int device = 0, count = 1;
    if (cudaGetDevice(&device) == cudaSuccess)
        cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, device);
    return count;
}
