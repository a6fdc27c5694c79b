// The functions of cuFFT that cocl lacks, made from their list.
#include <cufftXt.h>

#include "runtime/api/unsupported.h"

#define COCL_UNSUPPORTED(...) DEFINE_UNSUPPORTED(cufftResult, CUFFT_NOT_SUPPORTED, __VA_ARGS__)
#include <detail/cufft_unsupported.h>
#define COCL_FFT_XT
#include <detail/cufft_unsupported.h>
