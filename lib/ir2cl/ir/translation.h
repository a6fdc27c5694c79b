// The state of one translation, which pipeline.c hands to each pass in turn: the module of LLVM IR,
// its kernels, and the image that is being filled in. The segment is the one buffer that holds all
// of a module's __device__ and __constant__ variables.
#pragma once

#include "image/abi.h"
#include "image/image.h"
#include "ir2cl/ir/ir.h"
#include "ir2cl/ir/options.h"

typedef struct Kernel Kernel;

// Where a device variable is: at an offset in the segment, unless it is managed.
typedef struct {
    PointerSource source;
    uint32_t index;
    uint64_t offset;
    bool is_read_only;
} Placement;

typedef struct {
    LLVMModuleRef module;
    TranslateOptions options;
    Values kernels;
    Kernel *details; // one for each of the kernels, as in image->kernels
    Image *image;
    Map managed;               // names of managed variables
    uint64_t read_only_bytes;  // at the start of the segment
    Map variables;             // global variable -> its Placement
    Map pinned;                // the same by name, for those placed before a split (batches.c)
    const struct Batch *batch; // the one that this process translates, or NULL
} Translation;
