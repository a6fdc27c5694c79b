// The __nv_atomic_* functions, which take a memory order and a scope. Each is a relaxed atomic of
// atomic.h's kind, between the fences that its order asks for.
#pragma once

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};
enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

__COCL_BUILTIN void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
    if (order == __NV_ATOMIC_RELAXED) return;
    if (scope == __NV_THREAD_SCOPE_SYSTEM)
        __cocl_fence_system();
    else if (scope == __NV_THREAD_SCOPE_DEVICE)
        __cocl_fence_device();
    else
        __cocl_fence_block();
}

namespace __cocl {
// Its life spans one atomic.
struct Fences {
    int order, scope;
    __COCL_DEVICE_INLINE Fences(int order, int scope) : order(order), scope(scope) {
        if (order >= __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
    }
    __COCL_DEVICE_INLINE ~Fences() {
        if (order != __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(order, scope);
    }
};

template <class Type> struct Unqualified : Identity<Type> {};
template <class Type> struct Unqualified<const Type> : Identity<Type> {};
template <class Type> struct Unqualified<volatile Type> : Identity<Type> {};
template <class Type> struct Unqualified<const volatile Type> : Identity<Type> {};
} // namespace __cocl

#define __COCL_VALUE typename __cocl::Unqualified<Type>::type
#define __COCL_ORDER int order, int scope = __NV_THREAD_SCOPE_SYSTEM
#define __COCL_ORDERED(builtin, ...)                                                               \
    __cocl::Fences fences(order, scope);                                                           \
    return scope == __NV_THREAD_SCOPE_SYSTEM                                                       \
               ? builtin((volatile Type *)address, __VA_ARGS__, __ATOMIC_RELAXED)                  \
               : builtin(address, __VA_ARGS__, __ATOMIC_RELAXED)

#define __COCL_ORDERED_UPDATE(name)                                                                \
    template <class Type> __COCL_DEVICE_INLINE __COCL_VALUE __nv_atomic_fetch_##name(              \
        Type *address, __COCL_VALUE value, __COCL_ORDER) {                                         \
        __COCL_ORDERED(__atomic_fetch_##name, value);                                              \
    }                                                                                              \
    template <class Type> __COCL_DEVICE_INLINE void __nv_atomic_##name(                            \
        Type *address, __COCL_VALUE value, __COCL_ORDER) {                                         \
        __nv_atomic_fetch_##name(address, value, order, scope);                                    \
    }
__COCL_ORDERED_UPDATE(add)
__COCL_ORDERED_UPDATE(sub)
__COCL_ORDERED_UPDATE(and)
__COCL_ORDERED_UPDATE(or)
__COCL_ORDERED_UPDATE(xor)
__COCL_ORDERED_UPDATE(min)
__COCL_ORDERED_UPDATE(max)

template <class Type>
__COCL_DEVICE_INLINE void __nv_atomic_load(Type *address, __COCL_VALUE *result, __COCL_ORDER) {
    __COCL_ORDERED(__atomic_load, result);
}
template <class Type>
__COCL_DEVICE_INLINE __COCL_VALUE __nv_atomic_load_n(Type *address, __COCL_ORDER) {
    __COCL_VALUE result;
    __nv_atomic_load(address, &result, order, scope);
    return result;
}

template <class Type>
__COCL_DEVICE_INLINE void __nv_atomic_store(Type *address, __COCL_VALUE *value, __COCL_ORDER) {
    __COCL_ORDERED(__atomic_store, value);
}
template <class Type>
__COCL_DEVICE_INLINE void __nv_atomic_store_n(Type *address, __COCL_VALUE value, __COCL_ORDER) {
    __nv_atomic_store(address, &value, order, scope);
}

template <class Type> __COCL_DEVICE_INLINE void
__nv_atomic_exchange(Type *address, __COCL_VALUE *value, __COCL_VALUE *old, __COCL_ORDER) {
    __COCL_ORDERED(__atomic_exchange, value, old);
}
template <class Type> __COCL_DEVICE_INLINE __COCL_VALUE __nv_atomic_exchange_n(Type *address,
                                                                               __COCL_VALUE value,
                                                                               __COCL_ORDER) {
    __COCL_VALUE old = value;
    __nv_atomic_exchange(address, &value, &old, order, scope);
    return old;
}

// The fences come whether or not the swap succeeds, so they are those of both orders.
template <class Type>
__COCL_DEVICE_INLINE bool __nv_atomic_compare_exchange(Type *address, __COCL_VALUE *expected,
                                                       __COCL_VALUE *value, bool, int on_success,
                                                       __COCL_ORDER) {
    order = order == __NV_ATOMIC_RELAXED || order == on_success ? on_success : __NV_ATOMIC_SEQ_CST;
    __COCL_ORDERED(__atomic_compare_exchange, expected, value, false, __ATOMIC_RELAXED);
}
template <class Type>
__COCL_DEVICE_INLINE bool __nv_atomic_compare_exchange_n(Type *address, __COCL_VALUE *expected,
                                                         __COCL_VALUE value, bool is_weak,
                                                         int on_success, __COCL_ORDER) {
    return __nv_atomic_compare_exchange(address, expected, &value, is_weak, on_success, order,
                                        scope);
}

#undef __COCL_ORDERED_UPDATE
#undef __COCL_ORDERED
#undef __COCL_ORDER
#undef __COCL_VALUE
