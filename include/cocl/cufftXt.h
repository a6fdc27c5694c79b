// The part of cuFFT's extended API that names its data types, in single and double precision.
#pragma once

#include "cufft.h"

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n,
                                long long *input_embedding, long long input_stride,
                                long long input_distance, cudaDataType input_type,
                                long long *output_embedding, long long output_stride,
                                long long output_distance, cudaDataType output_type,
                                long long batch, size_t *work_bytes, cudaDataType compute);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
