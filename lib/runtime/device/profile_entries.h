// The entries of a device's profile (profile.h), one to a line. Whoever includes this file defines
//
//   ENTRY(type, field, variable, how, meaning)
//
// `type` is bool or size_t. `meaning` is what cocl-info prints; for a switch, it says what holds
// when the variable is 1. `variable` overrides the entry from the environment, as `how` says:
//
//   SETS    the entry takes the variable's value
//   CLEARS  the variable names a lack: 1 turns the entry off, and 0 changes nothing
//   LIMITS  the entry is at most the variable's value
//
// With IN_KERNELS the variable is also a macro in the source of kernels, defined when it would
// be 1. PROBED marks an entry that an experiment fills in, if nothing else has. With both, only
// a source that mentions the macro gets it.

// What the device has, from OpenCL's queries.
ENTRY(bool, has_fp64, "COCL_NO_FP64", CLEARS | IN_KERNELS, "doubles run in software")
ENTRY(bool, has_atomics64, "COCL_NO_ATOMICS64", CLEARS | IN_KERNELS, "64-bit atomics take a lock")
ENTRY(bool, has_ptx, "COCL_NO_PTX", CLEARS, "kernels can't use inline PTX")
ENTRY(bool, has_subgroups, "COCL_NO_SUBGROUPS", CLEARS, "warps don't use sub-groups")
ENTRY(size_t, subgroup_width, "COCL_SUBGROUP_WIDTH", SETS, "the width that kernels are built for")
ENTRY(bool, sets_subgroup_width, "COCL_SETS_SUBGROUP_WIDTH", SETS | IN_KERNELS,
      "a kernel can ask for that width")
ENTRY(bool, subgroups_vary, "COCL_SUBGROUPS_VARY", SETS | IN_KERNELS,
      "each build is asked for its width")
ENTRY(bool, lacks_ballots, "COCL_NO_BALLOTS", SETS | IN_KERNELS, "only a whole sub-group can vote")
ENTRY(bool, subgroups_take_turns, "COCL_SUBGROUPS_TAKE_TURNS", SETS,
      "a sub-group runs up to a barrier before the next starts")
ENTRY(bool, has_fma, "COCL_FAST_FMA", SETS | IN_KERNELS, "multiplies and adds fuse")
ENTRY(bool, has_exact_divide, "COCL_EXACT_DIVIDE", SETS | IN_KERNELS,
      "float division and square root are correctly rounded")
ENTRY(bool, has_denormals, "COCL_NO_DENORMALS", CLEARS, "float denormals run in software")
ENTRY(bool, has_timer, "COCL_HOST_CLOCK", CLEARS, "events are timed by the host's clock")
ENTRY(bool, has_unified_memory, "COCL_NO_UNIFIED_MEMORY", CLEARS, "the device has its own memory")
ENTRY(bool, has_buffer_addresses, "COCL_NO_BUFFER_ADDRESSES", CLEARS,
      "no extension gives a buffer's address")
ENTRY(bool, has_usm, "COCL_NO_USM", CLEARS, "there is no unified shared memory")
ENTRY(bool, has_svm, "COCL_NO_SVM", CLEARS, "there is no shared virtual memory")
ENTRY(bool, tells_free_memory, "COCL_NO_FREE_MEMORY", CLEARS,
      "no extension tells how much memory is free")
ENTRY(bool, forces_host_memory, "COCL_NO_FORCED_HOST_MEMORY", CLEARS,
      "no extension keeps a mapped buffer out of the device's memory")
ENTRY(size_t, language, "COCL_LANGUAGE", SETS, "the newest OpenCL C to build as: 120, 200 or 300")
ENTRY(size_t, group_size, "COCL_MAX_GROUP", LIMITS, "the most work-items in a work-group")
ENTRY(size_t, unstated_group_size, "COCL_MAX_UNSTATED_GROUP", LIMITS,
      "the same, unless the kernel states its size")
