// Constructors for the structures that describe 3-D memory.
#pragma once

#include "driver_types.h"
#include "host_defines.h"

__COCL_HOST_DEVICE struct cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch,
                                                             size_t width, size_t height) {
    struct cudaPitchedPtr pitched = {pointer, pitch, width, height};
    return pitched;
}

__COCL_HOST_DEVICE struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    struct cudaPos position = {x, y, z};
    return position;
}

__COCL_HOST_DEVICE struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    struct cudaExtent extent = {width, height, depth};
    return extent;
}
