// A 16-bit floating-point type, its pair, and the conversions of both. cuda_fp16.h and cuda_bf16.h
// each include this file and float16_arithmetic.h, after defining:
//   __COCL_F16, __COCL_F16X2          the type and its pair
//   __COCL_F16_RAW, __COCL_F16X2_RAW  structures of their bits
//   __COCL_F16_OTHER                  the other header's type
//   __COCL_F16_FORMAT                 its class in float16_format.h
//   __COCL_F16_NAME(before, after)    the type's name between two parts of a function's name
//   __COCL_F16_CONVERTS               if it converts implicitly

struct __COCL_F16_OTHER;

struct __align__(2) __COCL_F16 {
    __COCL_F16() = default;
    __COCL_HD_INLINE constexpr __COCL_F16(const __COCL_F16_RAW &raw) : __x(raw.x) {}
    __COCL_HD_INLINE operator __COCL_F16_RAW() const { return {__x}; }
    __COCL_HD_INLINE operator __COCL_F16_RAW() const volatile { return {__x}; }
    __COCL_HD_INLINE __COCL_F16 &operator=(const __COCL_F16_RAW &raw) {
        __x = raw.x;
        return *this;
    }
    __COCL_HD_INLINE volatile __COCL_F16 &operator=(const __COCL_F16_RAW &raw) volatile {
        __x = raw.x;
        return *this;
    }
    __COCL_HD_INLINE volatile __COCL_F16 &operator=(const volatile __COCL_F16_RAW &raw) volatile {
        __x = raw.x;
        return *this;
    }

#ifdef __COCL_F16_CONVERTS
#define __COCL_F16_FROM(Type, bits)                                                                \
    __COCL_HD_INLINE __COCL_F16(Type value) : __x(bits) {}                                         \
    __COCL_HD_INLINE __COCL_F16 &operator=(Type value) { return *this = __COCL_F16(value); }
#define __COCL_F16_TO(Integer)                                                                     \
    __COCL_HD_INLINE operator Integer() const {                                                    \
        return __cocl::to_integer<Integer>(__COCL_F16_FORMAT::widen(__x), cudaRoundZero);          \
    }
#define __COCL_F16_INTEGER(Integer)                                                                \
    __COCL_F16_FROM(Integer, (__cocl::from_integer<__COCL_F16_FORMAT>(value, cudaRoundNearest)))   \
    __COCL_F16_TO(Integer)

    __COCL_F16_FROM(float, __COCL_F16_FORMAT::nearest(value))
    __COCL_F16_FROM(double, __COCL_F16_FORMAT::nearest(__cocl::odd_float(value)))
    __COCL_F16_INTEGER(short)
    __COCL_F16_INTEGER(unsigned short)
    __COCL_F16_INTEGER(int)
    __COCL_F16_INTEGER(unsigned)
    __COCL_F16_INTEGER(long)
    __COCL_F16_INTEGER(unsigned long)
    __COCL_F16_INTEGER(long long)
    __COCL_F16_INTEGER(unsigned long long)
    __COCL_F16_TO(char)
    __COCL_F16_TO(signed char)
    __COCL_F16_TO(unsigned char)
    __COCL_HD_INLINE operator float() const { return __COCL_F16_FORMAT::widen(__x); }
    __COCL_HD_INLINE constexpr operator bool() const { return (__x & 0x7fff) != 0; }

    // A template, because the other type may be incomplete here.
    template <class Other, class = typename __cocl::IfSame<Other, __COCL_F16_OTHER>::type>
    __COCL_HD_INLINE explicit __COCL_F16(const Other &other)
        : __x(__COCL_F16_FORMAT::nearest(__cocl_widen(other))) {}
#endif

  protected:
    unsigned short __x;
};

struct __align__(4) __COCL_F16X2 {
    __COCL_F16 x, y;

    __COCL_F16X2() = default;
    __COCL_HD_INLINE constexpr __COCL_F16X2(const __COCL_F16 &low, const __COCL_F16 &high)
        : x(low), y(high) {}
    __COCL_HD_INLINE constexpr __COCL_F16X2(const __COCL_F16X2_RAW &raw)
        : x(__COCL_F16_RAW{raw.x}), y(__COCL_F16_RAW{raw.y}) {}
    __COCL_HD_INLINE operator __COCL_F16X2_RAW() const {
        return __cocl::same_bits<__COCL_F16X2_RAW>(*this);
    }
};

__COCL_HD_INLINE unsigned short __cocl_bits(__COCL_F16 a) { return __COCL_F16_RAW(a).x; }
__COCL_HD_INLINE unsigned __cocl_bits(__COCL_F16X2 a) { return __cocl::same_bits<unsigned>(a); }
__COCL_HD_INLINE float __cocl_widen(__COCL_F16 a) {
    return __COCL_F16_FORMAT::widen(__cocl_bits(a));
}
#define __COCL_F16_OF(bits) __COCL_F16(__COCL_F16_RAW{(unsigned short)(bits)})
#define __COCL_F16_NEAREST(value) __COCL_F16_OF(__COCL_F16_FORMAT::nearest(value))

// Defines the function whose name has the type's between `before` and `after`. Unlike the rest,
// these are no templates, so that they are preferred to CUDA 8's conversions in bit_casts.h.
#define __COCL_F16_CONVERSION(Result, before, after, parameters, ...)                              \
    __COCL_HD_INLINE Result __COCL_F16_NAME(before, after) parameters { return __VA_ARGS__; }

