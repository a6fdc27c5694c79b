// cooperative_groups::reduce, which gives every thread of a tile or coalesced group the result.
#pragma once

#include "../detail/group_operations.h"

namespace cooperative_groups {
namespace __v1 {
namespace details {
template <unsigned Size, class Type, class Operation>
__COCL_DEVICE_INLINE Type reduce_lanes(const WarpTile<Size> &tile, Type value,
                                       Operation &operation) {
#pragma unroll
    for (unsigned distance = Size / 2; distance > 0; distance /= 2)
        value = operation(value, tile.shfl_xor(value, distance));
    return value;
}

template <class Type, class Operation>
__COCL_DEVICE_INLINE Type reduce_lanes(const coalesced_group &group, Type value,
                                       Operation &operation) {
    return group.shfl(scan_lanes(group, value, operation), group.size() - 1);
}

template <class Type, class Operation> struct Reduction {
    template <class Group>
    static __COCL_DEVICE_INLINE Type of(const Group &group, Type value, Operation &operation) {
        return reduce_lanes(group, value, operation);
    }
};

// These are one warp operation.
#define __COCL_WARP_REDUCTION(Type, Operation, function)                                           \
    template <> struct Reduction<Type, Operation<Type>> {                                          \
        template <class Group>                                                                     \
        static __COCL_DEVICE_INLINE Type of(const Group &group, Type value, Operation<Type> &) {   \
            return (Type)function(group.mask(), value);                                            \
        }                                                                                          \
    };
#define __COCL_WARP_REDUCTIONS(Type)                                                               \
    __COCL_WARP_REDUCTION(Type, plus, __reduce_add_sync)                                           \
    __COCL_WARP_REDUCTION(Type, less, __reduce_min_sync)                                           \
    __COCL_WARP_REDUCTION(Type, greater, __reduce_max_sync)                                        \
    __COCL_WARP_REDUCTION(Type, bit_and, __reduce_and_sync)                                        \
    __COCL_WARP_REDUCTION(Type, bit_or, __reduce_or_sync)                                          \
    __COCL_WARP_REDUCTION(Type, bit_xor, __reduce_xor_sync)
__COCL_WARP_REDUCTIONS(int)
__COCL_WARP_REDUCTIONS(unsigned)

template <class Group, class Type, class Operation>
__COCL_DEVICE_INLINE Type reduce_group(const Group &group, const void *, Type value,
                                       Operation &operation) {
    return Reduction<Type, Operation>::of(group, value, operation);
}

// The pointer to the group picks this overload for every class derived from a wide tile.
template <class Group, unsigned Size, class Type, class Operation>
__COCL_DEVICE_INLINE Type reduce_group(const Group &group, const WideTile<Size> *, Type value,
                                       Operation &operation) {
    value = Reduction<Type, Operation>::of(WarpTile<32>(0, 1), value, operation);
    return group.fold_warps(value, Size / 32, operation);
}
} // namespace details

template <class Group, class Type, class Operation>
__COCL_DEVICE_INLINE auto reduce(const Group &group, Type value, Operation operation)
    -> decltype(details::by_value(operation(value, value))) {
    decltype(details::by_value(operation(value, value))) start = value;
    return details::reduce_group(group, &group, start, operation);
}
} // namespace __v1
} // namespace cooperative_groups
