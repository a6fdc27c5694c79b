// Division by a number that the host knows before a launch, as a product and a shift.
#pragma once

// A kernel reads it as one word, since each field that it reads takes one of OpenCL's arguments.
typedef union {
    struct {
        unsigned value, factor;
    };
    unsigned long long both;
} Divisor;

static inline Divisor make_divisor(unsigned value) {
    Divisor divisor;
    unsigned long long power = 1;
    divisor.value = value ? value : 1;
    while (power < divisor.value) power *= 2;
    divisor.factor = (unsigned)(((power - divisor.value) << 32) / divisor.value + 1);
    return divisor;
}

#ifdef __CUDACC__
// Divides a number below 2^31 in place, and gives the remainder.
__device__ __forceinline__ unsigned take_remainder(unsigned &number, const Divisor &divisor) {
    unsigned value = (unsigned)divisor.both, factor = (unsigned)(divisor.both >> 32);
    unsigned quotient = (__umulhi(number, factor) + number) >> (32 - __clz(value - 1));
    unsigned remainder = number - quotient * value;
    number = quotient;
    return remainder;
}
#endif
