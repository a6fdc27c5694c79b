// A copy that a group's threads share. Each finishes its part before it returns, so waiting for the
// copy is waiting for the group.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace __v1 {
namespace details {
template <size_t Size, class Group>
__COCL_DEVICE_INLINE void copy_words(const Group &group, void *to, const void *from, size_t bytes) {
    typedef typename __cocl::Bits<Size>::type __attribute__((may_alias)) Word;
    for (size_t i = group.thread_rank(); i < bytes / Size; i += group.num_threads())
        ((Word *)to)[i] = ((const Word *)from)[i];
}
} // namespace details

template <class Group, class Type, class Size> __COCL_DEVICE_INLINE void
memcpy_async(const Group &group, Type *to, const Type *from, const Size &bytes) {
    size_t misalignment = (size_t)to | (size_t)from | (size_t)bytes;
    if (misalignment % 16 == 0)
        details::copy_words<16>(group, to, from, bytes);
    else if (misalignment % 4 == 0)
        details::copy_words<4>(group, to, from, bytes);
    else
        details::copy_words<1>(group, to, from, bytes);
}

// Copies as many elements as both sides have.
template <class Group, class Type> __COCL_DEVICE_INLINE void
memcpy_async(const Group &group, Type *to, size_t to_count, const Type *from, size_t from_count) {
    memcpy_async(group, to, from, (to_count < from_count ? to_count : from_count) * sizeof(Type));
}

template <class Group> __COCL_DEVICE_INLINE void wait(const Group &group) { group.sync(); }

template <unsigned Pending, class Group> __COCL_DEVICE_INLINE void wait_prior(const Group &group) {
    group.sync();
}
} // namespace __v1
} // namespace cooperative_groups
