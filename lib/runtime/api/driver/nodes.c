// The driver API's functions for what the nodes of a graph do. Most of their structures are the
// runtime API's under other names. Some add a context, whose device the node then runs on.
#include "runtime/work/nodes.h"
#include "runtime/api/driver/face.h"
#include "runtime/launch/attributes.h"
#include "runtime/work/hints.h"

// Kernels

static struct cudaKernelNodeParams kernel_of(const CUDA_KERNEL_NODE_PARAMS *given) {
    return (struct cudaKernelNodeParams){given->func ? (void *)given->func : (void *)given->kern,
                                         {given->gridDimX, given->gridDimY, given->gridDimZ},
                                         {given->blockDimX, given->blockDimY, given->blockDimZ},
                                         given->sharedMemBytes,
                                         given->kernelParams,
                                         given->extra};
}

static CUresult set_kernel(const Target *target, const CUDA_KERNEL_NODE_PARAMS *given) {
    if (!given) return CUDA_ERROR_INVALID_VALUE;
    struct cudaKernelNodeParams kernel = kernel_of(given);
    return FOR_CONTEXT(given->func ? NULL : given->ctx, place_kernel(target, &kernel));
}

static Status get_kernel(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *result) {
    struct cudaKernelNodeParams kernel;
    CUfunction function;
    REQUIRE(result);
    TRY(node_get_kernel(node, &kernel));
    TRY(kernel_handle(&function, kernel.func));
    dim3 grid = kernel.gridDim, block = kernel.blockDim;
    // clang-format off
    *result = (CUDA_KERNEL_NODE_PARAMS){function, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                        kernel.sharedMemBytes, kernel.kernelParams,
                                        .kern = (CUkernel)function};
    // clang-format on
    return cudaSuccess;
}

CUresult cuGraphAddKernelNode(COCL_NEW_NODE, const CUDA_KERNEL_NODE_PARAMS *parameters) {
    return set_kernel(NEW_NODE, parameters);
}
CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters) {
    return set_kernel(THE_NODE, parameters);
}
CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *parameters) {
    return set_kernel(ITS_COPY, parameters);
}
CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters) {
    return STARTED(get_kernel(node, parameters));
}
CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       CUkernelNodeAttrValue *value) {
    return STARTED(node_get_attribute(node, (cudaLaunchAttributeID)attribute,
                                      TWIN(cudaLaunchAttributeValue, value)));
}
CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       const CUkernelNodeAttrValue *value) {
    return STARTED(node_set_attribute(node, (cudaLaunchAttributeID)attribute,
                                      TWIN(cudaLaunchAttributeValue, value)));
}
CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from) {
    return STARTED(node_copy_attributes(to, from));
}

// Copies and fills

static Status set_copy(const Target *target, const CUDA_MEMCPY3D *given) {
    struct cudaMemcpy3DParms copy;
    TRY(box_from_driver(given, &copy));
    return place_copy_3d(target, &copy);
}

static Status get_copy(CUgraphNode node, CUDA_MEMCPY3D *result) {
    struct cudaMemcpy3DParms copy;
    TRY(node_get_copy(node, &copy));
    return box_for_driver(&copy, result);
}

CUresult cuGraphAddMemcpyNode(COCL_NEW_NODE, const CUDA_MEMCPY3D *copy, CUcontext context) {
    return FOR_CONTEXT(context, set_copy(NEW_NODE, copy));
}
CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *copy) {
    return STARTED(set_copy(THE_NODE, copy));
}
CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMCPY3D *copy, CUcontext context) {
    return FOR_CONTEXT(context, set_copy(ITS_COPY, copy));
}
CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *copy) {
    return STARTED(get_copy(node, copy));
}

#define FILL TWIN(struct cudaMemsetParams, fill)

CUresult cuGraphAddMemsetNode(COCL_NEW_NODE, const CUDA_MEMSET_NODE_PARAMS *fill,
                              CUcontext context) {
    return FOR_CONTEXT(context, place_fill(NEW_NODE, FILL));
}
CUresult cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *fill) {
    return STARTED(place_fill(THE_NODE, FILL));
}
CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context) {
    return FOR_CONTEXT(context, place_fill(ITS_COPY, FILL));
}
CUresult cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *fill) {
    return STARTED(node_get_fill(node, FILL));
}

// Host functions

#define CALL TWIN(struct cudaHostNodeParams, call)

CUresult cuGraphAddHostNode(COCL_NEW_NODE, const CUDA_HOST_NODE_PARAMS *call) {
    return STARTED(place_host(NEW_NODE, CALL));
}
CUresult cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS *call) {
    return STARTED(place_host(THE_NODE, CALL));
}
CUresult cuGraphExecHostNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                      const CUDA_HOST_NODE_PARAMS *call) {
    return STARTED(place_host(ITS_COPY, CALL));
}
CUresult cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *call) {
    return STARTED(node_get_host(node, CALL));
}