#define __COCL_F16_INTEGER_CONVERSION(name, Integer, suffix, mode)                                 \
    __COCL_F16_CONVERSION(__COCL_F16, __##name##2, suffix, (Integer a),                            \
                          __COCL_F16_OF(__cocl::from_integer<__COCL_F16_FORMAT>(a, mode)))         \
    __COCL_F16_CONVERSION(Integer, __, 2##name##suffix, (__COCL_F16 a),                            \
                          __cocl::to_integer<Integer>(__cocl_widen(a), mode))

#define __COCL_F16_ROUNDED_CONVERSIONS(suffix, mode)                                               \
    __COCL_F16_CONVERSION(__COCL_F16, __float2, suffix, (float a),                                 \
                          __COCL_F16_OF(__cocl::narrow<__COCL_F16_FORMAT>(a, mode)))               \
    __COCL_F16_INTEGER_CONVERSION(short, short, suffix, mode)                                      \
    __COCL_F16_INTEGER_CONVERSION(ushort, unsigned short, suffix, mode)                            \
    __COCL_F16_INTEGER_CONVERSION(int, int, suffix, mode)                                          \
    __COCL_F16_INTEGER_CONVERSION(uint, unsigned, suffix, mode)                                    \
    __COCL_F16_INTEGER_CONVERSION(ll, long long, suffix, mode)                                     \
    __COCL_F16_INTEGER_CONVERSION(ull, unsigned long long, suffix, mode)

__COCL_F16_ROUNDED_CONVERSIONS(_rn, cudaRoundNearest)
__COCL_F16_ROUNDED_CONVERSIONS(_rz, cudaRoundZero)
__COCL_F16_ROUNDED_CONVERSIONS(_ru, cudaRoundPosInf)
__COCL_F16_ROUNDED_CONVERSIONS(_rd, cudaRoundMinInf)
__COCL_F16_CONVERSION(signed char, __, 2char_rz, (__COCL_F16 a),
                      __cocl::to_integer<signed char>(__cocl_widen(a), cudaRoundZero))
__COCL_F16_CONVERSION(unsigned char, __, 2uchar_rz, (__COCL_F16 a),
                      __cocl::to_integer<unsigned char>(__cocl_widen(a), cudaRoundZero))
__COCL_F16_CONVERSION(float, __, 2float, (__COCL_F16 a), __cocl_widen(a))
__COCL_F16_CONVERSION(__COCL_F16, __float2, , (float a), __COCL_F16_NEAREST(a))
__COCL_F16_CONVERSION(__COCL_F16, __double2, , (double a), __COCL_F16_NEAREST(__cocl::odd_float(a)))

__COCL_F16_CONVERSION(short, __, _as_short, (__COCL_F16 a), (short)__cocl_bits(a))
__COCL_F16_CONVERSION(unsigned short, __, _as_ushort, (__COCL_F16 a), __cocl_bits(a))
__COCL_F16_CONVERSION(__COCL_F16, __short_as_, , (short a), __COCL_F16_OF(a))
__COCL_F16_CONVERSION(__COCL_F16, __ushort_as_, , (unsigned short a), __COCL_F16_OF(a))

__COCL_F16_CONVERSION(__COCL_F16X2, __floats2, 2_rn, (float a, float b),
                      {__COCL_F16_NEAREST(a), __COCL_F16_NEAREST(b)})
__COCL_F16_CONVERSION(__COCL_F16X2, __float22, 2_rn, (float2 a),
                      {__COCL_F16_NEAREST(a.x), __COCL_F16_NEAREST(a.y)})
__COCL_F16_CONVERSION(__COCL_F16X2, __float2, 2_rn, (float a),
                      {__COCL_F16_NEAREST(a), __COCL_F16_NEAREST(a)})
__COCL_F16_CONVERSION(float2, __, 22float2, (__COCL_F16X2 a),
                      {__cocl_widen(a.x), __cocl_widen(a.y)})
__COCL_F16_CONVERSION(__COCL_F16X2, make_, 2, (__COCL_F16 a, __COCL_F16 b), {a, b})
__COCL_F16_CONVERSION(__COCL_F16X2, __halves2, 2, (__COCL_F16 a, __COCL_F16 b), {a, b})
__COCL_F16_CONVERSION(__COCL_F16X2, __lows2, 2, (__COCL_F16X2 a, __COCL_F16X2 b), {a.x, b.x})
__COCL_F16_CONVERSION(__COCL_F16X2, __highs2, 2, (__COCL_F16X2 a, __COCL_F16X2 b), {a.y, b.y})
__COCL_F16_CONVERSION(__COCL_F16X2, __low2, 2, (__COCL_F16X2 a), {a.x, a.x})
__COCL_F16_CONVERSION(__COCL_F16X2, __high2, 2, (__COCL_F16X2 a), {a.y, a.y})
__COCL_F16_CONVERSION(__COCL_F16, __low2, , (__COCL_F16X2 a), a.x)
__COCL_F16_CONVERSION(__COCL_F16, __high2, , (__COCL_F16X2 a), a.y)
__COCL_HD_BUILTIN float __low2float(__COCL_F16X2 a) { return __cocl_widen(a.x); }
__COCL_HD_BUILTIN float __high2float(__COCL_F16X2 a) { return __cocl_widen(a.y); }
__COCL_HD_BUILTIN __COCL_F16X2 __lowhigh2highlow(__COCL_F16X2 a) { return {a.y, a.x}; }
