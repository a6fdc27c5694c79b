// cuFFT's extended API. Its functions that name their data types work, in single and double
// precision. Those for callbacks and for several GPUs are declared, and refuse.
#pragma once

#include "cudalibxt.h"
#include "cufft.h"

typedef enum cufftXtSubFormat_t {
    CUFFT_XT_FORMAT_INPUT,
    CUFFT_XT_FORMAT_OUTPUT,
    CUFFT_XT_FORMAT_INPLACE,
    CUFFT_XT_FORMAT_INPLACE_SHUFFLED,
    CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
    CUFFT_XT_FORMAT_DISTRIBUTED_INPUT,
    CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT,
    CUFFT_FORMAT_UNDEFINED
} cufftXtSubFormat;
typedef enum cufftXtCopyType_t {
    CUFFT_COPY_HOST_TO_DEVICE,
    CUFFT_COPY_DEVICE_TO_HOST,
    CUFFT_COPY_DEVICE_TO_DEVICE,
    CUFFT_COPY_UNDEFINED
} cufftXtCopyType;
typedef enum cufftXtQueryType_t { CUFFT_QUERY_1D_FACTORS, CUFFT_QUERY_UNDEFINED } cufftXtQueryType;
typedef enum cufftXtWorkAreaPolicy_t {
    CUFFT_WORKAREA_MINIMAL,
    CUFFT_WORKAREA_USER,
    CUFFT_WORKAREA_PERFORMANCE
} cufftXtWorkAreaPolicy;
typedef enum cufftXtCallbackType_t {
    CUFFT_CB_LD_COMPLEX,
    CUFFT_CB_LD_COMPLEX_DOUBLE,
    CUFFT_CB_LD_REAL,
    CUFFT_CB_LD_REAL_DOUBLE,
    CUFFT_CB_ST_COMPLEX,
    CUFFT_CB_ST_COMPLEX_DOUBLE,
    CUFFT_CB_ST_REAL,
    CUFFT_CB_ST_REAL_DOUBLE,
    CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

typedef struct cufftXt1dFactors_t {
    long long size, stringCount, stringLength, substringLength, factor1, factor2;
    long long stringMask, substringMask, factor1Mask, factor2Mask;
    int stringShift, substringShift, factor1Shift, factor2Shift;
} cufftXt1dFactors;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define COCL_FFT_CALLBACKS(letter, T)                                                              \
    typedef T (*cufftCallbackLoad##letter)(void *, size_t, void *, void *);                        \
    typedef void (*cufftCallbackStore##letter)(void *, size_t, T, void *, void *);                 \
    typedef T (*cufftJITCallbackLoad##letter)(void *, unsigned long long, void *, void *);         \
    typedef void (*cufftJITCallbackStore##letter)(void *, unsigned long long, T, void *, void *);
// NOLINTEND(bugprone-macro-parentheses)
COCL_FFT_CALLBACKS(C, cufftComplex)
COCL_FFT_CALLBACKS(Z, cufftDoubleComplex)
COCL_FFT_CALLBACKS(R, cufftReal)
COCL_FFT_CALLBACKS(D, cufftDoubleReal)
#undef COCL_FFT_CALLBACKS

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
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long *n, long long *input_embedding,
                               long long input_stride, long long input_distance,
                               cudaDataType input_type, long long *output_embedding,
                               long long output_stride, long long output_distance,
                               cudaDataType output_type, long long batch, size_t *work_bytes,
                               cudaDataType compute);
cufftResult cufftXtSetWorkAreaPolicy(cufftHandle plan, cufftXtWorkAreaPolicy policy,
                                     size_t *work_bytes);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);

#define COCL_FFT_XT
#define COCL_UNSUPPORTED(name, ...) cufftResult name(__VA_ARGS__);
#include "detail/cufft_unsupported.h"
#undef COCL_UNSUPPORTED
#undef COCL_FFT_XT

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
