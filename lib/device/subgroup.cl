// Warp operations on sub-groups, OpenCL's name for the work-items that a device runs in lockstep,
// through the Khronos extensions, Intel's, or AMD's built-in functions.
//
// A build that uses them has COCL_SUBGROUP_WIDTH, and its sub-groups are that wide or a multiple.
// From 32 up a warp is real: it lies in one sub-group, perhaps beside others. Below that it is
// several clusters, each of that many lanes of one sub-group. Without sub-groups a cluster is a
// lane.

#ifndef COCL_SUBGROUP_WIDTH
#define COCL_CLUSTER 1
#elif COCL_SUBGROUP_WIDTH < 32
#define COCL_CLUSTER COCL_SUBGROUP_WIDTH
#else
#define COCL_CLUSTER 32
#endif
#define COCL_REAL_WARPS (COCL_CLUSTER == 32)

#if defined(COCL_SUBGROUP_WIDTH) && defined(COCL_SETS_SUBGROUP_WIDTH)
#define COCL_SUBGROUPS_ARE_SIZED __attribute__((intel_reqd_sub_group_size(COCL_SUBGROUP_WIDTH)))
#else
#define COCL_SUBGROUPS_ARE_SIZED
#endif

// OpenCL leaves open which work-items share a sub-group, so a thread is numbered by its place in
// one. AMD's hardware takes them in order. The work-group has one dimension.
#if !defined(COCL_SUBGROUP_WIDTH)
#elif defined(__AMDGCN__)
#define cocl_subgroup_size() __builtin_amdgcn_wavefrontsize()
#define cocl_subgroup_rank() ((uint)get_local_id(0))
#define cocl_subgroup_lane() (cocl_subgroup_rank() & (cocl_subgroup_size() - 1))
#else
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#if defined(COCL_SETS_SUBGROUP_WIDTH) && !defined(COCL_SUBGROUPS_VARY)
#define cocl_subgroup_size() ((uint)COCL_SUBGROUP_WIDTH)
#else
#define cocl_subgroup_size() get_max_sub_group_size()
#endif
#define cocl_subgroup_lane() get_sub_group_local_id()
#define cocl_subgroup_rank() (get_sub_group_id() * cocl_subgroup_size() + cocl_subgroup_lane())
#endif

// The place in its sub-group of the first lane of this one's cluster.
#define cocl_cluster_start()                                                                       \
    (cocl_subgroup_size() > COCL_CLUSTER ? cocl_subgroup_lane() & -(uint)COCL_CLUSTER : 0)

// The value of a lane of this one's cluster, which is named by its number in the warp.
COCL_INLINE uint cocl_cluster_read(uint value, uint lane) {
#ifndef COCL_SUBGROUP_WIDTH
    return value;
#else
    uint place = cocl_cluster_start() | lane % COCL_CLUSTER;
#if defined(__AMDGCN__)
    return __builtin_amdgcn_ds_bpermute(4 * place, value);
#elif defined(cl_khr_subgroup_shuffle)
    return sub_group_shuffle(value, place);
#else
    return intel_sub_group_shuffle(value, place);
#endif
#endif
}

// Before version 17, LLVM would reuse an equal ballot that other lanes had taken part in.
#if defined(__AMDGCN__) && defined(COCL_SUBGROUP_WIDTH)
COCL_INLINE ulong cocl_wave_votes(uint vote) {
#if __clang_major__ < 17
    __asm__ volatile("" : "+v"(vote));
#endif
#if COCL_SUBGROUP_WIDTH == 64
    return __builtin_amdgcn_ballot_w64(vote);
#else
    return __builtin_amdgcn_ballot_w32(vote);
#endif
}
#endif

// A bit for each lane of this one's cluster that is here and says yes, from the lowest bit up.
// Under COCL_NO_BALLOTS the whole sub-group must be here.
COCL_INLINE uint cocl_cluster_votes(bool yes) {
#ifndef COCL_SUBGROUP_WIDTH
    return yes;
#else
    uint start = cocl_cluster_start();
#if defined(__AMDGCN__)
    uint word = (uint)(cocl_wave_votes(yes) >> (start & 32));
#elif !defined(COCL_NO_BALLOTS)
    uint4 words = sub_group_ballot(yes);
    uint2 pair = cocl_subgroup_size() > 64 && start & 64 ? words.zw : words.xy;
    uint word = cocl_subgroup_size() > 32 && start & 32 ? pair.y : pair.x;
#else
    uint word = 0, bit = (uint)yes << cocl_subgroup_lane() % 32;
    for (uint first = 0; first < cocl_subgroup_size(); first += 32) {
        bool is_own = first == (start & ~31u);
        uint sum = sub_group_reduce_add(is_own ? bit : 0);
        word = is_own ? sum : word;
    }
#endif
    return word >> start % 32 & ~0u >> (32 - COCL_CLUSTER);
#endif
}

