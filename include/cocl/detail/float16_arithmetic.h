// Arithmetic, comparisons, maths and memory operations for the type that float16_type.h has just
// defined. The including header also defines:
//   __COCL_F16_LIBRARY(suffix)    a name in lib/device/half.cl
//   __COCL_F16_BUILT_IN           Clang's own type of this format
//   __COCL_F16_OPERATORS, __COCL_F16X2_OPERATORS    if that type has operators
// All these macros are undefined at the end.

// Defines a function of one or two elements, and its form for pairs.
#define __COCL_F16_UNARY(SPACE, name, pair_name, ...)                                              \
    SPACE __COCL_F16 name(__COCL_F16 a) { return __VA_ARGS__; }                                    \
    SPACE __COCL_F16X2 pair_name(__COCL_F16X2 a) { return {name(a.x), name(a.y)}; }
#define __COCL_F16_BINARY(name, pair_name, ...)                                                    \
    __COCL_HD_BUILTIN __COCL_F16 name(__COCL_F16 a, __COCL_F16 b) { return __VA_ARGS__; }          \
    __COCL_HD_BUILTIN __COCL_F16X2 pair_name(__COCL_F16X2 a, __COCL_F16X2 b) {                     \
        return {name(a.x, b.x), name(a.y, b.y)};                                                   \
    }

// A comparison gives a bool; on pairs, 1.0 or 0.0 each, or a mask, or (with b) whether both hold.
#define __COCL_F16_COMPARISON(name, holds)                                                         \
    __COCL_HD_BUILTIN bool __h##name(__COCL_F16 left, __COCL_F16 right) {                          \
        float a = __cocl_widen(left), b = __cocl_widen(right);                                     \
        return holds;                                                                              \
    }                                                                                              \
    __COCL_HD_BUILTIN unsigned __h##name##2_mask(__COCL_F16X2 a, __COCL_F16X2 b) {                 \
        return (__h##name(a.x, b.x) ? 0xffffu : 0) | (__h##name(a.y, b.y) ? 0xffff0000u : 0);      \
    }                                                                                              \
    __COCL_HD_BUILTIN __COCL_F16X2 __h##name##2(__COCL_F16X2 a, __COCL_F16X2 b) {                  \
        unsigned ones = __COCL_F16_FORMAT::one * 0x10001u;                                         \
        return __cocl::same_bits<__COCL_F16X2>(__h##name##2_mask(a, b) & ones);                    \
    }                                                                                              \
    __COCL_HD_BUILTIN bool __hb##name##2(__COCL_F16X2 a, __COCL_F16X2 b) {                         \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                         \
    }

// With u, a comparison also holds for a NaN.
__COCL_F16_COMPARISON(eq, a == b)
__COCL_F16_COMPARISON(ne, (a < b || a > b))
__COCL_F16_COMPARISON(lt, a < b)
__COCL_F16_COMPARISON(le, a <= b)
__COCL_F16_COMPARISON(gt, a > b)
__COCL_F16_COMPARISON(ge, a >= b)
__COCL_F16_COMPARISON(equ, !(a < b || a > b))
__COCL_F16_COMPARISON(neu, a != b)
__COCL_F16_COMPARISON(ltu, !(a >= b))
__COCL_F16_COMPARISON(leu, !(a > b))
__COCL_F16_COMPARISON(gtu, !(a <= b))
__COCL_F16_COMPARISON(geu, !(a < b))

__COCL_HD_BUILTIN bool __hisnan(__COCL_F16 a) {
    return (__cocl_bits(a) & 0x7fff) > __COCL_F16_FORMAT::infinity;
}
__COCL_HD_BUILTIN __COCL_F16X2 __hisnan2(__COCL_F16X2 a) { return __hneu2(a, a); }
__COCL_HD_BUILTIN int __hisinf(__COCL_F16 a) {
    if ((__cocl_bits(a) & 0x7fff) != __COCL_F16_FORMAT::infinity) return 0;
    return __cocl_bits(a) & __cocl::float16_sign ? -1 : 1;
}

