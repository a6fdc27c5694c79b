// Preloaded, this makes OpenCL read a write's host memory when it is queued, as a driver may.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void CL_CALLBACK free_snapshot(cl_event event, cl_int status, void *snapshot) {
    (void)event;
    (void)status;
    free(snapshot);
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void *ptr,
                            cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                            cl_event *event) {
    __typeof__(clEnqueueWriteBuffer) *next = dlsym(RTLD_NEXT, __func__);
    void *snapshot = malloc(size);
    if (!snapshot) return CL_OUT_OF_HOST_MEMORY;
    cl_event written;
    cl_int status =
        next(command_queue, buffer, blocking_write, offset, size, memcpy(snapshot, ptr, size),
             num_events_in_wait_list, event_wait_list, &written);
    if (status != CL_SUCCESS) {
        free(snapshot);
        return status;
    }
    clSetEventCallback(written, CL_COMPLETE, free_snapshot, snapshot);
    if (event)
        *event = written;
    else
        clReleaseEvent(written);
    return CL_SUCCESS;
}
