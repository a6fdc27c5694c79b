// Copies from global to shared memory that a thread may wait for later. Here each is done at once.
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__
// `bytes` is 4, 8 or 16, and both addresses are aligned to it. The last `zeros` are not read.
__COCL_BUILTIN void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                            size_t zeros = 0) {
    if (zeros == 0 && bytes == 16) {
        *(uint4 *)to = *(const uint4 *)from;
    } else if (zeros == 0 && bytes == 8) {
        *(uint2 *)to = *(const uint2 *)from;
    } else if (zeros == 0) {
        *(unsigned *)to = *(const unsigned *)from;
    } else {
        memcpy(to, from, bytes - zeros);
        memset((char *)to + bytes - zeros, 0, zeros);
    }
}

__COCL_BUILTIN void __pipeline_commit() {}
__COCL_BUILTIN void __pipeline_wait_prior(size_t) {}
__COCL_BUILTIN void __pipeline_arrive_on(__mbarrier_t *) {}
#endif
