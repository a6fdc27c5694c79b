// What every part of libcocl shares. The core is guarded by one lock, which an API face takes
// around a single call into it. Only functions marked "Unlocks" let go of it, to wait or to build,
// and whatever their caller has looked up may have changed when they return.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "cocl_opencl.h"
#include "util/basics.h"
#include "util/list.h"

#define EXPORT __attribute__((visibility("default")))
#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

enum { MAX_DEVICES = 16, WARP_SIZE = 32 };

typedef struct Allocation Allocation;
typedef struct Capture Capture;
typedef struct Device Device;
typedef struct Graph Graph;
typedef struct HostRange HostRange;
typedef struct Node Node;
typedef struct Region Region;
typedef struct Report Report;
typedef struct Stream Stream;

// The driver API's CUresult uses the same numbers.
typedef cudaError_t Status;

#define TRY(call)                                                                                  \
    do {                                                                                           \
        Status tried = (call);                                                                     \
        if (__builtin_expect(tried != cudaSuccess, 0)) return tried;                               \
    } while (0)
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) return cudaErrorInvalidValue;                                            \
    } while (0)

Status status_of(cl_int error);
const char *status_name(Status status);
const char *status_text(Status status);

// Prints "cocl: ..." on stderr, for failures that a status alone would not explain.
void complain(const char *pattern, ...) PRINTF_LIKE(1);

// A C++ name as its source spells it, if the process has a demangler.
void readable_name(const char *mangled, char *name, size_t size);

// The lock (lock.c).

// Takes the lock for a call from outside, unless the runtime can't be used from here.
bool runtime_enter(void);
Status runtime_leave(Status status);
// Why it can't be, and making that so for good.
Status runtime_refusal(void);
void runtime_refuse(Status status);
void runtime_lock(void);
void runtime_unlock(void);
// Unlocks until another thread calls runtime_announce.
void runtime_await(void);
void runtime_announce(void);
// From now on every call has the default floating-point environment, for a driver that runs kernels
// in the thread that calls it.
void runtime_shield_every_call(void);
// Runs a function when the calling thread ends, or before the exit handlers if it calls exit.
// Unlocks.
void runtime_at_thread_end(void (*run)(void *));
// The thread takes none of the program's signals.
Status runtime_start_thread(pthread_t *thread, void *(*run)(void *), void *data);

// The few things that lower layers must have done which involve all layers. lifecycle/process.c
// provides them, before the first call of an API goes any further.
typedef struct {
    Status (*find_devices)(void); // unlocks
    Status (*open_device)(Device *device);
    // Makes exit wait for queued work before it runs any handler that is registered by now.
    // Unlocks.
    void (*drain_first_at_exit)(void);
    // Has the calling thread's default streams destroyed when it ends.
    void (*watch_thread)(void);
    // Frees copies of host memory to make room on the device, and says whether there were any.
    bool (*trim_mirrors)(const Device *device, size_t size);
} Lifecycle;
extern const Lifecycle *lifecycle;

typedef struct {
    Status last_error;
    int device;
    unsigned depth;          // of calls into the runtime; at least 1 in the threads that build
    void *driver_context;    // the top of its stack of the driver API's contexts, or NULL
    bool used_device;        // so that the driver API can treat its primary context as current
    bool in_callback;        // CUDA forbids calls from a stream's host function
    bool is_background;      // one of the threads that build
    bool only_loads;         // a program that the cache lacks gives cudaErrorNotReady
    bool per_thread_default; // stream 0 means cudaStreamPerThread during this call
    enum cudaStreamCaptureMode capture_mode;
    cudaStream_t streams[MAX_DEVICES];
} Thread;
extern _Thread_local Thread this_thread;

// Handles (handle.c). A handle is a number, so a stale or invented one is refused safely.

typedef enum {
    HANDLE_STREAM = 1,
    HANDLE_EVENT,
    HANDLE_FUNCTION,
    HANDLE_POOL,
    HANDLE_GRAPH,
    HANDLE_NODE,
    HANDLE_EXECUTABLE,
    HANDLE_ARRAY,
    HANDLE_MIPMAP,
    HANDLE_CONTEXT,
    HANDLE_MODULE,
    HANDLE_LINK,
    HANDLE_REFERENCE,
    HANDLE_PIECE,
    HANDLE_USER_OBJECT,
} HandleKind;

// NULL when memory runs out.
void *handle_create(HandleKind kind, void *object);
// NULL unless the handle is live and of that kind.
void *handle_object(HandleKind kind, const void *handle);
void handle_destroy(const void *handle);
