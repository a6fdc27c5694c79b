// The runtime API's functions that cocl lacks, made from their lists.
#include "runtime/api/unsupported.h"
#include "detail/graphics_api.h"
#include "runtime/api/runtime/api.h"

#define COCL_UNSUPPORTED(...)                                                                      \
    DEFINE_UNSUPPORTED(cudaError_t, record_error(cudaErrorNotSupported), __VA_ARGS__)
#include "detail/graphics_unsupported.h"
#include "detail/runtime_unsupported.h"
