// Preloaded, this makes PoCL pass for a GPU whose driver is stricter, in the ways that these
// variables say. It writes a line to the file `calls` for each launch and each flush.
//
//   AS_CPU    it stays a CPU, since PoCL can't build the lanes form as GPUs get it
//   UNSTATED  a kernel that states no size may have this many work-items in a group
//   LARGEST   no kernel may have more than this
//   REFUSE    a launch whose source has this text is refused for want of resources
//   LOSE      a launch whose source has this text never runs, and only its event says so
//   BREAK     the same, but the events of all later commands say so too
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static cl_event lost;
static int is_broken;

static int calls(void) {
    static int file;
    return file ? file : (file = open("calls", O_WRONLY | O_CREAT | O_APPEND, 0600));
}

static size_t limit_of(cl_kernel kernel) {
    size_t stated[3] = {0};
    REAL(clGetKernelWorkGroupInfo)
    (kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof stated, stated, NULL);
    const char *limit = stated[0] || !getenv("UNSTATED") ? getenv("LARGEST") : getenv("UNSTATED");
    return limit ? strtoul(limit, NULL, 10) : 1024;
}

static int source_has(cl_kernel kernel, const char *variable) {
    static char source[1 << 22];
    cl_program program;
    if (!getenv(variable)) return 0;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL);
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
    return strstr(source, getenv(variable)) != NULL;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *answer,
                       size_t *size) {
    cl_int error = REAL(clGetDeviceInfo)(device, what, room, answer, size);
    if (what == CL_DEVICE_TYPE && answer && !getenv("AS_CPU"))
        *(cl_device_type *)answer = CL_DEVICE_TYPE_GPU;
    return error;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void *answer,
                                size_t *size) {
    cl_int error = REAL(clGetKernelWorkGroupInfo)(kernel, device, what, room, answer, size);
    if (what == CL_KERNEL_WORK_GROUP_SIZE) *(size_t *)answer = limit_of(kernel);
    return error;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint count, const cl_event *waits, cl_event *event) {
    char name[256];
    size_t items = 1;
    for (cl_uint axis = 0; local && axis < axes; axis++) items *= local[axis];
    if (items > limit_of(kernel)) return CL_INVALID_WORK_GROUP_SIZE;
    if (source_has(kernel, "REFUSE")) return CL_OUT_OF_RESOURCES;
    int breaks = source_has(kernel, "BREAK");
    if (breaks || source_has(kernel, "LOSE")) {
        is_broken |= breaks;
        clEnqueueMarkerWithWaitList(queue, 0, NULL, &lost);
        if (event) clRetainEvent(*event = lost);
        return CL_SUCCESS;
    }
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    dprintf(calls(), "launch %s %zu\n", name, items);
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, count, waits,
                                        event);
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t room, void *answer, size_t *size) {
    cl_int error = REAL(clGetEventInfo)(event, what, room, answer, size);
    if (what == CL_EVENT_COMMAND_EXECUTION_STATUS && (is_broken || event == lost))
        *(cl_int *)answer = CL_OUT_OF_RESOURCES;
    return error;
}

cl_int clFlush(cl_command_queue queue) {
    dprintf(calls(), "flush\n");
    return REAL(clFlush)(queue);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
