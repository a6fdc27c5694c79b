// first_kernel.cu in bare OpenCL, loading its kernel as a binary. A run that finds no binary builds
// the source and saves one.
//
// usage: bare_opencl DEVICE BINARY
#include "../harness/opencl.h"
#include "../harness/process.h"

static void save_binary(cl_program program, const char *path) {
    size_t size;
    expect_opencl(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    char *binary = malloc(size);
    expect_opencl(
        clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL));
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(binary, 1, size, file) != size || fclose(file) != 0) abort();
    free(binary);
}

static cl_program load_program(const OpenCL *cl, const char *path) {
    size_t size;
    char *binary = read_whole_file(path, &size);
    if (!binary) {
        cl_program built = opencl_build(cl, "kernel void answer(global int *out) { *out = 42; }");
        save_binary(built, path);
        return built;
    }
    cl_int status;
    const unsigned char *bytes = (const unsigned char *)binary;
    cl_program program =
        clCreateProgramWithBinary(cl->context, 1, &cl->device, &size, &bytes, NULL, &status);
    expect_opencl(status);
    expect_opencl(clBuildProgram(program, 1, &cl->device, "", NULL, NULL));
    free(binary);
    return program;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    OpenCL cl = opencl_open(argv[1]);
    cl_kernel kernel = opencl_kernel(load_program(&cl, argv[2]), "answer");
    int result = 0;
    size_t one = 1;
    cl_mem out = opencl_buffer(&cl, NULL, sizeof result);
    expect_opencl(clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&out));
    expect_opencl(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    expect_opencl(
        clEnqueueReadBuffer(cl.queue, out, CL_TRUE, 0, sizeof result, &result, 0, NULL, NULL));
    report_start_up();
    return result == 42 ? 0 : 1;
}
