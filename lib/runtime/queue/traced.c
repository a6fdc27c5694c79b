// Records a stream's commands in the trace (base/trace.h) once they have run. Device times are
// moved onto the host's clock by way of the moment at which the command was queued.
#include <stdio.h>

#include "runtime/base/trace.h"
#include "runtime/queue/stream.h"

typedef struct {
    Deferred deferred;
    const char *category;
    uint64_t queued;
    char details[TRACE_DETAILS_BYTES], name[];
} Command;

static void finish_command(Stream *stream, Deferred *deferred) {
    Command *command = (Command *)deferred;
    uint64_t queued = command_time(deferred->done, CL_PROFILING_COMMAND_QUEUED);
    uint64_t begin = larger(queued, command_time(deferred->done, CL_PROFILING_COMMAND_START));
    uint64_t end = larger(begin, command_time(deferred->done, CL_PROFILING_COMMAND_END));
    trace_span(stream->device->ordinal, stream->device->info.name, stream->id, command->category,
               command->name, command->details, command->queued + begin - queued, end - begin);
    free(command);
}

static _Thread_local uint64_t last_queued;

cl_event *trace_wants(cl_event *event) {
    *event = NULL;
    if (!trace_is_recording()) return NULL;
    last_queued = host_clock();
    return event;
}

void trace_with_details(Stream *stream, const char *category, const char *name, const char *details,
                        cl_event event) {
    if (!event) return;
    size_t size = strlen(name) + 1;
    Command *command = malloc(sizeof *command + size);
    if (!command) {
        clReleaseEvent(event);
        return;
    }
    *command = (Command){.category = category, .queued = last_queued};
    snprintf(command->details, sizeof command->details, "%s", details);
    memcpy(command->name, name, size);
    stream_defer(stream, &command->deferred, finish_command, event);
}

void trace_command(Stream *stream, const char *category, const char *name, cl_event event) {
    trace_with_details(stream, category, name, "", event);
}
