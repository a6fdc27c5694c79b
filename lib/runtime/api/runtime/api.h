// The runtime API is the cuda* functions of cuda_runtime_api.h, and this is what its files share.
// Each function checks and converts its arguments, makes one call into the core under the runtime's
// lock, and records a failure as the thread's last error. API() does the last two. The driver API
// sits beside this one, and only driver_functions.c calls it.
#pragma once

#include "cuda_runtime_api.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/module/capability.h"
#include "runtime/work/operation.h"

#define API(call) record_error(LOCKED(call))

static inline cudaError_t record_error(Status status) {
    if (status != cudaSuccess && status != cudaErrorNotReady) this_thread.last_error = status;
    return status;
}

// Copies to and from a variable in device code, for streams and for graphs. They need the lock.
Status copy_to_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                      enum cudaMemcpyKind kind, Copy *copy);
Status copy_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                        enum cudaMemcpyKind kind, Copy *copy);
