// The part of cuda.h for what the nodes of a graph do. Most kinds have functions that add a node,
// read it, change it, and change an executable's copy of it.
#pragma once

#include "graphs.h"
#include "interop.h"
#include "pools.h"
#include "streams.h"
#include "transfers.h"

// A new node's handle, its graph, and the nodes that it depends on.
#define COCL_NEW_NODE CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count

// Kernels

typedef CUlaunchAttributeID CUkernelNodeAttrID;
typedef CUlaunchAttributeValue CUkernelNodeAttrValue, CUkernelNodeAttrValue_v1;

#define CU_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW
#define CU_KERNEL_NODE_ATTRIBUTE_CLUSTER_DIMENSION CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION
#define CU_KERNEL_NODE_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE                              \
    CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE
#define CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE CU_LAUNCH_ATTRIBUTE_COOPERATIVE
#define CU_KERNEL_NODE_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE                                      \
    CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE
#define CU_KERNEL_NODE_ATTRIBUTE_MEM_SYNC_DOMAIN CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN
#define CU_KERNEL_NODE_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP
#define CU_KERNEL_NODE_ATTRIBUTE_PREFERRED_CLUSTER_DIMENSION                                       \
    CU_LAUNCH_ATTRIBUTE_PREFERRED_CLUSTER_DIMENSION
#define CU_KERNEL_NODE_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT                                  \
    CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
#define CU_KERNEL_NODE_ATTRIBUTE_PRIORITY CU_LAUNCH_ATTRIBUTE_PRIORITY

#define COCL_KERNEL_NODE                                                                           \
    CUfunction func;                                                                               \
    COCL_LAUNCH_SHAPE;                                                                             \
    void **kernelParams, **extra

typedef struct CUDA_KERNEL_NODE_PARAMS_st {
    COCL_KERNEL_NODE;
} CUDA_KERNEL_NODE_PARAMS_v1;

typedef struct CUDA_KERNEL_NODE_PARAMS_v2_st {
    COCL_KERNEL_NODE;
    CUkernel kern; // counts only if `func` is null
    CUcontext ctx;
} CUDA_KERNEL_NODE_PARAMS, CUDA_KERNEL_NODE_PARAMS_v2;

typedef struct CUDA_KERNEL_NODE_PARAMS_v3_st {
    COCL_KERNEL_NODE;
    CUkernel kern;
    CUcontext ctx;
} CUDA_KERNEL_NODE_PARAMS_v3;

// Copies and fills

typedef struct CUDA_MEMCPY_NODE_PARAMS_st {
    int flags, reserved;
    CUcontext copyCtx;
    CUDA_MEMCPY3D copyParams;
} CUDA_MEMCPY_NODE_PARAMS;

#define COCL_FILL_NODE                                                                             \
    CUdeviceptr dst;                                                                               \
    size_t pitch;                                                                                  \
    unsigned value, elementSize;                                                                   \
    size_t width, height

typedef struct CUDA_MEMSET_NODE_PARAMS_st {
    COCL_FILL_NODE;
} CUDA_MEMSET_NODE_PARAMS, CUDA_MEMSET_NODE_PARAMS_v1;

typedef struct CUDA_MEMSET_NODE_PARAMS_v2_st {
    COCL_FILL_NODE;
    CUcontext ctx;
} CUDA_MEMSET_NODE_PARAMS_v2;

// Host functions

typedef struct CUDA_HOST_NODE_PARAMS_st {
    CUhostFn fn;
    void *userData;
} CUDA_HOST_NODE_PARAMS, CUDA_HOST_NODE_PARAMS_v1;

typedef struct CUDA_HOST_NODE_PARAMS_v2_st {
    CUhostFn fn;
    void *userData;
} CUDA_HOST_NODE_PARAMS_v2;

// Graphs within graphs

#define CU_GRAPH_COND_ASSIGN_DEFAULT 0x1

typedef enum CUgraphChildGraphNodeOwnership_enum {
    CU_GRAPH_CHILD_GRAPH_OWNERSHIP_CLONE = 0,
    CU_GRAPH_CHILD_GRAPH_OWNERSHIP_MOVE = 1,
} CUgraphChildGraphNodeOwnership;

