// The cooperative groups whose size is known only at run time. Each is a thread_group, which
// records what kind it is; once inlined, that choice folds away.
#pragma once

// libcu++ declares blocks and tiles in __v1, and not as an inline namespace.
namespace cooperative_groups {
namespace __v1 {
namespace details {
struct Partition;

// For decltype. Clang's __decay stops being a keyword once a header such as libcu++'s declares it.
template <class Type> __device__ Type by_value(Type);

__COCL_DEVICE_INLINE unsigned lanes_below() { return (1u << __cocl_lane()) - 1; }

__COCL_DEVICE_INLINE unsigned long long grid_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
}

__COCL_DEVICE_INLINE unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

// The votes and matches of a group within one warp. `Group` has mask(), and by_rank(), which
// turns a set of lanes into a set of ranks.
template <class Group> struct Votes {
    __COCL_DEVICE_INLINE int any(int vote) const { return __any_sync(group().mask(), vote); }
    __COCL_DEVICE_INLINE int all(int vote) const { return __all_sync(group().mask(), vote); }

    __COCL_DEVICE_INLINE unsigned ballot(int vote) const {
        return group().by_rank(__ballot_sync(group().mask(), vote));
    }

    template <class Type> __COCL_DEVICE_INLINE unsigned match_any(Type value) const {
        return group().by_rank(__cocl::match_any(group().mask(), value));
    }

    template <class Type> __COCL_DEVICE_INLINE unsigned match_all(Type value, int &matched) const {
        return group().by_rank(__cocl::match_all(group().mask(), value, &matched));
    }

  private:
    __COCL_DEVICE_INLINE const Group &group() const { return static_cast<const Group &>(*this); }
};

// A barrier in two steps. Waiting for every thread to wait implies that they have all arrived.
template <class Group> struct SplitBarrier {
    struct arrival_token {};
    __COCL_DEVICE_INLINE arrival_token barrier_arrive() const { return arrival_token(); }
    __COCL_DEVICE_INLINE void barrier_wait(arrival_token &&) const { Group::sync(); }
};
} // namespace details

class thread_group {
  public:
    __COCL_DEVICE_INLINE void sync() const {
        if (kind_ == of_lanes)
            __cocl_syncwarp(mask_);
        else if (kind_ == of_block)
            __cocl_barrier();
        else
            __cocl_grid_barrier();
    }

    __COCL_DEVICE_INLINE unsigned long long thread_rank() const {
        if (kind_ == of_lanes) return (unsigned)__popc(mask_ & details::lanes_below());
        return (kind_ == of_grid ? details::block_rank() : 0) * __cocl::block_threads() +
               __cocl::thread_rank();
    }

    __COCL_DEVICE_INLINE unsigned long long num_threads() const {
        if (kind_ == of_lanes) return (unsigned)__popc(mask_);
        return (kind_ == of_grid ? details::grid_blocks() : 1) * __cocl::block_threads();
    }

    __COCL_DEVICE_INLINE unsigned long long size() const { return num_threads(); }

  protected:
    friend struct details::Partition;
    enum Kind { of_lanes, of_block, of_grid };

    __COCL_DEVICE_INLINE thread_group(Kind kind, unsigned mask) : kind_(kind), mask_(mask) {}

    Kind kind_;
    unsigned mask_; // the lanes of this warp that belong
};

class grid_group : public thread_group, public details::SplitBarrier<grid_group> {
  public:
    __COCL_DEVICE_INLINE grid_group() : thread_group(of_grid, ~0u) {}

    static __COCL_DEVICE_INLINE bool is_valid() { return __cocl_is_cooperative(); }
    static __COCL_DEVICE_INLINE void sync() { __cocl_grid_barrier(); }
    static __COCL_DEVICE_INLINE unsigned long long thread_rank() {
        return grid_group().thread_group::thread_rank();
    }
    static __COCL_DEVICE_INLINE unsigned long long num_threads() {
        return grid_group().thread_group::num_threads();
    }
    static __COCL_DEVICE_INLINE unsigned long long size() { return num_threads(); }
    static __COCL_DEVICE_INLINE unsigned long long block_rank() { return details::block_rank(); }
    static __COCL_DEVICE_INLINE unsigned long long num_blocks() { return details::grid_blocks(); }
    static __COCL_DEVICE_INLINE dim3 block_index() { return blockIdx; }
    static __COCL_DEVICE_INLINE dim3 dim_blocks() { return gridDim; }
    static __COCL_DEVICE_INLINE dim3 group_dim() { return gridDim; }
    static __COCL_DEVICE_INLINE unsigned long long cluster_rank() { return block_rank(); }
    static __COCL_DEVICE_INLINE unsigned long long num_clusters() { return num_blocks(); }
    static __COCL_DEVICE_INLINE dim3 cluster_index() { return blockIdx; }
    static __COCL_DEVICE_INLINE dim3 dim_clusters() { return gridDim; }
    static __COCL_DEVICE_INLINE dim3 dim_threads() {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }
    static __COCL_DEVICE_INLINE dim3 thread_index() {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
};

class thread_block : public thread_group, public details::SplitBarrier<thread_block> {
  public:
    __COCL_DEVICE_INLINE thread_block() : thread_group(of_block, ~0u) {}

