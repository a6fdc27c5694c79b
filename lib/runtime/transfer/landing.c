// Keeps each device's landing area (landing.h).
#include "runtime/transfer/landing.h"

#define LANDING_BYTES (4 * MIB)

static struct {
    cl_mem buffer;
    void *memory;
    bool is_taken;
} landings[MAX_DEVICES];

void landing_open(Device *device) {
    __auto_type landing = &landings[device->ordinal];
    if (device->info.reads_by_copy)
        probe_shared_buffer(device, LANDING_BYTES, &landing->buffer, &landing->memory);
}

void landing_close(Device *device) {
    __auto_type landing = &landings[device->ordinal];
    if (landing->buffer) clReleaseMemObject(landing->buffer);
    free(landing->memory);
    memset(landing, 0, sizeof *landing);
}

void *landing_take(Device *device, size_t size) {
    __auto_type landing = &landings[device->ordinal];
    if (!landing->memory || landing->is_taken || size > LANDING_BYTES) return NULL;
    landing->is_taken = true;
    return landing->memory;
}

cl_int landing_fetch(const Device *device, cl_command_queue queue, Place from, size_t size,
                     cl_event *event) {
    return clEnqueueCopyBuffer(queue, from.buffer, landings[device->ordinal].buffer, from.offset, 0,
                               size, 0, NULL, event);
}

void landing_give_back(Device *device) { landings[device->ordinal].is_taken = false; }
