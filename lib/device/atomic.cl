// Atomics, named cocl_atomic_OPERATION_TYPE and called through COCL_ATOMIC. Each comes in three
// spaces, and is a built-in where OpenCL has one, PTX on NVIDIA, and otherwise a loop.

#if !defined(cl_khr_int64_base_atomics) && !defined(COCL_NO_ATOMICS64)
#define COCL_NO_ATOMICS64 1
#endif
#ifndef COCL_NO_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#if defined(COCL_PTX) && !defined(COCL_NO_ATOMICS64) && !defined(COCL_NO_FP64)
#define COCL_WIDE_PTX_ATOMICS 1
#else
#define COCL_WIDE_PTX_ATOMICS 0
#endif

// Shared memory needs no atomics when one work-item runs all of the block's threads in turn.
#if defined(COCL_CPU) && COCL_WORK_ITEMS == 1
#define COCL_IN_SHARED(body, type, next, how)                                                      \
    cocl_stay_scalar();                                                                            \
    type old = *(volatile COCL_SHARED_SPACE type *)at;                                             \
    *(volatile COCL_SHARED_SPACE type *)at = next;                                                 \
    return old;
#else
#define COCL_IN_SHARED(body, type, next, how)                                                      \
    body(COCL_SHARED_SPACE, COCL_SHARED_PTX, type, next, how)
#endif

// Defines name_global, name_shared and name_private. `body` is a macro that gives the statements
// of the first two; `next` is the new value, given `old` and `value`.
#define COCL_DEFINE_ATOMIC(name, type, next, body, how)                                            \
    COCL_INLINE type name##_global(global char *lock, global char *at, type value){                \
        body(global, "global", type, next,                                                         \
             how)} COCL_INLINE type name##_shared(global char *lock, COCL_SHARED_SPACE char *at,   \
                                                  type value){COCL_IN_SHARED(                      \
        body, type, next, how)} COCL_INLINE type name##_private(global char *lock, char *at,       \
                                                                type value) {                      \
        type old = *(volatile type *)at;                                                           \
        *(volatile type *)at = next;                                                               \
        return old;                                                                                \
    }

#define COCL_BY_BUILTIN(space, ptx_space, type, next, builtin)                                     \
    return builtin((volatile space type *)at, value);

#define COCL_BY_PTX(letter, ptx_space, type, operation)                                            \
    type old;                                                                                      \
    asm volatile("atom." ptx_space "." operation " %0, [%1], %2;"                                  \
                 : "=" letter(old)                                                                 \
                 : "l"((ulong)at), letter(value)                                                   \
                 : "memory");                                                                      \
    return old;

#define COCL_BY_SWAPPING(space, type, next, bits, swap)                                            \
    union {                                                                                        \
        type whole;                                                                                \
        bits raw;                                                                                  \
    } seen, wanted;                                                                                \
    bits expected;                                                                                 \
    seen.raw = *(volatile space bits *)at;                                                         \
    do {                                                                                           \
        type old = seen.whole;                                                                     \
        expected = seen.raw;                                                                       \
        wanted.whole = next;                                                                       \
        seen.raw = swap((volatile space bits *)at, expected, wanted.raw);                          \
    } while (seen.raw != expected);                                                                \
    return seen.whole;

// The lock is released inside the loop, so lanes that run in step can't starve its holder.
#define COCL_BY_LOCKING(space, type, next)                                                         \
    volatile global uint *word = (global uint *)lock;                                              \
    type old;                                                                                      \
    for (uint done = 0; !done;) {                                                                  \
        if (atomic_cmpxchg(word, 0, 1)) continue;                                                  \
        cocl_fence_device();                                                                       \
        old = *(volatile space type *)at;                                                          \
        *(volatile space type *)at = next;                                                         \
        cocl_fence_device();                                                                       \
        done = atomic_xchg(word, 0);                                                               \
    }                                                                                              \
    return old;

#define COCL_LOOP_32(space, ptx_space, type, next, how)                                            \
    COCL_BY_SWAPPING(space, type, next, uint, atomic_cmpxchg)

#ifdef COCL_PTX
#define COCL_PTX_U32(space, ptx_space, type, next, how) COCL_BY_PTX("r", ptx_space, type, how)
#define COCL_PTX_ATOMIC_F32(space, ptx_space, type, next, how)                                     \
    COCL_BY_PTX("f", ptx_space, type, how)
#else
#define COCL_PTX_U32 COCL_LOOP_32
#define COCL_PTX_ATOMIC_F32 COCL_LOOP_32
#endif

#if COCL_WIDE_PTX_ATOMICS || !defined(COCL_NO_ATOMICS64)
#define COCL_LOOP_64(space, ptx_space, type, next, how)                                            \
    COCL_BY_SWAPPING(space, type, next, ulong, atom_cmpxchg)
#define COCL_BUILTIN_64 COCL_BY_BUILTIN
#else
#define COCL_LOOP_64(space, ptx_space, type, next, how) COCL_BY_LOCKING(space, type, next)
#define COCL_BUILTIN_64 COCL_LOOP_64
#endif

