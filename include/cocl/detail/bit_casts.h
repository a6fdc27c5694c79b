// The bits of a floating-point number as an integer, and back.
#pragma once

#define __COCL_BIT_CAST(name, To, From)                                                            \
    __COCL_BUILTIN To name(From value) { return __builtin_bit_cast(To, value); }

__COCL_BIT_CAST(__float_as_int, int, float)
__COCL_BIT_CAST(__float_as_uint, unsigned, float)
__COCL_BIT_CAST(__int_as_float, float, int)
__COCL_BIT_CAST(__uint_as_float, float, unsigned)
__COCL_BIT_CAST(__double_as_longlong, long long, double)
__COCL_BIT_CAST(__longlong_as_double, double, long long)

// The same without underscores, until CUDA 12.
__COCL_BIT_CAST(float_as_int, int, float)
__COCL_BIT_CAST(float_as_uint, unsigned, float)
__COCL_BIT_CAST(int_as_float, float, int)
__COCL_BIT_CAST(uint_as_float, float, unsigned)

__COCL_BUILTIN int __double2hiint(double value) {
    return (int)(__builtin_bit_cast(long long, value) >> 32);
}

__COCL_BUILTIN int __double2loint(double value) {
    return (int)__builtin_bit_cast(long long, value);
}

__COCL_BUILTIN double __hiloint2double(int high, int low) {
    return __builtin_bit_cast(double, (unsigned long long)high << 32 | (unsigned)low);
}

// Until CUDA 9 a half was an unsigned short, and these needed no include. The ones in cuda_fp16.h
// are preferred to them: they are not templates, and an integer is no nearer to HalfBits than to
// __half.
namespace __cocl {
struct HalfBits {
    unsigned short bits;
    __COCL_DEVICE_INLINE HalfBits(unsigned short given) : bits(given) {}
};
} // namespace __cocl

__COCL_BUILTIN float __half2float(__cocl::HalfBits value) {
    return (float)__builtin_bit_cast(_Float16, value.bits);
}

__COCL_BUILTIN unsigned short __float2half_rn(float value) {
    return __builtin_bit_cast(unsigned short, (_Float16)value);
}
