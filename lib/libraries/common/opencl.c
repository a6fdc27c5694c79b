// The OpenCL calls that the libraries share: asking a device about its limits, making buffers and
// kernels, and launching. OpenCL's errors become the CUDA runtime's statuses.
#include "libraries/common/opencl.h"

#include <cuda_runtime_api.h>
#include <stdint.h>

cudaError_t status_of_opencl(cl_int error) {
    switch (error) {
    case CL_SUCCESS: return cudaSuccess;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
    case CL_OUT_OF_HOST_MEMORY: return cudaErrorMemoryAllocation;
    default: return cudaErrorLaunchFailure;
    }
}

static bool is_known(const char *pointer) {
    struct cudaPointerAttributes attributes;
    return cudaPointerGetAttributes(&attributes, pointer) == cudaSuccess &&
           attributes.type != cudaMemoryTypeUnregistered;
}

bool device_holds(const void *pointer, size_t count, size_t size) {
    return count <= PTRDIFF_MAX / size && is_known(pointer) &&
           is_known((const char *)pointer + count * size - 1);
}

size_t sub_buffer_alignment(cl_device_id device) {
    cl_uint bits = 4096;
    clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, NULL);
    return bits / 8;
}

size_t largest_buffer(cl_device_id device) {
    cl_ulong bytes = 0;
    clGetDeviceInfo(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof bytes, &bytes, NULL);
    return bytes;
}

cudaError_t create_scratch(const coclQueue *queue, size_t bytes, cl_mem *memory) {
    // NVIDIA's OpenCL accepts a larger buffer, and then breaks the queue.
    cl_int error = CL_INVALID_BUFFER_SIZE;
    *memory = bytes > largest_buffer(queue->device)
                  ? NULL
                  : clCreateBuffer(queue->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    return status_of_opencl(error);
}

cudaError_t create_kernel(const coclQueue *queue, KernelSource source, const char *name,
                          cl_kernel *kernel) {
    cl_program program;
    cudaError_t status =
        coclBuildProgram(queue, source.name, (const char *)source.source, source.options, &program);
    if (status != cudaSuccess) return status;
    cl_int error = CL_SUCCESS;
    *kernel = clCreateKernel(program, name, &error);
    return status_of_opencl(error);
}

cudaError_t prepare_kernel(const coclQueue *queue, cl_kernel kernel, cl_uint axes,
                           const size_t *global, const size_t *local) {
    return queue->deviceFlags & coclDeviceIsCpu && local
               ? coclPrepareKernel(queue, kernel, axes, global, local)
               : cudaSuccess;
}

cudaError_t enqueue_kernel(const coclQueue *queue, cl_kernel kernel,
                           const KernelArgument *arguments, size_t count, size_t groups,
                           size_t group_size) {
    size_t items = groups * group_size;
    cudaError_t status = prepare_kernel(queue, kernel, 1, &items, &group_size);
    if (status != cudaSuccess) return status;
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < count && error == CL_SUCCESS; i++)
        error = clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value);
    if (error == CL_SUCCESS)
        error = clEnqueueNDRangeKernel(queue->queue, kernel, 1, NULL, &items, &group_size, 0, NULL,
                                       NULL);
    return status_of_opencl(error);
}
