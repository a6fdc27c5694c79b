// Where every launch from the host enters the core, from either the runtime API or the driver API.
// It finds the kernel, gathers the arguments into one block of bytes, and submits the launch to a
// stream.
#include "runtime/work/launches.h"

#include "runtime/plan/occupancy.h"
#include "runtime/texture/texture.h"
#include "runtime/work/hints.h"
#include "runtime/work/ordered.h"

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

static Status count_resident(const void *host, Launch shape, size_t *blocks) {
    Device *device;
    Function *function;
    struct cudaDeviceProp properties;
    TRY(device_current(&device));
    TRY(registry_function(host, &function));
    shape.function = function->handle;
    TRY(launch_check(&shape));
    device_properties(device, &properties);
    size_t threads = (size_t)shape.block.x * shape.block.y * shape.block.z;
    *blocks = function_resident_blocks(function, device, threads, shape.dynamic_bytes) *
              (size_t)properties.multiProcessorCount;
    return cudaSuccess;
}

// Any grid could synchronise here, but CUDA refuses one whose blocks can't all be resident at once,
// and programs size their grids by that rule.
static Status check_resident(const void *host, Launch shape) {
    size_t most;
    TRY(count_resident(host, shape, &most));
    bool fits = (size_t)shape.grid.x * shape.grid.y * shape.grid.z <= most;
    return fits ? cudaSuccess : cudaErrorCooperativeLaunchTooLarge;
}

Status launch_submit_cooperative(const void *host, dim3 grid, dim3 block, void **arguments,
                                 size_t shared_bytes, cudaStream_t stream) {
    Launch shape = {
        .grid = grid, .block = block, .dynamic_bytes = shared_bytes, .is_cooperative = true};
    TRY(check_resident(host, shape));
    return launch_submit(host, &shape, arguments, NULL, stream);
}

static Launch shape_of(const cudaLaunchConfig_t *config) {
    return (Launch){.grid = config->gridDim,
                    .block = config->blockDim,
                    .dynamic_bytes = config->dynamicSmemBytes};
}

// The event that an attribute asks to be recorded, or NULL. It may be at any time from the kernel's
// start to its end.
static cudaEvent_t event_of(const cudaLaunchAttribute *attribute) {
    switch (attribute->id) {
    case cudaLaunchAttributeProgrammaticEvent: return attribute->val.programmaticEvent.event;
    case cudaLaunchAttributeLaunchCompletionEvent:
        return attribute->val.launchCompletionEvent.event;
    default: return NULL;
    }
}

Status launch_submit_configured(const cudaLaunchConfig_t *config, const void *host,
                                void **arguments, void **extra) {
    Stream *stream;
    REQUIRE(config);
    TRY(stream_resolve(config->stream, &stream));
    Hints hints = stream->hints;
    TRY(hints_of_config(config, &hints));
    Launch shape = shape_of(config);
    shape.is_cooperative = hints.is_cooperative;
    if (shape.is_cooperative) TRY(check_resident(host, shape));
    TRY(launch_submit(host, &shape, arguments, extra, config->stream));
    TRY(stream_resolve(config->stream, &stream));
    if (stream->capture && stream->frontier.count) node_at(&stream->frontier, 0)->hints = hints;
    for (unsigned i = 0; i < config->numAttrs; i++) {
        cudaEvent_t event = event_of(&config->attrs[i]);
        if (event) TRY(event_record(event, config->stream, false));
    }
    return cudaSuccess;
}

// Programs ask these questions before they have chosen a grid.
static Status count_for_config(const void *host, const cudaLaunchConfig_t *config, size_t *blocks) {
    REQUIRE(config);
    Launch shape = shape_of(config);
    shape.grid = (dim3){1, 1, 1};
    return count_resident(host, shape, blocks);
}

Status launch_largest_cluster(int *blocks, const void *host, const cudaLaunchConfig_t *config) {
    size_t resident;
    REQUIRE(blocks);
    TRY(count_for_config(host, config, &resident));
    *blocks = resident > 0;
    return cudaSuccess;
}

Status launch_resident_clusters(int *clusters, const void *host, const cudaLaunchConfig_t *config) {
    size_t resident;
    REQUIRE(clusters);
    TRY(count_for_config(host, config, &resident));
    TRY(hints_of_config(config, &(Hints){0}));
    *clusters = (int)resident;
    return cudaSuccess;
}
