// thread_block_tile: a run of a block's threads whose length is a power of two. A tile of at most
// 32 uses warp operations. A wider one meets at a counter in shared memory, and passes values
// through a slot there for each of its warps.
#pragma once

namespace cooperative_groups {
namespace __v1 {
namespace details {
template <unsigned Size> class Tile {
    static_assert(Size && Size <= 1024 && (Size & (Size - 1)) == 0,
                  "a tile's size is a power of two, at most 1024");

  public:
    __COCL_DEVICE_INLINE Tile(unsigned group_rank, unsigned groups)
        : group_rank_(group_rank), groups_(groups) {}

    static __COCL_HD_INLINE constexpr unsigned num_threads() { return Size; }
    static __COCL_HD_INLINE constexpr unsigned size() { return Size; }
    static __COCL_DEVICE_INLINE unsigned thread_rank() {
        return (Size <= 32 ? __cocl_lane() : __cocl::thread_rank()) % Size;
    }
    __COCL_DEVICE_INLINE unsigned meta_group_rank() const { return group_rank_; }
    __COCL_DEVICE_INLINE unsigned meta_group_size() const { return groups_; }

  private:
    unsigned group_rank_, groups_;
};

template <unsigned Size> struct WarpTile : Tile<Size>, Votes<WarpTile<Size>> {
    using Tile<Size>::Tile;

    static __COCL_DEVICE_INLINE void sync() { __cocl_syncwarp(mask()); }

#define __COCL_TILE_SHUFFLE(name, kind)                                                            \
    template <class Type> __COCL_DEVICE_INLINE Type name(Type value, unsigned lane) const {        \
        return __cocl::shuffle<__cocl::kind>(mask(), value, lane, Size);                           \
    }
    __COCL_TILE_SHUFFLE(shfl, shuffle_index)
    __COCL_TILE_SHUFFLE(shfl_up, shuffle_up)
    __COCL_TILE_SHUFFLE(shfl_down, shuffle_down)
    __COCL_TILE_SHUFFLE(shfl_xor, shuffle_xor)

    __COCL_DEVICE_INLINE operator coalesced_group() const {
        return coalesced_group(mask(), this->meta_group_rank(), this->meta_group_size());
    }

    static __COCL_DEVICE_INLINE unsigned mask() { return ~0u >> (32 - Size) << first_lane(); }
    static __COCL_DEVICE_INLINE unsigned by_rank(unsigned lanes) { return lanes >> first_lane(); }

  private:
    static __COCL_DEVICE_INLINE unsigned first_lane() { return __cocl_lane() & (32 - Size); }
};

// How many warps have ever arrived at each wide tile's barrier. Tile i of size s has counter
// 1024 / s + i, so that tiles of different sizes can be in use together.
template <int = 0> __COCL_DEVICE_INLINE unsigned *arrivals() {
    __shared__ unsigned counters[32];
    return counters;
}

template <int = 0> __COCL_DEVICE_INLINE void prepare_wide_tiles(const thread_block &block) {
    block.sync();
    if (block.thread_rank() < 32) arrivals()[block.thread_rank()] = 0;
    block.sync();
}

// A tile's parts use the counters that were cleared for it.
template <unsigned Size> __COCL_DEVICE_INLINE void prepare_wide_tiles(const Tile<Size> &) {}

struct Either {
    __COCL_DEVICE_INLINE int operator()(int a, int b) const { return a | b; }
};

template <unsigned Size> struct WideTile : Tile<Size> {
    using Tile<Size>::Tile;
    using Tile<Size>::thread_rank;
    enum { warps = Size / 32 };

    static __COCL_DEVICE_INLINE void sync() {
        __cocl_syncwarp(~0u);
        if (__cocl_lane() == 0) {
            unsigned *counter = arrivals() + 1024 / Size + __cocl::thread_rank() / Size;
            __cocl_fence_block();
            unsigned goal = (atomicAdd(counter, 1u) | (warps - 1)) + 1;
            while ((int)(atomicAdd(counter, 0u) - goal) < 0) __cocl_yield();
            __cocl_fence_block();
        }
        __cocl_syncwarp(~0u);
    }

    // `rank` is the same in every thread.
    template <class Type> __COCL_DEVICE_INLINE Type shfl(Type value, unsigned rank) const {
        if (thread_rank() == rank % Size) slots<Type>()[0] = value;
        sync();
        value = slots<Type>()[0];
        sync();
        return value;
    }

    __COCL_DEVICE_INLINE int any(int vote) const {
        return fold_warps(__any_sync(~0u, vote), warps, Either());
    }
    __COCL_DEVICE_INLINE int all(int vote) const { return !any(!vote); }

    // Combines the values of the last lanes of the first `count` warps, or of the first if none.
    template <class Type, class Operation>
    static __COCL_DEVICE_INLINE Type fold_warps(Type value, unsigned count, Operation &&operation) {
        Type *values = slots<Type>();
        if (__cocl_lane() == 31) values[thread_rank() / 32] = value;
        sync();
        value = values[0];
        for (unsigned warp = 1; warp < count; warp++) value = operation(value, values[warp]);
        sync();
        return value;
    }

    // The value of the thread before this one.
    template <class Type> static __COCL_DEVICE_INLINE Type previous(Type value) {
        Type *values = slots<Type>();
        unsigned warp = thread_rank() / 32;
        if (__cocl_lane() == 31) values[warp] = value;
        sync();
        value = __cocl::shuffle<__cocl::shuffle_up>(~0u, value, 1, 32);
        if (__cocl_lane() == 0 && warp > 0) value = values[warp - 1];
        sync();
        return value;
    }

  private:
    template <class Type> static __COCL_DEVICE_INLINE Type *slots() {
        __shared__ __align__(alignof(Type)) char bytes[32 * sizeof(Type)];
        return (Type *)bytes + __cocl::thread_rank() / Size * warps;
    }
};

template <unsigned Size, bool Wide = (Size > 32)> struct TileOf { typedef WarpTile<Size> type; };
template <unsigned Size> struct TileOf<Size, true> { typedef WideTile<Size> type; };
} // namespace details

template <unsigned Size, class Parent = void> class thread_block_tile;

template <unsigned Size> class thread_block_tile<Size, void> : public details::TileOf<Size>::type {
  public:
    __COCL_DEVICE_INLINE thread_block_tile(unsigned group_rank, unsigned groups)
        : details::TileOf<Size>::type(group_rank, groups) {}
};

template <unsigned Size, class Parent> class thread_block_tile : public thread_block_tile<Size> {
  public:
    using thread_block_tile<Size>::thread_block_tile;
};
} // namespace __v1
} // namespace cooperative_groups
