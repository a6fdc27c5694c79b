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
