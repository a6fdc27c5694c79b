// Obtains page-locked host memory, which drivers offer as a buffer that stays mapped.
#include "runtime/memory/pinned.h"

// CL_MEM_FORCE_HOST_MEMORY_INTEL. Without it, a discrete GPU keeps the buffer and maps a copy.
enum { FORCE_HOST_MEMORY = 1 << 20 };

static Status create_host_buffer(Device *device, size_t size, cl_mem *buffer) {
    cl_mem_flags forced = device->info.forces_host_memory ? FORCE_HOST_MEMORY : 0;
    if (!device->info.has_host_buffers)
        return device_create_buffer(device, CL_MEM_ALLOC_HOST_PTR | forced, size, NULL, buffer);
    device->buffers_version++;
    *buffer = driver_create_host_buffer(&device->info, device->context, size);
    return *buffer ? cudaSuccess : cudaErrorMemoryAllocation;
}

Status host_pin(Device *device, size_t size, cl_mem *buffer, Address *address) {
    TRY(create_host_buffer(device, size, buffer));
    *address =
        (Address)clEnqueueMapBuffer(device->utility, *buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                    0, size, 0, NULL, NULL, NULL);
    if (*address) return cudaSuccess;
    clReleaseMemObject(*buffer);
    *buffer = NULL;
    return cudaErrorMemoryAllocation;
}

void host_unpin(const Device *device, cl_mem buffer, Address address) {
    clEnqueueUnmapMemObject(device->utility, buffer, (void *)address, 0, NULL, NULL);
    clFinish(device->utility);
    clReleaseMemObject(buffer);
}
