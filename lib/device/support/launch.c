// The device's side of dynamic parallelism, in which a kernel launches other kernels. A launch is a
// record in Context.launch_queue (image/abi.h), which the runtime reads when the kernel has ended
// or stalled. Once a grid has made an event, its launches run one after another, which is an order
// that every event allows.
#include "device/support/support.h"

#include <stddef.h>

// These are cudaError_t's values.
enum { SUCCESS, BAD_VALUE, NO_MEMORY, BAD_CONFIGURATION = 9, BAD_PITCH = 12, BAD_DIRECTION = 21 };
enum { TOO_MANY_PENDING = 69, NOT_SUPPORTED = 801 };
enum { DEVICE_TO_DEVICE = 3, ANY_DIRECTION, SHARED_SPACE = 1, LOCAL_SPACE };
enum { TAIL_STREAM = 3, FIRE_AND_FORGET, FIRST_HANDLE = 16 };
enum { MOST_THREADS = 1024, MOST_DEPTH = 64, MOST_ROWS = 65535 };

typedef struct {
    unsigned x, y, z;
} Dimensions;

// Between the chevrons and the call, in thread variables.
typedef struct {
    Dimensions size;
    unsigned extra;
} PendingLaunch;

__attribute__((const)) Context *__cocl_context_for_launches(void);
__attribute__((const)) int *__cocl_thread_variable_error(void);
__attribute__((const)) PendingLaunch *__cocl_thread_variable_grid(void);  // with the shared bytes
__attribute__((const)) PendingLaunch *__cocl_thread_variable_block(void); // with the stream
__attribute__((const)) unsigned __cocl_space_of(const void *pointer);
void *malloc(size_t bytes);
void free(void *pointer);

static int record_error(int error) {
    if (error) *__cocl_thread_variable_error() = error;
    return error;
}

int cudaPeekAtLastError(void) { return *__cocl_thread_variable_error(); }

int cudaGetLastError(void) {
    int error = cudaPeekAtLastError();
    *__cocl_thread_variable_error() = SUCCESS;
    return error;
}

static LaunchQueue *launch_queue(void) {
    return (LaunchQueue *)__cocl_context_for_launches()
        ->launch_queue; // NOLINT(performance-no-int-to-ptr)
}

// These are even. Each block's default stream has an odd number.
static unsigned new_stream(void) {
    return FIRST_HANDLE + 2 * __atomic_fetch_add(&launch_queue()->streams, 1, __ATOMIC_RELAXED);
}

static unsigned stream_number(size_t handle) {
    if (launch_queue()->has_events) return EVERY_STREAM;
    if (handle >= FIRST_HANDLE) return (unsigned)handle;
    if (handle == FIRE_AND_FORGET) return new_stream();
    unsigned row = REGISTER(ctaid_z) * REGISTER(nctaid_y) + REGISTER(ctaid_y);
    return 2 * (row * REGISTER(nctaid_x) + REGISTER(ctaid_x)) + 1;
}

void *cudaGetParameterBuffer(size_t alignment, size_t bytes) {
    (void)alignment;
    LaunchQueue *queue = launch_queue();
    unsigned size = (unsigned)(sizeof(QueuedLaunch) + bytes + LAUNCH_ALIGNMENT - 1) &
                    -(unsigned)LAUNCH_ALIGNMENT;
    // Once the queue is full its count stops, so that it can't wrap around.
    unsigned offset = queue->used > queue->capacity
                          ? queue->capacity
                          : __atomic_fetch_add(&queue->used, size, __ATOMIC_RELAXED);
    if (offset + size > queue->capacity) {
        record_error(TOO_MANY_PENDING);
        return NULL;
    }
    QueuedLaunch *launch = (QueuedLaunch *)((char *)(queue + 1) + offset);
    launch->size = size;
    launch->kernel = 0;
    return launch + 1;
}

int cudaLaunchDevice(void *kernel, void *parameters, Dimensions grid, Dimensions block,
                     unsigned shared_bytes, void *stream) {
    if (!parameters) return record_error(TOO_MANY_PENDING);
    // Taking 1 away makes a size of 0 too large.
    if (grid.x - 1 >= __INT_MAX__ || grid.y - 1 >= MOST_ROWS || grid.z - 1 >= MOST_ROWS ||
        block.x - 1 >= MOST_THREADS || block.y - 1 >= MOST_THREADS || block.z - 1 >= MOST_DEPTH ||
        block.x * block.y * block.z > MOST_THREADS)
        return record_error(BAD_CONFIGURATION);
    QueuedLaunch *launch = (QueuedLaunch *)parameters - 1;
    *launch = (QueuedLaunch){.size = launch->size,
                             .is_tail = (size_t)stream == TAIL_STREAM,
                             .kernel = (size_t)kernel,
                             .grid = {grid.x, grid.y, grid.z},
                             .block = {block.x, block.y, block.z},
                             .shared_bytes = shared_bytes,
                             .stream = stream_number((size_t)stream)};
    return SUCCESS;
}