typedef enum CUgraphConditionalNodeType_enum {
    CU_GRAPH_COND_TYPE_IF = 0,
    CU_GRAPH_COND_TYPE_WHILE = 1,
    CU_GRAPH_COND_TYPE_SWITCH = 2,
} CUgraphConditionalNodeType;

typedef cuuint64_t CUgraphConditionalHandle;

typedef struct CUDA_CHILD_GRAPH_NODE_PARAMS_st {
    CUgraph graph;
    CUgraphChildGraphNodeOwnership ownership;
} CUDA_CHILD_GRAPH_NODE_PARAMS;

typedef struct CUDA_CONDITIONAL_NODE_PARAMS {
    CUgraphConditionalHandle handle;
    CUgraphConditionalNodeType type;
    unsigned size;
    CUgraph *phGraph_out;
    CUcontext ctx;
} CUDA_CONDITIONAL_NODE_PARAMS;

// Events

typedef struct CUDA_EVENT_RECORD_NODE_PARAMS_st {
    CUevent event;
} CUDA_EVENT_RECORD_NODE_PARAMS;

typedef struct CUDA_EVENT_WAIT_NODE_PARAMS_st {
    CUevent event;
} CUDA_EVENT_WAIT_NODE_PARAMS;

// Allocating and freeing

#define COCL_ALLOCATION_NODE                                                                       \
    CUmemPoolProps poolProps;                                                                      \
    const CUmemAccessDesc *accessDescs;                                                            \
    size_t accessDescCount, bytesize;                                                              \
    CUdeviceptr dptr

typedef struct CUDA_MEM_ALLOC_NODE_PARAMS_v1_st {
    COCL_ALLOCATION_NODE;
} CUDA_MEM_ALLOC_NODE_PARAMS, CUDA_MEM_ALLOC_NODE_PARAMS_v1;

typedef struct CUDA_MEM_ALLOC_NODE_PARAMS_v2_st {
    COCL_ALLOCATION_NODE;
} CUDA_MEM_ALLOC_NODE_PARAMS_v2;

typedef struct CUDA_MEM_FREE_NODE_PARAMS_st {
    CUdeviceptr dptr;
} CUDA_MEM_FREE_NODE_PARAMS;

// Words of memory, and other APIs' semaphores

#define COCL_WORDS_NODE                                                                            \
    CUcontext ctx;                                                                                 \
    unsigned count;                                                                                \
    CUstreamBatchMemOpParams *paramArray;                                                          \
    unsigned flags

typedef struct CUDA_BATCH_MEM_OP_NODE_PARAMS_v1_st {
    COCL_WORDS_NODE;
} CUDA_BATCH_MEM_OP_NODE_PARAMS, CUDA_BATCH_MEM_OP_NODE_PARAMS_v1;

typedef struct CUDA_BATCH_MEM_OP_NODE_PARAMS_v2_st {
    COCL_WORDS_NODE;
} CUDA_BATCH_MEM_OP_NODE_PARAMS_v2;

#define COCL_SEMAPHORE_NODE(action)                                                                \
    CUexternalSemaphore *extSemArray;                                                              \
    const CUDA_EXTERNAL_SEMAPHORE_##action##_PARAMS *paramsArray;                                  \
    unsigned numExtSems

typedef struct CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_st {
    COCL_SEMAPHORE_NODE(SIGNAL);
} CUDA_EXT_SEM_SIGNAL_NODE_PARAMS, CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v1;

typedef struct CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2_st {
    COCL_SEMAPHORE_NODE(SIGNAL);
} CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2;

typedef struct CUDA_EXT_SEM_WAIT_NODE_PARAMS_st {
    COCL_SEMAPHORE_NODE(WAIT);
} CUDA_EXT_SEM_WAIT_NODE_PARAMS, CUDA_EXT_SEM_WAIT_NODE_PARAMS_v1;

typedef struct CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2_st {
    COCL_SEMAPHORE_NODE(WAIT);
} CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2;

// Any kind

