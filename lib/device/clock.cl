// The device's cycle counter, or 0 where it has none that a kernel can read.

COCL_MATH ulong cocl_clock64(void) {
#if defined(COCL_PTX)
    ulong cycles;
    __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
    return cycles;
#elif defined(__AMDGCN__)
    // From gfx10.3 on the cycle counter has 20 bits. gfx11 has no other but one of 100 MHz, which
    // is message 0x83, and runs at about 25 times that.
#if __has_builtin(__builtin_amdgcn_s_sendmsg_rtnl)
    return __builtin_amdgcn_s_sendmsg_rtnl(0x83) * 25;
#else
    return __builtin_amdgcn_s_memtime();
#endif
#elif defined(__clang__) && defined(__x86_64__)
    return __builtin_readcyclecounter();
#elif defined(__opencl_c_kernel_clock_scope_device) && defined(COCL_TICK_CYCLES)
    return clock_read_device() * COCL_TICK_CYCLES;
#elif defined(__opencl_c_kernel_clock_scope_work_group)
    return clock_read_work_group();
#else
    return 0;
#endif
}

// Nanoseconds. Without PTX they are worked out from the device's cycles and its clock rate.
COCL_MATH ulong cocl_global_timer(void) {
#if defined(COCL_PTX)
    ulong time;
    __asm__ volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
    return time;
#elif defined(COCL_MEGAHERTZ)
    ulong cycles = cocl_clock64();
    return cycles / COCL_MEGAHERTZ * 1000 + cycles % COCL_MEGAHERTZ * 1000 / COCL_MEGAHERTZ;
#else
    return cocl_clock64();
#endif
}
