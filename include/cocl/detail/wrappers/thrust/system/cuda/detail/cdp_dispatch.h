// Wraps Thrust's choice between an algorithm's parallel form, for the host, and its serial form,
// for a kernel. Device code names the parallel form too, so that its kernels are instantiated.
// Clang allows that only in a function that nothing calls, so here it goes in a lambda.
#pragma once
#pragma clang system_header

#include_next <thrust/system/cuda/detail/cdp_dispatch.h>

#ifdef __CUDA_ARCH__
// What the lambda returns, since the parallel form may return anything, even a list in braces.
struct __cocl_any_result {
    template <class... Values> __host__ __device__ __cocl_any_result(Values &&...) {}
};

#undef THRUST_CDP_DISPATCH
#define THRUST_CDP_DISPATCH(parallel, serial)                                                      \
    (void)[&]()->::__cocl_any_result { NV_IF_TARGET(NV_ANY_TARGET, parallel); };                   \
    NV_IF_TARGET(NV_ANY_TARGET, serial)
#endif
