// CUDA arrays. One is plain device memory, whose rows and slices follow each other with no gaps.
// A mipmapped array is a chain of them.
#pragma once

#include "driver_functions.h"
#include "runtime/transfer/transfer.h"
#include "texture_types.h"

typedef struct Array {
    cudaArray_t handle;
    cudaMipmappedArray_t mipmap; // that it is a level of, or NULL
    struct Array *next_level;
    Link link;
    Device *device;
    void *texels;
    struct cudaChannelFormatDesc channels;
    struct cudaExtent extent; // as asked for, with 0 for the dimensions that it lacks
    size_t size[3];           // with 1 for those
    size_t texel_bytes;
    unsigned flags;
} Array;

// Checks a format, and gives it as a __COCL_TEXEL_FORMAT.
Status texel_format(const struct cudaChannelFormatDesc *channels, unsigned *format);

static inline size_t channel_bytes_of(unsigned format) { return format & 0xff; }
static inline size_t texel_bytes_of(unsigned format) {
    return channel_bytes_of(format) * (format >> 8 & 0xff);
}

// These four unlock.
Status array_create(const struct cudaChannelFormatDesc *channels, struct cudaExtent extent,
                    unsigned flags, cudaArray_t *handle);
Status mipmap_create(const struct cudaChannelFormatDesc *channels, struct cudaExtent extent,
                     unsigned flags, unsigned levels, cudaMipmappedArray_t *handle);
Status array_destroy(cudaArray_t handle);
Status mipmap_destroy(cudaMipmappedArray_t handle);

Status array_resolve(cudaArray_const_t handle, Array **array);
Status mipmap_resolve(cudaMipmappedArray_const_t handle, unsigned level, Array **array);

// Where a box of an array lies, as one side of a copy. Here x and the width count bytes.
Status array_box(cudaArray_const_t handle, struct cudaPos start, Extent extent, Layout *layout);
// The same for a run of bytes, which goes on from the end of one row into the next.
Status array_run(cudaArray_const_t handle, size_t x, size_t y, size_t bytes, Layout *layout);
// Corrects a 3-D copy, made from its pointers alone, for the sides that are arrays.
Status array_sides(const struct cudaMemcpy3DParms *parameters, Copy *copy);

void arrays_close(Device *device);
