// Preloaded into a program, this counts the bytes that OpenCL moves between host and device.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

_Atomic size_t bytes_moved;

#define COUNTED(name, Pointer)                                                                     \
    cl_int name(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,            \
                size_t size, Pointer ptr, cl_uint num_events_in_wait_list,                         \
                const cl_event *event_wait_list, cl_event *event) {                                \
        __typeof__(name) *next;                                                                    \
        *(void **)&next = dlsym(RTLD_NEXT, #name);                                                 \
        bytes_moved += size;                                                                       \
        return next(queue, buffer, blocking, offset, size, ptr, num_events_in_wait_list,           \
                    event_wait_list, event);                                                       \
    }

COUNTED(clEnqueueReadBuffer, void *)
COUNTED(clEnqueueWriteBuffer, const void *)
