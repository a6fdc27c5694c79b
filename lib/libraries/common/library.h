// What cuBLAS, cuRAND and cuFFT share: handles that can be checked, versions, and the use of
// OpenCL.
#pragma once

#include <cocl_opencl.h>
#include <library_types.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#include "util/basics.h"

// The objects that a library has handed out, so that a stale or made-up handle is refused.
typedef struct {
    pthread_mutex_t lock;
    void **objects; // NULL where one was destroyed
    size_t count;
} HandleSet;
#define HANDLE_SET_INIT                                                                            \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

// A zeroed object, or NULL when memory runs out.
void *handle_create(HandleSet *set, size_t size);
void handle_destroy(HandleSet *set, void *object);

// For APIs whose handles are integers. Numbers start at 1; 0 and NULL stand for no object.
int handle_number(HandleSet *set, const void *object);
void *handle_object(HandleSet *set, int number);

static inline bool handle_exists(HandleSet *set, const void *object) {
    return handle_number(set, object) != 0;
}

bool version_part(libraryPropertyType property, int major, int minor, int patch, int *value);

// OpenCL (opencl.c)

cudaError_t status_of_opencl(cl_int error);

// Whether kernels can reach `count` items of `size` bytes at the pointer.
bool device_holds(const void *pointer, size_t count, size_t size);

// In bytes: what the start of a sub-buffer must be a multiple of.
size_t sub_buffer_alignment(cl_device_id device);
size_t largest_buffer(cl_device_id device);

// A buffer outside the runtime's memory, for the caller to release.
cudaError_t create_scratch(const coclQueue *queue, size_t bytes, cl_mem *memory);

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
