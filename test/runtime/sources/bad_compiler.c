// Preloaded, this makes the driver's compiler fail as $FAILURE says, on each source that contains
// $VICTIM. With $ONCE it does so only if it can create that file. Each build from source adds a
// line to the file `builds`: the process that ran it.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int is(const char *failure) { return strcmp(getenv("FAILURE"), failure) == 0; }

static int is_victim(const char *text) {
    const char *victim = getenv("VICTIM"), *once = getenv("ONCE");
    return victim && strstr(text, victim) && (!once || open(once, O_CREAT | O_EXCL, 0600) >= 0);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data) {
    static char source[1 << 22];
    *source = '\0';
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
    if (*source) dprintf(open("builds", O_WRONLY | O_CREAT | O_APPEND, 0600), "%d\n", getpid());
    srand(1);
    if (*source && !is("launch") && is_victim(source)) {
        fputs("last words\n", stderr);
        if (is("crash")) *(volatile int *)NULL = 1;
        if (is("abort")) abort();
        if (is("exit")) exit(0);
        while (is("hang")) pause();
        for (int i = 0; is("memory") && i < 200; i++) {
            char *volatile block = malloc(10 << 20);
            memset(block, 1, 10 << 20);
            usleep(2000);
        }
        return CL_BUILD_PROGRAM_FAILURE;
    }
    __typeof__(clBuildProgram) *real = dlsym(RTLD_NEXT, "clBuildProgram");
    return real(program, count, devices, options, notify, data);
}

// PoCL compiles at a kernel's first launch too.
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint count, const cl_event *waits, cl_event *event) {
    if (is("launch") && local[0] == strtoul(getenv("VICTIM"), NULL, 10)) abort();
    __typeof__(clEnqueueNDRangeKernel) *real = dlsym(RTLD_NEXT, "clEnqueueNDRangeKernel");
    return real(queue, kernel, axes, offset, global, local, count, waits, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
