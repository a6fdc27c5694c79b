// What the files of the runtime API's face share. A function of the face checks its arguments,
// makes one locked call into the core, and records the outcome as the thread's last error.
#pragma once

#include "cuda_runtime_api.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/module/capability.h"
#include "runtime/work/operation.h"

#define API(call) record_error(LOCKED(call))

// Defines the twin of a function, in which stream 0 means cudaStreamPerThread.
#define TWIN(name, suffix, parameters, arguments)                                                  \
    EXPORT cudaError_t name##_##suffix parameters {                                                \
        this_thread.per_thread_default = true;                                                     \
        cudaError_t outcome = name arguments;                                                      \
        this_thread.per_thread_default = false;                                                    \
        return outcome;                                                                            \
    }

static inline cudaError_t record_error(Status status) {
    if (status != cudaSuccess && status != cudaErrorNotReady) this_thread.last_error = status;
    return status;
}

// Descriptions of operations, for streams and for graphs. The symbol ones need the lock.
Status copy_of_3d(const struct cudaMemcpy3DParms *parameters, Copy *copy);
Status copy_to_symbol(const void *symbol, const void *from, size_t size, size_t offset,
                      enum cudaMemcpyKind kind, Copy *copy);
Status copy_from_symbol(void *to, const void *symbol, size_t size, size_t offset,
                        enum cudaMemcpyKind kind, Copy *copy);

// Submits a launch of that shape, with its function and parameters filled in. Unlocks.
Status launch_submit(const void *host, const Launch *shape, void **arguments, void **extra,
                     cudaStream_t stream);
// cudaLaunchKernel, with the parameters in either of the driver API's two forms.
cudaError_t launch_kernel(const void *function, dim3 grid, dim3 block, void **arguments,
                          void **extra, size_t shared_bytes, cudaStream_t stream);
