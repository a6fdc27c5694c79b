// Shuffles, votes, matches and reductions within a warp, over the translator's 32-bit primitives.
// The forms without _sync, from before CUDA 9, act on the lanes that are active.
#pragma once

namespace __cocl {
enum Shuffle { shuffle_index, shuffle_up, shuffle_down, shuffle_xor };

template <Shuffle Kind>
__COCL_DEVICE_INLINE unsigned shuffle_word(unsigned mask, unsigned word, unsigned lane, int width) {
    unsigned segment = (unsigned)(32 - width) << 8;
    switch (Kind) {
    case shuffle_index: return __cocl_shuffle_index(mask, word, lane, segment | 31);
    case shuffle_up: return __cocl_shuffle_up(mask, word, lane, segment);
    case shuffle_down: return __cocl_shuffle_down(mask, word, lane, segment | 31);
    case shuffle_xor: return __cocl_shuffle_xor(mask, word, lane, segment | 31);
    }
}

// Moves a value of any size, a word at a time.
template <Shuffle Kind, class Type>
__COCL_DEVICE_INLINE Type shuffle(unsigned mask, Type value, unsigned lane, int width) {
    unsigned words[(sizeof value + 3) / 4] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof value);
#pragma unroll
    for (unsigned i = 0; i < sizeof words / 4; i++)
        words[i] = shuffle_word<Kind>(mask, words[i], lane, width);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}

// The lanes whose value has the same bits as this lane's.
template <class Type> __COCL_DEVICE_INLINE unsigned match_any(unsigned mask, Type value) {
    unsigned words[(sizeof value + 3) / 4] = {}, peers = ~0u;
    __builtin_memcpy(words, (const void *)&value, sizeof value);
#pragma unroll
    for (unsigned i = 0; i < sizeof words / 4; i++) peers &= __cocl_match(mask, words[i]);
    return peers;
}

template <class Type>
__COCL_DEVICE_INLINE unsigned match_all(unsigned mask, Type value, int *all_match) {
    unsigned peers = match_any(mask, value);
    *all_match = peers == __cocl_ballot(mask, 1);
    return *all_match ? peers : 0;
}
} // namespace __cocl

#define __COCL_SHUFFLE(name, kind, Type, Lane)                                                     \
    __COCL_BUILTIN Type name##_sync(unsigned mask, Type value, Lane lane, int width = 32) {        \
        return __cocl::shuffle<__cocl::kind>(mask, value, (unsigned)lane, width);                  \
    }                                                                                              \
    __COCL_BUILTIN Type name(Type value, Lane lane, int width = 32) {                              \
        return __cocl::shuffle<__cocl::kind>(__cocl_activemask(), value, (unsigned)lane, width);   \
    }

#define __COCL_SHUFFLES(Type)                                                                      \
    __COCL_SHUFFLE(__shfl, shuffle_index, Type, int)                                               \
    __COCL_SHUFFLE(__shfl_up, shuffle_up, Type, unsigned)                                          \
    __COCL_SHUFFLE(__shfl_down, shuffle_down, Type, unsigned)                                      \
    __COCL_SHUFFLE(__shfl_xor, shuffle_xor, Type, int)

#define __COCL_WARP_FUNCTIONS(Type)                                                                \
    __COCL_SHUFFLES(Type)                                                                          \
    __COCL_BUILTIN unsigned __match_any_sync(unsigned mask, Type value) {                          \
        return __cocl::match_any(mask, value);                                                     \
    }                                                                                              \
    __COCL_BUILTIN unsigned __match_all_sync(unsigned mask, Type value, int *all_match) {          \
        return __cocl::match_all(mask, value, all_match);                                          \
    }

__COCL_WARP_FUNCTIONS(int)
__COCL_WARP_FUNCTIONS(unsigned)
__COCL_WARP_FUNCTIONS(long)
__COCL_WARP_FUNCTIONS(unsigned long)
__COCL_WARP_FUNCTIONS(long long)
__COCL_WARP_FUNCTIONS(unsigned long long)
__COCL_WARP_FUNCTIONS(float)
__COCL_WARP_FUNCTIONS(double)

__COCL_BUILTIN void __syncwarp(unsigned mask = ~0u) { __cocl_syncwarp(mask); }
__COCL_BUILTIN unsigned __activemask() { return __cocl_activemask(); }

__COCL_BUILTIN unsigned __ballot_sync(unsigned mask, int vote) {
    return __cocl_ballot(mask, vote != 0);
}
__COCL_BUILTIN int __any_sync(unsigned mask, int vote) {
    return __cocl_ballot(mask, vote != 0) != 0;
}
__COCL_BUILTIN int __all_sync(unsigned mask, int vote) {
    return __cocl_ballot(mask, vote == 0) == 0;
}
__COCL_BUILTIN int __uni_sync(unsigned mask, int vote) {
    return __all_sync(mask, vote) | !__any_sync(mask, vote);
}
__COCL_BUILTIN unsigned __ballot(int vote) { return __ballot_sync(__cocl_activemask(), vote); }
__COCL_BUILTIN int __any(int vote) { return __any_sync(__cocl_activemask(), vote); }
__COCL_BUILTIN int __all(int vote) { return __all_sync(__cocl_activemask(), vote); }

// Flipping the sign bit turns signed order into the primitives' unsigned order.
#define __COCL_REDUCE(operation, Type, flip)                                                       \
    __COCL_BUILTIN Type __reduce_##operation##_sync(unsigned mask, Type value) {                   \
        return (Type)(__cocl_reduce_##operation(mask, (unsigned)value ^ (flip)) ^ (flip));         \
    }
__COCL_REDUCE(add, unsigned, 0u)
__COCL_REDUCE(min, unsigned, 0u)
__COCL_REDUCE(max, unsigned, 0u)
__COCL_REDUCE(and, unsigned, 0u)
__COCL_REDUCE(or, unsigned, 0u)
__COCL_REDUCE(xor, unsigned, 0u)
__COCL_REDUCE(add, int, 0u)
__COCL_REDUCE(min, int, 0x80000000u)
__COCL_REDUCE(max, int, 0x80000000u)

// PTX's named barriers, for the whole block or for some of its warps.
__COCL_BUILTIN void __barrier_sync(unsigned id) {
    asm volatile("barrier.sync %0;" ::"r"(id) : "memory");
}
__COCL_BUILTIN void __barrier_sync_count(unsigned id, unsigned threads) {
    asm volatile("barrier.sync %0, %1;" ::"r"(id), "r"(threads) : "memory");
}
