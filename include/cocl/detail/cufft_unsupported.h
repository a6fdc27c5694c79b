// The functions of cuFFT that cocl lacks. Each links, says so at its first call, and returns
// CUFFT_NOT_SUPPORTED. A row is a name and the types of its parameters, and the file that includes
// this defines COCL_UNSUPPORTED. It also defines COCL_FFT_XT, for the rows of cufftXt.h.

// clang-format off
#ifndef COCL_FFT_XT
COCL_UNSUPPORTED(cufftGetPlanPropertyInt64, cufftHandle, cufftProperty, long long *)
COCL_UNSUPPORTED(cufftSetPlanPropertyInt64, cufftHandle, cufftProperty, long long)
COCL_UNSUPPORTED(cufftResetPlanProperty, cufftHandle, cufftProperty)
#else
// Transforms over several GPUs.
COCL_UNSUPPORTED(cufftXtSetGPUs, cufftHandle, int, int *)
COCL_UNSUPPORTED(cufftXtSetWorkArea, cufftHandle, void **)
COCL_UNSUPPORTED(cufftXtQueryPlan, cufftHandle, void *, cufftXtQueryType)
COCL_UNSUPPORTED(cufftXtMalloc, cufftHandle, cudaLibXtDesc **, cufftXtSubFormat)
COCL_UNSUPPORTED(cufftXtMemcpy, cufftHandle, void *, void *, cufftXtCopyType)
COCL_UNSUPPORTED(cufftXtFree, cudaLibXtDesc *)
COCL_UNSUPPORTED(cufftXtExecDescriptor, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *, int)
COCL_UNSUPPORTED(cufftXtExecDescriptorC2C, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *, int)
COCL_UNSUPPORTED(cufftXtExecDescriptorZ2Z, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *, int)
COCL_UNSUPPORTED(cufftXtExecDescriptorR2C, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *)
COCL_UNSUPPORTED(cufftXtExecDescriptorC2R, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *)
COCL_UNSUPPORTED(cufftXtExecDescriptorD2Z, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *)
COCL_UNSUPPORTED(cufftXtExecDescriptorZ2D, cufftHandle, cudaLibXtDesc *, cudaLibXtDesc *)

// Callbacks.
COCL_UNSUPPORTED(cufftXtSetCallback, cufftHandle, void **, cufftXtCallbackType, void **)
COCL_UNSUPPORTED(cufftXtSetJITCallback, cufftHandle, const char *, const void *, size_t,
                 cufftXtCallbackType, void **)
COCL_UNSUPPORTED(cufftXtSetCallbackSharedSize, cufftHandle, cufftXtCallbackType, size_t)
COCL_UNSUPPORTED(cufftXtClearCallback, cufftHandle, cufftXtCallbackType)
#endif
// clang-format on
