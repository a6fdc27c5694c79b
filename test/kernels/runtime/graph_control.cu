// Graphs choose and repeat their bodies, keep a program's objects alive, and remember the
// attributes of their nodes and edges.
#include <atomic>
#include <initializer_list>
#include <unistd.h>

#include "check.h"

// Appends a digit to the number. If there is a condition, it becomes whether that is below `limit`.
__global__ void append(int *number, int digit, cudaGraphConditionalHandle condition, int limit) {
    *number = *number * 10 + digit;
    if (condition) cudaGraphSetConditional(condition, *number < limit);
}

__device__ int variable;
static int *number;
static cudaStream_t stream;

static int run(cudaGraphExec_t executable) {
    int result;
    OK(cudaMemsetAsync(number, 0, sizeof(int), stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaMemcpy(&result, number, sizeof result, cudaMemcpyDeviceToHost));
    return result;
}

// Runs it twice, after the graph itself is gone.
static int run_and_destroy(cudaGraph_t graph) {
    cudaGraphExec_t executable;
    cudaGraphInstantiateParams parameters = {};
    OK(cudaGraphInstantiateWithParams(&executable, graph, &parameters));
    CHECK_EQ(parameters.result_out, cudaGraphInstantiateSuccess);
    OK(cudaGraphDestroy(graph));
    int result = run(executable);
    CHECK_EQ(run(executable), result);
    OK(cudaGraphExecDestroy(executable));
    return result;
}

static void capture_digit(cudaGraph_t graph, cudaGraphNode_t after, int digit,
                          cudaGraphConditionalHandle condition = 0, int limit = 0) {
    cudaGraph_t ended;
    OK(cudaStreamBeginCaptureToGraph(stream, graph, &after, nullptr, after ? 1 : 0,
                                     cudaStreamCaptureModeGlobal));
    append<<<1, 1, 0, stream>>>(number, digit, condition, limit);
    OK(cudaStreamEndCapture(stream, &ended));
    CHECK(ended == graph);
}

// Body number N appends N + 1, and a 9 follows the conditional node.
static int run_conditional(cudaGraphConditionalNodeType type, unsigned bodies, unsigned value) {
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    cudaConditionalNodeParams &conditional = parameters.conditional;
    conditional.type = type;
    conditional.size = bodies;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphConditionalHandleCreate(&conditional.handle, graph, value,
                                        cudaGraphCondAssignDefault));
    OK(cudaGraphAddNode(&node, graph, nullptr, 0, &parameters));
    for (unsigned i = 0; i < bodies; i++)
        capture_digit(conditional.phGraph_out[i], nullptr, i + 1, conditional.handle, 1000);
    CHECK_EQ(cudaGraphDestroy(conditional.phGraph_out[0]), cudaErrorInvalidValue);
    capture_digit(graph, node, 9);
    conditional.handle = (cudaGraphConditionalHandle)number;
    CHECK_EQ(cudaGraphAddNode(&node, graph, nullptr, 0, &parameters), cudaErrorInvalidValue);
    return run_and_destroy(graph);
}

static void check_conditionals() {
    CHECK_EQ(run_conditional(cudaGraphCondTypeIf, 1, 0), 9);
    CHECK_EQ(run_conditional(cudaGraphCondTypeIf, 2, 7), 19);
    CHECK_EQ(run_conditional(cudaGraphCondTypeIf, 2, 0), 29);
    CHECK_EQ(run_conditional(cudaGraphCondTypeSwitch, 3, 2), 39);
    CHECK_EQ(run_conditional(cudaGraphCondTypeSwitch, 3, 3), 9);
    CHECK_EQ(run_conditional(cudaGraphCondTypeWhile, 1, 1), 11119);
    CHECK_EQ(run_conditional(cudaGraphCondTypeWhile, 1, 0), 9);
}

// Goes round until the flag that it awaits is set, and sets another.
__global__ void relay(cudaGraphConditionalHandle condition, volatile int *awaited, int *told) {
    int seen = *awaited;
    if (seen) *told = seen + 1;
    cudaGraphSetConditional(condition, !seen);
}

