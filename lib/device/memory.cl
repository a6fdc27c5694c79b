// Memory is bytes. Every access goes through a may_alias type, since CUDA programs read memory as
// whatever type they like; the translator writes those cocl_any_ types itself.

#ifdef COCL_NO_ALIAS
#define COCL_RESTRICT restrict
#else
#define COCL_RESTRICT
#endif

// Knowing that a pointer is aligned lets NVIDIA's compiler merge neighbouring accesses.
#ifdef COCL_ALIGNED
#define COCL_BUFFER __attribute__((align_value(16)))
#else
#define COCL_BUFFER
#endif

// Given a sum of bytes, NVIDIA's compiler and Mesa's add the index to the offset and the buffer
// last, at every access. So the buffer takes in its offset first, by a route that can't be
// reordered. The route through an integer would lose `restrict`, which Mesa ignores.
#if defined(COCL_NO_OFFSETS)
#define cocl_join(buffer, offset) (offset = 0)
#elif defined(COCL_ALIGNED) && !defined(COCL_GUARD_NULL)
#define cocl_join(buffer, offset)                                                                  \
    (buffer = (global char *)((global uint4 *)buffer + (offset >> 4)), offset = 0)
#elif (defined(COCL_PTX) && !defined(COCL_NO_ALIAS)) || defined(COCL_MERGES_OFFSETS)
#define cocl_join(buffer, offset)                                                                  \
    (buffer = (global char *)((ulong)cocl_buffer(buffer) + offset), offset = 0)
#else
#define cocl_join(buffer, offset)
#endif

#ifdef COCL_SHARED_IN_GLOBAL
#define COCL_SHARED_SPACE global
#define COCL_SHARED_PTX "global"
#else
#define COCL_SHARED_SPACE local
#define COCL_SHARED_PTX "shared"
#endif

// A GPU's local addresses have 32 bits. Mesa doesn't narrow the arithmetic on them, and then can't
// see that neighbouring accesses are aligned and could be merged.
#if defined(COCL_CPU) || defined(COCL_PTX) || defined(COCL_SHARED_IN_GLOBAL)
#define cocl_shared_step(pointer, index, size) ((pointer) + (long)(index) * (size))
#else
#define cocl_shared_step(pointer, index, size) ((pointer) + (int)((uint)(index) * (uint)(size)))
#endif

// PoCL 3.1 turns a local array into an argument, and breaks the code if a constant expression or
// another function names it.
#if COCL_NATIVE_CPU
#define COCL_UNSEEN volatile
#else
#define COCL_UNSEEN
#endif

#ifdef COCL_SHARED_IN_GLOBAL
#define COCL_DYNAMIC_ARENA                                                                         \
    global char *cocl_arena =                                                                      \
        cocl_spill +                                                                               \
        (get_group_id(0) +                                                                         \
         get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2))) *            \
            COCL_SHARED_IN_GLOBAL
#define COCL_STATIC_ARENA(bytes, alignment) COCL_DYNAMIC_ARENA
#else
#define COCL_DYNAMIC_ARENA local char *cocl_arena = (local char *)cocl_dynamic
#define COCL_STATIC_ARENA(bytes, alignment)                                                        \
    local uint cocl_static[((bytes) + 3) / 4] __attribute__((aligned(alignment)));                 \
    local char *COCL_UNSEEN cocl_place = (local char *)cocl_static, *cocl_arena = cocl_place
#endif

#ifndef COCL_STACK_BYTES
#define COCL_STACK_BYTES 1024
#endif
#define cocl_stack_bytes() ((uint)COCL_STACK_SCALE * COCL_STACK_BYTES)

// On a CPU, following a stray pointer would kill the host's process. There, a pointer that leads
// nowhere is given a value that no real one has, and an access through it is a fault.
#if defined(COCL_CPU) && (defined(COCL_SLOT_BITS) || defined(COCL_GUARD_NULL)) && COCL_NATIVE_CPU
#define COCL_GUARDS
static global char *cocl_stray(global char *context) {
    atomic_cmpxchg((global uint *)(context + COCL_CONTEXT_FAULT), 0, COCL_FAULT_BAD_ADDRESS);
    return context + COCL_CONTEXT_SINK;
}
#define cocl_guarded(pointer) ((ulong)(pointer) >> 62 ? cocl_stray(cocl_context) : (pointer))
#else
#define cocl_guarded(pointer) (pointer)
#endif
#if defined(COCL_GUARDS) || defined(COCL_FAR)
#define COCL_NOWHERE ((global char *)COCL_NULL_BUFFER_ADDRESS)
#define cocl_buffer(buffer) ((buffer) ? (global char *)(buffer) : COCL_NOWHERE)
#else
#define COCL_NOWHERE ((global char *)0)
#define cocl_buffer(buffer) ((global char *)(buffer))
#endif

