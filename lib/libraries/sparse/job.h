// A job is one call of cuSPARSE: its handle's settings, its work on the device (common/work.h), and
// the first reason found to refuse it. After a refusal nothing more is launched, so an operation
// checks its arguments before it writes to any, and need not return early. A *query*, such as
// cusparseSpMV_bufferSize, runs the same code as its operation, but only the checks take effect.
#pragma once

#include <cusparse.h>
#include <limits.h>

#include "libraries/common/handles.h"
#include "tasks.h"

// The most rows, columns or entries. It leaves room in an int for rounding up to whole tiles.
enum { MOST_ITEMS = INT_MAX - 0xffff };

// Scratch memory comes from the device's pool, and the program's buffers are never used. Their size
// is not 0, since some calls take a null buffer to be a query.
enum { BUFFER_BYTES = 128 };

typedef struct {
    Work work;
    cusparseStatus_t refusal;
    bool is_query, has_device_scalars;
} Job;

Job begin_job(cusparseHandle_t handle);
Job begin_query(cusparseHandle_t handle);
cusparseStatus_t finish_job(Job *job);

// The body of an API function that has a `handle`. The argument is an expression that uses `job`.
#define RUN(...) IN_JOB(begin_job, __VA_ARGS__)
// That of a query: one that only checks, and one that also gives its buffer's size in `bytes`.
#define CHECK(...) IN_JOB(begin_query, __VA_ARGS__)
#define ASK(...) CHECK(__VA_ARGS__, require(job, bytes) && (*bytes = BUFFER_BYTES))
#define IN_JOB(begin, ...)                                                                         \
    Job own_job = begin(handle), *job = &own_job;                                                  \
    (void)(__VA_ARGS__);                                                                           \
    return finish_job(job)

// Each refuses the job unless its condition holds, and gives whether the job is still accepted.
bool refuse_unless(Job *job, bool condition, cusparseStatus_t refusal);
static inline bool require(Job *job, bool condition) {
    return refuse_unless(job, condition, CUSPARSE_STATUS_INVALID_VALUE);
}
static inline bool support(Job *job, bool condition) {
    return refuse_unless(job, condition, CUSPARSE_STATUS_NOT_SUPPORTED);
}
// That kernels can reach an array. A query's arrays need not exist yet.
bool require_array(Job *job, const void *array, size_t count, size_t size);

// False for a query, and after a refusal or failure.
static inline bool is_running(const Job *job) { return job->work.status == cudaSuccess; }

static inline int *scratch_ints(Job *job, int count) {
    return work_scratch(&job->work, (size_t)count * sizeof(int));
}

// Waits for an int in device memory. It is 0 unless the job is running.
int read_int(Job *job, const int *number);

// Copies a result to where the handle's pointer mode says that it is, and waits if that is the
// host.
void require_result(Job *job, const void *result, size_t bytes);
void deliver(Job *job, void *result, const void *from, size_t bytes);

// For the functions that make and end descriptors and plans. `result` points to the program's
// pointer, and the new object is a copy of `first`.
cusparseStatus_t create_object(HandleSet *set, void *result, const void *first, size_t size);
cusparseStatus_t destroy_object(HandleSet *set, const void *object);
