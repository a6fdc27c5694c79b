// CUDA's driver API, implemented by libcuda. It shares devices, memory, streams and events with the
// runtime API. Modules are cocl's images, from `cocl --cubin`, `--ptx`, `--fatbin` or NVRTC.
#pragma once
#define __cuda_cuda_h__ // programs test for this before they use the driver API

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifndef CUDA_VERSION
#define CUDA_VERSION 12090
#endif
#define CUDAAPI
#define CUDA_CB

#include "detail/driver/symbols.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#include "detail/driver/arrays.h"
#include "detail/driver/contexts.h"
#include "detail/driver/devices.h"
#include "detail/driver/graphs.h"
#include "detail/driver/interop.h"
#include "detail/driver/launches.h"
#include "detail/driver/memory.h"
#include "detail/driver/modules.h"
#include "detail/driver/nodes.h"
#include "detail/driver/pools.h"
#include "detail/driver/start.h"
#include "detail/driver/streams.h"
#include "detail/driver/tensor_maps.h"
#include "detail/driver/textures.h"
#include "detail/driver/tools.h"
#include "detail/driver/transfers.h"
#include "detail/driver/virtual_memory.h"

#define COCL_UNSUPPORTED(name, ...) CUresult name(__VA_ARGS__);
#include "detail/driver/unsupported.h"
#undef COCL_UNSUPPORTED

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define COCL_PER_THREAD(name, suffix, version, form, ...)                                          \
    CUresult name##suffix(__VA_ARGS__) __asm__(#name #suffix "_" #form);
#include "detail/driver/entry_points.h"
#endif

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
