// libnccl, from the inside. A communicator is a set of ranks, each a GPU, that exchange arrays.
// Ours have one rank (communicators.c), so every exchange is a copy on one device (exchanges.c).
#pragma once

#include <nccl.h>
#include <stdbool.h>

struct ncclComm {
    int device;
};

// These keep the reason for a failure, for ncclGetLastError.
ncclResult_t failure(ncclResult_t result, const char *reason);
ncclResult_t result_of(cudaError_t error);
ncclResult_t check_call(ncclComm_t comm, bool arguments_are_valid);
