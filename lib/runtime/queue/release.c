// Releases OpenCL buffers, or keeps them for later if a release could wait for a kernel that is
// itself waiting for the host. Each device has a short list of those.
#include "runtime/queue/release.h"

#include "runtime/queue/worker.h"

// A device may never be seen idle, so there is a limit.
enum { MOST_KEPT = 256 };

static struct {
    size_t count;
    cl_mem buffers[MOST_KEPT];
} kept[MAX_DEVICES];

void buffer_release(const Device *device, cl_mem buffer) {
    size_t *count = &kept[device->ordinal].count;
    if (*count == MOST_KEPT) buffers_release_kept(device);
    kept[device->ordinal].buffers[(*count)++] = buffer;
    if (!device->info.is_gpu || !streams_may_be_polling(device)) buffers_release_kept(device);
}

bool buffers_release_kept(const Device *device) {
    size_t count = kept[device->ordinal].count;
    // The release would wait for a kernel that never ends.
    if (device->is_abandoned) count = 0;
    for (size_t i = 0; i < count; i++) clReleaseMemObject(kept[device->ordinal].buffers[i]);
    kept[device->ordinal].count = 0;
    return count;
}