ENTRY(size_t, global_size, "COCL_MAX_GLOBAL", LIMITS, "the most work-items along a launch's axis")
ENTRY(size_t, local_bytes, "COCL_MAX_LOCAL", LIMITS, "the size of local memory")
ENTRY(size_t, private_bytes, "COCL_MAX_PRIVATE", LIMITS, "a work-group's private memory")
ENTRY(size_t, memory_bytes, "COCL_MAX_MEMORY", LIMITS, "the size of the device's memory")
ENTRY(size_t, buffer_bytes, "COCL_MAX_BUFFER", LIMITS, "the size of one buffer")

// What experiments tell, unless the table of drivers does.
ENTRY(size_t, loop_limit, "COCL_MAX_LOOP", SETS | PROBED, "the turns after which loops end, or 0")
ENTRY(size_t, separates_widths, "COCL_SEPARATE_WIDTHS", SETS | PROBED,
      "each width of access has a local memory of its own")
ENTRY(size_t, shares_host, "COCL_SHARES_HOST", SETS | PROBED,
      "kernels work in the host memory that a buffer is made over")
ENTRY(size_t, shares_mapped_buffers, "COCL_SHARES_MAPPED", SETS | PROBED,
      "kernels work in a host buffer itself while it is mapped")
ENTRY(size_t, real_pointers, "COCL_REAL_POINTERS", SETS | PROBED,
      "slabs are joined: 1 by buffers' addresses, 2 by USM, 3 by SVM")

// Which built-ins give CUDA's arithmetic (build/builtins.c).
ENTRY(bool, has_gpu_maths, "COCL_GPU_MATHS", SETS | IN_KERNELS,
      "maths functions may branch, and use the built-ins that pass an experiment")
ENTRY(bool, has_fma_instruction, "COCL_FMA_INSTRUCTION", SETS | IN_KERNELS,
      "fma is one instruction, even if mad does not fuse")
ENTRY(bool, divides_slowly, "COCL_SLOW_DIVIDE_64", SETS | IN_KERNELS,
      "64-bit integers are divided a bit at a time")
ENTRY(bool, keeps_calls, "COCL_KEEPS_CALLS", SETS | IN_KERNELS,
      "software doubles build sooner as real calls")
ENTRY(bool, doubts_doubles, "COCL_DOUBTS_DOUBLES", SETS,
      "doubles run in software unless they pass an experiment")
#define BUILTIN(field, variable, meaning)                                                          \
    ENTRY(size_t, field, variable, SETS | IN_KERNELS | PROBED, meaning)
BUILTIN(fuses_mad, "COCL_FUSED_MAD", "mad fuses floats, though the device reports no fma")
BUILTIN(keeps_mad_whole, "COCL_WHOLE_MAD", "it does so even if both factors are constants")
BUILTIN(has_exact_fma, "COCL_EXACT_FMA", "mad does not fuse, but fma is exact")
BUILTIN(has_native_recip, "COCL_NATIVE_RECIP", "native_recip is within CUDA's bounds")
BUILTIN(has_native_roots, "COCL_NATIVE_ROOTS", "so are native_rsqrt and native_sqrt")
BUILTIN(has_native_exp2, "COCL_NATIVE_EXP2", "so is native_exp2")
BUILTIN(has_native_log2, "COCL_NATIVE_LOG2", "so is native_log2")
BUILTIN(has_native_sine, "COCL_NATIVE_SINE", "so are native_sin and native_cos")
BUILTIN(has_native_denormals, "COCL_NATIVE_DENORMALS", "native roots, exp2 and log2 keep denormals")
BUILTIN(adds_denormals, "COCL_ADDS_DENORMALS", "+, * and < keep denormals, though not reported")
BUILTIN(orders_zeros, "COCL_ORDERS_ZEROS", "fmin and fmax put -0 below +0")
BUILTIN(saturates, "COCL_SATURATES", "convert_int_sat is CUDA's cast")
BUILTIN(converts_halves, "COCL_CONVERTS_HALVES", "vload_half and vstore_half are exact")
BUILTIN(rounds_halves, "COCL_ROUNDS_HALVES",
        "a conversion to a half and back is not optimised away")
