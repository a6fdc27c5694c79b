// CUDA's atomic functions, as LLVM's relaxed atomics. OpenCL 1.2's atomics have no scope, so the
// _block and _system forms are the same operations.
#pragma once

#define __COCL_EVERY_SCOPE(name, Type, parameters, ...)                                            \
    __COCL_BUILTIN Type name parameters { __VA_ARGS__; }                                           \
    __COCL_BUILTIN Type name##_block parameters { __VA_ARGS__; }                                   \
    __COCL_BUILTIN Type name##_system parameters { __VA_ARGS__; }

#define __COCL_ATOMIC(name, Type, operation)                                                       \
    __COCL_EVERY_SCOPE(name, Type, (Type * address, Type value),                                   \
                       return operation(address, value, __ATOMIC_RELAXED))

#define __COCL_ATOMIC_CAS(Type)                                                                    \
    __COCL_EVERY_SCOPE(atomicCAS, Type, (Type * address, Type expected, Type value),               \
                       __atomic_compare_exchange_n(address, &expected, value, false,               \
                                                   __ATOMIC_RELAXED, __ATOMIC_RELAXED);            \
                       return expected)

#define __COCL_ORDER_AND_BIT_ATOMICS(Type)                                                         \
    __COCL_ATOMIC(atomicMin, Type, __atomic_fetch_min)                                             \
    __COCL_ATOMIC(atomicMax, Type, __atomic_fetch_max)                                             \
    __COCL_ATOMIC(atomicAnd, Type, __atomic_fetch_and)                                             \
    __COCL_ATOMIC(atomicOr, Type, __atomic_fetch_or)                                               \
    __COCL_ATOMIC(atomicXor, Type, __atomic_fetch_xor)

#define __COCL_INTEGER_ATOMICS(Type)                                                               \
    __COCL_ORDER_AND_BIT_ATOMICS(Type)                                                             \
    __COCL_ATOMIC(atomicAdd, Type, __atomic_fetch_add)                                             \
    __COCL_ATOMIC(atomicSub, Type, __atomic_fetch_sub)                                             \
    __COCL_ATOMIC(atomicExch, Type, __atomic_exchange_n)                                           \
    __COCL_ATOMIC_CAS(Type)

__COCL_INTEGER_ATOMICS(int)
__COCL_INTEGER_ATOMICS(unsigned)
__COCL_INTEGER_ATOMICS(unsigned long long)
__COCL_ORDER_AND_BIT_ATOMICS(long long)
__COCL_ATOMIC_CAS(unsigned short)
__COCL_ATOMIC(atomicAdd, float, __atomic_fetch_add)
__COCL_ATOMIC(atomicAdd, double, __atomic_fetch_add)

__COCL_EVERY_SCOPE(atomicExch, float, (float *address, float value),
                   return __int_as_float(__atomic_exchange_n((int *)address, __float_as_int(value),
                                                             __ATOMIC_RELAXED)))
__COCL_EVERY_SCOPE(atomicInc, unsigned, (unsigned *address, unsigned limit),
                   return __cocl_atomic_inc(address, limit))
__COCL_EVERY_SCOPE(atomicDec, unsigned, (unsigned *address, unsigned limit),
                   return __cocl_atomic_dec(address, limit))

// Each element is added atomically; the vector as a whole is not.
__COCL_EVERY_SCOPE(atomicAdd, float2, (float2 * address, float2 value),
                   value.x = atomicAdd(&address->x, value.x);
                   value.y = atomicAdd(&address->y, value.y); return value)
__COCL_EVERY_SCOPE(atomicAdd, float4, (float4 * address, float4 value),
                   value.x = atomicAdd(&address->x, value.x);
                   value.y = atomicAdd(&address->y, value.y);
                   value.z = atomicAdd(&address->z, value.z);
                   value.w = atomicAdd(&address->w, value.w); return value)
