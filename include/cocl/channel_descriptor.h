// cudaCreateChannelDesc<Type>(), the format of texels of a C++ type.
#pragma once

#include "texture_types.h"
#include "vector_types.h"

#ifdef __cplusplus
namespace __cocl {
inline cudaChannelFormatDesc channel_format(int bits, int channels, cudaChannelFormatKind kind) {
    cudaChannelFormatDesc format = {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                    channels > 3 ? bits : 0, kind};
    return format;
}
} // namespace __cocl

// A type that no texel has gets the kind None.
template <class Type> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    return __cocl::channel_format(0, 1, cudaChannelFormatKindNone);
}

#define __COCL_CHANNEL_FORMAT(Type, channels, kind)                                                \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<Type>() {                       \
        return __cocl::channel_format(8 * sizeof(Type) / (channels), channels, kind);              \
    }
#define __COCL_CHANNEL_FORMATS(family, Element, kind)                                              \
    __COCL_CHANNEL_FORMAT(Element, 1, cudaChannelFormatKind##kind)                                 \
    __COCL_CHANNEL_FORMAT(family##1, 1, cudaChannelFormatKind##kind)                               \
    __COCL_CHANNEL_FORMAT(family##2, 2, cudaChannelFormatKind##kind)                               \
    __COCL_CHANNEL_FORMAT(family##4, 4, cudaChannelFormatKind##kind)

__COCL_CHANNEL_FORMAT(char, 1,
                      (char)-1 < 1 ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned)
__COCL_CHANNEL_FORMATS(char, signed char, Signed)
__COCL_CHANNEL_FORMATS(uchar, unsigned char, Unsigned)
__COCL_CHANNEL_FORMATS(short, short, Signed)
__COCL_CHANNEL_FORMATS(ushort, unsigned short, Unsigned)
__COCL_CHANNEL_FORMATS(int, int, Signed)
__COCL_CHANNEL_FORMATS(uint, unsigned, Unsigned)
__COCL_CHANNEL_FORMATS(float, float, Float)

#define __COCL_HALF_FORMAT(suffix, channels)                                                       \
    inline cudaChannelFormatDesc cudaCreateChannelDescHalf##suffix() {                             \
        return __cocl::channel_format(16, channels, cudaChannelFormatKindFloat);                   \
    }
__COCL_HALF_FORMAT(, 1)
__COCL_HALF_FORMAT(1, 1)
__COCL_HALF_FORMAT(2, 2)
__COCL_HALF_FORMAT(4, 4)

// The kinds that say what their channels are.
template <cudaChannelFormatKind Kind> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    if (Kind < cudaChannelFormatKindNV12) return cudaCreateChannelDesc<void>();
    switch (Kind) {
    case cudaChannelFormatKindNV12: return __cocl::channel_format(8, 3, Kind);
    case cudaChannelFormatKindUnsignedBlockCompressed4:
    case cudaChannelFormatKindSignedBlockCompressed4: return __cocl::channel_format(8, 1, Kind);
    case cudaChannelFormatKindUnsignedBlockCompressed5:
    case cudaChannelFormatKindSignedBlockCompressed5: return __cocl::channel_format(8, 2, Kind);
    case cudaChannelFormatKindUnsignedBlockCompressed6H:
    case cudaChannelFormatKindSignedBlockCompressed6H: return __cocl::channel_format(16, 3, Kind);
    case cudaChannelFormatKindUnsignedNormalized1010102: {
        cudaChannelFormatDesc format = {10, 10, 10, 2, Kind};
        return format;
    }
    default: break;
    }
    if (Kind > cudaChannelFormatKindSignedNormalized16X4) return __cocl::channel_format(8, 4, Kind);
    // The normalised kinds come in threes, of 1, 2 and 4 channels: 8 bits, then 16.
    const int index = Kind - cudaChannelFormatKindUnsignedNormalized8X1;
    return __cocl::channel_format(index / 3 % 2 ? 16 : 8, 1 << (unsigned)index % 3, Kind);
}

inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
    return cudaCreateChannelDesc<cudaChannelFormatKindNV12>();
}
#endif