BUILTIN(has_halves, "COCL_NATIVE_HALVES", "halves add and multiply exactly")
BUILTIN(fuses_halves, "COCL_FUSED_HALVES", "mad fuses halves")
BUILTIN(has_dot_products, "COCL_DOT_PRODUCTS", "cl_khr_integer_dot_product works")
BUILTIN(has_matrix_units, "COCL_MATRIX_UNITS", "matrix units give mma.sync's products")
BUILTIN(fuses_doubles, "COCL_SOUND_DOUBLES", "doubted doubles fuse in mad, and keep denormals")
BUILTIN(divides_doubles, "COCL_DIVIDES_DOUBLES", "their division and square root are exact")
#undef BUILTIN

// Memory.
ENTRY(bool, bounds_buffers, "COCL_BOUNDS_BUFFERS", SETS,
      "a pointer can't leave its buffer without a build option")
ENTRY(bool, forgets_declared, "COCL_FORGETS_DECLARED", SETS,
      "a transfer may pass a kernel that reaches its buffer by address")
ENTRY(bool, imports_pinned, "COCL_IMPORTS_PINNED", SETS,
      "pinned memory is tried in a buffer that is made over host memory")
ENTRY(bool, has_host_addresses, "COCL_HOST_ADDRESSES", SETS | IN_KERNELS,
      "kernels can use locked host memory by the host's pointers")
ENTRY(bool, has_host_buffers, "COCL_NO_HOST_BUFFERS", CLEARS,
      "no extension makes a buffer in host memory")
ENTRY(bool, pins, "COCL_NO_PINNING", CLEARS, "pinned memory is ordinary memory")
ENTRY(bool, reads_early, "COCL_HOST_UPLOADS", SETS, "a write may read host memory as it is queued")
ENTRY(bool, separate_buffers, "COCL_SEPARATE_BUFFERS", SETS, "each allocation has its own buffer")
ENTRY(bool, reads_by_copy, "COCL_READS_BY_COPY", SETS,
      "reads are copies to a buffer in host memory")
ENTRY(bool, fills_by_write, "COCL_FILLS_BY_WRITE", SETS, "small fills are writes")
ENTRY(bool, copies_slowly, "COCL_COPIES_SLOWLY", SETS, "a kernel copies faster than the driver")
ENTRY(bool, has_quick_transfers, "COCL_QUICK_TRANSFERS", SETS,
      "small reads go through pinned memory, and small fills are writes")

// The order of memory.
ENTRY(bool, caches_volatile, "COCL_CACHED_VOLATILE", SETS | IN_KERNELS,
      "a volatile access may stay in its compute unit's cache")
ENTRY(bool, caches_atomic_loads, "COCL_CACHED_ATOMIC_LOADS", SETS | IN_KERNELS,
      "so may an atomic load")
ENTRY(bool, fences_keep_caches, "COCL_FENCES_KEEP_CACHES", SETS | IN_KERNELS,
      "that cache may answer a plain load after a fence")
ENTRY(bool, fences_need_ptx, "COCL_PTX_FENCES", SETS | IN_KERNELS,
      "only inline PTX makes a fence that reaches other work-groups")
ENTRY(bool, has_unlisted_atomics64, "COCL_UNLISTED_ATOMICS64", SETS | IN_KERNELS,
      "64-bit atomics work in global memory, though no extension says so")
ENTRY(bool, has_unlisted_local_atomics64, "COCL_UNLISTED_LOCAL_ATOMICS64", SETS | IN_KERNELS,
      "they do in local memory too")

// Queues.
ENTRY(bool, single_queue, "COCL_SINGLE_QUEUE", SETS, "all streams share one queue")
ENTRY(bool, inline_steps, "COCL_INLINE_CALLBACKS", SETS, "host functions run in the calling thread")
ENTRY(bool, starts_unflushed, "COCL_STARTS_UNFLUSHED", SETS, "commands start without a flush")
ENTRY(bool, times_on_demand, "COCL_TIMES_ON_DEMAND", SETS,
      "a queue keeps times only for a while after one is asked for")
ENTRY(bool, batches_flushes, "COCL_BATCH_FLUSHES", SETS, "a flush is slow, so commands share one")
ENTRY(bool, timing_stalls, "COCL_TIMING_STALLS", SETS, "the driver waits for each timed command")
ENTRY(bool, hides_failures, "COCL_HIDES_FAILURES", SETS,
      "a launch that fails shows only in its own event")
