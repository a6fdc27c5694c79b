// A class for the copies of cuda_pipeline_primitives.h, which came before libcu++'s cuda::pipeline.
// Each copy is done at once, so a pipeline only numbers its batches.
#pragma once

#include "cuda_awbarrier.h"
#include "cuda_pipeline_primitives.h"

#ifdef __CUDACC__
namespace nvcuda {
namespace experimental {
class pipeline {
  public:
    __COCL_DEVICE_INLINE pipeline() : batches(0) {}
    pipeline(const pipeline &) = delete;
    pipeline &operator=(const pipeline &) = delete;

    __COCL_DEVICE_INLINE size_t commit() { return batches++; }
    __COCL_DEVICE_INLINE void commit_and_wait() { commit(); }
    __COCL_DEVICE_INLINE void wait(size_t) {}
    template <unsigned Batches> __COCL_DEVICE_INLINE void wait_prior() {}
    template <class Barrier> __COCL_DEVICE_INLINE void arrive_on(Barrier &) {}

  private:
    size_t batches;
};

template <size_t Count, class Type> __COCL_DEVICE_INLINE auto segment(Type *first)
    -> Type (*)[Count] {
    return (Type(*)[Count])first;
}

template <class Type>
__COCL_DEVICE_INLINE void memcpy_async(Type &to, const Type &from, pipeline &) {
    to = from;
}

// The elements that the source lacks become zero.
template <class Type, size_t Count, size_t Given>
__COCL_DEVICE_INLINE void memcpy_async(Type (*to)[Count], const Type (*from)[Given], pipeline &) {
    static_assert(Given <= Count, "the source is longer than the destination");
    __builtin_memcpy(*to, *from, sizeof *from);
    __builtin_memset(*to + Given, 0, sizeof *to - sizeof *from);
}
} // namespace experimental
} // namespace nvcuda
#endif
