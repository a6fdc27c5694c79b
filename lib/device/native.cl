// Warp operations on NVIDIA's own warps, through PTX.

// A lane outside the mask reads as 0, as in the other forms.
#define COCL_DEFINE_SHUFFLE(name, mode, source)                                                    \
    COCL_INLINE uint name(uint mask, uint value, uint lane, uint clamp) {                          \
        uint result;                                                                               \
        asm volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                                  \
                     : "=r"(result)                                                                \
                     : "r"(value), "r"(lane), "r"(clamp), "r"(mask));                              \
        if (mask == ~0u) return result;                                                            \
        uint own = cocl_lane(), from = source(own, lane, clamp);                                   \
        return from != own && !(mask >> from & 1) ? 0 : result;                                    \
    }

// provides: cocl_ptx_shuffle_index
COCL_DEFINE_SHUFFLE(cocl_ptx_shuffle_index, "idx", cocl_source_index)

// provides: cocl_ptx_shuffle_up
COCL_DEFINE_SHUFFLE(cocl_ptx_shuffle_up, "up", cocl_source_up)

// provides: cocl_ptx_shuffle_down
COCL_DEFINE_SHUFFLE(cocl_ptx_shuffle_down, "down", cocl_source_down)

// provides: cocl_ptx_shuffle_xor
COCL_DEFINE_SHUFFLE(cocl_ptx_shuffle_xor, "bfly", cocl_source_xor)

COCL_INLINE uint cocl_ptx_activemask(void) {
    uint lanes;
    asm volatile("activemask.b32 %0;" : "=r"(lanes));
    return lanes;
}

COCL_INLINE void cocl_ptx_syncwarp(uint mask) {
    asm volatile("bar.warp.sync %0;" ::"r"(mask) : "memory");
}

#define cocl_ptx_converge() cocl_ptx_syncwarp(cocl_ptx_activemask())

// The thread that this one waits for may have failed.
#ifdef COCL_CAN_FAIL
#define cocl_ptx_yield()                                                                           \
    do {                                                                                           \
        asm volatile("" ::: "memory");                                                             \
        if (cocl_has_failed(cocl_context)) return;                                                 \
    } while (0)
#else
#define cocl_ptx_yield() asm volatile("" ::: "memory")
#endif

COCL_INLINE uint cocl_ptx_barrier_count(uint vote) {
    uint count;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                 : "=r"(count)
                 : "r"(vote)
                 : "memory");
    return count;
}

// From sm_70 a warp's lanes may come to a barrier by different paths. A count of 0 is the block.
#if COCL_PTX >= 70
#define COCL_BAR "barrier"
#else
#define COCL_BAR "bar"
#endif
COCL_INLINE uint cocl_ptx_named_barrier(uint id, uint threads, uint waits, uint counts, uint vote) {
    uint votes = 0;
    // Where grid.sync() saves the choice of this path, the portable forms hold it too.
#ifdef COCL_PTX
    if (counts && threads)
        asm volatile("{ .reg .pred p; setp.ne.u32 p, %3, 0; " COCL_BAR
                     ".red.popc.u32 %0, %1, %2, p; }"
                     : "=r"(votes)
                     : "r"(id), "r"(threads), "r"(vote)
                     : "memory");
    else if (counts)
        asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; " COCL_BAR ".red.popc.u32 %0, %1, p; }"
                     : "=r"(votes)
                     : "r"(id), "r"(vote)
                     : "memory");
    else if (!waits)
        asm volatile(COCL_BAR ".arrive %0, %1;" ::"r"(id), "r"(threads) : "memory");
    else if (threads)
        asm volatile(COCL_BAR ".sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
    else
        asm volatile(COCL_BAR ".sync %0;" ::"r"(id) : "memory");
#endif
    return votes;
}

// In the lanes form, one of the GPU's warps runs many of the kernel's.
// provides: cocl_ptx_smid cocl_ptx_nsmid cocl_ptx_warpid cocl_ptx_nwarpid
#if defined(COCL_PTX) && !defined(COCL_WORK_ITEMS) && !defined(COCL_SPLIT_BLOCKS)
#define cocl_has_place_registers() true
#define COCL_READ_PLACE(name, value) asm volatile("mov.u32 %0, %%" #name ";" : "=r"(value))
#else
#define cocl_has_place_registers() false
#define COCL_READ_PLACE(name, value)
#endif
#define COCL_DEFINE_PLACE(name)                                                                    \
    COCL_INLINE uint cocl_ptx_##name(void) {                                                       \
        uint value = 0;                                                                            \
        COCL_READ_PLACE(name, value);                                                              \
        return value;                                                                              \
    }
COCL_DEFINE_PLACE(smid)
COCL_DEFINE_PLACE(nsmid)
COCL_DEFINE_PLACE(warpid)
COCL_DEFINE_PLACE(nwarpid)

COCL_INLINE uint cocl_ptx_ballot(uint mask, uint vote) {
    uint lanes;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                 : "=r"(lanes)
                 : "r"(vote), "r"(mask));
    return lanes & mask;
}

// For GPUs older than the instruction.
COCL_INLINE uint cocl_ptx_fold(uint kind, uint mask, uint value) {
    uint lanes = cocl_ptx_ballot(mask, 1);
    uint sum = COCL_FOLD_START(kind);
    while (lanes) {
        uint lane = 31 - clz(lanes);
        uint other = cocl_ptx_shuffle_index(mask, value, lane, 31);
        sum = cocl_fold(1u << kind, kind, sum, lane, other, value);
        lanes ^= 1u << lane;
    }
    return sum;
}
#define COCL_DEFINE_FOLD(name, kind, arch, instruction)                                            \
    COCL_INLINE uint name(uint mask, uint value) {                                                 \
        if (COCL_PTX < arch) return cocl_ptx_fold(kind, mask, value);                              \
        uint result;                                                                               \
        asm volatile(instruction " %0, %1, %2;" : "=r"(result) : "r"(value), "r"(mask));           \
        return result;                                                                             \
    }

// provides: cocl_ptx_match
COCL_DEFINE_FOLD(cocl_ptx_match, COCL_SYNC_MATCH, 70, "match.any.sync.b32")

// provides: cocl_ptx_reduce_add
COCL_DEFINE_FOLD(cocl_ptx_reduce_add, COCL_SYNC_ADD, 80, "redux.sync.add.u32")

// provides: cocl_ptx_reduce_min
COCL_DEFINE_FOLD(cocl_ptx_reduce_min, COCL_SYNC_MIN, 80, "redux.sync.min.u32")

// provides: cocl_ptx_reduce_max
COCL_DEFINE_FOLD(cocl_ptx_reduce_max, COCL_SYNC_MAX, 80, "redux.sync.max.u32")

// provides: cocl_ptx_reduce_and
COCL_DEFINE_FOLD(cocl_ptx_reduce_and, COCL_SYNC_AND, 80, "redux.sync.and.b32")

// provides: cocl_ptx_reduce_or
COCL_DEFINE_FOLD(cocl_ptx_reduce_or, COCL_SYNC_OR, 80, "redux.sync.or.b32")

// provides: cocl_ptx_reduce_xor
COCL_DEFINE_FOLD(cocl_ptx_reduce_xor, COCL_SYNC_XOR, 80, "redux.sync.xor.b32")