static void add_relay(cudaGraph_t graph, int *awaited, int *told) {
    cudaGraphNode_t node;
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    cudaConditionalNodeParams &loop = parameters.conditional;
    loop.type = cudaGraphCondTypeWhile;
    loop.size = 1;
    OK(cudaGraphConditionalHandleCreate(&loop.handle, graph, 1, cudaGraphCondAssignDefault));
    OK(cudaGraphAddNode(&node, graph, nullptr, 0, &parameters));
    cudaGraph_t body = loop.phGraph_out[0];
    OK(cudaStreamBeginCaptureToGraph(stream, body, nullptr, nullptr, 0,
                                     cudaStreamCaptureModeGlobal));
    relay<<<1, 1, 0, stream>>>(loop.handle, awaited, told);
    OK(cudaStreamEndCapture(stream, &body));
}

// Three loops side by side, one in a child graph. The middle one waits for the host, which goes on
// only if the launch returns, and the others wait for that one. They outlive their executable.
static void check_loops_that_wait() {
    int *flags, seen[4], one = 1;
    cudaStream_t other;
    cudaGraph_t graph, child;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    OK(cudaMalloc(&flags, sizeof seen));
    OK(cudaMemset(flags, 0, sizeof seen));
    OK(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphCreate(&child, 0));
    add_relay(child, flags + 2, flags + 3);
    cudaGraphNodeParams nesting = {cudaGraphNodeTypeGraph};
    nesting.graph = {child, cudaGraphChildGraphOwnershipMove};
    OK(cudaGraphAddNode(&node, graph, nullptr, 0, &nesting));
    add_relay(graph, flags, flags + 1);
    add_relay(graph, flags + 1, flags + 2);
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaDeviceSynchronize());
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
    OK(cudaMemcpyAsync(flags, &one, sizeof one, cudaMemcpyHostToDevice, other));
    OK(cudaMemcpy(seen, flags, sizeof seen, cudaMemcpyDeviceToHost));
    for (int i = 0; i < 4; i++) CHECK_EQ(seen[i], i + 1);
    OK(cudaStreamDestroy(other));
    OK(cudaFree(flags));
}

// A body is queued late, when its memory has been freed in order and asked for again.
static void check_body_with_freed_memory() {
    enum { BYTES = 4000 };
    char *block, *smaller;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    cudaConditionalNodeParams &choice = parameters.conditional;
    choice.type = cudaGraphCondTypeIf;
    choice.size = 1;
    OK(cudaMallocAsync(&block, BYTES, stream));
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphConditionalHandleCreate(&choice.handle, graph, 1, cudaGraphCondAssignDefault));
    OK(cudaGraphAddNode(&node, graph, nullptr, 0, &parameters));
    cudaGraph_t body = choice.phGraph_out[0];
    OK(cudaStreamBeginCaptureToGraph(stream, body, nullptr, nullptr, 0,
                                     cudaStreamCaptureModeGlobal));
    OK(cudaMemsetAsync(block, 1, BYTES, stream));
    OK(cudaMemcpyAsync(number, block + BYTES - sizeof(int), sizeof(int), cudaMemcpyDefault,
                       stream));
    OK(cudaStreamEndCapture(stream, &body));
    OK(cudaGraphInstantiate(&executable, graph));

    static std::atomic<bool> may_go_on;
    OK(cudaLaunchHostFunc(
        stream,
        [](void *) {
            while (!may_go_on) usleep(1000);
        },
        nullptr));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaFreeAsync(block, stream));
    OK(cudaMallocAsync(&smaller, BYTES - 100, stream));
    may_go_on = true;
    int result;
    OK(cudaMemcpy(&result, number, sizeof result, cudaMemcpyDeviceToHost));
    CHECK_EQ(result, 0x01010101);
    OK(cudaFreeAsync(smaller, stream));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
}

static void check_child_that_allocates() {
    cudaGraph_t graph, child;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaMemAllocNodeParams allocation = {};
    allocation.poolProps.allocType = cudaMemAllocationTypePinned;
    allocation.poolProps.location.type = cudaMemLocationTypeDevice;
    allocation.bytesize = 16;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphCreate(&child, 0));
    OK(cudaGraphAddMemAllocNode(&node, child, nullptr, 0, &allocation));
    cudaGraphNodeParams nesting = {cudaGraphNodeTypeGraph};
    nesting.graph = {child, cudaGraphChildGraphOwnershipMove};
    OK(cudaGraphAddNode(&node, graph, nullptr, 0, &nesting));
    OK(cudaGraphInstantiate(&executable, graph, cudaGraphInstantiateFlagAutoFreeOnLaunch));
    for (int i = 0; i < 2; i++) OK(cudaGraphLaunch(executable, stream));
    OK(cudaFree(allocation.dptr));
    OK(cudaGraphExecDestroy(executable));

    // A graph that is destroyed during a capture can't be given to a node.
    OK(cudaGraphCreate(&child, 0));
    OK(cudaStreamBeginCaptureToGraph(stream, child, nullptr, nullptr, 0,
                                     cudaStreamCaptureModeGlobal));
    OK(cudaGraphDestroy(child));
    nesting.graph.graph = child;
    CHECK_EQ(cudaGraphAddNode(&node, graph, nullptr, 0, &nesting), cudaErrorInvalidValue);
    CHECK_EQ(cudaStreamEndCapture(stream, &child), cudaErrorStreamCaptureInvalidated);
    OK(cudaGraphDestroy(graph));
}

