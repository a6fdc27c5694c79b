// flags: -lcuda
// environment: COCL_DEVICE=all "POCL_DEVICES=pthread pthread"
// Each kind of node can be made, read back and changed through the driver API, and the runtime API
// sees the same graph.
#include "check.h"
#include <cudaTypedefs.h>
#include <initializer_list>
#include <unistd.h>

const int N = 8;
static CUcontext context;
static CUstream stream;
static CUdeviceptr words;

__global__ void add(int *values, int amount) { values[threadIdx.x] += amount; }

__global__ void count_down(int *values, cudaGraphConditionalHandle again) {
    cudaGraphSetConditional(again, --values[0] > 0);
    values[1]++;
}

static CUfunction function_of(const void *kernel) {
    CUfunction function;
    OK(cudaGetFuncBySymbol(&function, kernel));
    return function;
}

static void count_call(void *calls) { ++*(int *)calls; }

static int word(int index) {
    int value;
    OK(cuStreamSynchronize(stream));
    OK(cuMemcpyDtoH(&value, words + index * sizeof value, sizeof value));
    return value;
}

static void run_once(CUgraph graph) {
    CUgraphExec executable;
    OK(cuGraphInstantiate(&executable, graph, 0));
    OK(cuGraphLaunch(executable, stream));
    OK(cuGraphExecDestroy(executable));
}

static CUgraphNode add_fill(CUgraph graph, unsigned value) {
    CUgraphNode node;
    CUDA_MEMSET_NODE_PARAMS fill = {words, 0, value, sizeof(int), N, 1}, read;
    OK(cuGraphAddMemsetNode(&node, graph, nullptr, 0, &fill, context));
    OK(cuGraphMemsetNodeGetParams(node, &read));
    CHECK(read.dst == words && read.value == value && read.width == N);
    return node;
}

// A fill, a kernel, a copy to the host and a host function, in a line.
static void check_chain() {
    CUgraph graph, clone;
    CUgraphNode kernel, copy, call, found;
    int amount = 5, calls = 0, other_calls = 0, *host;
    void *arguments[] = {&words, &amount};
    OK(cuMemAllocHost((void **)&host, N * sizeof *host));
    OK(cuGraphCreate(&graph, 0));
    CUgraphNode fill = add_fill(graph, 10);

    CUgraphNodeParams any = {CU_GRAPH_NODE_TYPE_KERNEL};
    any.kernel = {nullptr, 1, 1, 1, N, 1, 1, 0, arguments};
    any.kernel.kern = (CUkernel)function_of((void *)add), any.kernel.ctx = context;
    OK(cuGraphAddNode(&kernel, graph, &fill, 1, &any));
    CUDA_KERNEL_NODE_PARAMS launch;
    OK(cuGraphKernelNodeGetParams(kernel, &launch));
    CHECK(launch.func == function_of((void *)add) && launch.blockDimX == N);
    CHECK_EQ(*(int *)launch.kernelParams[1], 5);
    CUkernelNodeAttrValue attribute = {};
    attribute.memSyncDomain = CU_LAUNCH_MEM_SYNC_DOMAIN_REMOTE;
    OK(cuGraphKernelNodeSetAttribute(kernel, CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN, &attribute));
    attribute = {};
    OK(cuGraphKernelNodeGetAttribute(kernel, CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN, &attribute));
    CHECK_EQ(attribute.memSyncDomain, CU_LAUNCH_MEM_SYNC_DOMAIN_REMOTE);

    any = {CU_GRAPH_NODE_TYPE_MEMCPY};
    CUDA_MEMCPY3D &box = any.memcpy.copyParams, read;
    box.srcMemoryType = CU_MEMORYTYPE_DEVICE, box.srcDevice = words;
    box.dstMemoryType = CU_MEMORYTYPE_HOST, box.dstHost = host;
    box.WidthInBytes = N * sizeof *host, box.Height = box.Depth = 1;
    OK(cuGraphAddNode_v2(&copy, graph, &kernel, nullptr, 1, &any));
    OK(cuGraphMemcpyNodeGetParams(copy, &read));
    CHECK(read.srcMemoryType == CU_MEMORYTYPE_DEVICE && read.srcDevice == words);
    CHECK(read.dstMemoryType == CU_MEMORYTYPE_HOST && read.dstHost == host);
    OK(cuGraphMemcpyNodeSetParams(copy, &read));

    CUDA_HOST_NODE_PARAMS counting = {count_call, &calls};
    OK(cuGraphAddHostNode(&call, graph, nullptr, 0, &counting));
    OK(cuGraphAddDependencies(graph, &copy, &call, 1));
    size_t count = 1;
    OK(cuGraphNodeGetDependencies(call, &found, &count));
    CHECK(found == copy);
    OK(cuGraphNodeGetDependentNodes(fill, &found, &count));
    CHECK(found == kernel);
    OK(cuGraphGetRootNodes(graph, &found, &count));
    CHECK(found == fill);
    OK(cudaGraphGetEdges(graph, nullptr, nullptr, &count));
    CHECK_EQ(count, 3);

    CUgraphExec executable;
    CUDA_GRAPH_INSTANTIATE_PARAMS how = {CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH};
    cuuint64_t flags;
    OK(cuGraphInstantiateWithParams(&executable, graph, &how));
    OK(cuGraphExecGetFlags(executable, &flags));
    CHECK_EQ(flags, how.flags);
    OK(cuGraphUpload(executable, stream));
    OK(cuGraphLaunch(executable, stream));
    CHECK(word(0) == 15 && host[N - 1] == 15 && calls == 1);
    counting.userData = &other_calls;
    OK(cuGraphExecHostNodeSetParams(executable, call, &counting));
    OK(cuGraphNodeSetEnabled(executable, kernel, 0));
    OK(cudaGraphLaunch(executable, stream));
    CHECK(word(0) == 10 && host[N - 1] == 10 && calls == 1 && other_calls == 1);
    OK(cuGraphExecDestroy(executable));

    CUgraphNodeType type;
    OK(cuGraphClone(&clone, graph));
    OK(cuGraphNodeFindInClone(&found, call, clone));
    OK(cuGraphNodeGetType(found, &type));
    CHECK_EQ(type, CU_GRAPH_NODE_TYPE_HOST);
    OK(cuGraphDestroyNode(found));
    OK(cuGraphRemoveDependencies(graph, &copy, &call, 1));
    for (CUgraph each : {graph, clone}) {
        OK(cuGraphGetEdges(each, nullptr, nullptr, &count));
        CHECK_EQ(count, 2);
        OK(cuGraphDestroy(each));
    }
    CHECK_EQ(cuGraphDestroy(graph), CUDA_ERROR_INVALID_VALUE);
    OK(cuMemFreeHost(host));
}

