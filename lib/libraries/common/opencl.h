// OpenCL for the libraries whose kernels are OpenCL C, and that queue them on a CUDA stream through
// cocl_opencl.h. Each function that can fail gives one of the CUDA runtime's statuses.
#pragma once

#include <cocl_opencl.h>
#include <stdbool.h>
#include <stddef.h>

cudaError_t status_of_opencl(cl_int error);

// Whether kernels can reach `count` items of `size` bytes at the pointer.
bool device_holds(const void *pointer, size_t count, size_t size);

// In bytes: what the start of a sub-buffer must be a multiple of.
size_t sub_buffer_alignment(cl_device_id device);
size_t largest_buffer(cl_device_id device);

// A buffer outside the runtime's memory, for the caller to release.
cudaError_t create_scratch(const coclQueue *queue, size_t bytes, cl_mem *memory);

// The OpenCL C of a library's kernels, and the options of one build of it.
typedef struct {
    const char *name; // for messages and files
    const unsigned char *source;
    const char *options;
} KernelSource;

// One of its kernels, for the caller to release. libcocl builds the source once for each context.
cudaError_t create_kernel(const coclQueue *queue, KernelSource source, const char *name,
                          cl_kernel *kernel);

typedef struct {
    const void *value;
    size_t size;
} KernelArgument;
#define ARGUMENT(variable)                                                                         \
    { &(variable), sizeof(variable) }

// coclPrepareKernel, where it can matter.
cudaError_t prepare_kernel(const coclQueue *queue, cl_kernel kernel, cl_uint axes,
                           const size_t *global, const size_t *local);

cudaError_t enqueue_kernel(const coclQueue *queue, cl_kernel kernel,
                           const KernelArgument *arguments, size_t count, size_t groups,
                           size_t group_size);