static void check_any_node() {
    cudaGraph_t graph, child;
    cudaGraphNode_t fill, kernel, nested;
    cudaGraphExec_t executable;
    OK(cudaGraphCreate(&graph, 0));
    cudaGraphNodeParams filling = {cudaGraphNodeTypeMemset};
    filling.memset = {number, 0, 4, sizeof(int), 1, 1};
    OK(cudaGraphAddNode(&fill, graph, nullptr, 0, &filling));

    int digit = 5, limit = 0;
    cudaGraphConditionalHandle none = 0;
    void *arguments[] = {&number, &digit, &none, &limit};
    cudaGraphNodeParams launch = {cudaGraphNodeTypeKernel};
    launch.kernel.func = (void *)append;
    launch.kernel.gridDim = launch.kernel.blockDim = dim3(1);
    launch.kernel.kernelParams = arguments;
    OK(cudaGraphAddNode(&kernel, graph, &fill, 1, &launch));

    OK(cudaGraphCreate(&child, 0));
    cudaGraphNodeParams nesting = {cudaGraphNodeTypeGraph};
    nesting.graph = {child, cudaGraphChildGraphOwnershipMove};
    CHECK_EQ(cudaGraphAddNode(&nested, child, nullptr, 0, &nesting), cudaErrorInvalidValue);
    OK(cudaGraphAddNode(&nested, graph, &kernel, 1, &nesting));
    CHECK_EQ(cudaGraphDestroy(child), cudaErrorInvalidValue);
    capture_digit(child, nullptr, 6);

    OK(cudaGraphInstantiate(&executable, graph));
    CHECK_EQ(run(executable), 456);
    digit = 7;
    OK(cudaGraphExecNodeSetParams(executable, kernel, &launch));
    CHECK_EQ(run(executable), 476);
    OK(cudaGraphExecDestroy(executable));
    filling.memset.value = 3;
    OK(cudaGraphNodeSetParams(fill, &filling));
    CHECK_EQ(cudaGraphNodeSetParams(fill, &launch), cudaErrorInvalidValue);
    CHECK_EQ(run_and_destroy(graph), 356);
}

static void check_symbol_nodes() {
    cudaGraph_t graph;
    cudaGraphNode_t in, out;
    cudaGraphExec_t executable;
    int values[] = {11, 22, 33}, result = 0;
    const cudaMemcpyKind any = cudaMemcpyDefault;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddMemcpyNodeToSymbol(&in, graph, nullptr, 0, variable, values, 4, 0, any));
    OK(cudaGraphAddMemcpyNodeFromSymbol(&out, graph, &in, 1, &result, variable, 4, 0, any));
    OK(cudaGraphMemcpyNodeSetParamsToSymbol(in, variable, &values[1], 4, 0, any));
    OK(cudaGraphMemcpyNodeSetParamsFromSymbol(out, number, variable, 4, 0, any));
    OK(cudaGraphInstantiate(&executable, graph));
    CHECK_EQ(run(executable), 22);
    OK(cudaGraphExecMemcpyNodeSetParamsToSymbol(executable, in, variable, &values[2], 4, 0, any));
    OK(cudaGraphExecMemcpyNodeSetParamsFromSymbol(executable, out, &result, variable, 4, 0, any));
    CHECK(run(executable) == 0 && result == 33);
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
}

