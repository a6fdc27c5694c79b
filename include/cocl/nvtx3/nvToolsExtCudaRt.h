// Names for the rows of the timeline that COCL_TRACE writes.
#pragma once

#include "../driver_types.h"
#include "nvToolsExt.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

void nvtxNameCudaStreamA(cudaStream_t stream, const char *name);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

// An event has no row to name.
#define nvtxNameCudaEventA(event, name) ((void)(event), (void)(name))
