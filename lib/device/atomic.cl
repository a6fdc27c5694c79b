// Atomics, named cocl_atomic_OPERATION_TYPE and called through COCL_ATOMIC. Each comes in three
// spaces, and is a built-in where OpenCL has one, PTX on NVIDIA, and otherwise a loop. Those
// of 64 bits take a lock (lock.cl) on a device that has none.

#if defined(COCL_PTX) && !COCL_LOCKS_global && !defined(COCL_NO_FP64)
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

// Zink hands Vulkan the operand of a global atomic in the type that it was last computed in, which
// may be a float's. So there an integer operation makes it anew.
#ifdef COCL_TYPED_ATOMICS
#define COCL_OPERAND_global(bits) ((bits) ^ cocl_hidden_zero())
#else
#define COCL_OPERAND_global(bits) (bits)
#endif
#define COCL_OPERAND_local(bits) (bits)
#define COCL_OPERAND(space, type, bits) ((type)COCL_OPERAND_##space(bits))

#define COCL_BY_BUILTIN(space, ptx_space, type, next, builtin)                                     \
    return builtin((volatile space type *)at, COCL_OPERAND(space, type, value));

#define COCL_BY_PTX(letter, ptx_space, type, operation)                                            \
    type old;                                                                                      \
    asm volatile("atom." ptx_space "." operation " %0, [%1], %2;"                                  \
                 : "=" letter(old)                                                                 \
                 : "l"((ulong)at), letter(value)                                                   \
                 : "memory");                                                                      \
    return old;

// These make a value from its bits. Mesa would keep a union in memory.
#define COCL_AS(type, bits) COCL_AS_##type(bits)
#define COCL_AS_uint
#define COCL_AS_float as_float
#define COCL_AS_ulong
#define COCL_AS_long as_long

#define COCL_AS_cocl_f64 cocl_as_f64
#define COCL_DEFINE_DOUBLE_ATOMIC(name, next, body, how)                                           \
    COCL_DEFINE_ATOMIC(name, cocl_f64, next, body, how)

