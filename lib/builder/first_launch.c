// Has PoCL, an OpenCL driver for CPUs, finish compiling a kernel in the builder process rather than
// in the user's. PoCL does most of its compiling when a kernel is first launched with some
// work-group size. It links a shared object in its cache, opens that, and looks up the function
// that runs a work-group. The builder makes such a launch, but answers the lookup with a function
// that does nothing. The reply is the object's path, a zero byte, and the function's name. It is
// empty if PoCL had the object open already.
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "builder/builder.h"

enum { MOST_ARGUMENT_BYTES = 4096 };

static bool is_intercepting;
static char object_path[PATH_MAX], function_name[PATH_MAX];

static void skip_work_group(void) {}

static void *open_object(const char *path, int flags) {
    snprintf(object_path, sizeof object_path, "%s", path ? path : "");
    return dlopen(path, flags);
}

static void *find_function(void *handle, const char *name) {
    void *function = dlsym(handle, name);
    if (!function || !strstr(name, "pocl_kernel_")) return function;
    snprintf(function_name, sizeof function_name, "%s", name);
    return (void *)skip_work_group;
}

void intercept_launches(cl_platform_id platform) {
    Object pocl;
    is_intercepting = driver_object(platform, &pocl) &&
                      object_redirect(&pocl, "dlopen", (AnyFunction)open_object) &&
                      object_redirect(&pocl, "dlsym", (AnyFunction)find_function);
}

// Any value will do. No query gives an argument's size, but a wrong one is refused.
static void set_argument(cl_kernel kernel, cl_uint index) {
    static const char zeros[MOST_ARGUMENT_BYTES];
    if (clSetKernelArg(kernel, index, sizeof(cl_mem), NULL) == CL_SUCCESS) return;
    for (size_t size = 1; size <= sizeof zeros; size++)
        if (clSetKernelArg(kernel, index, size, zeros) == CL_SUCCESS) return;
}

Reply first_launch(cl_command_queue queue, cl_program program, const Request *request) {
    Reply reply = {.outcome = OUTCOME_DONE};
    cl_kernel kernel =
        is_intercepting ? clCreateKernel(program, request->kernel_name.data, NULL) : NULL;
    if (!kernel) return reply;
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    for (cl_uint i = 0; i < count; i++) set_argument(kernel, i);
    *function_name = '\0';
    // If this launch is refused, so will the client's be.
    const LaunchSize *size = &request->head.launch;
    clEnqueueNDRangeKernel(queue, kernel, 3, NULL, size->global, size->local, 0, NULL, NULL);
    clFinish(queue);
    clReleaseKernel(kernel);
    char *text;
    int length = *function_name ? asprintf(&text, "%s%c%s", object_path, 0, function_name) : -1;
    if (length > 0) reply.bytes = (Bytes){text, (size_t)length + 1};
    return reply;
}