    static __COCL_DEVICE_INLINE void sync() { __cocl_barrier(); }
    static __COCL_DEVICE_INLINE unsigned thread_rank() { return __cocl::thread_rank(); }
    static __COCL_DEVICE_INLINE unsigned num_threads() { return __cocl::block_threads(); }
    static __COCL_DEVICE_INLINE unsigned size() { return num_threads(); }
    static __COCL_DEVICE_INLINE dim3 group_index() { return blockIdx; }
    static __COCL_DEVICE_INLINE dim3 thread_index() { return threadIdx; }
    static __COCL_DEVICE_INLINE dim3 dim_threads() { return blockDim; }
    static __COCL_DEVICE_INLINE dim3 group_dim() { return blockDim; }
};

// Each block is a cluster of its own.
class cluster_group : public thread_group, public details::SplitBarrier<cluster_group> {
  public:
    __COCL_DEVICE_INLINE cluster_group() : thread_group(of_block, ~0u) {}

    using SplitBarrier::barrier_wait;
    static __COCL_DEVICE_INLINE void barrier_wait() { sync(); }
    static __COCL_DEVICE_INLINE void sync() { __cocl_barrier(); }
    static __COCL_DEVICE_INLINE unsigned thread_rank() { return __cocl::thread_rank(); }
    static __COCL_DEVICE_INLINE unsigned num_threads() { return __cocl::block_threads(); }
    static __COCL_DEVICE_INLINE unsigned size() { return num_threads(); }
    static __COCL_DEVICE_INLINE dim3 thread_index() { return threadIdx; }
    static __COCL_DEVICE_INLINE dim3 dim_threads() { return blockDim; }
    static __COCL_DEVICE_INLINE unsigned block_rank() { return 0; }
    static __COCL_DEVICE_INLINE unsigned num_blocks() { return 1; }
    static __COCL_DEVICE_INLINE dim3 block_index() { return __clusterRelativeBlockIdx(); }
    static __COCL_DEVICE_INLINE dim3 dim_blocks() { return __clusterDim(); }
    static __COCL_DEVICE_INLINE unsigned query_shared_rank(const void *) { return 0; }
    template <class Type> static __COCL_DEVICE_INLINE Type *map_shared_rank(Type *pointer, int) {
        return pointer;
    }
};

// Any set of a warp's lanes, ranked in lane order.
class coalesced_group : public thread_group, public details::Votes<coalesced_group> {
  public:
    __COCL_DEVICE_INLINE coalesced_group(unsigned mask, unsigned group_rank, unsigned groups)
        : thread_group(of_lanes, mask), group_rank_(group_rank), groups_(groups) {}

    __COCL_DEVICE_INLINE void sync() const { __cocl_syncwarp(mask_); }
    __COCL_DEVICE_INLINE unsigned thread_rank() const {
        return (unsigned)thread_group::thread_rank();
    }
    __COCL_DEVICE_INLINE unsigned num_threads() const { return (unsigned)__popc(mask_); }
    __COCL_DEVICE_INLINE unsigned size() const { return num_threads(); }
    __COCL_DEVICE_INLINE unsigned meta_group_rank() const { return group_rank_; }
    __COCL_DEVICE_INLINE unsigned meta_group_size() const { return groups_; }

    template <class Type> __COCL_DEVICE_INLINE Type shfl(Type value, unsigned rank) const {
        return from_lane(value, rank == 0 ? __ffs(mask_) - 1u : __fns(mask_, 0, (int)rank + 1));
    }
    template <class Type> __COCL_DEVICE_INLINE Type shfl_down(Type value, unsigned delta) const {
        return from_lane(value, __fns(mask_, __cocl_lane(), (int)delta + 1));
    }
    template <class Type> __COCL_DEVICE_INLINE Type shfl_up(Type value, unsigned delta) const {
        return from_lane(value, __fns(mask_, __cocl_lane(), -(int)delta - 1));
    }

    __COCL_DEVICE_INLINE unsigned mask() const { return mask_; }

    __COCL_DEVICE_INLINE unsigned by_rank(unsigned lanes) const {
        if (mask_ == ~0u) return lanes;
        unsigned ranks = 0, bit = 1;
        for (unsigned rest = mask_; rest; rest &= rest - 1, bit <<= 1)
            if (lanes & rest & -rest) ranks |= bit;
        return ranks;
    }

  private:
    // Where there is no such lane, a thread keeps its own value.
    template <class Type> __COCL_DEVICE_INLINE Type from_lane(Type value, unsigned lane) const {
        return __cocl::shuffle<__cocl::shuffle_index>(mask_, value,
                                                      lane < 32 ? lane : __cocl_lane(), 32);
    }

    unsigned group_rank_, groups_;
};

struct details::Partition {
    // The run of `size` ranks that this thread is in.
    static __COCL_DEVICE_INLINE coalesced_group tile(const thread_group &parent, unsigned size) {
        unsigned rank = (unsigned)parent.thread_rank(), threads = (unsigned)parent.num_threads();
        unsigned first = rank & ~(size - 1),
                 count = threads - first < size ? threads - first : size;
        unsigned low = __cocl_lane() - (rank - first), high = low + count - 1;
        if (parent.mask_ != ~0u) {
            low = __fns(parent.mask_, 0, (int)first + 1);
            high = __fns(parent.mask_, low, (int)count);
        }
        return coalesced_group(parent.mask_ & ~0u << low & ~0u >> (31 - high), rank / size,
                               (threads + size - 1) / size);
    }

    // The parts of a parent are ranked by their first lanes.
    static __COCL_DEVICE_INLINE coalesced_group among(const coalesced_group &parent,
                                                      unsigned peers) {
        unsigned leaders = __cocl_ballot(parent.mask_, (peers & lanes_below()) == 0);
        return coalesced_group(peers, (unsigned)__popc(leaders & ((peers & -peers) - 1)),
                               (unsigned)__popc(leaders));
    }
};
} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups
