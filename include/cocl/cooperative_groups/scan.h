// Prefix sums over a tile or coalesced group, with any associative operation.
#pragma once

#include "../detail/group_operations.h"

namespace cooperative_groups {
namespace __v1 {
namespace details {
// The pointer to the group picks the second overload for every class derived from a wide tile.
template <class Group, class Type, class Operation>
__COCL_DEVICE_INLINE Type scan_group(const Group &group, const void *, Type value,
                                     Operation &operation) {
    return scan_lanes(group, value, operation);
}

template <class Group, unsigned Size, class Type, class Operation>
__COCL_DEVICE_INLINE Type scan_group(const Group &group, const WideTile<Size> *, Type value,
                                     Operation &operation) {
    unsigned warp = group.thread_rank() / 32;
    value = scan_lanes(WarpTile<32>(0, 1), value, operation);
    Type before = group.fold_warps(value, warp, operation);
    return warp > 0 ? operation(before, value) : value;
}

template <class Group, class Type>
__COCL_DEVICE_INLINE Type previous(const Group &group, const void *, Type value) {
    return group.shfl_up(value, 1);
}

template <class Group, unsigned Size, class Type>
__COCL_DEVICE_INLINE Type previous(const Group &group, const WideTile<Size> *, Type value) {
    return group.previous(value);
}
} // namespace details

template <class Group, class Type, class Operation = plus<Type>> __COCL_DEVICE_INLINE auto
inclusive_scan(const Group &group, Type value, Operation operation = Operation())
    -> decltype(details::by_value(operation(value, value))) {
    decltype(details::by_value(operation(value, value))) start = value;
    return details::scan_group(group, &group, start, operation);
}

// The first thread gets a value-initialised result, whatever the operation.
template <class Group, class Type, class Operation = plus<Type>> __COCL_DEVICE_INLINE auto
exclusive_scan(const Group &group, Type value, Operation operation = Operation())
    -> decltype(details::by_value(operation(value, value))) {
    auto before = details::previous(group, &group, inclusive_scan(group, value, operation));
    return group.thread_rank() > 0 ? before : decltype(before)();
}
} // namespace __v1
} // namespace cooperative_groups
