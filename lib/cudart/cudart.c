// What a program gets when it loads libcudart.so.11.0 or libcudart.so.12. The name tells which
// release the program was built for, so this defines the functions whose signature or structures
// depend on that. The loader finds all the others in libcocl. RELEASE is 11 or 12.
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

// Our header declares the same names with the signatures of a later release.
#define cudaGraphInstantiate later_instantiate
#define cudaGraphExecUpdate later_update
#define cudaGetDriverEntryPoint later_entry_point
#include "cuda_runtime_api.h"
#undef cudaGetDriverEntryPoint
#undef cudaGraphInstantiate
#undef cudaGraphExecUpdate
#undef cudaGetDeviceProperties
#undef cudaStreamGetCaptureInfo
#undef cudaStreamUpdateCaptureDependencies
#undef cudaGraphGetEdges
#undef cudaGraphNodeGetDependencies
#undef cudaGraphNodeGetDependentNodes
#undef cudaGraphAddDependencies
#undef cudaGraphRemoveDependencies

#define EXPORT __attribute__((visibility("default")))

// CUDA 12 keeps CUDA 11's structure under this name. It is the start of the later one.
EXPORT cudaError_t cudaGetDeviceProperties(void *properties, int device) {
    struct cudaDeviceProp whole;
    cudaError_t status = cudaGetDeviceProperties_v2(properties ? &whole : NULL, device);
    if (properties && !status)
        memcpy(properties, &whole, offsetof(struct cudaDeviceProp, hostRegisterSupported));
    return status;
}

EXPORT cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                            enum cudaStreamCaptureStatus *status,
                                            unsigned long long *id) {
    return cudaStreamGetCaptureInfo_v2(stream, status, id, NULL, NULL, NULL);
}
EXPORT cudaError_t cudaStreamGetCaptureInfo_ptsz(cudaStream_t stream,
                                                 enum cudaStreamCaptureStatus *status,
                                                 unsigned long long *id) {
    return cudaStreamGetCaptureInfo_v2(stream ? stream : cudaStreamPerThread, status, id, NULL,
                                       NULL, NULL);
}

EXPORT cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                       size_t count, unsigned flags) {
    return cudaStreamUpdateCaptureDependencies_v1(stream, nodes, count, flags);
}
EXPORT cudaError_t cudaStreamUpdateCaptureDependencies_ptsz(cudaStream_t stream,
                                                            cudaGraphNode_t *nodes, size_t count,
                                                            unsigned flags) {
    return cudaStreamUpdateCaptureDependencies_v1(stream ? stream : cudaStreamPerThread, nodes,
                                                  count, flags);
}

EXPORT cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                     size_t *count) {
    return cudaGraphGetEdges_v1(graph, from, to, count);
}
EXPORT cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                size_t *count) {
    return cudaGraphNodeGetDependencies_v1(node, nodes, count);
}
EXPORT cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                  size_t *count) {
    return cudaGraphNodeGetDependentNodes_v1(node, nodes, count);
}
EXPORT cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to, size_t count) {
    return cudaGraphAddDependencies_v1(graph, from, to, count);
}
EXPORT cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                               const cudaGraphNode_t *to, size_t count) {
    return cudaGraphRemoveDependencies_v1(graph, from, to, count);
}

#if RELEASE == 11

// libcocl's function of a name that this file defines too.
static void *find_later(const char *name) {
    void *library = dlopen("libcocl.so.0", RTLD_LAZY | RTLD_NOLOAD);
    void *function = dlsym(library, name);
    dlclose(library);
    return function;
}
#define LATER(model, name) (__extension__(__typeof__(&(model))) find_later(#name))

EXPORT cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                        cudaGraphNode_t *error_node, char *log, size_t log_size) {
    if (error_node) *error_node = NULL;
    if (log && log_size) *log = '\0';
    return cudaGraphInstantiateWithFlags(executable, graph, 0);
}

EXPORT cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t *error_node,
                                       enum cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo info = {.result = cudaGraphExecUpdateError};
    cudaError_t status = LATER(later_update, cudaGraphExecUpdate)(executable, graph, &info);
    if (error_node) *error_node = info.errorNode;
    if (result) *result = info.result;
    return status;
}

// The driver's functions have CUDA 11's signatures too, and an unknown name is an error.
EXPORT cudaError_t cudaGetDriverEntryPoint(const char *name, void **function,
                                           unsigned long long flags) {
    cudaError_t status = cudaGetDriverEntryPointByVersion(name, function, 11080, flags, NULL);
    return status || *function ? status : cudaErrorSymbolNotFound;
}
EXPORT cudaError_t cudaGetDriverEntryPoint_ptsz(const char *name, void **function,
                                                unsigned long long flags) {
    return cudaGetDriverEntryPoint(name, function,
                                   flags ? flags : cudaEnablePerThreadDefaultStream);
}

// These structures have grown at their ends since.
#define ATTRIBUTE_BYTES offsetof(struct cudaFuncAttributes, clusterDimMustBeSet)
#define SAMPLING_BYTES offsetof(struct cudaTextureDesc, seamlessCubemap)

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function) {
    struct cudaFuncAttributes whole;
    cudaError_t status =
        LATER(cudaFuncGetAttributes, cudaFuncGetAttributes)(attributes ? &whole : NULL, function);
    if (attributes && !status) memcpy(attributes, &whole, ATTRIBUTE_BYTES);
    return status;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    struct cudaTextureDesc whole = {0};
    if (sampling) memcpy(&whole, sampling, SAMPLING_BYTES);
    return LATER(cudaCreateTextureObject, cudaCreateTextureObject)(object, resource,
                                                                   sampling ? &whole : NULL, view);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t object) {
    struct cudaTextureDesc whole;
    cudaError_t status = LATER(cudaGetTextureObjectTextureDesc,
                               cudaGetTextureObjectTextureDesc)(sampling ? &whole : NULL, object);
    if (sampling && !status) memcpy(sampling, &whole, SAMPLING_BYTES);
    return status;
}

#endif
