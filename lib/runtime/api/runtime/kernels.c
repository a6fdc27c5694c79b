// The runtime API's functions that launch a kernel or ask about one. A program names a kernel by
// the address of its stub, the host function that the compiler emits in its place. A launch with
// <<<>>> arrives here too, by way of compiler.c.
#include "runtime/api/runtime/api.h"
#include "runtime/launch/attributes.h"
#include "runtime/work/launches.h"

cudaError_t cudaLaunchKernel(const void *function, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
    return API(launch_submit(function,
                             &(Launch){.grid = grid, .block = block, .dynamic_bytes = sharedBytes},
                             arguments, NULL, stream));
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t sharedBytes, cudaStream_t stream) {
    return API(launch_submit_cooperative(function, grid, block, arguments, sharedBytes, stream));
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *function,
                                void **arguments) {
    return API(launch_submit_configured(config, function, arguments, NULL));
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *handle, const void *function) {
    return API(kernel_handle(handle, function));
}

// A kernel suits every device, so the handle of its function serves.
cudaError_t cudaGetKernel(cudaKernel_t *kernel, const void *function) {
    cudaFunction_t handle;
    if (!kernel) return record_error(cudaErrorInvalidValue);
    TRY(cudaGetFuncBySymbol(&handle, function));
    *kernel = (cudaKernel_t)handle;
    return cudaSuccess;
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                            int value, int device) {
    Device *resolved;
    TRY(API(device_get(device, &resolved)));
    return cudaFuncSetAttribute(kernel, attribute, value);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *function) {
    return API(kernel_attributes(attributes, function));
}

cudaError_t cudaFuncSetAttribute(const void *function, enum cudaFuncAttribute attribute,
                                 int value) {
    return API(kernel_set_attribute(function, attribute, value));
}

cudaError_t cudaFuncSetCacheConfig(const void *function, enum cudaFuncCache config) {
    return API(kernel_set_cache_config(function, config));
}
cudaError_t cudaFuncSetSharedMemConfig(const void *function, enum cudaSharedMemConfig config) {
    return API(kernel_set_bank_size(function, config));
}

cudaError_t cudaFuncGetName(const char **name, const void *function) {
    return API(kernel_name(name, function));
}

cudaError_t cudaFuncGetParamInfo(const void *function, size_t index, size_t *offset, size_t *size) {
    return API(kernel_parameter(function, index, offset, size));
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *function,
                                                          int blockSize, size_t sharedBytes) {
    return API(kernel_occupancy(blocks, function, blockSize, sharedBytes, 0));
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *function, int blockSize, size_t sharedBytes, unsigned flags) {
    return API(kernel_occupancy(blocks, function, blockSize, sharedBytes, flags));
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *function,
                                                      int blocks, int blockSize) {
    return API(kernel_available_shared(sharedBytes, function, blocks, blockSize));
}

cudaError_t cudaOccupancyMaxPotentialClusterSize(int *blocks, const void *function,
                                                 const cudaLaunchConfig_t *config) {
    return API(launch_largest_cluster(blocks, function, config));
}
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *function,
                                           const cudaLaunchConfig_t *config) {
    return API(launch_resident_clusters(clusters, function, config));
}

cudaError_t coclBestBlockSize(int *gridSize, int *blockSize, const void *function,
                              SharedBytesOf sharedBytes, void *data, int limit, unsigned flags) {
    return API(kernel_best_block(gridSize, blockSize, function, sharedBytes, data, limit, flags));
}