ENTRY(bool, has_watchdog, "COCL_WATCHDOG", SETS, "the system may end a long kernel")
ENTRY(bool, finish_needs_marker, "COCL_FINISH_NEEDS_MARKER", SETS,
      "clFinish may hide a failure, or return early after a flush")
ENTRY(bool, polls_events, "COCL_POLLS_EVENTS", SETS, "clWaitForEvents can deadlock with clFinish")
ENTRY(bool, waits_across_queues, "COCL_WAITS_ACROSS_QUEUES", SETS,
      "markers and program loads can wait for any queue's kernel")
ENTRY(bool, queues_take_turns, "COCL_QUEUES_TAKE_TURNS", SETS,
      "any command can wait for another queue's kernel")
ENTRY(bool, runs_in_caller, "COCL_RUNS_IN_CALLER", SETS, "kernels run in a thread of the program")
ENTRY(bool, runs_when_waited, "COCL_RUNS_WHEN_WAITED", SETS,
      "a kernel runs only in a wait, and not during exit")
ENTRY(bool, fails_by_address, "COCL_FAILS_BY_ADDRESS", SETS, "a failed wait means a bad address")

// Launches.
ENTRY(bool, packs_arguments, "COCL_PACK_ARGUMENTS", SETS, "arguments go as a buffer and a struct")
ENTRY(bool, understates_groups, "COCL_UNDERSTATES_GROUPS", SETS,
      "kernels launch in larger work-groups than they report")
ENTRY(bool, ignores_local_sizes, "COCL_IGNORES_LOCAL_SIZES", SETS,
      "a local argument may get less memory than the launch asks for")
ENTRY(bool, has_multiprocessors, "COCL_MULTIPROCESSORS", SETS,
      "blocks and registers are scheduled as under CUDA")
ENTRY(size_t, units_per_group, "COCL_UNITS_PER_GROUP", SETS,
      "compute units that are sure to run one work-group; 0 for all")
ENTRY(bool, hides_units, "COCL_HIDES_UNITS", SETS, "an experiment counts its compute units")
ENTRY(bool, merges_blocks, "COCL_MERGE_BLOCKS", SETS,
      "specialised kernels fix their grids, and run several short blocks in a work-group")
ENTRY(size_t, fused_blocks, "COCL_FUSED_BLOCKS", SETS,
      "a graph's short launches of up to this many blocks are fused")
ENTRY(bool, ignores_restrict, "COCL_IGNORES_RESTRICT", SETS, "specialised kernels may stay packed")
ENTRY(bool, states_blocks, "COCL_STATE_BLOCKS", SETS, "kernels are built for their blocks' sizes")
ENTRY(bool, has_capability, "COCL_OWN_CAPABILITY", SETS, "the compute capability is the device's")
ENTRY(bool, hides_devices, "COCL_HIDES_DEVICES", SETS, "the driver applies CUDA_VISIBLE_DEVICES")
ENTRY(size_t, driver_rank, "COCL_DRIVER_RANK", SETS, "of a card's drivers, the lowest is used")

// The driver's compiler.
ENTRY(bool, builds_ahead, "COCL_BUILD_AHEAD", SETS, "kernels are built and loaded ahead of need")
ENTRY(bool, builds_in_turn, "COCL_BUILDS_IN_TURN", SETS,
      "threads that wait for builds gain from more builders")
ENTRY(bool, takes_hints, "COCL_TAKES_HINTS", SETS, "it knows Clang's hints on alignment and ranges")
ENTRY(bool, optimises, "COCL_NO_OPTIMISER", CLEARS, "kernels are built unoptimised")
ENTRY(bool, spills_inlined, "COCL_SPILLS_INLINED", SETS,
      "it inlines every call, but spills the structs of one that is marked always_inline")
ENTRY(bool, mends_ptx, "COCL_MEND_PTX", SETS, "its assembler misreads 16-bit negation")
ENTRY(bool, has_own_cache, "COCL_DRIVER_CACHE", SETS, "it builds in a folder that processes share")
ENTRY(bool, links_at_launch, "COCL_LINKS_AT_LAUNCH", SETS,
      "it links a shared object for each work-group size")
