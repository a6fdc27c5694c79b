// The launches of runtime/launches.cu made straight through OpenCL, which no runtime can undercut.
#include "bench.h"
#include "opencl.h"

constexpr int LAUNCHES = 2000;

BENCHMARK(bare_launches) {
    cudaDeviceProp device;
    expect_success(cudaGetDeviceProperties(&device, 0));
    OpenCL cl = opencl_open(device.name);
    cl_program program = opencl_build(&cl, "kernel void increment(global int *p) { ++*p; }");
    cl_kernel kernel = opencl_kernel(program, "increment");
    int launches = 0, count = 0;
    cl_mem counter = opencl_buffer(&cl, &count, sizeof count);
    expect_opencl(clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&counter));

    auto launch = [&](int waits_every) {
        size_t one = 1;
        expect_opencl(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
        if (++launches % waits_every == 0) expect_opencl(clFinish(cl.queue));
    };
    measure("queued_launch", LAUNCHES, [&] { launch(LAUNCHES); });
    measure("launch_and_wait", LAUNCHES / 2, [&] { launch(1); });

    expect_opencl(
        clEnqueueReadBuffer(cl.queue, counter, CL_TRUE, 0, sizeof count, &count, 0, NULL, NULL));
    expect_equal(count, launches);
}
