// Finds a device's OpenCL context for a library, tells the library when cudaDeviceReset ends one,
// and keeps the library's idle objects for each context in a list.
#include "libraries/common/contexts.h"

#include <cuda_runtime_api.h>
#include <stdatomic.h>

#include "util/basics.h"

#define FLAGS_ARE_KNOWN (1U << 31)

bool open_device(void) { return cudaFree(NULL) == cudaSuccess; }

static cudaError_t note_flags(const coclQueue *queue, void *flags) {
    *(atomic_uint *)flags = queue->deviceFlags | FLAGS_ARE_KNOWN;
    return cudaSuccess;
}

unsigned device_flags(void) {
    static atomic_uint known[64];
    atomic_uint unkept = 0;
    int device = 0;
    if (cudaGetDevice(&device) != cudaSuccess) return 0;
    atomic_uint *flags = (size_t)device < COUNT_OF(known) ? &known[device] : &unkept;
    if (!*flags) with_queue(cudaStreamPerThread, note_flags, (void *)flags);
    return *flags & ~FLAGS_ARE_KNOWN;
}

cudaError_t with_device(int device, cudaError_t (*run)(void *data), void *data) {
    int own = device;
    cudaError_t error = cudaGetDevice(&own);
    if (error == cudaSuccess && own != device) error = cudaSetDevice(device);
    if (error != cudaSuccess) return error;
    error = run(data);
    if (own != device) cudaSetDevice(own);
    return error;
}

cudaError_t with_queue(cudaStream_t stream, cudaError_t (*run)(const coclQueue *queue, void *data),
                       void *data) {
    coclQueue queue;
    cudaError_t status = coclStreamBegin(stream, &queue);
    if (status != cudaSuccess) return status;
    status = run(&queue, data);
    cudaError_t ended = coclStreamEnd(&queue);
    return status == cudaSuccess ? ended : status;
}

bool watch_resets(ResetWatch *watch) {
    pthread_mutex_lock(&watch->lock);
    if (!watch->is_registered)
        watch->is_registered = coclAddResetCallback(watch->forget, NULL) == cudaSuccess;
    bool is_registered = watch->is_registered;
    pthread_mutex_unlock(&watch->lock);
    return is_registered;
}

CachedObject *context_cache_take(ContextCache *cache, unsigned long long context_id,
                                 cl_command_queue queue) {
    pthread_mutex_lock(&cache->lock);
    CachedObject **best = NULL;
    for (CachedObject **link = &cache->idle; *link; link = &(*link)->next)
        if ((*link)->context_id == context_id && (!best || (*link)->queue == queue)) best = link;
    CachedObject *object = best ? *best : NULL;
    if (object) *best = object->next;
    pthread_mutex_unlock(&cache->lock);
    return object;
}

void context_cache_put(ContextCache *cache, CachedObject *object) {
    pthread_mutex_lock(&cache->lock);
    object->next = cache->idle;
    cache->idle = object;
    pthread_mutex_unlock(&cache->lock);
}
