// Fences, which order a thread's accesses as the threads of its block, its device or the whole
// system see them. OpenCL 1.2 has only mem_fence, which reaches no further than a work-group, so
// the wider ones come from the compiler's own built-ins or from a newer OpenCL C.

#define COCL_ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

// `level` is PTX's name for a scope, and `scope` is LLVM's on AMD. A CPU's compiler may drop
// mem_fence.
#if defined(COCL_PTX) || defined(COCL_PTX_FENCES)
#define COCL_OWN_FENCE(level, scope) asm volatile("membar." #level ";" ::: "memory")
#elif defined(__AMDGCN__)
#define COCL_OWN_FENCE(level, scope) __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, scope)
#elif COCL_NATIVE_CPU
#define COCL_OWN_FENCE(level, scope) __sync_synchronize()
#endif

#if defined(COCL_OWN_FENCE)
#define cocl_fence_block() COCL_OWN_FENCE(cta, "workgroup")
#elif defined(COCL_FENCES_WAIT)
#define cocl_fence_block() ((void)0)
#else
#define cocl_fence_block() mem_fence(COCL_ALL_MEMORY)
#endif

// The fence between the device's atomics and other accesses. On a CPU whose fences act as barriers,
// an atomic orders them itself.
#if defined(COCL_OWN_FENCE)
#define cocl_fence_atomics() COCL_OWN_FENCE(gl, "agent")
#elif defined(COCL_FENCES_WAIT) || !COCL_NEWER_C
#define cocl_fence_atomics() cocl_fence_block()
#else
#if __OPENCL_C_VERSION__ < 300 || defined(__opencl_c_atomic_order_seq_cst)
#define COCL_FENCE_ORDER memory_order_seq_cst
#else
#define COCL_FENCE_ORDER memory_order_acq_rel
#endif
#define cocl_fence_atomics()                                                                       \
    atomic_work_item_fence(COCL_ALL_MEMORY, COCL_FENCE_ORDER, memory_scope_device)
#endif

// So on that CPU an atomic stands in for the fence. A limit on loops gives each kernel a context.
#if defined(COCL_FENCES_WAIT) && defined(COCL_LOOP_LIMIT) && !defined(COCL_OWN_FENCE)
#define cocl_fence_device()                                                                        \
    ((void)atomic_xchg((global uint *)(cocl_context + COCL_CONTEXT_ZERO), 0))
#else
#define cocl_fence_device() cocl_fence_atomics()
#endif

#if defined(COCL_OWN_FENCE)
#define cocl_fence_system() COCL_OWN_FENCE(sys, "")
#elif defined(COCL_FENCE_ORDER) && defined(__opencl_c_atomic_scope_all_devices)
#define cocl_fence_system()                                                                        \
    atomic_work_item_fence(COCL_ALL_MEMORY, COCL_FENCE_ORDER, memory_scope_all_svm_devices)
#else
#define cocl_fence_system() cocl_fence_device()
#endif
