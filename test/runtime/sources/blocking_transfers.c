// Preloaded, this makes a blocking transfer wait. Intel's driver for CPUs doesn't, if the buffer is
// made over unified shared memory, and it is the only driver of the tests that has such memory.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
#define BLOCKING(name, Pointer)                                                                    \
    cl_int name(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, \
                Pointer host, cl_uint count, const cl_event *waits, cl_event *event) {             \
        __typeof__(name) *next = dlsym(RTLD_NEXT, #name);                                          \
        cl_int error = next(queue, buffer, blocks, offset, size, host, count, waits, event);       \
        return error || !blocks ? error : clFinish(queue);                                         \
    }
BLOCKING(clEnqueueReadBuffer, void *)
BLOCKING(clEnqueueWriteBuffer, const void *)
// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