// With COCL_FAR, an offset may lead out of its pointer's buffer. If that is 2, such a pointer, and
// any stored one, is held as COCL_NOWHERE plus its address, and is looked up at each access.
#if defined(COCL_FAR) && COCL_FAR == 2
#define cocl_look_up(context, address) (COCL_NOWHERE + (address))
#define cocl_checked(pointer)                                                                      \
    ({                                                                                             \
        global char *real_ = (pointer);                                                            \
        if ((ulong)real_ >> 60 == (ulong)COCL_NOWHERE >> 60)                                       \
            real_ = cocl_find_in_slabs(cocl_context, (ulong)real_ - (ulong)COCL_NOWHERE);          \
        cocl_guarded(real_);                                                                       \
    })
#else
#define cocl_look_up(context, address) cocl_find_in_slabs(context, address)
#define cocl_checked(pointer) cocl_guarded(pointer)
#endif

// If it is 1, every such pointer lies in a slab, which only a huge offset can leave for other
// memory. The pointer's address is then found from the nearest slab below it. A sum that leads
// nowhere is kept, since another offset may bring it back.
#if defined(COCL_FAR) && COCL_FAR == 1
#define cocl_holds_address(number) (((number) + (1ul << 50)) >> 51 == 0)
// Inlined, this takes registers from every thread, and makes loops too long to unroll.
#ifdef COCL_PTX
#define COCL_RARE __attribute__((noinline))
#define cocl_usually(condition) __builtin_expect(condition, 1)
#else
#define COCL_RARE COCL_INLINE
#define cocl_usually(condition) (condition)
#endif
COCL_RARE global char *cocl_leap(global char *pointer, long bytes,
                                 global char *cocl_context COCL_FAR_PARAMETERS) {
    ulong address = (ulong)pointer - (ulong)COCL_NOWHERE;
    if (!cocl_holds_address(address)) {
#ifdef COCL_ONE_SLOT
        address = cocl_slab_base + ((ulong)pointer - (ulong)cocl_slab0);
        if (cocl_is_outside_slot(address, cocl_slab_base)) return pointer + bytes;
#else
        ulong nearest = ~0ul;
#define COCL_TRY_SLAB(n)                                                                           \
    if (cocl_slab##n && (ulong)pointer - (ulong)cocl_slab##n < nearest) {                          \
        nearest = (ulong)pointer - (ulong)cocl_slab##n;                                            \
        address = cocl_slab_base + ((ulong)n << COCL_SLOT) + COCL_SLAB_START + nearest;            \
    }
        // clang-format off
        COCL_TRY_SLAB(0) COCL_TRY_SLAB(1) COCL_TRY_SLAB(2) COCL_TRY_SLAB(3)
        COCL_TRY_SLAB(4) COCL_TRY_SLAB(5) COCL_TRY_SLAB(6) COCL_TRY_SLAB(7)
        COCL_TRY_SLAB(8) COCL_TRY_SLAB(9) COCL_TRY_SLAB(10) COCL_TRY_SLAB(11)
        COCL_TRY_SLAB(12) COCL_TRY_SLAB(13) COCL_TRY_SLAB(14) COCL_TRY_SLAB(15)
        if (nearest > 2 * COCL_SLAB_START) return pointer + bytes;
        // clang-format on
#endif
    }
    address += bytes;
    if (!cocl_holds_address(address)) return pointer + bytes;
    global char *found = cocl_find_in_slabs(cocl_context, address);
    return cocl_holds_address((ulong)found - (ulong)COCL_NOWHERE) ? COCL_NOWHERE + address : found;
}
#define cocl_moved(pointer, bytes)                                                                 \
    (cocl_usually((ulong)(bytes) + COCL_SLAB_START < 3 * COCL_SLAB_START)                          \
         ? (pointer) + (bytes)                                                                     \
         : cocl_leap(pointer, bytes, cocl_context COCL_FAR_ARGUMENTS))
#else
#define cocl_moved(pointer, bytes) ((pointer) + (bytes))
#endif

// What COCL_FAR adds to the parameters of a kernel that follows no stored pointer.
#ifdef COCL_ONE_SLOT
#define COCL_FAR_LIST(pointer, number) , pointer cocl_slab0, number cocl_slab_base
#else
#define COCL_FAR_LIST(pointer, number)                                                             \
    , pointer cocl_slab0, pointer cocl_slab1, pointer cocl_slab2, pointer cocl_slab3,              \
        pointer cocl_slab4, pointer cocl_slab5, pointer cocl_slab6, pointer cocl_slab7,            \
        pointer cocl_slab8, pointer cocl_slab9, pointer cocl_slab10, pointer cocl_slab11,          \
        pointer cocl_slab12, pointer cocl_slab13, pointer cocl_slab14, pointer cocl_slab15,        \
        number cocl_slab_base
