// The launches of runtime/launches.cu made straight through OpenCL, which no runtime can undercut.
#include "../runtime/changing.h"
#include "bench.h"
#include "opencl.h"

constexpr int LAUNCHES = 2000;

static void enqueue(const OpenCL &cl, cl_kernel kernel) {
    size_t one = 1;
    expect_opencl(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
}

static std::vector<int> read_sums(const OpenCL &cl, cl_mem buffer) {
    std::vector<int> sums(CHANGING_LENGTH);
    expect_opencl(clEnqueueReadBuffer(cl.queue, buffer, CL_TRUE, 0, sums.size() * sizeof(int),
                                      sums.data(), 0, NULL, NULL));
    return sums;
}

// In place of a graph, each node is a kernel object that has its arguments already.
static void measure_changing(const OpenCL &cl) {
    cl_program program = opencl_build(
        &cl,
        "kernel void add(global int *sums, const global int *first, const global int *second,"
        "    int index, int amount) { sums[index] += first[index] + second[index] + amount; }");
    std::vector<int> zeros(CHANGING_LENGTH), ones(CHANGING_LENGTH, 1);
    size_t bytes = CHANGING_LENGTH * sizeof(int);
    cl_mem sums[2], terms[2];
    for (cl_mem &buffer : sums) buffer = opencl_buffer(&cl, zeros.data(), bytes);
    for (cl_mem &buffer : terms) buffer = opencl_buffer(&cl, ones.data(), bytes);
    auto bind = [&](cl_kernel kernel, int turn) {
        const cl_mem buffers[] = {sums[turn % 2], terms[turn % 2], terms[1 - turn % 2]};
        const int numbers[] = {changing_index(turn), changing_amount(turn)};
        for (cl_uint i = 0; i < 3; i++)
            expect_opencl(clSetKernelArg(kernel, i, sizeof(cl_mem), (const void *)&buffers[i]));
        for (cl_uint i = 0; i < 2; i++)
            expect_opencl(clSetKernelArg(kernel, 3 + i, sizeof(int), &numbers[i]));
        return kernel;
    };
    ChangingTotal total;
    int steps = 0;
    cl_kernel kernel = opencl_kernel(program, "add"), nodes[CHANGING_NODES];
    measure("changing_launch", LAUNCHES, [&] {
        enqueue(cl, bind(kernel, total.take_turn()));
        if (++steps % LAUNCHES == 0) expect_opencl(clFinish(cl.queue));
    });
    for (int turn = 0; turn < CHANGING_NODES; turn++)
        nodes[turn] = bind(opencl_kernel(program, "add"), turn);
    steps = 0;
    measure("changing_graph_replay", LAUNCHES / CHANGING_NODES, [&] {
        for (cl_kernel node : nodes) enqueue(cl, node);
        total.add_replay();
        if (++steps % (LAUNCHES / CHANGING_NODES) == 0) expect_opencl(clFinish(cl.queue));
    });
    total.check(read_sums(cl, sums[0]), read_sums(cl, sums[1]));
}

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
        enqueue(cl, kernel);
        if (++launches % waits_every == 0) expect_opencl(clFinish(cl.queue));
    };
    measure("queued_launch", LAUNCHES, [&] { launch(LAUNCHES); });
    measure("launch_and_wait", LAUNCHES / 2, [&] { launch(1); });

    expect_opencl(
        clEnqueueReadBuffer(cl.queue, counter, CL_TRUE, 0, sizeof count, &count, 0, NULL, NULL));
    expect_equal(count, launches);
    measure_changing(cl);
}
