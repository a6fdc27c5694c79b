// Some drivers silently end a loop after so many turns. This experiment runs a long loop to find
// out.
#include "runtime/build/program.h"

// The hash keeps the compiler from replacing the loop with its count.
static const char loop_source[] = "kernel void count_turns(global uint *words) {\n"
                                  "    uint wanted = words[0], hash = wanted, turns = 0;\n"
                                  "    for (; turns < wanted && hash != 0; turns++)\n"
                                  "        hash = (hash * 2654435761u ^ hash >> 7) | 1;\n"
                                  "    words[0] = turns;\n"
                                  "    words[1] = hash;\n"
                                  "}\n";
enum { PROBE_TURNS = 1 << 18 };

static Status count_turns(Device *device, cl_kernel kernel, cl_uint *turns) {
    cl_uint words[2] = {PROBE_TURNS, 0};
    cl_mem buffer;
    TRY(device_create_buffer(device, CL_MEM_COPY_HOST_PTR, sizeof words, words, &buffer));
    cl_int error = clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer);
    if (!error) error = clEnqueueTask(device->utility, kernel, 0, NULL, NULL);
    if (!error)
        error = clEnqueueReadBuffer(device->utility, buffer, CL_TRUE, 0, sizeof *turns, turns, 0,
                                    NULL, NULL);
    clReleaseMemObject(buffer);
    return status_of(error);
}

Status probe_loop_limit(Device *device) {
    if (device->info.loop_limit != UNPROBED) return cudaSuccess;
    cl_uint turns = PROBE_TURNS;
    cl_kernel kernel;
    TRY(program_kernel(device, "count_turns", loop_source, &kernel));
    Status status = count_turns(device, kernel, &turns);
    clReleaseKernel(kernel);
    TRY(status);
    device->info.loop_limit = turns < PROBE_TURNS ? turns : 0;
    return cudaSuccess;
}
