// The runtime API: cooperative launches. Any grid could synchronise here, but CUDA refuses one
// whose blocks can't all be resident at once, and programs size their grids by that rule.
#include "runtime/api/runtime/api.h"

static Status check_resident(const void *host, dim3 grid, dim3 block, size_t shared_bytes) {
    Device *device;
    Function *function;
    struct cudaDeviceProp properties;
    TRY(device_current(&device));
    TRY(registry_function(host, &function));
    TRY(launch_check(&(Launch){function->handle, grid, block, shared_bytes, NULL, true}));
    device_properties(device, &properties);
    size_t each = function_resident_blocks(function, device, (size_t)block.x * block.y * block.z,
                                           shared_bytes);
    bool fits = (size_t)grid.x * grid.y * grid.z <= each * (size_t)properties.multiProcessorCount;
    return fits ? cudaSuccess : cudaErrorCooperativeLaunchTooLarge;
}

cudaError_t cudaLaunchCooperativeKernel(const void *function, dim3 grid, dim3 block,
                                        void **arguments, size_t sharedBytes, cudaStream_t stream) {
    TRY(API(check_resident(function, grid, block, sharedBytes)));
    Launch shape = {NULL, grid, block, sharedBytes, NULL, true};
    return API(launch_submit(function, &shape, arguments, NULL, stream));
}

TWIN(cudaLaunchCooperativeKernel, ptsz,
     (const void *function, dim3 grid, dim3 block, void **arguments, size_t sharedBytes,
      cudaStream_t stream),
     (function, grid, block, arguments, sharedBytes, stream))
