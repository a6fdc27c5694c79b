// What the driver writes into its copy of a source file, where nvcc accepts something that Clang
// does not. Programs never name these themselves.
#pragma once

// This goes round an input of an asm statement. Under nvcc an object is converted to a number
// there, where Clang would pass its bytes.
template <class T>
__host__ __device__ constexpr auto __cocl_operand(T value, int, int T::* = nullptr)
    -> decltype(+value) {
    return +value;
}
template <class T> __host__ __device__ constexpr T __cocl_operand(T value, long) { return value; }

namespace __cocl {
template <class T> __COCL_HD_INLINE T never() { __builtin_trap(); }

template <class To, class From> __COCL_HD_INLINE To cast_freely(From from) {
    return (To)(__UINTPTR_TYPE__)from;
}

template <class Pointer, Pointer address> struct KernelAddress {
    static constexpr Pointer value = address;
};

// Stands for a name with several kernels. `Pick` takes a pointer of the wanted type, and returns
// that kernel's KernelAddress.
template <class Pick> struct Kernels {
    template <class... A> using Pointer = void (*)(A...);
    template <class... A> using Picked = decltype((*(Pick *)nullptr)(Pointer<A...>()));
    template <class... A> __COCL_HD_INLINE operator Pointer<A...>() const {
        return Picked<A...>::value;
    }
    __COCL_HD_INLINE Kernels operator&() const { return {}; }
};
template <class Pick> __COCL_HD_INLINE Kernels<Pick> kernels(Pick) { return {}; }

template <int> struct Later { typedef void Void; };

// `throw x` becomes `Thrown() = x`, which has the same precedence and suits any result.
struct Thrown {
    __COCL_HD_INLINE Thrown() { __builtin_trap(); }
    template <class T> __COCL_HD_INLINE const Thrown &operator=(const T &) const { return *this; }
    template <class T> __COCL_HD_INLINE operator T &() const { __builtin_trap(); }
};

// `pointer + n` becomes `pointer + Bytes() + n`, and `pointer += n` is `pointer += Bytes() = n`.
namespace void_pointers {
template <class Void> __COCL_HD_INLINE char *as_bytes(Void *pointer) {
    static_assert(__is_same(const volatile Void, const volatile void),
                  "an expression in a template can add bytes to only a void *");
    return (char *)pointer;
}
struct ByteCount {
    __PTRDIFF_TYPE__ count;
};
template <class Void> struct BytePointer {
    char *address;
    __COCL_HD_INLINE Void *operator+(__PTRDIFF_TYPE__ n) const { return address + n; }
    __COCL_HD_INLINE Void *operator-(__PTRDIFF_TYPE__ n) const { return address - n; }
    template <class T> __COCL_HD_INLINE __PTRDIFF_TYPE__ operator-(T *other) const {
        return address - as_bytes(other);
    }
};
struct Bytes {
    __COCL_HD_INLINE ByteCount operator=(__PTRDIFF_TYPE__ n) const { return {n}; }
};
template <class Void> __COCL_HD_INLINE BytePointer<Void> operator+(Void *pointer, Bytes) {
    return {as_bytes(pointer)};
}
__COCL_HD_INLINE ByteCount operator+(__PTRDIFF_TYPE__ n, Bytes) { return {n}; }
template <class Void> __COCL_HD_INLINE Void *operator+(ByteCount n, Void *pointer) {
    return as_bytes(pointer) + n.count;
}
template <class Void> __COCL_HD_INLINE Void *&operator+=(Void *&pointer, ByteCount n) {
    return pointer = as_bytes(pointer) + n.count;
}
template <class Void> __COCL_HD_INLINE Void *&operator-=(Void *&pointer, ByteCount n) {
    return pointer = as_bytes(pointer) - n.count;
}
} // namespace void_pointers
} // namespace __cocl

#define __COCL_KERNEL(...) (*::__cocl::KernelAddress<decltype(&__VA_ARGS__), &__VA_ARGS__>::value)
#define __COCL_KERNELS(...)                                                                        \
    ::__cocl::kernels([](auto __cocl_wanted) {                                                     \
        return ::__cocl::KernelAddress<decltype(__cocl_wanted), &__VA_ARGS__>();                   \
    })

// In a template the size of __func__ counts as unknown, and so does the type of this.
#define __COCL_LATER(...) (typename ::__cocl::Later<sizeof(__func__)>::Void(), __VA_ARGS__)

// Clang takes this as a constant if it can work out the value at all.
#define __COCL_FOLD(...)                                                                           \
    (__builtin_constant_p((__VA_ARGS__)) ? __COCL_VALUE(__VA_ARGS__) : __COCL_VALUE(__VA_ARGS__))
#define __COCL_VALUE(...) static_cast<__typeof__((__VA_ARGS__))>(__VA_ARGS__)

#define __COCL_BOTH_SIDES _Pragma("clang force_cuda_host_device begin")
#define __COCL_BOTH_SIDES_END _Pragma("clang force_cuda_host_device end")

// Code that only the device runs. On the host it keeps its type, and traps.
#ifdef __CUDA_ARCH__
#define __COCL_NOT_FOR_HOST
#define __COCL_DEVICE_CALL(...) __VA_ARGS__
#define __COCL_DEVICE_BODY(...)
#define __COCL_DEVICE_BODY_END
#define __COCL_THROW ::__cocl::Thrown() =
#else
#define __COCL_NOT_FOR_HOST __builtin_trap();
#define __COCL_DEVICE_CALL(...) ::__cocl::never<decltype(__VA_ARGS__)>()
#define __COCL_DEVICE_BODY(...) auto __cocl_body = [&] __device__() __VA_ARGS__
#define __COCL_DEVICE_BODY_END                                                                     \
    ;                                                                                              \
    return ::__cocl::never<decltype(__cocl_body())>();
#define __COCL_THROW throw
#endif
