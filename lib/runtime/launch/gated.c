// Puts off a launch until its stream has reached it, so that the host can test for an earlier
// failure in the kernel's place (gated.h).
#include "runtime/launch/gated.h"

#include "runtime/build/loading.h"
#include "runtime/launch/launch.h"
#include "runtime/queue/stop.h"
#include "runtime/queue/worker.h"

typedef struct {
    Launch launch;
    _Alignas(16) unsigned char parameters[];
} GatedLaunch;

static bool has_only_unstoppable_builds(const Function *function, const Device *device) {
    bool has_build = false;
    for (const Variant *variant = function->variants; variant; variant = variant->next) {
        if (variant->device != device || !variant->kernel) continue;
        if (variant->recipe.stoppable) return false;
        has_build = true;
    }
    return has_build;
}

bool launch_needs_gate(const Stream *stream, const Function *function) {
    const Device *device = stream->device;
    if (device->info.inline_steps || !stream_may_stop_next(stream) ||
        !has_only_unstoppable_builds(function, device) || !loading_must_wait(device))
        return false;
    if (!loading_begin(device)) return true;
    loading_end(device);
    return false;
}

static Status open_gate(Stream *companion, Status status, void *data) {
    GatedLaunch *gated = data;
    if (!status) status = launch_run(companion, &gated->launch);
    free(gated);
    return status;
}

Status launch_gated(Stream *stream, const Function *function, const Launch *launch) {
    const ImageKernel *kernel = function->kernel;
    TRY(stream_begin(stream));
    GatedLaunch *gated = malloc(sizeof *gated + kernel->parameter_bytes);
    if (!gated) return cudaErrorMemoryAllocation;
    gated->launch = *launch;
    gated->launch.parameters =
        memcpy(gated->parameters, launch->parameters, kernel->parameter_bytes);
    gated->launch.replay = NULL;
    Status status = stream_queuing_step(stream, open_gate, gated, true);
    if (status) free(gated);
    TRY(status);
    if (kernel->flags & KERNEL_TAKES_ROUNDS) stream_polls(stream);
    return stream_end(stream);
}