#define __COCL_F16_NAN __COCL_F16_OF(__cocl::float16_nan)
__COCL_F16_UNARY(__COCL_HD_BUILTIN, __habs, __habs2, __COCL_F16_OF(__cocl_bits(a) & 0x7fff))
__COCL_F16_UNARY(__COCL_HD_BUILTIN, __hneg, __hneg2, __COCL_F16_OF(__cocl_bits(a) ^ 0x8000))
__COCL_F16_BINARY(__hdiv, __h2div, __COCL_F16_NEAREST(__cocl_widen(a) / __cocl_widen(b)))

#ifdef __CUDA_ARCH__
#define __COCL_F16_CHOICE(Type, name, function)                                                    \
    __COCL_HD_BUILTIN Type name(Type a, Type b) {                                                  \
        return __cocl::same_bits<Type>(                                                            \
            __COCL_F16_LIBRARY(function)(__cocl_bits(a), __cocl_bits(b)));                         \
    }
#define __COCL_F16_EXTREME(name, beats, merge)                                                     \
    __COCL_F16_CHOICE(__COCL_F16, __h##name, _##name)                                              \
    __COCL_F16_CHOICE(__COCL_F16X2, __h##name##2, 2_##name)                                        \
    __COCL_F16_CHOICE(__COCL_F16, __h##name##_nan, _##name##_nan)                                  \
    __COCL_F16_CHOICE(__COCL_F16X2, __h##name##2_nan, 2_##name##_nan)
#else
// Of equal operands, merging the bits puts -0 below +0.
#define __COCL_F16_EXTREME(name, beats, merge)                                                     \
    __COCL_F16_BINARY(__h##name##_nan, __h##name##2_nan,                                           \
                      __heq(a, b)   ? __COCL_F16_OF(__cocl_bits(a) merge __cocl_bits(b))           \
                      : beats(a, b) ? a                                                            \
                      : beats(b, a) ? b                                                            \
                                    : __COCL_F16_NAN)                                              \
    __COCL_F16_BINARY(__h##name, __h##name##2,                                                     \
                      __h##name##_nan(__hisnan(a) ? b : a, __hisnan(b) ? a : b))
#endif
__COCL_F16_EXTREME(max, __hgt, &)
__COCL_F16_EXTREME(min, __hlt, |)

__COCL_F16_UNARY(__COCL_HD_BUILTIN, __cocl_saturate, __cocl_saturate,
                 __hmin(__hmax(a, __COCL_F16_OF(0)), __COCL_F16_OF(__COCL_F16_FORMAT::one)))

#ifdef __CUDACC__
// `size` is 2 for pairs, and empty otherwise.
#define __COCL_F16_FUSED(Type, size, zero)                                                         \
    __COCL_BUILTIN Type __hfma##size(Type a, Type b, Type c) {                                     \
        return __cocl::same_bits<Type>(                                                            \
            __COCL_F16_LIBRARY(size##_fma)(__cocl_bits(a), __cocl_bits(b), __cocl_bits(c)));       \
    }                                                                                              \
    __COCL_BUILTIN Type __hfma##size##_sat(Type a, Type b, Type c) {                               \
        return __cocl_saturate(__hfma##size(a, b, c));                                             \
    }                                                                                              \
    __COCL_BUILTIN Type __hfma##size##_relu(Type a, Type b, Type c) {                              \
        return __hmax##size##_nan(__hfma##size(a, b, c), __cocl::same_bits<Type>(zero));           \
    }
__COCL_F16_FUSED(__COCL_F16, , (short)0)
__COCL_F16_FUSED(__COCL_F16X2, 2, 0)

// Pairs as complex numbers.
__COCL_BUILTIN __COCL_F16X2 __hcmadd(__COCL_F16X2 a, __COCL_F16X2 b, __COCL_F16X2 c) {
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
            __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}
#endif

// NVIDIA's assembler may fuse a product with a sum. The _rn forms forbid that, by being fused
// operations themselves, with `constant` in each element as the third operand.
#ifdef __CUDA_ARCH__
#define __COCL_F16_ROUNDED(Type, size, Bits, name, constant, fused)                                \
    __COCL_HD_BUILTIN Type __h##name##size(Type a, Type b) {                                       \
        return __cocl::same_bits<Type>(                                                            \
            __COCL_F16_LIBRARY(size##_##name)(__cocl_bits(a), __cocl_bits(b)));                    \
    }                                                                                              \
    __COCL_HD_BUILTIN Type __h##name##size##_rn(Type a, Type b) {                                  \
        Type c = __cocl::same_bits<Type>((Bits)((constant)*0x10001u));                             \
        return __hfma##size fused;                                                                 \
    }
#define __COCL_F16_BASIC(name, operator, constant, fused)                                          \
    __COCL_F16_ROUNDED(__COCL_F16, , unsigned short, name, constant, fused)                        \
    __COCL_F16_ROUNDED(__COCL_F16X2, 2, unsigned, name, constant, fused)
#else
#define __COCL_F16_BASIC(name, operator, constant, fused)                                          \
    __COCL_F16_BINARY(__h##name, __h##name##2,                                                     \
                      __COCL_F16_NEAREST(__cocl_widen(a) operator __cocl_widen(b)))                \
    __COCL_F16_BINARY(__h##name##_rn, __h##name##2_rn, __h##name(a, b))
#endif
__COCL_F16_BASIC(add, +, __COCL_F16_FORMAT::one, (a, c, b))
__COCL_F16_BASIC(sub, -, __COCL_F16_FORMAT::one | 0x8000, (b, c, a))
__COCL_F16_BASIC(mul, *, 0x8000, (a, b, c))
__COCL_F16_BINARY(__hadd_sat, __hadd2_sat, __cocl_saturate(__hadd(a, b)))
__COCL_F16_BINARY(__hsub_sat, __hsub2_sat, __cocl_saturate(__hsub(a, b)))
__COCL_F16_BINARY(__hmul_sat, __hmul2_sat, __cocl_saturate(__hmul(a, b)))

#define __COCL_F16_OPERATOR(Type, symbol, function)                                                \
    __COCL_HD_BUILTIN Type operator symbol(const Type &a, const Type &b) {                         \
        return function(a, b);                                                                     \
    }                                                                                              \
    __COCL_HD_BUILTIN Type &operator symbol##=(Type &a, const Type &b) {                           \
        return a = function(a, b);                                                                 \
    }
#define __COCL_F16_STEP(Type, symbol, function)                                                    \
    __COCL_HD_BUILTIN Type &operator symbol(Type &a) {                                             \
        return a = function(a, __cocl::same_bits<Type>(__COCL_F16_FORMAT::one * 0x10001u));        \
    }                                                                                              \
    __COCL_HD_BUILTIN Type operator symbol(Type &a, int) {                                         \
        Type old = a;                                                                              \
        symbol a;                                                                                  \
        return old;                                                                                \
    }
#define __COCL_F16_RELATION(Type, symbol, function)                                                \
    __COCL_HD_BUILTIN bool operator symbol(const Type &a, const Type &b) { return function(a, b); }
#define __COCL_F16_ALL_OPERATORS(Type, size, relation)                                             \
    __COCL_F16_OPERATOR(Type, +, __hadd##size)                                                     \
    __COCL_F16_OPERATOR(Type, -, __hsub##size)                                                     \
    __COCL_F16_OPERATOR(Type, *, __hmul##size)                                                     \
    __COCL_F16_OPERATOR(Type, /, __h##size##div)                                                   \
    __COCL_F16_STEP(Type, ++, __hadd##size)                                                        \
    __COCL_F16_STEP(Type, --, __hsub##size)                                                        \
    __COCL_F16_RELATION(Type, ==, relation##eq##size)                                              \
    __COCL_F16_RELATION(Type, !=, relation##neu##size)                                             \
    __COCL_F16_RELATION(Type, <, relation##lt##size)                                               \
    __COCL_F16_RELATION(Type, <=, relation##le##size)                                              \
    __COCL_F16_RELATION(Type, >, relation##gt##size)                                               \
    __COCL_F16_RELATION(Type, >=, relation##ge##size)                                              \
    __COCL_HD_BUILTIN Type operator+(const Type &a) { return a; }                                  \
    __COCL_HD_BUILTIN Type operator-(const Type &a) { return __hneg##size(a); }
#ifdef __COCL_F16_OPERATORS
__COCL_F16_ALL_OPERATORS(__COCL_F16, , __h)
#endif
#ifdef __COCL_F16X2_OPERATORS
__COCL_F16_ALL_OPERATORS(__COCL_F16X2, 2, __hb)
#endif

#ifdef __CUDACC__
#define __COCL_F16_MATHS(name, function)                                                           \
    __COCL_F16_UNARY(__COCL_BUILTIN, h##name, h2##name,                                            \
                     __COCL_F16_NEAREST(function(__cocl_widen(a))))
__COCL_F16_MATHS(ceil, ceilf)
__COCL_F16_MATHS(cos, cosf)
__COCL_F16_MATHS(exp, expf)
__COCL_F16_MATHS(exp10, exp10f)
__COCL_F16_MATHS(exp2, exp2f)
__COCL_F16_MATHS(floor, floorf)
__COCL_F16_MATHS(log, logf)
__COCL_F16_MATHS(log10, log10f)
__COCL_F16_MATHS(log2, log2f)
__COCL_F16_MATHS(rcp, 1.0f /)
__COCL_F16_MATHS(rint, rintf)
__COCL_F16_MATHS(rsqrt, rsqrtf)
__COCL_F16_MATHS(sin, sinf)
__COCL_F16_MATHS(sqrt, sqrtf)
__COCL_F16_MATHS(tanh, tanhf)
__COCL_F16_MATHS(tanh_approx, tanhf)
__COCL_F16_MATHS(trunc, truncf)

__COCL_SHUFFLES(__COCL_F16)
__COCL_SHUFFLES(__COCL_F16X2)
__COCL_LDG(__COCL_F16)
__COCL_LDG(__COCL_F16X2)

__COCL_BUILTIN __COCL_F16 atomicAdd(__COCL_F16 *address, __COCL_F16 value) {
    return __cocl::same_bits<__COCL_F16>(
        __atomic_fetch_add((__COCL_F16_BUILT_IN *)address,
                           __cocl::same_bits<__COCL_F16_BUILT_IN>(value), __ATOMIC_RELAXED));
}

__COCL_BUILTIN __COCL_F16X2 atomicAdd(__COCL_F16X2 *address, __COCL_F16X2 value) {
    __COCL_F16X2 old = *address;
    for (;;) {
        unsigned expected = __cocl_bits(old);
        unsigned seen = atomicCAS((unsigned *)address, expected, __cocl_bits(__hadd2(old, value)));
        if (seen == expected) return old;
        old = __cocl::same_bits<__COCL_F16X2>(seen);
    }
}
#endif

#undef __COCL_F16
#undef __COCL_F16X2
#undef __COCL_F16_RAW
#undef __COCL_F16X2_RAW
#undef __COCL_F16_OTHER
#undef __COCL_F16_FORMAT
#undef __COCL_F16_NAME
#undef __COCL_F16_CONVERTS
#undef __COCL_F16_LIBRARY
#undef __COCL_F16_BUILT_IN
#undef __COCL_F16_OPERATORS
#undef __COCL_F16X2_OPERATORS
