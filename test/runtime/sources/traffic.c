// Preloaded into a program, this counts the bytes that OpenCL moves between host and device.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

_Atomic size_t bytes_moved;

#define COUNTED(name, Pointer)                                                                     \
    cl_int name(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,            \
                size_t size, Pointer host, cl_uint count, const cl_event *waits, cl_event *done) { \
        __typeof__(name) *next;                                                                    \
        *(void **)&next = dlsym(RTLD_NEXT, #name);                                                 \
        bytes_moved += size;                                                                       \
        return next(queue, buffer, blocking, offset, size, host, count, waits, done);              \
    }

COUNTED(clEnqueueReadBuffer, void *)
COUNTED(clEnqueueWriteBuffer, const void *)
