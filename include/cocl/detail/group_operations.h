// The operations that cooperative groups reduce and scan with, and the scan that both are built on.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {
namespace __v1 {
#define __COCL_GROUP_OPERATION(name, result)                                                       \
    template <class Type> struct name {                                                            \
        __COCL_DEVICE_INLINE Type operator()(Type a, Type b) const { return result; }              \
    };
__COCL_GROUP_OPERATION(plus, a + b)
__COCL_GROUP_OPERATION(less, b < a ? b : a)
__COCL_GROUP_OPERATION(greater, a < b ? b : a)
__COCL_GROUP_OPERATION(bit_and, (a & b))
__COCL_GROUP_OPERATION(bit_or, a | b)
__COCL_GROUP_OPERATION(bit_xor, a ^ b)

namespace details {
template <class Group, class Type, class Operation>
__COCL_DEVICE_INLINE Type scan_lanes(const Group &group, Type value, Operation &&operation) {
    for (unsigned distance = 1; distance < group.size(); distance *= 2) {
        Type before = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance) value = operation(before, value);
    }
    return value;
}
} // namespace details
} // namespace __v1
} // namespace cooperative_groups
