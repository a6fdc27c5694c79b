// flags: -lcuda -lnvrtc
// The driver API: launches, events, copies, graphs, modules and virtual memory.
#include "bench.h"

#include <cuda.h>
#include <nvrtc.h>
#include <numeric>
#include <string>

namespace {

const char SOURCE[] = "extern \"C\" __global__ void add(int *sum, int amount) { *sum += amount; }";

void check(int status) { expect_equal(status, 0); }

std::vector<char> compile() {
    cudaDeviceProp device;
    expect_success(cudaGetDeviceProperties(&device, 0));
    std::string architecture = "-arch=sm_" + std::to_string(device.major * 10 + device.minor);
    const char *options[] = {architecture.c_str()};
    nvrtcProgram program;
    size_t size;
    check(nvrtcCreateProgram(&program, SOURCE, "add.cu", 0, nullptr, nullptr));
    check(nvrtcCompileProgram(program, 1, options));
    check(nvrtcGetCUBINSize(program, &size));
    std::vector<char> image(size);
    check(nvrtcGetCUBIN(program, image.data()));
    check(nvrtcDestroyProgram(&program));
    return image;
}

struct Sum {
    ~Sum() { expect_equal(memory.at(0), total); }
    void add(CUfunction function, CUstream stream, int amount) {
        int *address = memory;
        void *arguments[] = {&address, &amount};
        check(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr));
        total += amount;
    }
    DeviceArray<int> memory{1};
    int total = 0;
};

void measure_launches(CUfunction function, CUstream stream) {
    Sum sum;
    int turn = 0;
    measure("cu_launch", 1000, [&] { sum.add(function, stream, 1); });
    measure("cu_changing_launch", 1000, [&] { sum.add(function, stream, turn++ % 7); });
    CUevent event;
    check(cuEventCreate(&event, CU_EVENT_DISABLE_TIMING));
    measure("cu_launch_and_wait_for_event", 200, [&] {
        sum.add(function, stream, 1);
        check(cuEventRecord(event, stream));
        check(cuEventSynchronize(event));
    });
    check(cuEventDestroy(event));

    CUgraph graph;
    CUgraphExec executable;
    int before = sum.total;
    check(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    for (int i = 0; i < 100; i++) sum.add(function, stream, i % 7);
    check(cuStreamEndCapture(stream, &graph));
    int each = sum.total - before;
    sum.total = before;
    check(cuGraphInstantiateWithFlags(&executable, graph, 0));
    measure("cu_graph_of_100", 10, [&] {
        check(cuGraphLaunch(executable, stream));
        sum.total += each;
    });
    check(cuGraphExecDestroy(executable));
    check(cuGraphDestroy(graph));
}

void measure_round_trip(const char *label, int steps, int n) {
    DeviceArray<int> memory(n);
    std::vector<int> sent(n), received(n);
    std::iota(sent.begin(), sent.end(), 1);
    measure(label, steps, [&] {
        check(cuMemcpyHtoD((CUdeviceptr)memory.data(), sent.data(), memory.bytes()));
        check(cuMemcpyDtoH(received.data(), (CUdeviceptr)memory.data(), memory.bytes()));
    });
    expect_equal(sent == received, true);
}

void measure_mapping() {
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED};
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    size_t size;
    CUdeviceptr address;
    unsigned turn = 0, value;
    check(cuMemGetAllocationGranularity(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
    check(cuMemAddressReserve(&address, size, 0, 0, 0));
    measure("cu_map_and_unmap", 5, [&] {
        CUmemGenericAllocationHandle memory;
        check(cuMemCreate(&memory, size, &properties, 0));
        check(cuMemMap(address, size, 0, memory, 0));
        check(cuMemSetAccess(address, size, &access, 1));
        check(cuMemsetD32(address, ++turn, 1));
        check(cuMemcpyDtoH(&value, address, sizeof value));
        expect_equal(value, turn);
        check(cuMemUnmap(address, size));
        check(cuMemRelease(memory));
    });
    check(cuMemAddressFree(address, size));
}

} // namespace

BENCHMARK(driver_calls) {
    expect_success(cudaFree(nullptr));
    std::vector<char> image = compile();
    CUmodule module;
    CUfunction function;
    CUstream stream;
    check(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
    auto load = [&] {
        check(cuModuleLoadData(&module, image.data()));
        check(cuModuleGetFunction(&function, module, "add"));
    };
    load();
    measure_launches(function, stream);
    check(cuModuleUnload(module));
    Sum sum;
    measure("cu_load_launch_unload", 3, [&] {
        load();
        sum.add(function, stream, 1);
        check(cuStreamSynchronize(stream));
        check(cuModuleUnload(module));
    });
    check(cuStreamDestroy(stream));

    CUcontext context, popped;
    check(cuCtxGetCurrent(&context));
    measure("cu_push_and_pop_context", 10000, [&] {
        check(cuCtxPushCurrent(context));
        check(cuCtxPopCurrent(&popped));
    });
    expect_equal(popped == context, true);
    measure_round_trip("cu_small_round_trip", 100, 256);
    measure_round_trip("cu_large_round_trip", 2, scaled(4 << 20));
    measure_mapping();
}