#if COCL_WIDE_PTX_ATOMICS
#define COCL_PTX_U64(space, ptx_space, type, next, how) COCL_BY_PTX("l", ptx_space, type, how)
#else
#define COCL_PTX_U64 COCL_LOOP_64
#endif
#if COCL_WIDE_PTX_ATOMICS && COCL_PTX >= 60
#define COCL_PTX_F64(space, ptx_space, type, next, how) COCL_BY_PTX("d", ptx_space, type, how)
#else
#define COCL_PTX_F64 COCL_LOOP_64
#endif

#define COCL_ATOMIC(name, space, lock, pointer, value) name##_##space(lock, pointer, value)

// An atomic that changes nothing. On host memory a GPU's atomic may write the old value back over
// the host's store, so a load is used where that is known to see every other thread's atomics.
#ifdef COCL_PTX
#define COCL_BY_READING(space, ptx_space, type, next, builtin) return *(volatile space type *)at;
#define COCL_READ_32 COCL_BY_READING
#else
#define COCL_READ_32 COCL_BY_BUILTIN
#endif
#if COCL_WIDE_PTX_ATOMICS
#define COCL_READ_64 COCL_BY_READING
#else
#define COCL_READ_64 COCL_BUILTIN_64
#endif

// provides: cocl_atomic_read_uint
COCL_DEFINE_ATOMIC(cocl_atomic_read_uint, uint, old, COCL_READ_32, atomic_add)

// provides: cocl_atomic_read_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_read_ulong, ulong, old, COCL_READ_64, atom_add)

// provides: cocl_atomic_add_uint
COCL_DEFINE_ATOMIC(cocl_atomic_add_uint, uint, old + value, COCL_BY_BUILTIN, atomic_add)

// provides: cocl_atomic_sub_uint
COCL_DEFINE_ATOMIC(cocl_atomic_sub_uint, uint, old - value, COCL_BY_BUILTIN, atomic_sub)

// provides: cocl_atomic_and_uint
COCL_DEFINE_ATOMIC(cocl_atomic_and_uint, uint, old &value, COCL_BY_BUILTIN, atomic_and)

// provides: cocl_atomic_or_uint
COCL_DEFINE_ATOMIC(cocl_atomic_or_uint, uint, old | value, COCL_BY_BUILTIN, atomic_or)

// provides: cocl_atomic_xor_uint
COCL_DEFINE_ATOMIC(cocl_atomic_xor_uint, uint, old ^ value, COCL_BY_BUILTIN, atomic_xor)

// provides: cocl_atomic_xchg_uint
COCL_DEFINE_ATOMIC(cocl_atomic_xchg_uint, uint, value, COCL_BY_BUILTIN, atomic_xchg)

// provides: cocl_atomic_umin_uint
COCL_DEFINE_ATOMIC(cocl_atomic_umin_uint, uint, min(old, value), COCL_BY_BUILTIN, atomic_min)

// provides: cocl_atomic_umax_uint
COCL_DEFINE_ATOMIC(cocl_atomic_umax_uint, uint, max(old, value), COCL_BY_BUILTIN, atomic_max)

// provides: cocl_atomic_min_uint
COCL_DEFINE_ATOMIC(cocl_atomic_min_uint, int, min(old, value), COCL_BY_BUILTIN, atomic_min)

// provides: cocl_atomic_max_uint
COCL_DEFINE_ATOMIC(cocl_atomic_max_uint, int, max(old, value), COCL_BY_BUILTIN, atomic_max)

// provides: cocl_atomic_nand_uint
COCL_DEFINE_ATOMIC(cocl_atomic_nand_uint, uint, ~(old &value), COCL_LOOP_32, )

// provides: cocl_atomic_inc_uint
COCL_DEFINE_ATOMIC(cocl_atomic_inc_uint, uint, old >= value ? 0 : old + 1, COCL_PTX_U32, "inc.u32")

// provides: cocl_atomic_dec_uint
COCL_DEFINE_ATOMIC(cocl_atomic_dec_uint, uint, old - 1 >= value ? value : old - 1, COCL_PTX_U32,
                   "dec.u32")

// provides: cocl_atomic_add_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_add_ulong, ulong, old + value, COCL_BUILTIN_64, atom_add)

// provides: cocl_atomic_sub_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_sub_ulong, ulong, old - value, COCL_BUILTIN_64, atom_sub)

// provides: cocl_atomic_xchg_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_xchg_ulong, ulong, value, COCL_BUILTIN_64, atom_xchg)

// provides: cocl_atomic_and_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_and_ulong, ulong, old &value, COCL_PTX_U64, "and.b64")

// provides: cocl_atomic_or_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_or_ulong, ulong, old | value, COCL_PTX_U64, "or.b64")

// provides: cocl_atomic_xor_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_xor_ulong, ulong, old ^ value, COCL_PTX_U64, "xor.b64")