static void check_attributes() {
    cudaGraph_t graph, clone;
    cudaGraphNode_t nodes[2], copy;
    size_t count = 2;
    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t config = {dim3(1), dim3(1), 0, stream, &attribute, 1};
    OK(cudaStreamBeginCapture(stream));
    OK(cudaLaunchKernelEx(&config, append, number, 1, 0, 0));
    append<<<1, 1, 0, stream>>>(number, 2, 0, 0);
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphGetNodes(graph, nodes, &count));

    cudaLaunchAttributeValue value = {};
    for (int i : {0, 1}) {
        OK(cudaGraphKernelNodeGetAttribute(nodes[i], cudaLaunchAttributeCooperative, &value));
        CHECK_EQ(value.cooperative, i == 0);
    }
    value.memSyncDomain = cudaLaunchMemSyncDomainRemote;
    OK(cudaGraphKernelNodeSetAttribute(nodes[0], cudaLaunchAttributeMemSyncDomain, &value));
    CHECK_EQ(
        cudaGraphKernelNodeGetAttribute(nodes[0], cudaLaunchAttributeSynchronizationPolicy, &value),
        cudaErrorInvalidValue);
    value.clusterDim = {2, 1, 1};
    CHECK_EQ(cudaGraphKernelNodeSetAttribute(nodes[0], cudaLaunchAttributeClusterDimension, &value),
             cudaErrorInvalidClusterSize);
    OK(cudaGraphKernelNodeCopyAttributes(nodes[1], nodes[0]));

    cudaGraphEdgeData edge = {cudaGraphKernelNodePortProgrammatic, 0,
                              cudaGraphDependencyTypeProgrammatic};
    OK(cudaGraphRemoveDependencies(graph, &nodes[0], &nodes[1], 1));
    OK(cudaGraphAddDependencies_v2(graph, &nodes[1], &nodes[0], &edge, 1));
    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&copy, nodes[1], clone));
    OK(cudaGraphDestroy(graph));
    OK(cudaGraphKernelNodeGetAttribute(copy, cudaLaunchAttributeMemSyncDomain, &value));
    CHECK_EQ(value.memSyncDomain, cudaLaunchMemSyncDomainRemote);
    edge = {};
    count = 1;
    OK(cudaGraphNodeGetDependentNodes_v2(copy, nodes, &edge, &count));
    CHECK(edge.from_port == cudaGraphKernelNodePortProgrammatic &&
          edge.type == cudaGraphDependencyTypeProgrammatic);
    CHECK_EQ(run_and_destroy(clone), 21);
}

static std::atomic<int> uses, uses_at_end(-1);

struct Resource {
    ~Resource() { uses_at_end = uses.load(); }
};

static int await_destructor() {
    for (int i = 0; i < 30000 && uses_at_end < 0; i++) usleep(1000);
    return uses_at_end;
}

static void use_slowly(void *) {
    usleep(50000);
    uses++;
}

// The object outlives its graph and its executable, until the last launch ends.
static void check_user_objects() {
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaUserObject_t object;
    cudaHostNodeParams use = {use_slowly};
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddHostNode(&node, graph, nullptr, 0, &use));
    OK(cudaUserObjectCreate(&object, new Resource, 1, cudaUserObjectNoDestructorSync));
    OK(cudaUserObjectRetain(object, 2));
    OK(cudaGraphRetainUserObject(graph, object, 2, cudaGraphUserObjectMove));
    CHECK_EQ(cudaUserObjectRelease(object, 2), cudaErrorInvalidValue);
    OK(cudaUserObjectRelease(object));
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphReleaseUserObject(graph, object, 2));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphExecDestroy(executable));
    CHECK_EQ(cudaUserObjectRetain(object), cudaErrorInvalidValue);
    OK(cudaStreamSynchronize(stream));
    CHECK_EQ(await_destructor(), 2);
    OK(cudaGraphDestroy(graph));
}

static void check_user_object_after_reset() {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaUserObject_t object;
    uses_at_end = -1;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaUserObjectCreate(&object, new Resource, 1, cudaUserObjectNoDestructorSync));
    OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphDestroy(graph));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaDeviceReset());
    OK(cudaGraphExecDestroy(executable));
    CHECK_EQ(await_destructor(), 2);
    OK(cudaDeviceSynchronize());
}

static void check_highest_memory() {
    unsigned long long highest, zero = 0;
    OK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &highest));
    CHECK(highest > 0);
    OK(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &zero));
    OK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &highest));
    CHECK_EQ(highest, 0);
}

int main() {
    OK(cudaMalloc(&number, sizeof(int)));
    OK(cudaStreamCreate(&stream));
    check_conditionals();
    check_highest_memory();
    check_loops_that_wait();
    check_body_with_freed_memory();
    check_child_that_allocates();
    check_any_node();
    check_symbol_nodes();
    check_attributes();
    check_user_objects();
    check_user_object_after_reset();
    return pass();
}
