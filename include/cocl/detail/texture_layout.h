// What the runtime tells kernels about a texture or surface. An object's handle is the device
// address of one of these for each mipmap level. Released programs depend on this layout.
#pragma once

#include "../host_defines.h"

// How a channel's bits become a value.
enum __cocl_channel_kind {
    __COCL_CHANNEL_UNSIGNED,
    __COCL_CHANNEL_SIGNED,
    __COCL_CHANNEL_FLOAT,
    __COCL_CHANNEL_UNSIGNED_NORMALISED,
    __COCL_CHANNEL_SIGNED_NORMALISED,
    __COCL_CHANNEL_SRGB // an index into the table at `colours`; the last of several is a fraction
};

#define __COCL_TEXEL_FORMAT(channel_bytes, channels, kind)                                         \
    ((unsigned)(channel_bytes) | (unsigned)(channels) << 8 | (unsigned)(kind) << 16)

// The low six bits of `modes` are each axis's cudaTextureAddressMode, x first.
enum {
    __COCL_TEXTURE_LINEAR = 1 << 6,
    __COCL_TEXTURE_NORMALISED = 1 << 7,
    __COCL_TEXTURE_LINEAR_LEVELS = 1 << 8,
    __COCL_TEXTURE_SEAMLESS = 1 << 9
};

struct __align__(16) __cocl_texture {
    unsigned long long texels;
    unsigned pitch, format; // the bytes from one row to the next; a __COCL_TEXEL_FORMAT
    int size[3];            // at least 1; the last counts the slices, layers or faces
    unsigned modes;
    unsigned border[4];                     // as the channels' values
    float level_bias, min_level, max_level; // the limits are levels that exist
    unsigned colours;                       // the bytes from here to a table of 256 floats
};