typedef struct CUgraphNodeParams_st {
    CUgraphNodeType type;
    int reserved0[3];
    union {
        long long reserved1[29];
        CUDA_MEM_ALLOC_NODE_PARAMS_v2 alloc;
        CUDA_CONDITIONAL_NODE_PARAMS conditional;
        CUDA_EVENT_RECORD_NODE_PARAMS eventRecord;
        CUDA_EVENT_WAIT_NODE_PARAMS eventWait;
        CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2 extSemSignal;
        CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2 extSemWait;
        CUDA_MEM_FREE_NODE_PARAMS free;
        CUDA_CHILD_GRAPH_NODE_PARAMS graph;
        CUDA_HOST_NODE_PARAMS_v2 host;
        CUDA_KERNEL_NODE_PARAMS_v3 kernel;
        CUDA_BATCH_MEM_OP_NODE_PARAMS_v2 memOp;
        CUDA_MEMCPY_NODE_PARAMS memcpy;
        CUDA_MEMSET_NODE_PARAMS_v2 memset;
    };
    long long reserved2;
} CUgraphNodeParams;

// Functions

CUresult cuGraphAddKernelNode(COCL_NEW_NODE, const CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       CUkernelNodeAttrValue *value);
CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID attribute,
                                       const CUkernelNodeAttrValue *value);
CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from);
CUresult cuGraphAddMemcpyNode(COCL_NEW_NODE, const CUDA_MEMCPY3D *copy, CUcontext context);
CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *copy);
CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMCPY3D *copy, CUcontext context);
CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *copy);
CUresult cuGraphAddMemsetNode(COCL_NEW_NODE, const CUDA_MEMSET_NODE_PARAMS *fill,
                              CUcontext context);
CUresult cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *fill);
CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context);
CUresult cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *fill);
CUresult cuGraphAddHostNode(COCL_NEW_NODE, const CUDA_HOST_NODE_PARAMS *call);
CUresult cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS *call);
CUresult cuGraphExecHostNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                      const CUDA_HOST_NODE_PARAMS *call);
CUresult cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *call);
CUresult cuGraphAddChildGraphNode(COCL_NEW_NODE, CUgraph child);
CUresult cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                            CUgraph child);
CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child);
CUresult cuGraphAddEventRecordNode(COCL_NEW_NODE, CUevent event);
CUresult cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event);
CUresult cuGraphExecEventRecordNodeSetEvent(CUgraphExec executable, CUgraphNode node,
                                            CUevent event);
CUresult cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent *event);
CUresult cuGraphAddEventWaitNode(COCL_NEW_NODE, CUevent event);
CUresult cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event);
CUresult cuGraphExecEventWaitNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event);
CUresult cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent *event);
CUresult cuGraphAddMemAllocNode(COCL_NEW_NODE, CUDA_MEM_ALLOC_NODE_PARAMS *parameters);
CUresult cuGraphMemAllocNodeGetParams(CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *parameters);
CUresult cuGraphAddMemFreeNode(COCL_NEW_NODE, CUdeviceptr address);
CUresult cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptr *address);
CUresult cuGraphAddEmptyNode(COCL_NEW_NODE);
CUresult cuGraphAddNode(COCL_NEW_NODE, CUgraphNodeParams *parameters);
CUresult cuGraphAddNode_v2(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
                           const CUgraphEdgeData *edges, size_t count,
                           CUgraphNodeParams *parameters);
CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *parameters);
CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                  CUgraphNodeParams *parameters);
CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *condition, CUgraph graph,
                                        CUcontext context, unsigned value, unsigned flags);

// As CUDA 11 had them
CUresult cuGraphAddKernelNode_v1(COCL_NEW_NODE, const CUDA_KERNEL_NODE_PARAMS_v1 *parameters);
CUresult cuGraphKernelNodeSetParams_v1(CUgraphNode node,
                                       const CUDA_KERNEL_NODE_PARAMS_v1 *parameters);
CUresult cuGraphExecKernelNodeSetParams_v1(CUgraphExec executable, CUgraphNode node,
                                           const CUDA_KERNEL_NODE_PARAMS_v1 *parameters);
CUresult cuGraphKernelNodeGetParams_v1(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1 *parameters);
