// Makes OpenCL programs and fetches their build logs. This file is linked into both libcocl and the
// builder, the process in which a driver's compiler runs, so that the two build alike.
#include "builder/programs.h"

#include <CL/cl_icd.h>
#include <stdlib.h>

static char *build_log(cl_device_id device, cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(1, size + 1);
    if (log) clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

cl_program build_program(cl_context context, cl_device_id device, Bytes code, bool is_binary,
                         const char *options, char **log) {
    const char *source = code.data;
    const unsigned char *binary = (const unsigned char *)code.data;
    cl_program program =
        is_binary ? clCreateProgramWithBinary(context, 1, &device, &code.size, &binary, NULL, NULL)
                  : clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    if (!program) return NULL;
    cl_int error = clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (log) *log = build_log(device, program);
    if (error == CL_SUCCESS) return program;
    clReleaseProgram(program);
    return NULL;
}

Bytes program_binary(cl_program program) {
    size_t size = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) || !size)
        return (Bytes){0};
    char *data = calloc(1, size + 1);
    if (data && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof data, (void *)&data, NULL))
        return (Bytes){data, size};
    free(data);
    return (Bytes){0};
}

// Under cl_khr_icd, every object starts with a pointer to its driver's functions.
bool driver_object(cl_platform_id platform, Object *object) {
    const cl_icd_dispatch *functions = *(const cl_icd_dispatch *const *)platform;
    return functions && object_holding((AnyFunction)functions->clBuildProgram, object);
}

bool driver_cache_is_off(void) {
    const char *setting = getenv("POCL_KERNEL_CACHE");
    return setting && *setting != '1';
}
