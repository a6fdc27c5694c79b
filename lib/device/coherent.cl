// Coherent accesses, which get past the cache of their own compute unit, so that other blocks see
// them. CUDA makes every volatile access coherent, and has a fence discard what that cache holds.
// OpenCL promises neither. Where a device does without them, such accesses are made as atomics.

#if COCL_NEWER_C && !defined(COCL_CACHED_ATOMIC_LOADS)
#define COCL_ATOMIC_LOADS
#define cocl_load_4(at)                                                                            \
    atomic_load_explicit((volatile global atomic_uint *)(at), memory_order_relaxed,                \
                         memory_scope_device)
#else
#define cocl_load_4(at) atomic_or((volatile global uint *)(at), 0)
#endif

COCL_INLINE uint cocl_load_in_word(global char *at) {
    uint byte = (size_t)at & 3;
    return cocl_load_4(at - byte) >> 8 * byte;
}
#define cocl_load_1(at) ((uchar)cocl_load_in_word(at))
#define cocl_load_2(at) ((ushort)cocl_load_in_word(at))

COCL_INLINE ulong cocl_load_8(global char *at) {
#if COCL_LOCKS_global
    return upsample(cocl_load_4(at + 4), cocl_load_4(at));
#elif defined(COCL_ATOMIC_LOADS) && defined(cl_khr_int64_extended_atomics)
    return atomic_load_explicit((volatile global atomic_ulong *)at, memory_order_relaxed,
                                memory_scope_device);
#elif defined(COCL_ATOMIC_LOADS) && __clang_major__ >= 19
    return __atomic_load_n((volatile global ulong *)at, __ATOMIC_RELAXED);
#else
    return atom_add((volatile global ulong *)at, 0ul);
#endif
}

COCL_INLINE ulong2 cocl_load_16(global char *at) {
    return (ulong2)(cocl_load_8(at), cocl_load_8(at + 8));
}

// For the sizes that have no atomic.
#define COCL_STORE_AND_FENCE(type, at, value)                                                      \
    (*(volatile global type *)(at) = (value), cocl_fence_atomics())

#define cocl_store_1(at, value) COCL_STORE_AND_FENCE(uchar, at, value)
#define cocl_store_2(at, value) COCL_STORE_AND_FENCE(ushort, at, value)

#define cocl_store_4(at, value)                                                                    \
    ((void)atomic_xchg((volatile global uint *)(at), COCL_OPERAND(global, uint, value)))

#if COCL_LOCKS_global
#define cocl_store_8(at, value) COCL_STORE_AND_FENCE(ulong, at, value)
#else
#define cocl_store_8(at, value)                                                                    \
    ((void)atom_xchg((volatile global ulong *)(at), COCL_OPERAND(global, ulong, value)))
#endif

COCL_INLINE void cocl_store_16(global char *at, ulong2 value) {
    cocl_store_8(at, value.x);
    cocl_store_8(at + 8, value.y);
}

// A volatile access to global memory. `load` or `store` is the function above for its size, and
// `as` turns bits into its type, or back.
#ifdef COCL_CACHED_VOLATILE
#define COCL_LOAD_VOLATILE(type, pointer, as, load) as(load(cocl_checked(pointer)))
#define COCL_STORE_VOLATILE(type, pointer, value, as, store) store(cocl_checked(pointer), as(value))
#else
#define COCL_LOAD_VOLATILE(type, pointer, as, load) COCL_GLOBAL(volatile type, pointer)
#define COCL_STORE_VOLATILE(type, pointer, value, as, store)                                       \
    COCL_GLOBAL(volatile type, pointer) = (value)
#endif

// A plain load from global memory that may follow a fence.
#ifdef COCL_FENCES_KEEP_CACHES
#define COCL_LOAD_FENCED COCL_LOAD_VOLATILE
#else
#define COCL_LOAD_FENCED(type, pointer, as, load) COCL_GLOBAL(type, pointer)
#endif

#define cocl_as_f64(bits) COCL_HARD_OR_SOFT(as_double(bits), bits)
#define cocl_as_f64x2(bits) COCL_HARD_OR_SOFT(as_double2(bits), bits)

// CUB's scans pass a status and a value as one vector of 16 bytes, which a GPU moves at once. Where
// it would go in pieces, it takes a lock.
#if defined(COCL_CACHED_VOLATILE) || (defined(COCL_CPU) && !COCL_NATIVE_CPU)
#define COCL_IF_VECTORS_TEAR(locked, plain) locked
COCL_INLINE ulong2 cocl_load_whole(global char *locks, global char *at) {
    ulong2 value;
    COCL_BETWEEN_WRITES(cocl_lock_global(locks, at), value = cocl_load_16(at));
    return value;
}
COCL_INLINE void cocl_store_whole(global char *locks, global char *at, ulong2 value) {
    COCL_WHILE_LOCKED(cocl_lock_global(locks, at), *(volatile global ulong2 *)at = value);
}
#else
#define COCL_IF_VECTORS_TEAR(locked, plain) plain
#endif
