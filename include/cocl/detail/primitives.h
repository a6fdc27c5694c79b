// The operations that the translator itself understands. Everything else in device code is
// ordinary C++, LLVM atomics, or a function `__cocl_NAME` or `__nv_NAME` that lib/device defines.
#pragma once

// For any device function; for one whose result depends only on its arguments; and for one that
// threads must call together.
#define __COCL_DEVICE __attribute__((device, nothrow))
#define __COCL_PURE __attribute__((device, nothrow, const))
#define __COCL_SYNC __attribute__((device, nothrow, convergent))

extern "C" {
// Thread and block indices come from Clang's __nvvm_read_ptx_sreg_* built-ins.
__COCL_PURE unsigned __cocl_lane(void);

__COCL_SYNC void __cocl_barrier(void);
// A barrier that counts the threads whose `vote` is not 0.
__COCL_SYNC unsigned __cocl_barrier_count(unsigned vote);
__COCL_SYNC void __cocl_grid_barrier(void);
__COCL_PURE int __cocl_is_cooperative(void);

// `lane` and `clamp` are the operands b and c of PTX's shfl.sync.
__COCL_SYNC unsigned __cocl_shuffle_index(unsigned mask, unsigned value, unsigned lane,
                                          unsigned clamp);
__COCL_SYNC unsigned __cocl_shuffle_up(unsigned mask, unsigned value, unsigned lane,
                                       unsigned clamp);
__COCL_SYNC unsigned __cocl_shuffle_down(unsigned mask, unsigned value, unsigned lane,
                                         unsigned clamp);
__COCL_SYNC unsigned __cocl_shuffle_xor(unsigned mask, unsigned value, unsigned lane,
                                        unsigned clamp);
__COCL_SYNC void __cocl_syncwarp(unsigned mask);
__COCL_SYNC unsigned __cocl_activemask(void);
// The lanes of the mask, exited ones apart, whose `vote` is not 0 or whose `value` is this lane's.
__COCL_SYNC unsigned __cocl_ballot(unsigned mask, unsigned vote);
__COCL_SYNC unsigned __cocl_match(unsigned mask, unsigned value);
__COCL_SYNC unsigned __cocl_reduce_add(unsigned mask, unsigned value);
__COCL_SYNC unsigned __cocl_reduce_min(unsigned mask, unsigned value); // unsigned order
__COCL_SYNC unsigned __cocl_reduce_max(unsigned mask, unsigned value); // unsigned order
__COCL_SYNC unsigned __cocl_reduce_and(unsigned mask, unsigned value);
__COCL_SYNC unsigned __cocl_reduce_or(unsigned mask, unsigned value);
__COCL_SYNC unsigned __cocl_reduce_xor(unsigned mask, unsigned value);

__COCL_DEVICE void __cocl_fence_block(void);
__COCL_DEVICE void __cocl_fence_device(void);
__COCL_DEVICE void __cocl_fence_system(void);
// Lets other threads run, as __nanosleep does.
__COCL_DEVICE void __cocl_yield(void);

// The atomics that C++ has no built-in for; the others are __atomic_* of any width up to 64 bits.
__COCL_DEVICE unsigned __cocl_atomic_inc(unsigned *address, unsigned limit);
__COCL_DEVICE unsigned __cocl_atomic_dec(unsigned *address, unsigned limit);
__COCL_DEVICE unsigned __cocl_atomic_inc_system(unsigned *address, unsigned limit);
__COCL_DEVICE unsigned __cocl_atomic_dec_system(unsigned *address, unsigned limit);

// Ends this thread. A fault, numbered as in lib/image/abi.h, also fails the launch.
#define __COCL_FAULT_TRAP 1
#define __COCL_FAULT_BAD_ADDRESS 6
__COCL_DEVICE __attribute__((noreturn)) void __cocl_exit(void);
__COCL_DEVICE __attribute__((noreturn)) void __cocl_fault(unsigned fault);

// 0 for global memory, 1 for shared, 2 for local and 3 for constant.
__COCL_PURE unsigned __cocl_space_of(const void *pointer);
// Between a pointer to shared memory and its offset there, which is PTX's shared address.
__COCL_PURE unsigned __cocl_shared_offset(const void *pointer);
__COCL_PURE void *__cocl_shared_pointer(unsigned offset);
// The context buffer.
__COCL_PURE void *__cocl_context(void);

// Variadic printf reaches the translator as vprintf.
__COCL_DEVICE int vprintf(const char *format, const char *arguments);
__COCL_DEVICE __attribute__((noreturn)) void __assertfail(const char *message, const char *file,
                                                          unsigned line, const char *function,
                                                          __SIZE_TYPE__ char_size);
}
