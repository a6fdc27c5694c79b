// Makes and describes NCCL's communicators, and refuses those of more than one rank.
#include "communicators.h"

#include <unistd.h>

#include "libraries/common/handles.h"
#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...) DEFINE_UNSUPPORTED(ncclResult_t, ncclInvalidUsage, __VA_ARGS__)
#include <detail/nccl_unsupported.h>

static HandleSet communicators = HANDLE_SET_INIT;
static _Atomic(const char *) last_reason = "";

ncclResult_t failure(ncclResult_t result, const char *reason) {
    last_reason = reason;
    return result;
}

ncclResult_t result_of(cudaError_t error) {
    return error == cudaSuccess ? ncclSuccess
                                : failure(ncclUnhandledCudaError, cudaGetErrorString(error));
}

static ncclResult_t invalid_argument(void) {
    return failure(ncclInvalidArgument, ncclGetErrorString(ncclInvalidArgument));
}

ncclResult_t check_call(ncclComm_t comm, bool arguments_are_valid) {
    if (!handle_exists(&communicators, comm))
        return failure(ncclInvalidArgument, "the communicator does not exist");
    return arguments_are_valid ? ncclSuccess : invalid_argument();
}

const char *ncclGetLastError(ncclComm_t comm) {
    (void)comm;
    return last_reason;
}

const char *ncclGetErrorString(ncclResult_t result) {
    switch (result) {
    case ncclSuccess: return "no error";
    case ncclUnhandledCudaError: return "a CUDA call failed";
    case ncclSystemError: return "a system call failed";
    case ncclInternalError: return "an internal error";
    case ncclInvalidArgument: return "an argument is not valid";
    case ncclInvalidUsage: return "the call is misplaced or not supported";
    case ncclRemoteError: return "another rank failed";
    case ncclInProgress: return "the call is in progress";
    default: return "an unknown result";
    }
}

ncclResult_t ncclGetVersion(int *version) {
    if (!version) return invalid_argument();
    *version = NCCL_VERSION_CODE;
    return ncclSuccess;
}

ncclResult_t ncclMemAlloc(void **pointer, size_t bytes) {
    return result_of(cudaMalloc(pointer, bytes));
}

ncclResult_t ncclMemFree(void *pointer) { return result_of(cudaFree(pointer)); }

ncclResult_t ncclGetUniqueId(ncclUniqueId *id) {
    if (!id) return invalid_argument();
    return getentropy(id, sizeof *id) == 0 ? ncclSuccess : failure(ncclSystemError, "no entropy");
}

static ncclResult_t create(ncclComm_t *comm, int ranks, int rank, int device,
                           const ncclConfig_t *config) {
    if (!comm) return invalid_argument();
    *comm = NULL;
    if (rank < 0 || rank >= ranks || (config && config->magic != COCL_NCCL_CONFIG_MAGIC))
        return invalid_argument();
    if (ranks > 1) {
        static atomic_flag has_said = ATOMIC_FLAG_INIT;
        say_unsupported("NCCL with more than one rank", &has_said);
        return failure(ncclInvalidUsage, "more than one rank is not supported");
    }
    int devices = 0;
    cudaError_t error = cudaGetDeviceCount(&devices);
    if (error != cudaSuccess) return result_of(error);
    if (device < 0 || device >= devices) return invalid_argument();
    *comm = handle_create(&communicators, sizeof **comm);
    if (!*comm) return failure(ncclSystemError, "out of memory");
    (*comm)->device = device;
    return ncclSuccess;
}

ncclResult_t ncclCommInitAll(ncclComm_t *comm, int ranks, const int *devices) {
    // A caller may destroy them all after a failure.
    for (int i = 0; comm && i < ranks; i++) comm[i] = NULL;
    return ranks < 1 ? invalid_argument() : create(comm, ranks, 0, devices ? *devices : 0, NULL);
}

ncclResult_t ncclCommInitRankScalable(ncclComm_t *comm, int ranks, int rank, int id_count,
                                      ncclUniqueId *ids, ncclConfig_t *config) {
    if (id_count < 1 || !ids) return invalid_argument();
    int device = 0;
    cudaError_t error = cudaGetDevice(&device);
    return error == cudaSuccess ? create(comm, ranks, rank, device, config) : result_of(error);
}

ncclResult_t ncclCommInitRankConfig(ncclComm_t *comm, int ranks, ncclUniqueId id, int rank,
                                    ncclConfig_t *config) {
    return ncclCommInitRankScalable(comm, ranks, rank, 1, &id, config);
}

ncclResult_t ncclCommInitRank(ncclComm_t *comm, int ranks, ncclUniqueId id, int rank) {
    return ncclCommInitRankConfig(comm, ranks, id, rank, NULL);
}

ncclResult_t ncclCommSplit(ncclComm_t comm, int colour, int key, ncclComm_t *part,
                           ncclConfig_t *config) {
    (void)key;
    ncclResult_t result = check_call(comm, part != NULL);
    if (result != ncclSuccess) return result;
    *part = NULL;
    return colour == NCCL_SPLIT_NOCOLOR ? result : create(part, 1, 0, comm->device, config);
}

// Copies that are still in a stream don't refer to the communicator, so none is waited for.
ncclResult_t ncclCommFinalize(ncclComm_t comm) { return check_call(comm, true); }

ncclResult_t ncclCommDestroy(ncclComm_t comm) {
    if (!comm) return ncclSuccess;
    ncclResult_t result = check_call(comm, true);
    if (result == ncclSuccess) handle_destroy(&communicators, comm);
    return result;
}

ncclResult_t ncclCommAbort(ncclComm_t comm) { return ncclCommDestroy(comm); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define QUERY(name, Type, parameter, value)                                                        \
    ncclResult_t name(ncclComm_t comm, Type *parameter) {                                          \
        ncclResult_t result = check_call(comm, parameter != NULL);                                 \
        if (result == ncclSuccess) *parameter = value;                                             \
        return result;                                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)
QUERY(ncclCommGetAsyncError, ncclResult_t, error, ncclSuccess)
QUERY(ncclCommCount, int, ranks, 1)
QUERY(ncclCommUserRank, int, rank, 0)
QUERY(ncclCommCuDevice, int, device, comm->device)

// Registering only speeds up exchanges with other ranks.
ncclResult_t ncclCommRegister(ncclComm_t comm, void *array, size_t bytes, void **registration) {
    (void)bytes;
    ncclResult_t result = check_call(comm, registration != NULL);
    if (result == ncclSuccess) *registration = array;
    return result;
}

ncclResult_t ncclCommDeregister(ncclComm_t comm, void *registration) {
    (void)registration;
    return check_call(comm, true);
}
