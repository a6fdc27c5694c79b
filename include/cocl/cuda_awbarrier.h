// A class for the barrier of cuda_awbarrier_primitives.h, which came before libcu++'s
// cuda::barrier.
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__
namespace nvcuda {
namespace experimental {
class awbarrier {
  public:
    class arrival_token {
      public:
        arrival_token() = default;
        __COCL_DEVICE_INLINE uint32_t pending_count() const {
            return __mbarrier_token_pending_count(state);
        }

      private:
        friend class awbarrier;
        __COCL_DEVICE_INLINE arrival_token(__mbarrier_token_t token) : state(token) {}
        __mbarrier_token_t state;
    };

    awbarrier() = default;
    awbarrier(const awbarrier &) = delete;
    awbarrier &operator=(const awbarrier &) = delete;

    static __host__ __device__ constexpr uint32_t max() { return __COCL_MOST_ARRIVALS; }

    __COCL_DEVICE_INLINE arrival_token arrive() { return __mbarrier_arrive(&state); }
    __COCL_DEVICE_INLINE arrival_token arrive_and_drop() {
        return __mbarrier_arrive_and_drop(&state);
    }
    __COCL_DEVICE_INLINE bool try_wait(arrival_token token, uint32_t nanoseconds) {
        return __mbarrier_try_wait(&state, token.state, nanoseconds);
    }
    __COCL_DEVICE_INLINE bool try_wait_parity(bool parity, uint32_t nanoseconds) {
        return __mbarrier_try_wait_parity(&state, parity, nanoseconds);
    }
    __COCL_DEVICE_INLINE bool timed_wait(arrival_token token, uint32_t) {
        return try_wait(token, 0);
    }
    __COCL_DEVICE_INLINE bool timed_wait_parity(bool parity, uint32_t) {
        return try_wait_parity(parity, 0);
    }
    __COCL_DEVICE_INLINE void wait(arrival_token token) {
        while (!try_wait(token, 0)) {
        }
    }
    __COCL_DEVICE_INLINE void arrive_and_wait() { wait(arrive()); }

  private:
    friend __device__ void init(awbarrier *barrier, uint32_t arrivals);
    __mbarrier_t state;
};

__COCL_DEVICE_INLINE void init(awbarrier *barrier, uint32_t arrivals) {
    __mbarrier_init(&barrier->state, arrivals);
}
__COCL_DEVICE_INLINE void inval(awbarrier *) {}
} // namespace experimental
} // namespace nvcuda
#endif
