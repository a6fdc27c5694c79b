// Small experiments that tell what no OpenCL query does.
#include <unistd.h>

#include "runtime/base/settings.h"
#include "runtime/device/device.h"
#include "runtime/build/program.h"

// Has the device copy a word within a buffer made over host memory, with no map or unmap. A driver
// that keeps its own copy misses either the host's store or the host's load.
Status probe_host_sharing(Device *device, bool *shares) {
    *shares = false;
    if (!device->info.has_unified_memory || settings()->no_host_sharing) return cudaSuccess;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    uint32_t *words = aligned_alloc(page, page);
    if (!words) return cudaErrorMemoryAllocation;
    memset(words, 0, page);
    cl_mem buffer;
    Status status = device_create_buffer(device, CL_MEM_USE_HOST_PTR, page, words, &buffer);
    *shares = !status;
    for (uint32_t round = 1; round <= 2 && *shares; round++) {
        words[0] = round;
        status = status_of(clEnqueueCopyBuffer(device->utility, buffer, buffer, 0, sizeof *words,
                                               sizeof *words, 0, NULL, NULL));
        // After a failed wait the copy may yet happen, so its memory is abandoned.
        if (!status && (status = device_waited(device, clFinish(device->utility)))) words = NULL;
        *shares = !status && words[1] == round;
    }
    if (buffer) clReleaseMemObject(buffer);
    free(words);
    return status;
}

// The hash keeps the compiler from replacing the loop with its count.
static const char loop_source[] = "kernel void count_turns(global uint *words) {\n"
                                  "    uint wanted = words[0], hash = wanted, turns = 0;\n"
                                  "    for (; turns < wanted && hash != 0; turns++)\n"
                                  "        hash = (hash * 2654435761u ^ hash >> 7) | 1;\n"
                                  "    words[0] = turns;\n"
                                  "    words[1] = hash;\n"
                                  "}\n";
enum { PROBE_TURNS = 1 << 18 };

static Status count_turns(Device *device, cl_kernel kernel, cl_uint *turns) {
    cl_uint words[2] = {PROBE_TURNS, 0};
    cl_mem buffer;
    TRY(device_create_buffer(device, CL_MEM_COPY_HOST_PTR, sizeof words, words, &buffer));
    cl_int error = clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer);
    if (!error) error = clEnqueueTask(device->utility, kernel, 0, NULL, NULL);
    if (!error)
        error = clEnqueueReadBuffer(device->utility, buffer, CL_TRUE, 0, sizeof *turns, turns, 0,
                                    NULL, NULL);
    clReleaseMemObject(buffer);
    return status_of(error);
}

Status probe_loop_limit(Device *device) {
    if (device->loop_limit_known) return cudaSuccess;
    const DeviceInfo *info = &device->info;
    cl_uint turns = PROBE_TURNS;
    if (!info->is_nvidia && !info->is_pocl && !info->is_oclgrind) {
        cl_kernel kernel;
        TRY(program_kernel(device, "count_turns", loop_source, &kernel));
        Status status = count_turns(device, kernel, &turns);
        clReleaseKernel(kernel);
        TRY(status);
    }
    device->loop_limit = turns < PROBE_TURNS ? turns : (unsigned)settings()->max_loop;
    device->loop_limit_known = true;
    return cudaSuccess;
}
