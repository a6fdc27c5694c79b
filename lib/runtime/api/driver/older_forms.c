// The functions for graphs and capture as CUDA 11 had them. Programs that were built for it link to
// these by their plain names (plain_names.c), or ask cuGetProcAddress for that version.
#include "runtime/api/driver/face.h"

// The later structure starts with the same fields.
static CUDA_KERNEL_NODE_PARAMS *widen(const CUDA_KERNEL_NODE_PARAMS_v1 *older,
                                      CUDA_KERNEL_NODE_PARAMS *later) {
    return older ? memcpy(later, older, sizeof *older) : NULL;
}
#define WIDENED widen(parameters, &(CUDA_KERNEL_NODE_PARAMS){0})

CUresult cuGraphAddKernelNode_v1(COCL_NEW_NODE, const CUDA_KERNEL_NODE_PARAMS_v1 *parameters) {
    return cuGraphAddKernelNode(node, graph, after, count, WIDENED);
}
CUresult cuGraphKernelNodeSetParams_v1(CUgraphNode node,
                                       const CUDA_KERNEL_NODE_PARAMS_v1 *parameters) {
    return cuGraphKernelNodeSetParams(node, WIDENED);
}
CUresult cuGraphExecKernelNodeSetParams_v1(CUgraphExec executable, CUgraphNode node,
                                           const CUDA_KERNEL_NODE_PARAMS_v1 *parameters) {
    return cuGraphExecKernelNodeSetParams(executable, node, WIDENED);
}

CUresult cuGraphKernelNodeGetParams_v1(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1 *parameters) {
    CUDA_KERNEL_NODE_PARAMS later = {0};
    CUresult result = cuGraphKernelNodeGetParams(node, parameters ? &later : NULL);
    if (parameters && !result) memcpy(parameters, &later, sizeof *parameters);
    return result;
}

CUresult cuGraphInstantiate_v2(CUgraphExec *executable, CUgraph graph, CUgraphNode *faulty,
                               char *log, size_t log_bytes) {
    if (faulty) *faulty = NULL;
    if (log && log_bytes) *log = 0;
    return cuGraphInstantiateWithFlags(executable, graph, 0);
}

CUresult cuGraphExecUpdate_v1(CUgraphExec executable, CUgraph graph, CUgraphNode *faulty,
                              CUgraphExecUpdateResult *outcome) {
    CUgraphExecUpdateResultInfo info = {.result = CU_GRAPH_EXEC_UPDATE_ERROR};
    CUresult result = cuGraphExecUpdate(executable, graph, &info);
    if (faulty) *faulty = info.errorNode;
    if (outcome) *outcome = info.result;
    return result;
}

CUresult cuStreamGetCaptureInfo_v1(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id) {
    return cuStreamGetCaptureInfo(stream, status, id, NULL, NULL, NULL);
}