#define COCL_BY_SWAPPING(space, type, next, bits, swap)                                            \
    bits expected, seen = *(volatile space bits *)at;                                              \
    do {                                                                                           \
        type old = COCL_AS(type, expected = seen);                                                 \
        seen = swap((volatile space bits *)at, COCL_OPERAND(space, bits, expected),                \
                    COCL_OPERAND(space, bits, as_##bits((type)(next))));                           \
    } while (seen != expected);                                                                    \
    return COCL_AS(type, seen);

// Under a lock, a value is read by atomics, which no cache answers. In global memory it is written
// by one store, so that a plain load which races with it sees no mixture. An unchanged value is not
// written, which would undo another thread's plain store, or its atomic on one half.
#define cocl_get_global(at) upsample(cocl_load_4((at) + 4), cocl_load_4(at))
#define cocl_put_global(at, bits) (*(volatile global ulong *)(at) = (bits))
#define cocl_get_local(at)                                                                         \
    upsample(atomic_or((local uint *)((at) + 4), 0), atomic_or((local uint *)(at), 0))
#define cocl_put_local(at, bits)                                                                   \
    (atomic_xchg((local uint *)(at), (uint)(bits)),                                                \
     atomic_xchg((local uint *)((at) + 4), (uint)((bits) >> 32)))
#define COCL_BY_LOCKING(space, ptx_space, type, next, how)                                         \
    type old;                                                                                      \
    COCL_WHILE_LOCKED(cocl_lock_in(space, lock, at), old = COCL_AS(type, cocl_get_##space(at));    \
                      ulong bits = as_ulong((type)(next));                                         \
                      if (bits != as_ulong(old)) cocl_put_##space(at, bits));                      \
    return old;
#define COCL_BY_REREADING(space, ptx_space, type, next, how)                                       \
    ulong bits;                                                                                    \
    COCL_BETWEEN_WRITES(cocl_lock_in(space, lock, at), bits = cocl_get_##space(at));               \
    return bits;

#define COCL_LOOP_32(space, ptx_space, type, next, how)                                            \
    COCL_BY_SWAPPING(space, type, next, uint, atomic_cmpxchg)

#ifdef COCL_PTX
#define COCL_PTX_U32(space, ptx_space, type, next, how) COCL_BY_PTX("r", ptx_space, type, how)
#else
#define COCL_PTX_U32 COCL_LOOP_32
#endif

#define COCL_BY_SWAPPING_64(space, ptx_space, type, next, how)                                     \
    COCL_BY_SWAPPING(space, type, next, ulong, atom_cmpxchg)
#define COCL_LOOP_64(space, ptx_space, type, next, how)                                            \
    COCL_IF_LOCKS(space, COCL_BY_LOCKING, COCL_BY_SWAPPING_64)(space, ptx_space, type, next, how)
#define COCL_BUILTIN_64(space, ptx_space, type, next, how)                                         \
    COCL_IF_LOCKS(space, COCL_BY_LOCKING, COCL_BY_BUILTIN)(space, ptx_space, type, next, how)

// `how` names the operation in PTX and in cl_khr_int64_extended_atomics. A CPU's would be a loop.
#define COCL_FIRST(a, b) a
#define COCL_SECOND(a, b) b
#if COCL_WIDE_PTX_ATOMICS
#define COCL_EXTENDED_64(space, ptx_space, type, next, how)                                        \
    COCL_BY_PTX("l", ptx_space, type, COCL_FIRST how)
#elif defined(COCL_UNLISTED_ATOMICS64) ||                                                          \
    (defined(cl_khr_int64_extended_atomics) && !defined(COCL_CPU))
#define COCL_EXTENDED_64(space, ptx_space, type, next, how)                                        \
    COCL_BUILTIN_64(space, ptx_space, type, next, COCL_SECOND how)
#else
#define COCL_EXTENDED_64 COCL_LOOP_64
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
#define COCL_READ_64(space, ptx_space, type, next, how)                                            \
    COCL_IF_LOCKS(space, COCL_BY_REREADING, COCL_BY_BUILTIN)(space, ptx_space, type, next, how)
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

// An addition to shared memory whose result is not used, in a kernel that can't observe the sum
// before it is whole. It needs no lock: each half is added by itself, the second with the carry.
#define COCL_BY_HALVES(space, ptx_space, type, next, how)                                          \
    uint low = atomic_add((volatile space uint *)at, (uint)value);                                 \
    uint high = (uint)(value >> 32) + (low + (uint)value < low);                                   \
    if (high) atomic_add((volatile space uint *)(at + 4), high);                                   \
    return 0;
#define COCL_SUM_64(space, ptx_space, type, next, how)                                             \
    COCL_IF_LOCKS(space, COCL_BY_HALVES, COCL_BY_BUILTIN)(space, ptx_space, type, next, how)
// provides: cocl_atomic_sum_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_sum_ulong, ulong, old + value, COCL_SUM_64, atom_add)

// provides: cocl_atomic_sub_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_sub_ulong, ulong, old - value, COCL_BUILTIN_64, atom_sub)

// provides: cocl_atomic_xchg_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_xchg_ulong, ulong, value, COCL_BUILTIN_64, atom_xchg)

// provides: cocl_atomic_and_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_and_ulong, ulong, old &value, COCL_EXTENDED_64,
                   ("and.b64", atom_and))

// provides: cocl_atomic_or_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_or_ulong, ulong, old | value, COCL_EXTENDED_64, ("or.b64", atom_or))

// provides: cocl_atomic_xor_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_xor_ulong, ulong, old ^ value, COCL_EXTENDED_64,
                   ("xor.b64", atom_xor))

// provides: cocl_atomic_umin_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_umin_ulong, ulong, min(old, value), COCL_EXTENDED_64,
                   ("min.u64", atom_min))

// provides: cocl_atomic_umax_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_umax_ulong, ulong, max(old, value), COCL_EXTENDED_64,
                   ("max.u64", atom_max))

// provides: cocl_atomic_min_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_min_ulong, long, min(old, value), COCL_EXTENDED_64,
                   ("min.s64", atom_min))

// provides: cocl_atomic_max_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_max_ulong, long, max(old, value), COCL_EXTENDED_64,
                   ("max.s64", atom_max))

// provides: cocl_atomic_nand_ulong
COCL_DEFINE_ATOMIC(cocl_atomic_nand_ulong, ulong, ~(old &value), COCL_LOOP_64, )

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
#define COCL_SWAP(space, type, builtin)                                                            \
    return builtin((volatile space type *)at, COCL_OPERAND(space, type, pair.x),                   \
                   COCL_OPERAND(space, type, pair.y));

// provides: cocl_atomic_swap_uint
COCL_DEFINE_SWAP(cocl_atomic_swap_uint, uint, COCL_SWAP, atomic_cmpxchg)

// provides: cocl_atomic_swap_ulong
#define COCL_SWAP_BY_LOCKING(space, type, how)                                                     \
    COCL_BY_LOCKING(space, , type, old == pair.x ? pair.y : old, how)
#define COCL_SWAP_64(space, type, how)                                                             \
    COCL_IF_LOCKS(space, COCL_SWAP_BY_LOCKING, COCL_SWAP)(space, type, how)
COCL_DEFINE_SWAP(cocl_atomic_swap_ulong, ulong, COCL_SWAP_64, atom_cmpxchg)
