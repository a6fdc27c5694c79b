// How a library's C code runs kernels that are written in CUDA. One call of the library is a Work:
// some launches in one stream, and the scratch memory that they need. After the first failure, the
// functions here do nothing, so a caller looks at the status once, at the end:
//
//     Work work = {.stream = handle->stream};
//     SumTask task = {x, work_scratch(&work, bytes), count};
//     work_over(&work, sum_kernels[precision], count, &task);
//     return library_status(&codes, work_finish(&work));
//
// A kernel takes one struct, its task, which a header declares for both languages. The .cu file
// gives C the kernels in tables: const Kernel sum_kernels[] = {KERNEL(sum<float>), ...}.
// Each field that a kernel reads is one of OpenCL's arguments, and each pointer three. Beyond 96,
// the task is copied to the device at each launch.
// All of this can be captured in a graph, apart from work_read.
#pragma once

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>

typedef const void *Kernel;
#define KERNEL(...) ((Kernel)(__VA_ARGS__))

// The threads in each block of work_over, which every device allows.
enum { WORK_BLOCK = 256 };

typedef struct {
    cudaStream_t stream;
    cudaError_t status;
    unsigned scratch_count;
    void *scratch[32];
} Work;

#ifdef __cplusplus
extern "C" {
#endif

// Keeps the first failure. Gives whether all is still well.
bool work_check(Work *work, cudaError_t status);

// Device memory that lasts until work_finish, in the stream's order. Its contents are undefined.
// NULL if there are no bytes, or the work has failed.
void *work_scratch(Work *work, size_t bytes);
// Gives back early all but the first `kept` pieces, where `kept` is an earlier scratch_count.
void work_release(Work *work, unsigned kept);

// An empty grid is no launch, and a null kernel is not supported.
void work_launch(Work *work, Kernel kernel, dim3 grid, dim3 block, const void *task);
// Launches a kernel that goes through `count` items with FOR_EACH_ITEM.
void work_over(Work *work, Kernel kernel, size_t count, const void *task);

void work_fill(Work *work, void *to, int byte, size_t bytes);
// Either side may be the host's.
void work_copy(Work *work, void *to, const void *from, size_t bytes);
// Copies to the host, and waits. Gives whether the bytes have come.
bool work_read(Work *work, void *to, const void *from, size_t bytes);

// Gives back the scratch memory, and returns the first failure.
cudaError_t work_finish(Work *work);

// Of the calling thread's device, or 1 if that can't be told.
int multiprocessor_count(void);

#ifdef __cplusplus
}
#endif

#ifdef __CUDACC__
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FOR_EACH_ITEM(item, count)                                                                 \
    for (size_t item = (size_t)blockIdx.x * WORK_BLOCK + threadIdx.x; item < (size_t)(count);      \
         item += (size_t)gridDim.x * WORK_BLOCK)
#endif
