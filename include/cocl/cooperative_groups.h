// Cooperative groups: the grid, the block, tiles of a block, and sets of lanes within a warp.
// The collective algorithms are in the cooperative_groups folder.
#pragma once

#if defined(__CUDACC__) && defined(__cplusplus)
#define _COOPERATIVE_GROUPS_H_

#include "detail/groups.h"
#include "detail/tiles.h"

namespace cooperative_groups {
namespace __v1 {
__COCL_DEVICE_INLINE grid_group this_grid() { return grid_group(); }
__COCL_DEVICE_INLINE cluster_group this_cluster() { return cluster_group(); }
__COCL_DEVICE_INLINE thread_block this_thread_block() { return thread_block(); }

// Tiles wider than a warp bring their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

template <unsigned MaxBlockSize>
__COCL_DEVICE_INLINE thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
    return thread_block();
}

__COCL_DEVICE_INLINE coalesced_group coalesced_threads() {
    return coalesced_group(__cocl_activemask(), 0, 1);
}

__COCL_DEVICE_INLINE thread_block_tile<1> this_thread() {
    return thread_block_tile<1>(__cocl::thread_rank(), __cocl::block_threads());
}

template <unsigned Size, class Parent>
__COCL_DEVICE_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    if (Size > 32) details::prepare_wide_tiles(parent);
    return thread_block_tile<Size, Parent>(parent.thread_rank() / Size,
                                           (parent.num_threads() + Size - 1) / Size);
}

__COCL_DEVICE_INLINE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1))) __trap();
    return details::Partition::tile(parent, size);
}

template <class Label>
__COCL_DEVICE_INLINE coalesced_group labeled_partition(const coalesced_group &parent, Label label) {
    return details::Partition::among(parent, __cocl::match_any(parent.mask(), label));
}

__COCL_DEVICE_INLINE coalesced_group binary_partition(const coalesced_group &parent, bool side) {
    unsigned ayes = __cocl_ballot(parent.mask(), side);
    return details::Partition::among(parent, side ? ayes : parent.mask() & ~ayes);
}

template <class Group> __COCL_DEVICE_INLINE void sync(const Group &group) { group.sync(); }
template <class Group> __COCL_DEVICE_INLINE void synchronize(const Group &group) { group.sync(); }

template <class Group> __COCL_DEVICE_INLINE auto thread_rank(const Group &group)
    -> decltype(group.thread_rank()) {
    return group.thread_rank();
}

template <class Group> __COCL_DEVICE_INLINE auto group_size(const Group &group)
    -> decltype(group.num_threads()) {
    return group.num_threads();
}

template <class Group, class Function, class... Arguments> __COCL_DEVICE_INLINE void
invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}

template <class Group, class Function, class... Arguments> __COCL_DEVICE_INLINE auto
invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments)
    -> decltype(details::by_value(function(static_cast<Arguments &&>(arguments)...))) {
    decltype(details::by_value(function(static_cast<Arguments &&>(arguments)...))) result = {};
    if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}
} // namespace __v1
} // namespace cooperative_groups
#endif
