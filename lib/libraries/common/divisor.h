// Division by a number that the host knows before a launch, as a product and a shift.
#pragma once

typedef struct {
    unsigned value, factor, shift;
} Divisor;

static inline Divisor make_divisor(unsigned value) {
    Divisor divisor = {value ? value : 1, 0, 0};
    while (1ULL << divisor.shift < divisor.value) divisor.shift++;
    unsigned long long excess = (1ULL << divisor.shift) - divisor.value;
    divisor.factor = (unsigned)((excess << 32) / divisor.value + 1);
    return divisor;
}

#ifdef __CUDACC__
// Divides a number below 2^31 in place, and gives the remainder.
__device__ __forceinline__ unsigned take_remainder(unsigned &number, Divisor divisor) {
    unsigned quotient = (__umulhi(number, divisor.factor) + number) >> divisor.shift;
    unsigned remainder = number - quotient * divisor.value;
    number = quotient;
    return remainder;
}
#endif
