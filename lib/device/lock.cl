// Locks, which make an access of 64 bits or more atomic on a device that has no such instruction.
// An address picks one of many in a buffer that the whole device shares. Each is a sequence lock: a
// counter that is odd while a thread writes, and has moved on afterwards, so readers take no lock.

// Whether the 64-bit atomics of each space take a lock.
#if !defined(cl_khr_int64_base_atomics) && !defined(COCL_NO_ATOMICS64)
#define COCL_NO_ATOMICS64 1
#endif
#ifndef COCL_NO_ATOMICS64
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#endif
#if defined(COCL_NO_ATOMICS64) && !defined(COCL_UNLISTED_ATOMICS64)
#define COCL_LOCKS_global 1
#define COCL_IF_LOCKS_global(locked, native) locked
#else
#define COCL_LOCKS_global 0
#define COCL_IF_LOCKS_global(locked, native) native
#endif
#if COCL_LOCKS_global || (defined(COCL_NO_ATOMICS64) && !defined(COCL_UNLISTED_LOCAL_ATOMICS64))
#define COCL_IF_LOCKS_local(locked, native) locked
#else
#define COCL_IF_LOCKS_local(locked, native) native
#endif
#define COCL_IF_LOCKS(space, locked, native) COCL_IF_LOCKS_##space(locked, native)
// A driver that doesn't list the extensions doesn't declare their functions either.
#if defined(COCL_NO_ATOMICS64) && !COCL_LOCKS_global
#define COCL_DECLARE(name, type, ...)                                                              \
    type __attribute__((overloadable)) atom_##name(volatile global type *, __VA_ARGS__);           \
    type __attribute__((overloadable)) atom_##name(volatile local type *, __VA_ARGS__)
COCL_DECLARE(add, ulong, ulong);
COCL_DECLARE(sub, ulong, ulong);
COCL_DECLARE(xchg, ulong, ulong);
COCL_DECLARE(cmpxchg, ulong, ulong, ulong);
COCL_DECLARE(and, ulong, ulong);
COCL_DECLARE(or, ulong, ulong);
COCL_DECLARE(xor, ulong, ulong);
COCL_DECLARE(min, ulong, ulong);
COCL_DECLARE(max, ulong, ulong);
COCL_DECLARE(min, long, long);
COCL_DECLARE(max, long, long);
#endif

// All of an aligned 16 bytes have one lock. The buffer's first word is left to older kernels, for
// which it is the only lock. Local addresses are the same in every work-group.
#ifdef COCL_LOCK_BITS
#define cocl_lock_of(locks, number)                                                                \
    ((global uint *)((locks) + 4 + 4 * ((uint)(number)*0x9e3779b1u >> (32 - COCL_LOCK_BITS))))
#else
#define cocl_lock_of(locks, number) ((global uint *)(locks))
#endif
#define cocl_lock_in(space, locks, at) cocl_lock_##space(locks, at)
#define cocl_lock_global(locks, at) cocl_lock_of(locks, (size_t)(at) >> 4)
#define cocl_lock_local(locks, at)                                                                 \
    cocl_lock_of(locks, ((size_t)(at) >> 4) +                                                      \
                            4099 * (get_group_id(0) + 67 * get_group_id(1) + 5 * get_group_id(2)))

// Lanes that run in step would starve the holder if they could wait apart from it. So it releases
// the lock inside the loop, and the compiler can't tell from `state` which lanes will go round
// again: the counter's second bit is never set, but it doesn't know that.
#define COCL_WHILE_LOCKED(lock, statements)                                                        \
    global uint *counter = (lock);                                                                 \
    uint state;                                                                                    \
    do {                                                                                           \
        state = atomic_or(counter, 1) & 3;                                                         \
        if (state == 0) {                                                                          \
            cocl_fence_atomics();                                                                  \
            statements;                                                                            \
            cocl_fence_atomics();                                                                  \
            state = (atomic_add(counter, 3) & 3) + 1;                                              \
        }                                                                                          \
    } while (state != 2)

#define COCL_BETWEEN_WRITES(lock, reading)                                                         \
    global char *counter = (global char *)(lock);                                                  \
    uint before;                                                                                   \
    do {                                                                                           \
        before = cocl_load_4(counter);                                                             \
        cocl_fence_atomics();                                                                      \
        reading;                                                                                   \
        cocl_fence_atomics();                                                                      \
    } while (cocl_load_4(counter) != (before & ~1u))
