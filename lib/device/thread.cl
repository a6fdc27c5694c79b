// Where a thread is. A work-group is a block, unless COCL_SPLIT_BLOCKS lets the runtime choose its
// size. The lanes form has its own thread indices, and takes the rest from here.

#ifdef COCL_BLOCK_X
#define cocl_block_size_x() ((uint)COCL_BLOCK_X)
#define cocl_block_size_y() ((uint)COCL_BLOCK_Y)
#define cocl_block_size_z() ((uint)COCL_BLOCK_Z)
#elif defined(COCL_SUBGROUP_WIDTH)
#define cocl_block_size_x() ((uint)get_local_size(0))
#define cocl_block_size_y() 1u
#define cocl_block_size_z() 1u
#else
#define cocl_block_size_x() ((uint)get_local_size(0))
#define cocl_block_size_y() ((uint)get_local_size(1))
#define cocl_block_size_z() ((uint)get_local_size(2))
#endif

// With the ranges of the indices, the compiler can drop tests of bounds and widen counters.
#if defined(COCL_PTX) || defined(COCL_GRID_X)
static inline uint cocl_below(uint index, uint limit) {
    __builtin_assume(index < limit);
    return index;
}
#else
#define cocl_below(index, limit) ((uint)(index))
#endif

#ifdef COCL_SPLIT_BLOCKS
#define COCL_THREAD(axis, size) ((uint)(get_global_id(axis) % (size)))
#define COCL_BLOCK(axis, size) ((uint)(get_global_id(axis) / (size)))
#define COCL_GRID(axis, size) ((uint)(get_global_size(axis) / (size)))
#elif defined(COCL_GRID_X)
#define COCL_THREAD(axis, size) cocl_below(get_local_id(axis), size)
#define COCL_GRID(axis, size)                                                                      \
    ((uint)(axis == 0 ? COCL_GRID_X : axis == 1 ? COCL_GRID_Y : COCL_GRID_Z))
#ifdef COCL_MERGE
// A work-group runs that many neighbouring blocks, and the kernel counts them in `cocl_merged`.
#define COCL_GROUP(axis)                                                                           \
    cocl_below(get_group_id(axis), axis ? COCL_GRID(axis, 0) : COCL_GRID_X / COCL_MERGE)
#define COCL_BLOCK(axis, size) (axis ? COCL_GROUP(axis) : COCL_GROUP(0) * COCL_MERGE + cocl_merged)
#else
#define COCL_BLOCK(axis, size) cocl_below(get_group_id(axis), COCL_GRID(axis, size))
#endif
#else
#define COCL_THREAD(axis, size) cocl_below(get_local_id(axis), 1024)
#define COCL_BLOCK(axis, size) ((uint)get_group_id(axis))
#define COCL_GRID(axis, size) ((uint)get_num_groups(axis))
#endif

// On sub-groups, a work-group is one row whatever the block's shape.
#ifndef COCL_SUBGROUP_WIDTH
#define cocl_thread_x() COCL_THREAD(0, cocl_block_size_x())
#define cocl_thread_y() COCL_THREAD(1, cocl_block_size_y())
#define cocl_thread_z() COCL_THREAD(2, cocl_block_size_z())
#elif COCL_BLOCK_Y * COCL_BLOCK_Z > 1
#define cocl_thread_x() (cocl_subgroup_rank() % COCL_BLOCK_X)
#define cocl_thread_y() (cocl_subgroup_rank() / COCL_BLOCK_X % COCL_BLOCK_Y)
#define cocl_thread_z()                                                                            \
    (COCL_BLOCK_Z > 1 ? cocl_subgroup_rank() / (COCL_BLOCK_X * COCL_BLOCK_Y) : 0)
#else
#define cocl_thread_x() cocl_subgroup_rank()
#define cocl_thread_y() 0u
#define cocl_thread_z() 0u
#endif

#define cocl_block_x() COCL_BLOCK(0, cocl_block_size_x())
#define cocl_block_y() COCL_BLOCK(1, cocl_block_size_y())
#define cocl_block_z() COCL_BLOCK(2, cocl_block_size_z())

#define cocl_grid_size_x() COCL_GRID(0, cocl_block_size_x())
#define cocl_grid_size_y() COCL_GRID(1, cocl_block_size_y())
#define cocl_grid_size_z() COCL_GRID(2, cocl_block_size_z())

#define COCL_BLOCK_INDEX ((uint4)(cocl_block_x(), cocl_block_y(), cocl_block_z(), 0))
#define COCL_GRID_SIZE ((uint4)(cocl_grid_size_x(), cocl_grid_size_y(), cocl_grid_size_z(), 0))

#ifdef COCL_SMALL_GRID
#define cocl_global_index(block, size, thread) ((uint)((int)(block) * (int)(size) + (int)(thread)))
#else
#define cocl_global_index(block, size, thread) ((block) * (size) + (thread))
#endif

#define cocl_thread_count() (cocl_block_size_x() * cocl_block_size_y() * cocl_block_size_z())

#ifdef COCL_SUBGROUP_WIDTH
#define cocl_rank() cocl_subgroup_rank()
#else
#define cocl_rank()                                                                                \
    (cocl_thread_x() +                                                                             \
     cocl_block_size_x() * (cocl_thread_y() + cocl_block_size_y() * cocl_thread_z()))
#endif

#if defined(COCL_PTX) && !defined(COCL_SPLIT_BLOCKS)
static inline uint cocl_lane(void) {
    uint lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane % 32;
}
#elif COCL_SUBGROUP_WIDTH >= 32
#define cocl_lane() (cocl_subgroup_lane() % 32)
#else
#define cocl_lane() (cocl_rank() % 32)
#endif

// Told that a group has one work-item, Mesa would drop the test in cocl_end_spare_lanes, and the
// zero in COCL_GLOBAL.
#if defined(COCL_SPARE_LANES) || defined(COCL_EAGER_LOADS)
#define COCL_GROUP_IS(x, y, z)
#else
#define COCL_GROUP_IS(x, y, z) __attribute__((reqd_work_group_size(x, y, z)))
#endif

// Given a size, NVIDIA's assembler ignores a limit on registers.
#if defined(COCL_BLOCK_X) && defined(COCL_SUBGROUP_WIDTH)
#define COCL_GROUP_IS_BLOCK COCL_GROUP_IS((COCL_BLOCK_X) * (COCL_BLOCK_Y) * (COCL_BLOCK_Z), 1, 1)
#elif defined(COCL_BLOCK_X) && !defined(COCL_SPLIT_BLOCKS) && !defined(COCL_TRIMMED)
#define COCL_GROUP_IS_BLOCK COCL_GROUP_IS(COCL_BLOCK_X, COCL_BLOCK_Y, COCL_BLOCK_Z)
#else
#define COCL_GROUP_IS_BLOCK
#endif

// Whether LLVM compiles the kernel straight to a CPU's machine code. It then has that CPU's
// vectors, built-in functions and inline assembly, and its pointers are the host's.
#if defined(__x86_64__) || defined(__aarch64__)
#define COCL_NATIVE_CPU 1
#else
#define COCL_NATIVE_CPU 0
#endif

// Whether this is OpenCL C 2.0 or 3.0. The runtime builds a source that mentions this name in the
// newest language that its device has, and any other in 1.2.
#define COCL_NEWER_C (__OPENCL_C_VERSION__ >= 200)

#define COCL_INLINE static inline __attribute__((always_inline))

#define cocl_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