// Graphs within graphs

CUresult cuGraphAddChildGraphNode(COCL_NEW_NODE, CUgraph child) {
    return STARTED(place_child(NEW_NODE, child));
}
CUresult cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                            CUgraph child) {
    return STARTED(place_child(ITS_COPY, child));
}
CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child) {
    return STARTED(node_get_child(node, child));
}

// Events

CUresult cuGraphAddEventRecordNode(COCL_NEW_NODE, CUevent event) {
    return STARTED(place_event(NEW_NODE, OPERATION_RECORD, event));
}
CUresult cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event) {
    return STARTED(place_event(THE_NODE, OPERATION_RECORD, event));
}
CUresult cuGraphExecEventRecordNodeSetEvent(CUgraphExec executable, CUgraphNode node,
                                            CUevent event) {
    return STARTED(place_event(ITS_COPY, OPERATION_RECORD, event));
}
CUresult cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent *event) {
    return STARTED(node_get_event(node, OPERATION_RECORD, event));
}
CUresult cuGraphAddEventWaitNode(COCL_NEW_NODE, CUevent event) {
    return STARTED(place_event(NEW_NODE, OPERATION_WAIT, event));
}
CUresult cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event) {
    return STARTED(place_event(THE_NODE, OPERATION_WAIT, event));
}
CUresult cuGraphExecEventWaitNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event) {
    return STARTED(place_event(ITS_COPY, OPERATION_WAIT, event));
}
CUresult cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent *event) {
    return STARTED(node_get_event(node, OPERATION_WAIT, event));
}

// Allocating and freeing

CUresult cuGraphAddMemAllocNode(COCL_NEW_NODE, CUDA_MEM_ALLOC_NODE_PARAMS *parameters) {
    return STARTED(place_allocation(NEW_NODE, TWIN(struct cudaMemAllocNodeParams, parameters)));
}
CUresult cuGraphMemAllocNodeGetParams(CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *parameters) {
    return STARTED(node_get_allocation(node, TWIN(struct cudaMemAllocNodeParams, parameters)));
}
CUresult cuGraphAddMemFreeNode(COCL_NEW_NODE, CUdeviceptr address) {
    return STARTED(place_free(NEW_NODE, pointer_of(address)));
}
CUresult cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr *address) {
    return STARTED(node_get_free(node, TWIN(void *, address)));
}

// Any kind

static CUcontext context_in(const CUgraphNodeParams *given) {
    switch (given->type) {
    case CU_GRAPH_NODE_TYPE_KERNEL: return given->kernel.func ? NULL : given->kernel.ctx;
    case CU_GRAPH_NODE_TYPE_MEMCPY: return given->memcpy.copyCtx;
    case CU_GRAPH_NODE_TYPE_MEMSET: return given->memset.ctx;
    case CU_GRAPH_NODE_TYPE_CONDITIONAL: return given->conditional.ctx;
    default: return NULL;
    }
}

static Status convert_and_place(const Target *target, CUgraphNodeParams *given) {
    struct cudaGraphNodeParams twin;
    memcpy(&twin, TWIN(struct cudaGraphNodeParams, given), sizeof twin);
    if (given->type == CU_GRAPH_NODE_TYPE_BATCH_MEM_OP) return cudaErrorNotSupported;
    if (given->type == CU_GRAPH_NODE_TYPE_MEMCPY)
        return set_copy(target, &given->memcpy.copyParams);
    if (given->type == CU_GRAPH_NODE_TYPE_KERNEL && !given->kernel.func)
        twin.kernel.func = given->kernel.kern;
    TRY(place_any(target, &twin));
    if (given->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC) given->alloc.dptr = (Address)twin.alloc.dptr;
    if (given->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        given->conditional.phGraph_out = twin.conditional.phGraph_out;
    return cudaSuccess;
}

static CUresult set_any(const Target *target, CUgraphNodeParams *given) {
    if (!given) return CUDA_ERROR_INVALID_VALUE;
    return FOR_CONTEXT(context_in(given), convert_and_place(target, given));
}

CUresult cuGraphAddEmptyNode(COCL_NEW_NODE) { return STARTED(place_empty(NEW_NODE)); }
CUresult cuGraphAddNode(COCL_NEW_NODE, CUgraphNodeParams *parameters) {
    return set_any(NEW_NODE, parameters);
}
CUresult cuGraphAddNode_v2(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                           const CUgraphEdgeData *edges, size_t count,
                           CUgraphNodeParams *parameters) {
    Target *target = NEW_NODE;
    target->edges = TWIN(cudaGraphEdgeData, edges);
    return set_any(target, parameters);
}
CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *parameters) {
    return set_any(THE_NODE, parameters);
}
CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                  CUgraphNodeParams *parameters) {
    return set_any(ITS_COPY, parameters);
}
