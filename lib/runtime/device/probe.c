// An experiment that tells whether a device works in host memory itself, which no query does.
#include <unistd.h>

#include "runtime/device/device.h"

// Has the device copy a word within a buffer made over host memory, with no map or unmap. A driver
// that keeps its own copy misses either the host's store or the host's load.
Status probe_shared_buffer(Device *device, size_t size, cl_mem *buffer, void **memory) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size = round_up(size, page);
    uint32_t *words = aligned_alloc(page, size);
    *buffer = *memory = NULL;
    if (!words) return cudaErrorMemoryAllocation;
    memset(words, 0, page);
    Status status = device_create_buffer(device, CL_MEM_USE_HOST_PTR, size, words, buffer);
    bool shares = !status;
    for (uint32_t round = 1; round <= 2 && shares; round++) {
        words[0] = round;
        status = status_of(clEnqueueCopyBuffer(device->utility, *buffer, *buffer, 0, sizeof *words,
                                               sizeof *words, 0, NULL, NULL));
        // After a failed wait the copy may yet happen, so its memory is abandoned.
        if (!status && (status = device_waited(device, clFinish(device->utility)))) words = NULL;
        shares = !status && words[1] == round;
    }
    if (shares) {
        *memory = words;
        return cudaSuccess;
    }
    if (*buffer) clReleaseMemObject(*buffer);
    *buffer = NULL;
    free(words);
    return status;
}

Status probe_host_sharing(Device *device) {
    if (device->info.shares_host != UNPROBED) return cudaSuccess;
    cl_mem buffer;
    void *memory;
    TRY(probe_shared_buffer(device, 1, &buffer, &memory));
    device->info.shares_host = buffer != NULL;
    if (buffer) clReleaseMemObject(buffer);
    free(memory);
    return cudaSuccess;
}
