// A stream is an in-order OpenCL queue, with CUDA's rules of ordering on top.
#pragma once

#include "runtime/device/device.h"

// Bookkeeping that must wait until a stream has reached some point. It is the first field of its
// owner, and `finish` runs under the lock whenever the runtime next notices.
typedef struct Deferred {
    Link link;
    uint64_t position;
    cl_event done;
    void (*finish)(Stream *stream, struct Deferred *deferred);
} Deferred;

typedef struct {
    cudaGraphNode_t *items;
    size_t count, capacity;
} NodeList;

// A reference to a stream's stop word (queue/stop.h). With no buffer, the stream has not stopped.
typedef struct {
    Device *device;
    cl_mem buffer;
} StopWord;

// The host memory that a stream's work uses (sharing/claim.h).
typedef struct {
    List all, pending; // the second are those of the operation being queued
    size_t count;
    Link claiming;
    bool must_publish, publishes_at_end; // before and after that operation
    struct Uses *ending;                 // with it
    // For sharing/delivery.c.
    cl_event marker;
    uint64_t marked, due;
} Claims;

// What a stream has queued since it was last flushed (queue/flush.h).
typedef struct {
    uint64_t operations, duration;
    bool was_seen; // by the thread that flushes
    Link unflushed;
} Batch;

// The launch attributes of a stream, a launch or a graph's node (work/hints.h).
typedef struct {
    struct cudaAccessPolicyWindow window;
    enum cudaSynchronizationPolicy policy;
    enum cudaClusterSchedulingPolicy scheduling;
    cudaLaunchMemSyncDomain domain;
    cudaLaunchMemSyncDomainMap domain_map;
    dim3 cluster, preferred_cluster;
    int priority, carveout, is_cooperative, is_updatable;
} Hints;

struct Stream {
    Device *device;
    cudaStream_t handle;
    cl_command_queue queue, resting_queue; // see timer.c
    bool is_timed, has_changed_queue;
    uint64_t timed_until;
    Batch batch;
    uint64_t id;
    unsigned flags, references;
    void *driver_context; // that was current when the program made it, or NULL
    Hints hints;

    // A position counts the operations queued so far.
    uint64_t position, finished;
    uint64_t legacy_followed; // the legacy stream's position when this stream last waited for it
    cl_event mark;            // completes at position `marked`
    uint64_t marked;
    uint64_t writes_host_until; // the position of the last operation that may write host memory
    // The positions of its last kernel that can fail, and of that or a later wait for one.
    uint64_t may_fail_until, may_stop_until;
    uint64_t polls_until; // the position of its last kernel that polls, and so may never end
    uint64_t polls_ended, polls_outlasted; // what build/loading.c has found of such positions
    Link all, active, unjoined, deferring, dying;
    List deferred;
    struct Worker *worker;

    Claims claims;
    unsigned open_brackets; // calls of coclStreamBegin that have not ended
    Report *report;
    cl_mem context; // the report's buffer, which has the stop word
    cl_mem spill;   // shared memory that does not fit in local memory
    size_t spill_bytes;

    Capture *capture;
    Link captured;
    NodeList frontier; // what the next captured operation depends on
};

Status stream_create(Device *device, unsigned flags, Stream **stream);
// Queued work still runs.
Status stream_destroy(cudaStream_t handle);
// Understands the default streams, and gives the device's sticky error.
Status stream_resolve(cudaStream_t handle, Stream **stream);

// These keep a stream alive across a call that unlocks.
void stream_retain(Stream *stream);
void stream_release(Stream *stream);

// Must precede each operation's commands, with the lock held from then on. Gives the device's
// sticky error.
Status stream_begin(Stream *stream);
// The same, for commands that add to an operation and need no ordering of their own.
void stream_advance(Stream *stream);
// Follows each operation's commands.
Status stream_end(Stream *stream);

// Notes that the operation being queued may write host memory.
static inline void stream_writes_host(Stream *stream) {
    stream->writes_host_until = stream->position;
}
// Notes that it polls, and so may never end.
static inline void stream_polls(Stream *stream) { stream->polls_until = stream->position; }
// Whether any stream has an operation that may write host memory, and is not known to have
// finished.
bool streams_may_write_host(void);

// Enough operations to make the cost of changing queues small.
enum { TIMED_OPERATIONS = 512 };
// Makes at least that many of the operations that come next keep their times.
Status stream_start_timer(Stream *stream, uint64_t operations);
// Stops keeping times, if none has been asked for lately and that is quicker.
Status stream_rest_timer(Stream *stream);
// Makes a queue wait for all that another holds now.
Status queue_follow(const Device *device, cl_command_queue queue, cl_command_queue other);

// An event that completes when the stream's work so far is done and visible to the host. It stays
// the stream's, and lasts until the stream's next mark.
Status stream_mark(Stream *stream, cl_event *mark);
// A marker that implies nothing more, for the caller to release.
Status stream_marker(Stream *stream, cl_event *marker);
Status queue_marker(const Device *device, cl_command_queue queue, cl_event *marker);
// Offers the marker that has just been queued, to save stream_mark from making another.
Status stream_offer_mark(Stream *stream, cl_event marker);
// Makes later work wait for an event of any device.
Status stream_await(Stream *stream, Device *device, cl_event event);
// Makes later work wait for all that `other` holds now, and stop if that does.
Status stream_follow(Stream *stream, Stream *other);

// Unlocks.
Status stream_wait(Stream *stream);
// Notes that the stream has been seen to reach a position that was marked or waited for.
void stream_reached(Stream *stream, uint64_t position);
// What the API's functions of these names do. The first unlocks.
Status stream_synchronize(cudaStream_t handle);
Status stream_query(cudaStream_t handle);

// Takes over `done`; given NULL, it makes a marker.
void stream_defer(Stream *stream, Deferred *deferred, void (*finish)(Stream *, Deferred *),
                  cl_event done);
// Finishes the deferred work that is due, in every stream.
void streams_reap(Device *device);
// Waits for every stream; a failure becomes the device's sticky error. Unlocks.
void streams_drain(Device *device);
void streams_drain_all(void);
void streams_close(Device *device);

// Takes over a command's event, and fails the device if the command turns out to have failed.
void stream_check_later(Stream *stream, cl_event event);

// 0 if the device keeps no times.
uint64_t command_time(cl_event event, cl_profiling_info moment);

// Tracing (traced.c).
// Where an enqueue should leave its event: `event` while recording, else NULL.
cl_event *trace_wants(cl_event *event);
// Records the command once it has run, and releases the event. Does nothing without an event.
void trace_command(Stream *stream, const char *category, const char *name, cl_event event);
// The same, with details as trace_span takes them.
enum { TRACE_DETAILS_BYTES = 128 };
void trace_with_details(Stream *stream, const char *category, const char *name, const char *details,
                        cl_event event);

// Host steps (worker.c). A step runs on the host, in stream order and without the lock, on a copy
// of the `size` bytes at `data`. Its failure becomes the device's sticky error. Once this has
// returned success the step will run, and otherwise it will not.
typedef Status (*HostStep)(void *data);
Status stream_host_step(Stream *stream, HostStep step, const void *data, size_t size);
// Waits for the steps that are queued.
void stream_stop_worker(Stream *stream);
void streams_stop_workers(Device *device);
