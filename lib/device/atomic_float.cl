// Atomics on floats and doubles, made as atomic.cl says. An addition is an instruction where the
// device has one. In global memory CUDA's flushes denormal floats, so there no device keeps them in
// software.

#define COCL_EXCHANGE(space, at, value)                                                            \
    as_float(atomic_xchg((volatile space uint *)(at), COCL_OPERAND(space, uint, as_uint(value))))
#define COCL_BY_EXCHANGING(space, ptx_space, type, next, how)                                      \
    return COCL_EXCHANGE(space, at, value);

#define COCL_BY_EXTENSION(space, ptx_space, type, next, atomic)                                    \
    return atomic_fetch_add_explicit((volatile space atomic *)at, value, memory_order_relaxed,     \
                                     memory_scope_device);

// COCL_ADDER(space, otherwise) is the body that adds floats by an instruction, if there is one.
#if defined(COCL_PTX)
#define COCL_BY_PTX_ADD(space, ptx_space, type, next, how)                                         \
    COCL_BY_PTX("f", ptx_space, type, "add.f32")
#define COCL_ADDER_global(otherwise) COCL_BY_PTX_ADD
#define COCL_ADDER_local(otherwise) COCL_BY_PTX_ADD
#elif defined(__AMDGCN__)
#define COCL_BY_LOCAL_ADD(space, ptx_space, type, next, how)                                       \
    return __builtin_amdgcn_ds_faddf((local float *)at, value, 0, 0, false);
// The global instruction does nothing to the host's memory. These macros say that no pointer leads
// there: every argument is a real pointer into a slab, and so is every stored one.
#if __has_builtin(__builtin_amdgcn_global_atomic_fadd_f32) && defined(COCL_NO_OFFSETS) &&          \
    (!defined(COCL_SLOT_BITS) || COCL_ONE_SLOT == 2)
#define COCL_BY_GLOBAL_ADD(space, ptx_space, type, next, how)                                      \
    return __builtin_amdgcn_global_atomic_fadd_f32((global float *)at, value);
#define COCL_ADDER_global(otherwise) COCL_BY_GLOBAL_ADD
#else
#define COCL_ADDER_global(otherwise) otherwise
#endif
#if __has_builtin(__builtin_amdgcn_ds_faddf)
#define COCL_ADDER_local(otherwise) COCL_BY_LOCAL_ADD
#else
#define COCL_ADDER_local(otherwise) otherwise
#endif
#elif COCL_NEWER_C && defined(__opencl_c_ext_fp32_global_atomic_add) &&                            \
    defined(__opencl_c_ext_fp32_local_atomic_add) && !defined(COCL_CPU)
#define COCL_ADDER_global(otherwise) COCL_BY_EXTENSION
#define COCL_ADDER_local(otherwise) COCL_BY_EXTENSION
#else
#define COCL_ADDER_global(otherwise) otherwise
#define COCL_ADDER_local(otherwise) otherwise
#endif
#define COCL_ADDER(space, otherwise) COCL_ADDER_##space(otherwise)

#define COCL_PLUS(space, a, b) COCL_PLUS_##space(a, b)
#define COCL_PLUS_global(a, b) ((a) + (b))
#define COCL_PLUS_local(a, b) cocl_add_f32(a, b)

#define COCL_ADD_F32(space, ptx_space, type, next, how)                                            \
    COCL_ADDER(space, COCL_LOOP_32)(space, ptx_space, type, COCL_PLUS(space, old, value), how)

// provides: cocl_atomic_add_float
COCL_DEFINE_ATOMIC(cocl_atomic_add_float, float, cocl_add_f32(old, value), COCL_ADD_F32,
                   atomic_float)

// An addition whose result is not used, in a kernel that can't observe the sum before it is whole.
// A thread takes the total out, adds its own, and puts it back; if it displaces another's total, it
// carries that on. Under contention the values combine, where compare-and-swap would start again.
#define COCL_BY_CARRYING(space, ptx_space, type, next, how)                                        \
    do {                                                                                           \
        float total = COCL_EXCHANGE(space, at, -0.0f);                                             \
        value = COCL_EXCHANGE(space, at, COCL_PLUS(space, total, value));                          \
    } while (as_uint(value) != 0x80000000u);                                                       \
    return value;
#ifdef COCL_CPU
#define COCL_SUM_F32 COCL_ADD_F32
#else
#define COCL_SUM_F32(space, ptx_space, type, next, how)                                            \
    COCL_ADDER(space, COCL_BY_CARRYING)(space, ptx_space, type, next, how)
#endif
// provides: cocl_atomic_sum_float
COCL_DEFINE_ATOMIC(cocl_atomic_sum_float, float, cocl_add_f32(old, value), COCL_SUM_F32,
                   atomic_float)

#if COCL_WIDE_PTX_ATOMICS && COCL_PTX >= 60
#define COCL_ADD_F64(space, ptx_space, type, next, how) COCL_BY_PTX("d", ptx_space, type, "add.f64")
#elif COCL_NEWER_C && defined(__opencl_c_ext_fp64_global_atomic_add) &&                            \
    defined(__opencl_c_ext_fp64_local_atomic_add) && !defined(COCL_CPU) &&                         \
    !defined(COCL_NO_ATOMICS64) && !defined(COCL_NO_FP64)
#define COCL_ADD_F64 COCL_BY_EXTENSION
#else
#define COCL_ADD_F64 COCL_LOOP_64
#endif
// provides: cocl_atomic_add_double
COCL_DEFINE_DOUBLE_ATOMIC(cocl_atomic_add_double, cocl_add_f64(old, value), COCL_ADD_F64,
                          atomic_double)

// provides: cocl_atomic_xchg_float
COCL_DEFINE_ATOMIC(cocl_atomic_xchg_float, float, value, COCL_BY_EXCHANGING, )

// provides: cocl_atomic_sub_float
COCL_DEFINE_ATOMIC(cocl_atomic_sub_float, float, cocl_sub_f32(old, value), COCL_LOOP_32, )

// provides: cocl_atomic_min_float
COCL_DEFINE_ATOMIC(cocl_atomic_min_float, float, cocl_fminf(old, value), COCL_LOOP_32, )

// provides: cocl_atomic_max_float
COCL_DEFINE_ATOMIC(cocl_atomic_max_float, float, cocl_fmaxf(old, value), COCL_LOOP_32, )

// provides: cocl_atomic_xchg_double
COCL_DEFINE_DOUBLE_ATOMIC(cocl_atomic_xchg_double, value, COCL_LOOP_64, )

// provides: cocl_atomic_sub_double
COCL_DEFINE_DOUBLE_ATOMIC(cocl_atomic_sub_double, cocl_sub_f64(old, value), COCL_LOOP_64, )

// provides: cocl_atomic_min_double
COCL_DEFINE_DOUBLE_ATOMIC(cocl_atomic_min_double, cocl_fmin(old, value), COCL_LOOP_64, )

// provides: cocl_atomic_max_double
COCL_DEFINE_DOUBLE_ATOMIC(cocl_atomic_max_double, cocl_fmax(old, value), COCL_LOOP_64, )
