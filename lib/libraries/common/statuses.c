// Converts the CUDA runtime's statuses to those of a library such as cuBLAS, and answers questions
// about a library's version.
#include "libraries/common/statuses.h"

int library_status(const StatusCodes *codes, cudaError_t error) {
    switch (error) {
    case cudaSuccess: return 0;
    case cudaErrorInvalidValue: return codes->invalid_value;
    case cudaErrorMemoryAllocation: return codes->out_of_memory;
    case cudaErrorNotSupported: return codes->not_supported;
    case cudaErrorNoKernelImageForDevice: return codes->lacks_doubles;
    default: return codes->failed;
    }
}

bool version_part(libraryPropertyType property, int major, int minor, int patch, int *value) {
    if (!value || (unsigned)property > PATCH_LEVEL) return false;
    *value = property == MAJOR_VERSION ? major : property == MINOR_VERSION ? minor : patch;
    return true;
}
