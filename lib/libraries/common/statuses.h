// Each of CUDA's libraries has its own type of status, but they all say much the same. Inside, a
// library works with the CUDA runtime's statuses. It describes its own in a StatusCodes, and
// converts just before an API function returns.
#pragma once

#include <cuda_runtime_api.h>
#include <library_types.h>
#include <stdbool.h>

// Success is 0 in every library.
typedef struct {
    int invalid_value, out_of_memory, not_supported;
    int lacks_doubles; // the device has no double precision
    int failed;        // for anything else
} StatusCodes;

int library_status(const StatusCodes *codes, cudaError_t error);

// Gives the part of a version that `property` names. False if an argument is not valid.
bool version_part(libraryPropertyType property, int major, int minor, int patch, int *value);

// Defines the two functions by which a library tells its version, such as cufftGetVersion and
// cufftGetProperty, from its header's macros. `invalid` is its status for a bad argument.
#define DEFINE_VERSION_CALLS(Status, prefix, PREFIX, invalid)                                      \
    Status prefix##GetVersion(int *version) {                                                      \
        if (!version) return invalid;                                                              \
        *version = PREFIX##_VERSION;                                                               \
        return (Status)0;                                                                          \
    }                                                                                              \
    Status prefix##GetProperty(libraryPropertyType property, int *value) {                         \
        return version_part(property, PREFIX##_VER_MAJOR, PREFIX##_VER_MINOR, PREFIX##_VER_PATCH,  \
                            value)                                                                 \
                   ? (Status)0                                                                     \
                   : (invalid);                                                                    \
    }