#endif
#ifdef COCL_FAR
#define COCL_FAR_PARAMETERS COCL_FAR_LIST(global char *, ulong)
#define COCL_FAR_ARGUMENTS COCL_FAR_LIST(, )
#else
#define COCL_FAR_PARAMETERS
#define COCL_FAR_ARGUMENTS
#endif

// llvmpipe runs a short branch though no work-item takes it, and masks only those loads whose
// addresses may differ between work-items. So every address gets a zero that may.
#ifdef COCL_EAGER_LOADS
#define COCL_GLOBAL(type, pointer)                                                                 \
    (*(global type *)(cocl_checked(pointer) + (get_local_id(0) >> 16)))
#else
#define COCL_GLOBAL(type, pointer) (*(global type *)cocl_checked(pointer))
#endif

#define COCL_SHARED(type, pointer) (*(COCL_SHARED_SPACE type *)(pointer))

#define COCL_PRIVATE(type, pointer) (*(type *)(pointer))

// A value read from a local array. A program may leave an element unset in threads that discard
// what they make of it. Once that is passed to a function, Clang assumes that no thread left it
// unset. The attribute makes it an arbitrary value instead, at the cost of no instruction.
#ifdef __has_attribute
#if __has_attribute(maybe_undef)
// clang-format off
#define COCL_SETTLES(type)                                                                         \
    COCL_INLINE __attribute__((overloadable))                                                      \
    type cocl_settled(type value __attribute__((maybe_undef))) { return value; }
