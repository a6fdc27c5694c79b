// CUDA's atomic functions, as LLVM's relaxed atomics. OpenCL 1.2's atomics have no scope, so the
// _block and _system forms are the same operations. The last are volatile, which tells the
// translator that the host may be using the same memory.
#pragma once

#define __COCL_IN_SCOPE(name, Type, Target, parameters, ...)                                       \
    __COCL_BUILTIN Type name parameters {                                                          \
        Target *target = address;                                                                  \
        __VA_ARGS__;                                                                               \
    }

#define __COCL_EVERY_SCOPE(name, Type, parameters, ...)                                            \
    __COCL_IN_SCOPE(name, Type, Type, parameters, __VA_ARGS__)                                     \
    __COCL_IN_SCOPE(name##_block, Type, Type, parameters, __VA_ARGS__)                             \
    __COCL_IN_SCOPE(name##_system, Type, volatile Type, parameters, __VA_ARGS__)

#define __COCL_ATOMIC(name, Type, operation)                                                       \
    __COCL_EVERY_SCOPE(name, Type, (Type * address, Type value),                                   \
                       return operation(target, value, __ATOMIC_RELAXED))

#define __COCL_ATOMIC_CAS(Type)                                                                    \
    __COCL_EVERY_SCOPE(atomicCAS, Type, (Type * address, Type expected, Type value),               \
                       __atomic_compare_exchange_n(target, &expected, value, false,                \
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

#define __COCL_OTHER_ATOMICS(scope, increment, decrement)                                          \
    __COCL_BUILTIN float atomicExch##scope(float *address, float value) {                          \
        return __int_as_float(atomicExch##scope((int *)address, __float_as_int(value)));           \
    }                                                                                              \
    __COCL_BUILTIN unsigned atomicInc##scope(unsigned *address, unsigned limit) {                  \
        return increment(address, limit);                                                          \
    }                                                                                              \
    __COCL_BUILTIN unsigned atomicDec##scope(unsigned *address, unsigned limit) {                  \
        return decrement(address, limit);                                                          \
    }                                                                                              \
    /* Each element is added atomically; the vector as a whole is not. */                          \
    __COCL_BUILTIN float2 atomicAdd##scope(float2 *address, float2 value) {                        \
        value.x = atomicAdd##scope(&address->x, value.x);                                          \
        value.y = atomicAdd##scope(&address->y, value.y);                                          \
        return value;                                                                              \
    }                                                                                              \
    __COCL_BUILTIN float4 atomicAdd##scope(float4 *address, float4 value) {                        \
        value.x = atomicAdd##scope(&address->x, value.x);                                          \
        value.y = atomicAdd##scope(&address->y, value.y);                                          \
        value.z = atomicAdd##scope(&address->z, value.z);                                          \
        value.w = atomicAdd##scope(&address->w, value.w);                                          \
        return value;                                                                              \
    }

__COCL_OTHER_ATOMICS(, __cocl_atomic_inc, __cocl_atomic_dec)
__COCL_OTHER_ATOMICS(_block, __cocl_atomic_inc, __cocl_atomic_dec)
__COCL_OTHER_ATOMICS(_system, __cocl_atomic_inc_system, __cocl_atomic_dec_system)