static void check_children_events_and_memory() {
    CUgraph graph, child, inner;
    CUgraphNode nested, record, allocation, release;
    CUevent event, recorded;
    OK(cuEventCreate(&event, 0));
    OK(cuGraphCreate(&graph, 0));
    OK(cuGraphCreate(&child, 0));
    add_fill(child, 21);
    OK(cuGraphAddChildGraphNode(&nested, graph, nullptr, 0, child));
    OK(cuGraphChildGraphNodeGetGraph(nested, &inner));
    CHECK(inner != child);
    OK(cuGraphAddEventRecordNode(&record, graph, &nested, 1, event));
    OK(cuGraphEventRecordNodeGetEvent(record, &recorded));
    CHECK(recorded == event);
    CHECK_EQ(cuGraphEventWaitNodeGetEvent(record, &recorded), CUDA_ERROR_INVALID_VALUE);

    CUgraphNodeParams any = {CU_GRAPH_NODE_TYPE_MEM_ALLOC};
    any.alloc.poolProps.allocType = CU_MEM_ALLOCATION_TYPE_PINNED;
    any.alloc.poolProps.location = {CU_MEM_LOCATION_TYPE_DEVICE, 0};
    any.alloc.bytesize = 1000;
    OK(cuGraphAddNode(&allocation, graph, &record, 1, &any));
    OK(cuGraphAddMemFreeNode(&release, graph, &allocation, 1, any.alloc.dptr));
    CUdeviceptr freed;
    cuuint64_t used;
    OK(cuGraphMemFreeNodeGetParams(release, &freed));
    CHECK(freed && freed == any.alloc.dptr);
    run_once(graph);
    CHECK_EQ(word(N - 1), 21);
    OK(cuDeviceGetGraphMemAttribute(0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH, &used));
    CHECK(used >= 1000);

    any = {CU_GRAPH_NODE_TYPE_BATCH_MEM_OP};
    CHECK_EQ(cuGraphAddNode(&nested, graph, nullptr, 0, &any), CUDA_ERROR_NOT_SUPPORTED);
    for (CUgraph each : {graph, child}) OK(cuGraphDestroy(each));
    OK(cuEventDestroy(event));
}