// provides: cocl_atomic_umin_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_umin_ulong, ulong, min(old, value), COCL_PTX_U64, "min.u64")

// provides: cocl_atomic_umax_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_umax_ulong, ulong, max(old, value), COCL_PTX_U64, "max.u64")

// provides: cocl_atomic_min_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_min_ulong, long, min(old, value), COCL_PTX_U64, "min.s64")

// provides: cocl_atomic_max_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_max_ulong, long, max(old, value), COCL_PTX_U64, "max.s64")

// provides: cocl_atomic_nand_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_nand_ulong, ulong, ~(old &value), COCL_LOOP_64, )

// provides: cocl_atomic_xchg_float
COCL_DEFINE_ATOMIC(cocl_atomic_xchg_float, float, value, COCL_BY_BUILTIN, atomic_xchg)

// provides: cocl_atomic_add_float
COCL_DEFINE_ATOMIC(cocl_atomic_add_float, float, cocl_add_f32(old, value), COCL_PTX_ATOMIC_F32,
                   "add.f32")

// provides: cocl_atomic_sub_float
COCL_DEFINE_ATOMIC(cocl_atomic_sub_float, float, cocl_sub_f32(old, value), COCL_LOOP_32, )

// provides: cocl_atomic_min_float
COCL_DEFINE_ATOMIC(cocl_atomic_min_float, float, cocl_fminf(old, value), COCL_LOOP_32, )

// provides: cocl_atomic_max_float
COCL_DEFINE_ATOMIC(cocl_atomic_max_float, float, cocl_fmaxf(old, value), COCL_LOOP_32, )

// provides: cocl_atomic_add_double
COCL_DEFINE_ATOMIC(cocl_atomic_add_double, cocl_f64, cocl_add_f64(old, value), COCL_PTX_F64,
                   "add.f64")

// provides: cocl_atomic_xchg_double
COCL_DEFINE_ATOMIC(cocl_atomic_xchg_double, cocl_f64, value, COCL_LOOP_64, )

// provides: cocl_atomic_sub_double
COCL_DEFINE_ATOMIC(cocl_atomic_sub_double, cocl_f64, cocl_sub_f64(old, value), COCL_LOOP_64, )

// provides: cocl_atomic_min_double
COCL_DEFINE_ATOMIC(cocl_atomic_min_double, cocl_f64, cocl_fmin(old, value), COCL_LOOP_64, )

// provides: cocl_atomic_max_double
COCL_DEFINE_ATOMIC(cocl_atomic_max_double, cocl_f64, cocl_fmax(old, value), COCL_LOOP_64, )

// Compare-and-swap takes its two values as a pair.
#define COCL_DEFINE_SWAP(name, type, body, how)                                                    \
    COCL_INLINE type name##_global(global char *lock, global char *at, type##2 pair){              \
        body(global, type, how)} COCL_INLINE type name##_shared(global char *lock,                 \
                                                                COCL_SHARED_SPACE char *at,        \
                                                                type##2 pair){body(                \
        COCL_SHARED_SPACE, type, how)} COCL_INLINE type name##_private(global char *lock,          \
                                                                       char *at, type##2 pair) {   \
        type old = *(volatile type *)at;                                                           \
        if (old == pair.x) *(volatile type *)at = pair.y;                                          \
        return old;                                                                                \
    }
#define COCL_SWAP(space, type, builtin) return builtin((volatile space type *)at, pair.x, pair.y);

// provides: cocl_atomic_swap_uint
COCL_DEFINE_SWAP(cocl_atomic_swap_uint, uint, COCL_SWAP, atomic_cmpxchg)

// provides: cocl_atomic_swap_ulong
#if COCL_WIDE_PTX_ATOMICS || !defined(COCL_NO_ATOMICS64)
#define COCL_SWAP_64 COCL_SWAP
#else
#define COCL_SWAP_64(space, type, how) COCL_BY_LOCKING(space, type, old == pair.x ? pair.y : old)
#endif
COCL_DEFINE_SWAP(cocl_atomic_swap_ulong, ulong, COCL_SWAP_64, atom_cmpxchg)

// An addition whose result is not used, in a kernel that can't observe the sum before it is whole.
// A thread takes the total out, adds its own, and puts it back; if it displaces another's total, it
// carries that on. Under contention the values combine, where compare-and-swap would start again.
#if defined(COCL_PTX) || defined(COCL_CPU)
#define COCL_BY_CARRYING COCL_PTX_ATOMIC_F32
#else
#define COCL_BY_CARRYING(space, ptx_space, type, next, how)                                        \
    do                                                                                             \
        value = atomic_xchg((volatile space type *)at,                                             \
                            value + atomic_xchg((volatile space type *)at, -0.0f));                \
    while (as_uint(value) != 0x80000000u);                                                         \
    return value;
#endif
// provides: cocl_atomic_sum_float
COCL_DEFINE_ATOMIC(cocl_atomic_sum_float, float, cocl_add_f32(old, value), COCL_BY_CARRYING,
                   "add.f32")
