// The functions of cuBLAS and cuBLASLt that cocl lacks. Each links, says so at its first call, and
// returns CUBLAS_STATUS_NOT_SUPPORTED. A row is a name and the types of its parameters, and the
// file that includes this defines COCL_UNSUPPORTED.

// clang-format off
#ifndef COCL_BLAS_LT
COCL_UNSUPPORTED(cublasLoggerConfigure, int, int, int, const char *)
COCL_UNSUPPORTED(cublasSetLoggerCallback, cublasLogCallback)
COCL_UNSUPPORTED(cublasGetLoggerCallback, cublasLogCallback *)
COCL_UNSUPPORTED(cublasUint8gemmBias, cublasHandle_t, cublasOperation_t, cublasOperation_t,
                 cublasOperation_t, int, int, int, const unsigned char *, int, int,
                 const unsigned char *, int, int, unsigned char *, int, int, int, int)
#else
COCL_UNSUPPORTED(cublasLtLoggerOpenFile, const char *)
COCL_UNSUPPORTED(cublasLtLoggerSetFile, FILE *)
COCL_UNSUPPORTED(cublasLtLoggerSetCallback, cublasLtLoggerCallback_t)
COCL_UNSUPPORTED(cublasLtLoggerSetLevel, int)
COCL_UNSUPPORTED(cublasLtLoggerSetMask, int)
COCL_UNSUPPORTED(cublasLtLoggerForceDisable, void)
COCL_UNSUPPORTED(cublasLtHeuristicsCacheSetCapacity, size_t)
COCL_UNSUPPORTED(cublasLtHeuristicsCacheGetCapacity, size_t *)
#endif
// clang-format on
