// Where every launch from the host enters the core, from either the runtime API or the driver API.
// It finds the kernel, gathers the arguments into one block of bytes, and submits the launch to a
// stream.
#include "runtime/work/launches.h"

#include "runtime/plan/occupancy.h"
#include "runtime/texture/texture.h"
#include "runtime/work/operation.h"

Status launch_submit(const void *host, const Launch *shape, void **arguments, void **extra,
                     cudaStream_t stream) {
    Function *function;
    ParameterBlock block;
    TRY(references_refresh());
    TRY(registry_function(host, &function));
    TRY(launch_pack(function, arguments, extra, &block));
    Operation operation = {.kind = OPERATION_LAUNCH, .launch = *shape};
    operation.launch.function = function->handle;
    operation.launch.parameters = block.bytes;
    return operation_submit(stream, &operation, TRANSFER_ASYNC);
}

// Any grid could synchronise here, but CUDA refuses one whose blocks can't all be resident at once,
// and programs size their grids by that rule.
static Status check_resident(const void *host, dim3 grid, dim3 block, size_t shared_bytes) {
    Device *device;
    Function *function;
    struct cudaDeviceProp properties;
    TRY(device_current(&device));
    TRY(registry_function(host, &function));
    TRY(launch_check(&(Launch){function->handle, grid, block, shared_bytes, NULL, true, NULL}));
    device_properties(device, &properties);
    size_t each = function_resident_blocks(function, device, (size_t)block.x * block.y * block.z,
                                           shared_bytes);
    bool fits = (size_t)grid.x * grid.y * grid.z <= each * (size_t)properties.multiProcessorCount;
    return fits ? cudaSuccess : cudaErrorCooperativeLaunchTooLarge;
}

Status launch_submit_cooperative(const void *host, dim3 grid, dim3 block, void **arguments,
                                 size_t shared_bytes, cudaStream_t stream) {
    TRY(check_resident(host, grid, block, shared_bytes));
    Launch shape = {
        .grid = grid, .block = block, .dynamic_bytes = shared_bytes, .is_cooperative = true};
    return launch_submit(host, &shape, arguments, NULL, stream);
}
