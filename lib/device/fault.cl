// A kernel that fails says so in the context buffer. The first thread to do so adds who it is.

static bool cocl_report(global char *context, uint fault, uint line, ulong id, uint3 block,
                        uint3 thread) {
    if (atomic_cmpxchg((global uint *)(context + COCL_CONTEXT_FAULT), 0, fault)) return false;
    *(global uint *)(context + COCL_CONTEXT_FAULT_LINE) = line;
    *(global ulong *)(context + COCL_CONTEXT_FAULT_KERNEL) = id;
    vstore3(block, 0, (global uint *)(context + COCL_CONTEXT_FAULT_BLOCK));
    vstore3(thread, 0, (global uint *)(context + COCL_CONTEXT_FAULT_THREAD));
    return true;
}

#define cocl_has_failed(context) (*(volatile global uint *)((context) + COCL_CONTEXT_FAULT) != 0)

// A device that limits loops has one allowance for the whole kernel. Once that is spent every loop
// ends after its first turn, which one last loop can see.
#ifdef COCL_LOOP_LIMIT
static bool cocl_turns_are_spent(global char *context) {
    volatile global uint *zero = (global uint *)(context + COCL_CONTEXT_ZERO);
    uint turns = 0;
    do turns++;
    while (turns < 3 + *zero);
    return turns < 3;
}
static void cocl_check_turns(global char *context, ulong id) {
    if (cocl_turns_are_spent(context))
        cocl_report(context, COCL_FAULT_LOOP_LIMIT, 0, id, COCL_BLOCK_INDEX.xyz, (uint3)(0));
}
#define cocl_check_loops(id) cocl_check_turns(cocl_context, id)
#else
#define cocl_turns_are_spent(context) false
#define cocl_check_loops(id)
#endif

// On the CPU, Mesa 22.3 pads its last vector with work-items that don't exist. They read zeros, so
// they could stay in a loop until the allowance is spent.
#ifdef COCL_SPARE_LANES
#define cocl_end_spare_lanes()                                                                     \
    if (get_local_id(0) >= get_local_size(0)) return
#else
#define cocl_end_spare_lanes()
#endif