// A launch among the arguments of another has nowhere to keep its configuration.
unsigned __cudaPushCallConfiguration(Dimensions grid, Dimensions block, size_t shared_bytes,
                                     void *stream) {
    if (__cocl_thread_variable_grid()->size.x) return (unsigned)record_error(NOT_SUPPORTED);
    *__cocl_thread_variable_grid() = (PendingLaunch){grid, (unsigned)shared_bytes};
    *__cocl_thread_variable_block() = (PendingLaunch){block, (unsigned)(size_t)stream};
    return SUCCESS;
}

unsigned __cudaPushCallConfiguration_ptsz(Dimensions grid, Dimensions block, size_t shared_bytes,
                                          void *stream) {
    return __cudaPushCallConfiguration(grid, block, shared_bytes, stream);
}

// Returns where the parameters go, or null.
void *__cocl_finish_launch(void *kernel, unsigned parameter_bytes) {
    PendingLaunch grid = *__cocl_thread_variable_grid(), block = *__cocl_thread_variable_block();
    __cocl_thread_variable_grid()->size.x = 0;
    void *parameters = cudaGetParameterBuffer(LAUNCH_ALIGNMENT, parameter_bytes);
    cudaLaunchDevice(kernel, parameters, grid.size, block.size, grid.extra,
                     (void *)(size_t)block.extra); // NOLINT(performance-no-int-to-ptr)
    return parameters;
}

// Shared and local memory are gone by the time that a transfer runs.
static int outlives_grid(const void *pointer) {
    unsigned space = __cocl_space_of(pointer);
    return pointer && space != SHARED_SPACE && space != LOCAL_SPACE;
}

static int queue_transfer(unsigned kind, const void *to, QueuedTransfer transfer, void *stream) {
    if (!transfer.width || !transfer.height) return SUCCESS;
    if (!outlives_grid(to)) return record_error(BAD_VALUE);
    if (transfer.height > 1 &&
        (transfer.width > transfer.to_pitch || transfer.width > transfer.from_pitch))
        return record_error(BAD_PITCH);
    QueuedTransfer *queued = cudaGetParameterBuffer(LAUNCH_ALIGNMENT, sizeof transfer);
    if (!queued) return TOO_MANY_PENDING;
    *queued = transfer;
    QueuedLaunch *launch = (QueuedLaunch *)queued - 1;
    launch->is_tail = (size_t)stream == TAIL_STREAM;
    launch->stream = stream_number((size_t)stream);
    launch->kernel = kind;
    return SUCCESS;
}

int __cocl_queue_copy(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                      size_t height, int kind, void *stream) {
    if (kind != DEVICE_TO_DEVICE && kind != ANY_DIRECTION) return record_error(BAD_DIRECTION);
    if (width && height && !outlives_grid(from)) return record_error(BAD_VALUE);
    QueuedTransfer copy = {(size_t)to, to_pitch, (size_t)from, from_pitch, width, height};
    return queue_transfer(QUEUED_COPY, to, copy, stream);
}

int __cocl_queue_fill(void *to, size_t pitch, int value, size_t width, size_t height,
                      void *stream) {
    QueuedTransfer fill = {(size_t)to, pitch, (unsigned char)value, pitch, width, height};
    return queue_transfer(QUEUED_FILL, to, fill, stream);
}

int cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                      size_t height, int kind, void *stream) {
    return __cocl_queue_copy(to, to_pitch, from, from_pitch, width, height, kind, stream);
}
int cudaMemcpyAsync(void *to, const void *from, size_t size, int kind, void *stream) {
    return __cocl_queue_copy(to, size, from, size, size, 1, kind, stream);
}
int cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                      void *stream) {
    return __cocl_queue_fill(to, pitch, value, width, height, stream);
}
int cudaMemsetAsync(void *to, int value, size_t size, void *stream) {
    return __cocl_queue_fill(to, size, value, size, 1, stream);
}

int __cocl_is_cooperative(void) { return __cocl_context()->is_cooperative != 0; }

int cudaStreamCreateWithFlags(size_t *stream, unsigned flags) {
    (void)flags;
    *stream = new_stream();
    return SUCCESS;
}

int cudaEventCreateWithFlags(size_t *event, unsigned flags) {
    launch_queue()->has_events = 1;
    return cudaStreamCreateWithFlags(event, flags);
}

// The launches of a grid that has made an event are in order already.
int cudaEventRecord(void *event, void *stream) {
    (void)event, (void)stream;
    return SUCCESS;
}
int cudaEventRecordWithFlags(void *event, void *stream, unsigned flags) {
    return flags ? record_error(BAD_VALUE) : cudaEventRecord(event, stream);
}
int cudaStreamWaitEvent(void *stream, void *event, unsigned flags) {
    return cudaEventRecordWithFlags(event, stream, flags);
}

// A handle is only a number.
int cudaStreamDestroy(void *stream) {
    (void)stream;
    return SUCCESS;
}
int cudaEventDestroy(void *event) { return cudaStreamDestroy(event); }

int cudaMalloc(void **pointer, size_t bytes) {
    *pointer = malloc(bytes);
    return record_error(*pointer ? SUCCESS : NO_MEMORY);
}

int cudaFree(void *pointer) {
    free(pointer);
    return SUCCESS;
}
