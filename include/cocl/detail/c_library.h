// The parts of the C and C++ libraries that device code has: printf, assert, the heap, memcpy,
// memset and clocks. They are declared before libstdc++ imports their names into std.
#pragma once

#ifdef __CUDACC_RTC__
typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;
#define NULL __null
#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition)                                                                          \
    ((condition) ? (void)0 : __assert_fail(#condition, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
#else
#include <stddef.h>
#include <time.h>
#endif

extern "C" {
__device__ int printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
__COCL_DEVICE __attribute__((malloc)) void *malloc(size_t bytes);
__COCL_DEVICE void free(void *pointer);
__COCL_DEVICE long long __cocl_clock64(void);

__COCL_DEVICE_INLINE __attribute__((noreturn)) void
__assert_fail(const char *message, const char *file, unsigned line, const char *function) {
    __assertfail(message, file, line, function, 1);
}

__COCL_DEVICE_INLINE void *memcpy(void *to, const void *from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}

__COCL_DEVICE_INLINE void *memset(void *to, int byte, size_t bytes) {
    return __builtin_memset(to, byte, bytes);
}
}

// On a device with no cycle counter, time passes as it is read, so that timed waits still end.
template <class Count = unsigned> __COCL_DEVICE_INLINE long long clock64() {
    static __device__ Count readings;
    long long cycles = __cocl_clock64();
    return cycles ? cycles : 1000ll * __atomic_fetch_add(&readings, 1, __ATOMIC_RELAXED);
}

extern "C" __COCL_DEVICE_INLINE clock_t clock() { return clock64(); }

#ifdef __CUDACC_RTC__
__COCL_DEVICE_INLINE void *operator new(size_t bytes) { return malloc(bytes ? bytes : 1); }
__COCL_DEVICE_INLINE void *operator new[](size_t bytes) { return operator new(bytes); }
__COCL_DEVICE_INLINE void *operator new(size_t, void *place) throw() { return place; }
__COCL_DEVICE_INLINE void *operator new[](size_t, void *place) throw() { return place; }
__COCL_DEVICE_INLINE void operator delete(void *pointer) throw() { free(pointer); }
__COCL_DEVICE_INLINE void operator delete[](void *pointer) throw() { free(pointer); }
__COCL_DEVICE_INLINE void operator delete(void *pointer, size_t) throw() { free(pointer); }
__COCL_DEVICE_INLINE void operator delete[](void *pointer, size_t) throw() { free(pointer); }

// All that NVRTC has of the C++ library.
#if __cplusplus >= 201103L
namespace std {
template <class Type> constexpr __remove_reference_t(Type) && move(Type &&value) noexcept {
    return static_cast<__remove_reference_t(Type) &&>(value);
}
template <class Type> constexpr Type &&forward(__remove_reference_t(Type) & value) noexcept {
    return static_cast<Type &&>(value);
}

template <class Type> class initializer_list {
    const Type *first;
    size_t count;

  public:
    constexpr initializer_list() : first(), count() {}
    constexpr size_t size() const { return count; }
    constexpr const Type *begin() const { return first; }
    constexpr const Type *end() const { return first + count; }
};
} // namespace std
#endif
#else
// nvcc's programs rely on these being included. Clang's wrapper of <new> adds the device's
// operators new and delete.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <assert.h>
#include <new>

// libstdc++ works out invoke_result and is_invocable in the signatures of helper functions, and a
// host function's signature can't see a __device__ operator(). This header holds <type_traits> and
// the definitions of what that declares.
#if __has_include(<bits/move.h>)
#pragma clang force_cuda_host_device begin
#include <bits/move.h>
#pragma clang force_cuda_host_device end
#endif
#include <utility>
#endif
