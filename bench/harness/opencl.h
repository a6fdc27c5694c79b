// The little OpenCL host code that the hand-written baselines need, for C and C++.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
} OpenCL;

static inline void expect_opencl(cl_int status) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "OpenCL error %d\n", status);
    exit(1);
}

// ROCm names a device for its chip, and cocl then gives programs the name of its board.
static inline int opencl_has_name(cl_device_id device, const char *name) {
    enum { QUERY_BOARD = 0x4038 }; // of cl_amd_device_attribute_query
    char chip[256], board[256] = "";
    expect_opencl(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof chip, chip, NULL));
    if (strstr(chip, name)) return 1;
    return !clGetDeviceInfo(device, QUERY_BOARD, sizeof board, board, NULL) && strstr(board, name);
}

// The device that CUDA calls `name`, so that both sides of a comparison use the same one.
static inline cl_device_id opencl_find_device(const char *name) {
    enum { MOST = 16 };
    cl_platform_id platforms[MOST];
    cl_uint platform_count = 0;
    expect_opencl(clGetPlatformIDs(MOST, platforms, &platform_count));
    for (cl_uint p = 0; p < platform_count && p < MOST; p++) {
        cl_device_id devices[MOST];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST, devices, &count);
        for (cl_uint d = 0; d < count && d < MOST; d++)
            if (opencl_has_name(devices[d], name)) return devices[d];
    }
    fprintf(stderr, "no OpenCL device is named %s\n", name);
    exit(1);
}

static inline OpenCL opencl_open(const char *name) {
    OpenCL cl;
    cl_int status;
    cl.device = opencl_find_device(name);
    cl.context = clCreateContext(NULL, 1, &cl.device, NULL, NULL, &status);
    expect_opencl(status);
    cl.queue = clCreateCommandQueue(cl.context, cl.device, 0, &status);
    expect_opencl(status);
    return cl;
}

static inline cl_program opencl_build(const OpenCL *cl, const char *source) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(cl->context, 1, &source, NULL, &status);
    expect_opencl(status);
    expect_opencl(clBuildProgram(program, 1, &cl->device, "", NULL, NULL));
    return program;
}

static inline cl_kernel opencl_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    expect_opencl(status);
    return kernel;
}

// `values` may be null.
static inline cl_mem opencl_buffer(const OpenCL *cl, void *values, size_t bytes) {
    cl_int status;
    cl_mem buffer =
        clCreateBuffer(cl->context, values ? CL_MEM_COPY_HOST_PTR : 0, bytes, values, &status);
    expect_opencl(status);
    return buffer;
}

// The whole file with a NUL after it, to be freed, or null if it can't be opened.
static inline char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    fseek(file, 0, SEEK_SET);
    char *bytes = (char *)calloc(*size + 1, 1);
    if (!bytes || fread(bytes, 1, *size, file) != *size) abort();
    fclose(file);
    return bytes;
}
