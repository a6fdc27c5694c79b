// What the lanes form calls to help or stop a CPU's vectoriser.

// No vectoriser looks past this.
#if defined(COCL_ABORTS_AT_ASM) && !defined(COCL_WORK_ITEMS)
#define cocl_stay_scalar() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#elif COCL_NATIVE_CPU
#define cocl_stay_scalar() __asm__ volatile("")
#else
#define cocl_stay_scalar()
#endif

// No CPU divides vectors of integers, but doubles hold every quotient of 32 bits with room to
// spare. Adding a half keeps the product clear of whole numbers.
#if COCL_NATIVE_CPU && defined(cl_khr_fp64) && !defined(COCL_NO_FP64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define COCL_QUOTIENT(type, a, b, by_integers)                                                     \
    (__builtin_constant_p(b) ? (by_integers)                                                       \
     : (b) == 0              ? ~0u                                                                 \
     : (type)(b) == (type)-1 && (type)-1 < 0                                                       \
         ? -(a)                                                                                    \
         : (uint)(type)(((double)(type)(a) + ((type)(a) < 0 ? -0.5 : 0.5)) * (1.0 / (type)(b))))
#else
#define COCL_QUOTIENT(type, a, b, by_integers) (by_integers)
#endif
COCL_INLINE uint cocl_lanes_sdiv32(uint a, uint b) {
    return COCL_QUOTIENT(int, a, b, cocl_sdiv32(a, b));
}
COCL_INLINE uint cocl_lanes_udiv32(uint a, uint b) {
    return COCL_QUOTIENT(uint, a, b, cocl_udiv32(a, b));
}
COCL_INLINE uint cocl_lanes_srem32(uint a, uint b) {
    return b ? a - cocl_lanes_sdiv32(a, b) * b : ~0u;
}
COCL_INLINE uint cocl_lanes_urem32(uint a, uint b) {
    return b ? a - cocl_lanes_udiv32(a, b) * b : ~0u;
}
