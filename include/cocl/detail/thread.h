// Barriers, fences, and the ways a thread waits or stops.
#pragma once

namespace __cocl {
__COCL_DEVICE_INLINE unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }

__COCL_DEVICE_INLINE unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
} // namespace __cocl

// A macro, because Clang has a built-in of this name whose IR differs between its releases.
#define __syncthreads __cocl_barrier

__COCL_BUILTIN int __syncthreads_count(int vote) { return (int)__cocl_barrier_count(vote != 0); }
__COCL_BUILTIN int __syncthreads_or(int vote) { return __cocl_barrier_count(vote != 0) != 0; }
__COCL_BUILTIN int __syncthreads_and(int vote) { return __cocl_barrier_count(vote == 0) == 0; }
__COCL_BUILTIN int syncthreads_count(bool vote) { return __syncthreads_count(vote); }
__COCL_BUILTIN bool syncthreads_or(bool vote) { return __syncthreads_or(vote); }
__COCL_BUILTIN bool syncthreads_and(bool vote) { return __syncthreads_and(vote); }

__COCL_BUILTIN void __threadfence_block() { __cocl_fence_block(); }
__COCL_BUILTIN void __threadfence() { __cocl_fence_device(); }
__COCL_BUILTIN void __threadfence_system() { __cocl_fence_system(); }

// CUDA promises a sleep of anything from none to twice the time asked for.
__COCL_BUILTIN void __nanosleep(unsigned) { __cocl_yield(); }

__COCL_BUILTIN __attribute__((noreturn)) void __trap() { __cocl_fault(__COCL_FAULT_TRAP); }
__COCL_BUILTIN __attribute__((noreturn)) void __brkpt() { __trap(); }
// There are no profiler counters to advance.
__COCL_BUILTIN void __prof_trigger(int) {}