ENTRY(bool, compiles_at_launch, "COCL_COMPILES_AT_LAUNCH", SETS,
      "the time of a first launch may include compiling")
ENTRY(bool, asks_loader, "COCL_ASKS_LOADER", SETS, "its threads call the dynamic loader")
ENTRY(bool, may_limit_loops, "COCL_MAY_LIMIT_LOOPS", SETS, "the libraries keep their loops short")
ENTRY(bool, subgroups_wait, "COCL_SUBGROUPS_WAIT", SETS,
      "a sub-group function waits for the whole work-group")
ENTRY(bool, loses_skipped_barriers, "COCL_LOSES_SKIPPED_BARRIERS", SETS,
      "a barrier that a work-group can branch round is miscompiled")
ENTRY(bool, doubts_widths, "COCL_DOUBTS_WIDTHS", SETS,
      "an experiment must tell whether local memory has separate widths")
ENTRY(bool, types_atomics, "COCL_TYPED_ATOMICS", SETS | IN_KERNELS,
      "an atomic whose operand was made as a float fails to compile")
ENTRY(bool, fences_wait, "COCL_FENCES_WAIT", SETS | IN_KERNELS, "a fence acts as a barrier")
ENTRY(bool, runs_spare_lanes, "COCL_SPARE_LANES", SETS | IN_KERNELS,
      "work-items that don't exist pad a work-group's last vector")
ENTRY(bool, loses_loop_values, "COCL_LOSES_LOOP_VALUES", SETS | IN_KERNELS,
      "a loop goes on computing for work-items that have left it")
ENTRY(bool, merges_bits_wrongly, "COCL_WRONG_BIT_MERGES", SETS | IN_KERNELS,
      "bits merged under a constant mask are miscompiled")
ENTRY(bool, widens_wrongly, "COCL_WRONG_WIDENING", SETS | IN_KERNELS,
      "a widened integer that meets a constant is miscompiled")
ENTRY(bool, widens_ints, "COCL_WIDENS_INTS", SETS | IN_KERNELS,
      "that fault spares an int that is widened to a long")
ENTRY(bool, folds_zeros, "COCL_FOLDS_ZEROS", SETS | IN_KERNELS,
      "x * 0 is taken for 0, and x + 0 for x")
ENTRY(bool, chooses_doubles, "COCL_CHOOSES_DOUBLES", SETS | IN_KERNELS,
      "a choice between the bits of 1.0 and 0 needs doubles, which the device lacks")
ENTRY(bool, inlines_late, "COCL_INLINES_LATE", SETS | IN_KERNELS,
      "it builds sooner if Clang leaves it the inlining of warp operations")
ENTRY(bool, drops_round_trips, "COCL_DROPS_ROUND_TRIPS", SETS | IN_KERNELS,
      "an integer that is converted to a float and back is not rounded")
ENTRY(bool, aborts_at_asm, "COCL_ABORTS_AT_ASM", SETS | IN_KERNELS,
      "inline assembly aborts the build of a kernel with several work-items")
ENTRY(bool, joins_wrongly, "COCL_JOINS_WRONGLY", SETS | IN_KERNELS,
      "runs of integer operations, and doubles divided by constants, are miscompiled")
ENTRY(bool, loads_eagerly, "COCL_EAGER_LOADS", SETS | IN_KERNELS,
      "a load from one address for all work-items is made though none reaches it")
ENTRY(bool, merges_offsets, "COCL_MERGES_OFFSETS", SETS | IN_KERNELS,
      "it adds each index to a pointer's offset, and the buffer last")
ENTRY(bool, vectorises_items, "COCL_VECTORISES_ITEMS", SETS,
      "a CPU's vectors hold work-items, and never the turns of a loop")
ENTRY(bool, unrolls_lanes, "COCL_UNROLLS_LANES", SETS | IN_KERNELS,
      "it unrolls every loop over a warp's lanes")
ENTRY(bool, drops_copies, "COCL_DROPS_COPIES", SETS | IN_KERNELS,
      "the store of a copied vector can be dropped")
