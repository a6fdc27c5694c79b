// The functions of cuRAND that cocl lacks, made from their list.
#include <curand.h>

#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...)                                                                      \
    DEFINE_UNSUPPORTED(curandStatus_t, CURAND_STATUS_TYPE_ERROR, __VA_ARGS__)
#include <detail/curand_unsupported.h>
