// libcocl has one OpenCL context for each device, and cudaDeviceReset replaces it. Kernels and
// memory belong to a context, so a library that keeps any must know which context they are from,
// and let go of them at a reset. A context is named by its id, which is never used again.
#pragma once

#include <cocl_opencl.h>
#include <pthread.h>
#include <stdbool.h>

// Opens the calling thread's device. False if there is none that works.
bool open_device(void);

// The coclDevice flags of the calling thread's device, or 0 if it can't be opened. The first call
// for a device uses cudaStreamPerThread, so a library makes that call when it creates a handle.
unsigned device_flags(void);

// Calls `run` while the device is the calling thread's current one.
cudaError_t with_device(int device, cudaError_t (*run)(void *data), void *data);

// Calls `run` at once with a queue on the stream, so its work can't be captured in a graph.
// A library that only needs the current device's context passes cudaStreamPerThread.
cudaError_t with_queue(cudaStream_t stream, cudaError_t (*run)(const coclQueue *queue, void *data),
                       void *data);

typedef struct {
    coclResetCallback forget;
    pthread_mutex_t lock;
    bool is_registered;
} ResetWatch;
#define RESET_WATCH_INIT(function)                                                                 \
    { .forget = (function), .lock = PTHREAD_MUTEX_INITIALIZER }

// From the first call on, each reset calls the watch's function. Call this before keeping anything
// from a context. False if memory ran out.
bool watch_resets(ResetWatch *watch);

// A context cache holds objects, such as sets of kernels, that no thread is using now. A thread
// takes one for its context, uses it alone, and puts it back. Each object starts with this.
typedef struct CachedObject {
    struct CachedObject *next;
    unsigned long long context_id;
    cl_command_queue queue; // the last to use it
} CachedObject;

typedef struct {
    pthread_mutex_t lock;
    CachedObject *idle;
} ContextCache;
#define CONTEXT_CACHE_INIT                                                                         \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

// One of the context's objects, or NULL. It prefers one that `queue` used last.
CachedObject *context_cache_take(ContextCache *cache, unsigned long long context_id,
                                 cl_command_queue queue);
void context_cache_put(ContextCache *cache, CachedObject *object);
