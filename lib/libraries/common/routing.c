// Stands in for the OpenCL calls of CLBlast and VkFFT, so that libcocl builds their kernels (see
// routing.h). Their own program object is never built. It is paired with one that libcocl builds
// from the same source, and kernels are made from that one.
#include "libraries/common/routing.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libraries/common/opencl.h"
#include "util/basics.h"

// CLBlast asks for each program's binary, to use in other contexts, and PoCL would compile every
// kernel to give one. So it gets the source, after this line.
#define SOURCE_AS_BINARY "// cocl: source\n"

typedef struct ProgramPair {
    struct ProgramPair *next;
    cl_program unbuilt, built;
} ProgramPair;

_Thread_local Routing routing;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ProgramPair *pairs;

// Needs the lock.
static ProgramPair **place_of(cl_program unbuilt) {
    ProgramPair **place = &pairs;
    while (*place && (*place)->unbuilt != unbuilt) place = &(*place)->next;
    return place;
}

// The program itself, if it has no pair.
static cl_program built_for(cl_program program) {
    pthread_mutex_lock(&lock);
    const ProgramPair *pair = *place_of(program);
    if (pair) program = pair->built;
    pthread_mutex_unlock(&lock);
    return program;
}

// For the caller to free. NULL if it has none.
static char *source_of(cl_program program) {
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = size > 1 ? calloc(1, size + 1) : NULL;
    if (source) clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

cl_int routed_build_program(cl_program program, cl_uint device_count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data) {
    char *source = routing.queue && !notify ? source_of(program) : NULL;
    if (!source) return clBuildProgram(program, device_count, devices, options, notify, data);
    routing.has_refused = routing.refuses && routing.refuses(routing.queue->device, source);
    ProgramPair *pair = routing.has_refused ? NULL : malloc(sizeof *pair);
    bool is_built = pair && coclBuildProgram(routing.queue, routing.name, source, options,
                                             &pair->built) == cudaSuccess;
    free(source);
    if (!is_built) {
        free(pair);
        return CL_COMPILER_NOT_AVAILABLE; // libcocl has said why, or the caller knows
    }
    clRetainProgram(pair->built);
    pthread_mutex_lock(&lock);
    pair->unbuilt = program;
    pair->next = pairs;
    pairs = pair;
    pthread_mutex_unlock(&lock);
    return CL_SUCCESS;
}

cl_kernel routed_create_kernel(cl_program program, const char *name, cl_int *error) {
    return clCreateKernel(built_for(program), name, error);
}

// Neither library retains a program.
cl_int routed_release_program(cl_program program) {
    pthread_mutex_lock(&lock);
    ProgramPair **place = place_of(program), *pair = *place;
    if (pair) *place = pair->next;
    pthread_mutex_unlock(&lock);
    if (pair) clReleaseProgram(pair->built);
    free(pair);
    return clReleaseProgram(program);
}

cl_int routed_enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes,
                             const size_t *offset, const size_t *global, const size_t *local,
                             cl_uint wait_count, const cl_event *waits, cl_event *event) {
    if (routing.queue && prepare_kernel(routing.queue, kernel, axes, global, local) != cudaSuccess)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    return clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, wait_count, waits,
                                  event);
}

// A context of libcocl's has one device, and so a program has one binary.
static cl_int routed_program_info(cl_program program, cl_program_info what, size_t size,
                                  void *value, size_t *written) {
    if ((what != CL_PROGRAM_BINARY_SIZES && what != CL_PROGRAM_BINARIES) || !value ||
        built_for(program) == program)
        return clGetProgramInfo(program, what, size, value, written);
    char *source = source_of(program);
    if (!source) return CL_OUT_OF_HOST_MEMORY;
    if (what == CL_PROGRAM_BINARY_SIZES)
        *(size_t *)value = sizeof SOURCE_AS_BINARY + strlen(source);
    else
        stpcpy(stpcpy(*(char **)value, SOURCE_AS_BINARY), source);
    free(source);
    return CL_SUCCESS;
}

static cl_program routed_from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *sizes, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *error) {
    const char *binary = (const char *)*binaries;
    if (*sizes < sizeof SOURCE_AS_BINARY ||
        memcmp(binary, SOURCE_AS_BINARY, strlen(SOURCE_AS_BINARY)) != 0)
        return clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, error);
    const char *source = binary + strlen(SOURCE_AS_BINARY);
    if (statuses) *statuses = CL_SUCCESS;
    return clCreateProgramWithSource(context, 1, &source, NULL, error);
}

void route_shared_library(AnyFunction function) {
    // A build is redirected only once all that deals with its result is.
    static const struct {
        const char *name;
        AnyFunction replacement;
    } routes[] = {
        {"clCreateKernel", (AnyFunction)routed_create_kernel},
        {"clReleaseProgram", (AnyFunction)routed_release_program},
        {"clEnqueueNDRangeKernel", (AnyFunction)routed_enqueue_kernel},
        {"clGetProgramInfo", (AnyFunction)routed_program_info},
        {"clCreateProgramWithBinary", (AnyFunction)routed_from_binary},
        {"clBuildProgram", (AnyFunction)routed_build_program},
    };
    Object library, own;
    if (!object_holding(function, &library) || !object_holding((AnyFunction)built_for, &own) ||
        library.base == own.base)
        return;
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (!object_redirect(&library, routes[i].name, routes[i].replacement)) return;
}
