// Loads and stores with cache hints, and questions about address spaces. Hints that only tune a
// cache are plain accesses. Those that bypass the first level are how threads see each other's
// writes, so they are volatile.
#pragma once

namespace __cocl {
template <class Type> struct Identity { typedef Type type; };

// A built-in type that moves `Size` bytes in one access.
template <size_t Size> struct Bits;
template <> struct Bits<1> : Identity<unsigned char> {};
template <> struct Bits<2> : Identity<unsigned short> {};
template <> struct Bits<4> : Identity<unsigned> {};
template <> struct Bits<8> : Identity<unsigned long long> {};
template <> struct Bits<16> { typedef unsigned type __attribute__((ext_vector_type(4))); };

template <class Type> __COCL_DEVICE_INLINE Type load_volatile(const Type *address) {
    typedef typename Bits<sizeof(Type)>::type __attribute__((may_alias)) Word;
    Word word = *(const volatile Word *)address;
    Type value;
    __builtin_memcpy((void *)&value, &word, sizeof word);
    return value;
}

template <class Type> __COCL_DEVICE_INLINE void store_volatile(Type *address, Type value) {
    typedef typename Bits<sizeof(Type)>::type __attribute__((may_alias)) Word;
    Word word;
    __builtin_memcpy(&word, &value, sizeof word);
    *(volatile Word *)address = word;
}
} // namespace __cocl

// One overload a type, because programs add a template for all other types that calls these.
#define __COCL_LDG(Type)                                                                           \
    __COCL_BUILTIN Type __ldg(const Type *address) { return *address; }
#define __COCL_LDG_FAMILY(family, Element)                                                         \
    __COCL_LDG(Element) __COCL_LDG(family##2) __COCL_LDG(family##4)
__COCL_LDG(char)
__COCL_VECTOR_FAMILIES(__COCL_LDG_FAMILY)

#define __COCL_LOAD(name, expression)                                                              \
    template <class Type, int = 0> __COCL_DEVICE_INLINE Type name(const Type *address) {           \
        return expression;                                                                         \
    }
__COCL_LOAD(__ldca, *address)
__COCL_LOAD(__ldcs, *address)
__COCL_LOAD(__ldlu, *address)
__COCL_LOAD(__ldcg, __cocl::load_volatile(address))
__COCL_LOAD(__ldcv, __cocl::load_volatile(address))

#define __COCL_STORE(name, statement)                                                              \
    template <class Type>                                                                          \
    __COCL_DEVICE_INLINE void name(Type *address, typename __cocl::Identity<Type>::type value) {   \
        statement;                                                                                 \
    }
__COCL_STORE(__stwb, *address = value)
__COCL_STORE(__stcs, *address = value)
__COCL_STORE(__stcg, __cocl::store_volatile(address, value))
__COCL_STORE(__stwt, __cocl::store_volatile(address, value))

__COCL_BUILTIN unsigned __isGlobal(const void *pointer) { return __cocl_space_of(pointer) == 0; }
__COCL_BUILTIN unsigned __isShared(const void *pointer) { return __cocl_space_of(pointer) == 1; }
__COCL_BUILTIN unsigned __isLocal(const void *pointer) { return __cocl_space_of(pointer) == 2; }
__COCL_BUILTIN unsigned __isConstant(const void *pointer) { return __cocl_space_of(pointer) == 3; }
// A thread has its own copy of a __grid_constant__ parameter, in local memory.
__COCL_BUILTIN unsigned __isGridConstant(const void *) { return 0; }

__COCL_BUILTIN size_t __cvta_generic_to_shared(const void *pointer) {
    return __cocl_shared_offset(pointer);
}
__COCL_BUILTIN void *__cvta_shared_to_generic(size_t offset) {
    return __cocl_shared_pointer((unsigned)offset);
}

// In the other spaces, an address is its generic pointer.
#define __COCL_FLAT_SPACE(space)                                                                   \
    __COCL_BUILTIN size_t __cvta_generic_to_##space(const void *pointer) {                         \
        return (size_t)pointer;                                                                    \
    }                                                                                              \
    __COCL_BUILTIN void *__cvta_##space##_to_generic(size_t address) { return (void *)address; }
__COCL_FLAT_SPACE(global)
__COCL_FLAT_SPACE(constant)
__COCL_FLAT_SPACE(local)
__COCL_FLAT_SPACE(grid_constant)

// An access property only tunes a cache.
__COCL_BUILTIN void *__nv_associate_access_property(const void *pointer, unsigned long long) {
    return const_cast<void *>(pointer);
}
