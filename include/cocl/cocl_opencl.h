// Runs OpenCL work in a CUDA stream, on CUDA's memory. cocl's cuBLAS, cuFFT and cuRAND are built on
// this, and programs may use it too. None of these functions sets the thread's last error.
//
//     coclQueue queue;
//     coclBuffer x;
//     if (coclStreamBegin(stream, &queue) == cudaSuccess) {
//         if (coclGetBuffer(&queue, pointer, bytes, coclAccessWrite, &x) == cudaSuccess)
//             clEnqueue...(queue.queue, x.memory, x.offset, ...);
//         coclStreamEnd(&queue);
//     }
#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include "driver_types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum {
    coclDeviceHasFp64 = 1 << 0,
    coclDeviceIsCpu = 1 << 1,
    coclDeviceLimitsLoops = 1 << 2, // a work-item's loops silently end after 65,535 turns in all
};

// A stream, opened for OpenCL commands. The runtime owns the objects: retain what you keep.
typedef struct coclQueue {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;       // in order
    unsigned long long contextId; // never used again, even after a reset: a key for caches
    int ordinal;                  // the CUDA device
    unsigned deviceFlags;
    cudaStream_t stream;
    void *reserved[4];
} coclQueue;

// Commands queued between these two calls take their place in the stream. In between, any runtime
// function may be called. A capturing stream gives cudaErrorStreamCaptureUnsupported.
cudaError_t coclStreamBegin(cudaStream_t stream, coclQueue *queue);
cudaError_t coclStreamEnd(coclQueue *queue);

// Calls `work` between coclStreamBegin and coclStreamEnd, and returns its status. A capturing
// stream instead keeps a copy of the `size` bytes at `data`, and calls `work` at each launch of the
// graph.
typedef cudaError_t (*coclWork)(const coclQueue *queue, void *data);
cudaError_t coclStreamEnqueue(cudaStream_t stream, coclWork work, void *data, size_t size);

typedef enum coclAccess { coclAccessRead, coclAccessWrite /* and read */ } coclAccess;

// Many allocations share one cl_mem, so always apply the offset, which is in bytes.
typedef struct coclBuffer {
    cl_mem memory;
    size_t offset;
    size_t available; // bytes from the pointer to the end of its allocation, or else of `memory`
} coclBuffer;

// Where `size` bytes of device, managed or pinned memory are, until coclStreamEnd. Gives
// cudaErrorInvalidValue unless they lie within one allocation that the queue's device can reach,
// and cudaErrorNotSupported if that is larger than a buffer and they lie across two.
cudaError_t coclGetBuffer(const coclQueue *queue, const void *pointer, size_t size,
                          coclAccess access, coclBuffer *buffer);

// Builds OpenCL C for the queue's device, or finds it in memory or in the disk cache. `name` labels
// it in messages and dumps. The runtime owns the program until the device is reset.
cudaError_t coclBuildProgram(const coclQueue *queue, const char *name, const char *source,
                             const char *options, cl_program *program);

// Call this before queueing a kernel of such a program with these sizes. A driver that compiles
// again at the launch, as PoCL does, then does so outside this process.
cudaError_t coclPrepareKernel(const coclQueue *queue, cl_kernel kernel, unsigned axes,
                              const size_t *globalSize, const size_t *localSize);

// A reset calls each callback, once the device is idle and before its context is released.
typedef void (*coclResetCallback)(unsigned long long contextId, void *data);
cudaError_t coclAddResetCallback(coclResetCallback callback, void *data);
cudaError_t coclRemoveResetCallback(coclResetCallback callback, void *data);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
