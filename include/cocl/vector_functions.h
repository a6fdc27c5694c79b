// make_float4 and its like, for every type of vector_types.h.
#pragma once

#include "vector_types.h"

#define __COCL_MAKE_VECTOR(name, parameters, ...)                                                  \
    __COCL_HOST_DEVICE name make_##name parameters {                                               \
        name vector = {__VA_ARGS__};                                                               \
        return vector;                                                                             \
    }

#define __COCL_MAKE_VECTOR4(name, Element)                                                         \
    __COCL_MAKE_VECTOR(name, (Element x, Element y, Element z, Element w), x, y, z, w)

#define __COCL_MAKE_VECTORS(family, Element)                                                       \
    __COCL_MAKE_VECTOR(family##1, (Element x), x)                                                  \
    __COCL_MAKE_VECTOR(family##2, (Element x, Element y), x, y)                                    \
    __COCL_MAKE_VECTOR(family##3, (Element x, Element y, Element z), x, y, z)                      \
    __COCL_MAKE_VECTOR4(family##4, Element)

#define __COCL_MAKE_ALIGNED_VECTORS(family, Element)                                               \
    __COCL_MAKE_VECTOR4(family##4_16a, Element)                                                    \
    __COCL_MAKE_VECTOR4(family##4_32a, Element)

__COCL_VECTOR_FAMILIES(__COCL_MAKE_VECTORS)
__COCL_WIDE_VECTOR_FAMILIES(__COCL_MAKE_ALIGNED_VECTORS)