#define COCL_SETTLES_ALL(type)                                                                     \
    COCL_SETTLES(type) COCL_SETTLES(type##2) COCL_SETTLES(type##3)                                 \
    COCL_SETTLES(type##4) COCL_SETTLES(type##8) COCL_SETTLES(type##16)
// clang-format on
COCL_SETTLES_ALL(uchar)
COCL_SETTLES_ALL(ushort)
COCL_SETTLES_ALL(uint)
COCL_SETTLES_ALL(ulong)
COCL_SETTLES_ALL(float)
#ifdef cl_khr_fp64
COCL_SETTLES_ALL(double)
#endif
#endif
#endif
#ifndef COCL_SETTLES
#define cocl_settled(value) (value)
#endif

// A value that a loop makes and later code uses. On the CPU, Mesa 22.3 goes on computing it for
// threads that have left the loop, but does no stores for them. So there it is kept in an array, at
// an index that the compiler can't see. The array's size keeps its neighbours aligned.
#ifdef COCL_LOSES_LOOP_VALUES
#define cocl_kept(name) name##_kept[cocl_hidden_zero()]
#define cocl_keep(type, name)                                                                      \
    type name##_kept[sizeof(type) < 16 ? 16 / sizeof(type) : 2];                                   \
    cocl_kept(name) = name
#else
#define cocl_kept(name) name
#define cocl_keep(type, name) ((void)0)
#endif

#define COCL_CONTEXT_WORD(context, field) (*(global uint *)((context) + (field)))

// How many of a table's ranges, which take three words each, start at or before an address.
static uint cocl_ranges_up_to(global ulong *ranges, uint count, ulong address) {
    uint low = 0, high = count;
    while (low < high) {
        uint middle = (low + high) / 2;
        if (ranges[3 * middle] <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The ForeignRange that holds an address, or null. A pointer may stand just past its range.
static global ulong *cocl_foreign_range(global char *context, ulong address) {
    global ulong *ranges =
        (global ulong *)(context + COCL_CONTEXT_WORD(context, COCL_CONTEXT_FOREIGN_OFFSET));
    uint below =
        cocl_ranges_up_to(ranges, COCL_CONTEXT_WORD(context, COCL_CONTEXT_FOREIGN_COUNT), address);
    if (!below) return 0;
    global ulong *range = ranges + 3 * (below - 1);
    return address - range[0] <= range[1] ? range : 0;
}

#ifdef COCL_HOST_ADDRESSES
#define cocl_in_place(address) ((global char *)(address))
#else
#define cocl_in_place(address) COCL_NOWHERE
#endif

#define COCL_IN_SLAB(place) ((long)((place) & ((1ul << COCL_SLOT) - 1)) - COCL_SLAB_START)

#define cocl_is_outside_slot(address, start) (((address) - (start) + COCL_SLAB_START) >> COCL_SLOT)

// Sets MIRROR_MARK (abi.h) for a range whose mirror lies in this slab's slot. As in cocl_find, the
// sum is of integers, since it may lead out of the slab's own buffer.
COCL_INLINE void cocl_mark_mirror(global char *slab, global ulong *range, ulong base) {
    global uint *mark = (global uint *)((ulong)slab + COCL_IN_SLAB((range[2] & ~255ul) - 4 - base));
    if (!*mark) *mark = 1;
}

// With COCL_ONE_SLOT, all device memory lies at some distance from one slab, whose own address is
// `start`. If that is 2, there is no other memory, and only a CPU needs to notice a stray pointer.
#ifdef COCL_ONE_SLOT
COCL_INLINE global char *cocl_find(global char *context, ulong address, ulong start,
                                   global char *slab) {
#if COCL_ONE_SLOT == 1
    if (cocl_is_outside_slot(address, start)) {
        global ulong *range = address ? cocl_foreign_range(context, address) : 0;
        if (!range) return COCL_NOWHERE;
        address = range[2] + (address - range[0]);
        if (cocl_is_outside_slot(address, start)) return cocl_in_place(address);
        cocl_mark_mirror(slab, range, start - COCL_SLAB_START);
    }
#elif defined(COCL_GUARDS)
    if (cocl_is_outside_slot(address, start)) return COCL_NOWHERE;
#endif
    // As integers, so that no compiler takes the result to lie within the slab's own buffer.
    return (global char *)((ulong)cocl_buffer(slab) - start + address);
}
#define cocl_find_in_slabs(context, address) cocl_find(context, address, cocl_slab_base, cocl_slab0)
#else
// Most programs use only the first few slabs.
#define COCL_ONE_OF_4(slot, a, b, c, d) ((slot)&2 ? (slot)&1 ? (d) : (c) : (slot)&1 ? (b) : (a))
COCL_INLINE global char *cocl_find(global char *context, ulong address, ulong base, global char *s0,
                                   global char *s1, global char *s2, global char *s3,
                                   global char *s4, global char *s5, global char *s6,
                                   global char *s7, global char *s8, global char *s9,
                                   global char *s10, global char *s11, global char *s12,
                                   global char *s13, global char *s14, global char *s15) {
    ulong place = address - base;
    global char *slab;
    if (place >> COCL_SLOT < 4) {
        slab = COCL_ONE_OF_4((uint)(place >> COCL_SLOT), s0, s1, s2, s3);
    } else {
        global ulong *range = 0;
        if (place >> COCL_SLOT >= 16) {
            if (!address || !(range = cocl_foreign_range(context, address))) return COCL_NOWHERE;
            place = range[2] + (address - range[0]) - base;
            if (place >> COCL_SLOT >= 16) return cocl_in_place(place + base);
        }
        uint slot = (uint)(place >> COCL_SLOT);
        slab = COCL_ONE_OF_4(
            slot >> 2, COCL_ONE_OF_4(slot, s0, s1, s2, s3), COCL_ONE_OF_4(slot, s4, s5, s6, s7),
            COCL_ONE_OF_4(slot, s8, s9, s10, s11), COCL_ONE_OF_4(slot, s12, s13, s14, s15));
        if (range) cocl_mark_mirror(slab, range, base);
    }
    return cocl_buffer(slab) + COCL_IN_SLAB(place);
}
#define cocl_find_in_slabs(context, address)                                                       \
    cocl_find(context, address, cocl_slab_base, cocl_slab0, cocl_slab1, cocl_slab2, cocl_slab3,    \
              cocl_slab4, cocl_slab5, cocl_slab6, cocl_slab7, cocl_slab8, cocl_slab9, cocl_slab10, \
              cocl_slab11, cocl_slab12, cocl_slab13, cocl_slab14, cocl_slab15)
#endif

// Without the runtime's value, a kernel that follows stored pointers still builds.
#ifdef COCL_SLOT_BITS
#define COCL_SLOT COCL_SLOT_BITS
#else
#define COCL_SLOT 36
#endif
#define COCL_SLAB_START (1l << (COCL_SLOT - 2))

// A vector that is stored just as it was loaded. NVIDIA's optimiser can drop such a store when the
// bytes are also read as another type, so there one element passes through an empty statement,
// which makes no instruction. The element's bits are held in a `word`, whose constraint is
// `letter`.
#ifdef COCL_DROPS_COPIES
#define COCL_COPIED(type, words, word, letter, vector)                                             \
    ({                                                                                             \
        union {                                                                                    \
            type whole;                                                                            \
            words bits;                                                                            \
        } copy_;                                                                                   \
        copy_.whole = (vector);                                                                    \
        word first_ = copy_.bits.s0;                                                               \
        __asm__("" : "+" #letter(first_));                                                         \
        copy_.bits.s0 = first_;                                                                    \
        copy_.whole;                                                                               \
    })
#else
#define COCL_COPIED(type, words, word, letter, vector) (vector)
#endif
