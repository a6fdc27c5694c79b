// CUDA's vector types and dim3, for C and C++. Vectors of two and four elements are aligned to
// their size, up to 16 bytes; those of three are not padded.

// Eigen includes this file once it has configured itself, perhaps not for the first time.
#ifdef EIGEN_COMP_NVCC
#include "detail/eigen.h"
#endif

#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

// Each family's name and element type.
#define __COCL_VECTOR_FAMILIES(ROW)                                                                \
    ROW(char, signed char)                                                                         \
    ROW(uchar, unsigned char)                                                                      \
    ROW(short, short)                                                                              \
    ROW(ushort, unsigned short)                                                                    \
    ROW(int, int)                                                                                  \
    ROW(uint, unsigned)                                                                            \
    ROW(float, float)                                                                              \
    __COCL_WIDE_VECTOR_FAMILIES(ROW)

// These also come with their alignment in their name, as in double4_32a.
#define __COCL_WIDE_VECTOR_FAMILIES(ROW)                                                           \
    ROW(long, long)                                                                                \
    ROW(ulong, unsigned long)                                                                      \
    ROW(longlong, long long)                                                                       \
    ROW(ulonglong, unsigned long long)                                                             \
    ROW(double, double)

#define __COCL_VECTOR(name, alignment, ...)                                                        \
    typedef struct __align__(alignment) name {                                                     \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    name;

#define __COCL_VECTORS(family, Element)                                                            \
    __COCL_VECTOR(family##1, sizeof(Element), Element x)                                           \
    __COCL_VECTOR(family##2, 2 * sizeof(Element), Element x, y)                                    \
    __COCL_VECTOR(family##3, sizeof(Element), Element x, y, z)                                     \
    __COCL_VECTOR(family##4, sizeof(Element) < 4 ? 4 * sizeof(Element) : 16, Element x, y, z, w)

#define __COCL_ALIGNED_VECTORS(family, Element)                                                    \
    __COCL_VECTOR(family##4_16a, 16, Element x, y, z, w)                                           \
    __COCL_VECTOR(family##4_32a, 32, Element x, y, z, w)

__COCL_VECTOR_FAMILIES(__COCL_VECTORS)
__COCL_WIDE_VECTOR_FAMILIES(__COCL_ALIGNED_VECTORS)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __COCL_HD_INLINE __COCL_CONSTEXPR dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1)
        : x(nx), y(ny), z(nz) {}
    __COCL_HD_INLINE __COCL_CONSTEXPR dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
#if __cplusplus >= 201103L
    __COCL_HD_INLINE constexpr operator uint3() const { return uint3{x, y, z}; }
#else
    __COCL_HD_INLINE operator uint3() const {
        uint3 size = {x, y, z};
        return size;
    }
#endif
#endif
} dim3;
#endif