// Whether any lane of the whole sub-group says yes.
#ifdef __AMDGCN__
#define cocl_subgroup_any(yes) (cocl_wave_votes(yes) != 0)
#else
#define cocl_subgroup_any(yes) (sub_group_any(yes) != 0)
#endif

// Lets the lanes of a warp see each other's writes. Unless it is real, the whole block must be
// here.
#if !COCL_REAL_WARPS
#define cocl_warp_barrier() cocl_barrier()
#elif defined(__AMDGCN__)
#define cocl_warp_barrier()                                                                        \
    (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"), __builtin_amdgcn_wave_barrier(),       \
     __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront"))
#else
#define cocl_warp_barrier() sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

// The lanes that this thread's warp has.
#if defined(COCL_SUBGROUP_WIDTH) && !defined(COCL_PARTIAL_WARP)
#define cocl_own_lanes() (~0u)
#else
#define cocl_own_lanes() cocl_lanes_present(cocl_rank() / 32, cocl_thread_count())
#endif

#define cocl_has_lane(lanes, lane) ((lanes) == ~0u || (lanes) >> (lane)&1)

// Each step joins two neighbouring runs of lanes, of which any one in `lanes` has its run's result.
COCL_INLINE uint cocl_subgroup_reduce(uint kind, uint lanes, uint value) {
#pragma unroll
    for (uint run = 1; run < 32; run *= 2) {
        uint opposite = cocl_lane() ^ run, others = lanes & ((1u << run) - 1) << (opposite & -run);
        uint other = cocl_cluster_read(value, lanes == ~0u ? opposite : cocl_first_lane(others));
        if (lanes == ~0u || others) value = cocl_fold(1u << kind, kind, value, 0, other, 0);
    }
    return value;
}

// Folds the values of some of a real warp's lanes, one at a time.
COCL_INLINE uint cocl_subgroup_fold(uint kinds, uint kind, uint lanes, uint value) {
    uint sum = COCL_FOLD_START(kind);
    for (uint lane = 0; lane < 32; lane++) {
        uint more = cocl_fold(kinds, kind, sum, lane, cocl_cluster_read(value, lane), value);
        sum = lanes >> lane & 1 ? more : sum;
    }
    return sum;
}

// It turns once for each different value.
COCL_INLINE uint cocl_subgroup_match(uint lanes, uint value) {
#ifdef COCL_NO_BALLOTS
    return cocl_subgroup_fold(1u << COCL_SYNC_MATCH, COCL_SYNC_MATCH, lanes, value);
#else
    uint own = 0;
    do {
        bool is_same = value == cocl_cluster_read(value, cocl_first_lane(lanes));
        uint same = cocl_cluster_votes(is_same);
        own = is_same ? same : own;
        lanes &= ~same;
    } while (lanes);
    return own;
#endif
}

COCL_INLINE uint cocl_subgroup_shuffle(uint lanes, uint value, uint source) {
    uint got = cocl_cluster_read(value, source);
    return cocl_has_lane(lanes, source) ? got : 0;
}

// An operation on a real warp, of which `lanes` are here. In a macro, Clang drops the other kinds
// at once. Mesa would inline them all first, and take minutes over a kernel with 200 operations.
#define cocl_subgroup_operate(kind, lanes, mask, value, source)                                    \
    (kind == COCL_SYNC_CONVERGE  ? (lanes)                                                         \
     : kind == COCL_SYNC_BALLOT  ? (mask)&cocl_cluster_votes((value) != 0)                         \
     : kind == COCL_SYNC_MATCH   ? (mask)&cocl_subgroup_match(lanes, value)                        \
     : kind == COCL_SYNC_SHUFFLE ? cocl_subgroup_shuffle(lanes, value, source)                     \
                                 : cocl_subgroup_reduce(kind, (mask) & (lanes), value))

// The native form's. `is_whole` says that a warp comes here whole if it lies within a row.
#if defined(COCL_PARTIAL_WARP) || COCL_BLOCK_X % 32
#define COCL_WARPS_ARE_ROWS false
#else
#define COCL_WARPS_ARE_ROWS true
#endif
#define cocl_subgroup_exchange(kind, mask, value, source, is_whole)                                \
    cocl_subgroup_operate(kind, is_whole &&COCL_WARPS_ARE_ROWS ? ~0u : cocl_cluster_votes(true),   \
                          mask, value, source)