// The loop's body is captured into the graph that its node makes.
static void check_loop() {
    CUgraph graph, body;
    CUgraphNode loop;
    OK(cuGraphCreate(&graph, 0));
    CUgraphNode fill = add_fill(graph, 4);
    CUgraphNodeParams any = {CU_GRAPH_NODE_TYPE_CONDITIONAL};
    any.conditional = {0, CU_GRAPH_COND_TYPE_WHILE, 1, nullptr, context};
    OK(cuGraphConditionalHandleCreate(&any.conditional.handle, graph, context, 1,
                                      CU_GRAPH_COND_ASSIGN_DEFAULT));
    OK(cuGraphAddNode(&loop, graph, &fill, 1, &any));
    OK(cuStreamBeginCaptureToGraph(stream, any.conditional.phGraph_out[0], nullptr, nullptr, 0,
                                   CU_STREAM_CAPTURE_MODE_RELAXED));
    count_down<<<1, 1, 0, stream>>>((int *)words, any.conditional.handle);
    CUstreamCaptureStatus status;
    const CUgraphNode *last;
    size_t count;
    OK(cuStreamGetCaptureInfo(stream, &status, nullptr, &body, &last, &count));
    CHECK(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && count == 1);
    CHECK(body == any.conditional.phGraph_out[0]);
    OK(cuStreamEndCapture(stream, &body));
    run_once(graph);
    CHECK(word(0) == 0 && word(1) == 8);
    OK(cuGraphDestroy(graph));
}

#define OF_CUDA_11(name, version) ((PFN_##name##_v##version)find_for_cuda_11(#name))

static void *find_for_cuda_11(const char *name) {
    void *function;
    OK(cuGetProcAddress_v1(name, &function, 11020, 0));
    return function;
}

static void check_older_forms() {
    CUgraph graph;
    CUgraphNode kernel, faulty;
    CUgraphExec executable;
    CUgraphExecUpdateResult outcome;
    int amount = 5;
    void *arguments[] = {&words, &amount};
    CUDA_KERNEL_NODE_PARAMS_v1 launch = {function_of((void *)add), 1, 1, 1, N, 1, 1, 0, arguments};
    CUDA_KERNEL_NODE_PARAMS_v1 read[2] = {};
    OK(cuGraphCreate(&graph, 0));
    CUgraphNode fill = add_fill(graph, 30);
    OK(OF_CUDA_11(cuGraphAddKernelNode, 10000)(&kernel, graph, &fill, 1, &launch));
    OK(OF_CUDA_11(cuGraphKernelNodeGetParams, 10000)(kernel, read));
    CHECK(read[0].func == launch.func && !read[1].func);
    OK(OF_CUDA_11(cuGraphInstantiate, 11000)(&executable, graph, &faulty, nullptr, 0));
    amount = 7;
    OK(OF_CUDA_11(cuGraphKernelNodeSetParams, 10000)(kernel, &launch));
    OK(OF_CUDA_11(cuGraphExecUpdate, 10020)(executable, graph, &faulty, &outcome));
    OK(cuGraphLaunch(executable, stream));
    CHECK(outcome == CU_GRAPH_EXEC_UPDATE_SUCCESS && word(0) == 37);
}

// A node runs on its context's device, and naming that leaves the current one alone.
static void check_last_device() {
    int count;
    CUcontext current, first = context;
    CUgraph graph;
    OK(cuDeviceGetCount(&count));
    OK(cuCtxCreate(&context, 0, count - 1));
    OK(cuMemAlloc(&words, N * sizeof(int)));
    OK(cuStreamCreate(&stream, 0));
    OK(cuCtxPopCurrent(nullptr));
    OK(cuGraphCreate(&graph, 0));
    add_fill(graph, 44);
    OK(cuCtxGetCurrent(&current));
    CHECK(current == first);
    run_once(graph);
    CHECK_EQ(word(1), 44);
}

static void check_user_object() {
    static volatile int destroyed;
    CUgraph graph;
    CUuserObject object;
    OK(cuGraphCreate(&graph, 0));
    OK(cuUserObjectCreate(&object, (void *)&destroyed, count_call, 1,
                          CU_USER_OBJECT_NO_DESTRUCTOR_SYNC));
    OK(cuGraphRetainUserObject(graph, object, 1, 0));
    OK(cuUserObjectRelease(object, 1));
    CHECK_EQ(destroyed, 0);
    OK(cuGraphDestroy(graph));
    for (int waited = 0; !destroyed && waited < 10000; waited++) usleep(1000);
    CHECK_EQ(destroyed, 1);
}

int main() {
    OK(cudaStreamCreate(&stream));
    OK(cuCtxGetCurrent(&context));
    OK(cuMemAlloc(&words, N * sizeof(int)));
    check_chain();
    check_children_events_and_memory();
    check_loop();
    check_older_forms();
    check_user_object();
    check_last_device();
    return pass();
}
