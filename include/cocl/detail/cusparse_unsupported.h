// The functions of cuSPARSE that cocl lacks. Each links, says so at its first call, and returns
// CUSPARSE_STATUS_NOT_SUPPORTED. A row is a name and the types of its parameters, and the file that
// includes this defines COCL_UNSUPPORTED.

// clang-format off
// Logging.
COCL_UNSUPPORTED(cusparseLoggerOpenFile, const char *)
COCL_UNSUPPORTED(cusparseLoggerSetFile, FILE *)
COCL_UNSUPPORTED(cusparseLoggerSetCallback, cusparseLoggerCallback_t)
COCL_UNSUPPORTED(cusparseLoggerSetLevel, int)
COCL_UNSUPPORTED(cusparseLoggerSetMask, int)
COCL_UNSUPPORTED(cusparseLoggerForceDisable, void)

// Products over the program's own operators, which come as NVIDIA's IR.
COCL_UNSUPPORTED(cusparseSpMMOp_createPlan, cusparseHandle_t, cusparseSpMMOpPlan_t *,
                 cusparseOperation_t, cusparseOperation_t, cusparseConstSpMatDescr_t,
                 cusparseConstDnMatDescr_t, cusparseDnMatDescr_t, cudaDataType, cusparseSpMMOpAlg_t,
                 const void *, size_t, const void *, size_t, const void *, size_t, size_t *)
COCL_UNSUPPORTED(cusparseSpMMOp_destroyPlan, cusparseSpMMOpPlan_t)
COCL_UNSUPPORTED(cusparseSpMMOp, cusparseSpMMOpPlan_t, void *)

// Colouring.
COCL_UNSUPPORTED(cusparseCreateColorInfo, cusparseColorInfo_t *)
COCL_UNSUPPORTED(cusparseDestroyColorInfo, cusparseColorInfo_t)
COCL_UNSUPPORTED(cusparseScsrcolor, cusparseHandle_t, int, int, cusparseMatDescr_t, const float *,
                 const int *, const int *, const float *, int *, int *, int *, cusparseColorInfo_t)
COCL_UNSUPPORTED(cusparseDcsrcolor, cusparseHandle_t, int, int, cusparseMatDescr_t, const double *,
                 const int *, const int *, const double *, int *, int *, int *, cusparseColorInfo_t)
COCL_UNSUPPORTED(cusparseCcsrcolor, cusparseHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const float *, int *, int *, int *,
                 cusparseColorInfo_t)
COCL_UNSUPPORTED(cusparseZcsrcolor, cusparseHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const double *, int *, int *,
                 int *, cusparseColorInfo_t)

// Pruning.
COCL_UNSUPPORTED(cusparseCreatePruneInfo, pruneInfo_t *)
COCL_UNSUPPORTED(cusparseDestroyPruneInfo, pruneInfo_t)
COCL_UNSUPPORTED(cusparseHpruneCsr2csr_bufferSizeExt, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const __half *, const int *, const int *, const __half *,
                 cusparseMatDescr_t, const __half *, const int *, const int *, size_t *)
COCL_UNSUPPORTED(cusparseHpruneCsr2csrNnz, cusparseHandle_t, int, int, int, cusparseMatDescr_t,
                 const __half *, const int *, const int *, const __half *, cusparseMatDescr_t,
                 int *, int *, void *)
COCL_UNSUPPORTED(cusparseHpruneCsr2csr, cusparseHandle_t, int, int, int, cusparseMatDescr_t,
                 const __half *, const int *, const int *, const __half *, cusparseMatDescr_t,
                 __half *, const int *, int *, void *)
COCL_UNSUPPORTED(cusparseSpruneCsr2csr_bufferSizeExt, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const float *, const int *, const int *, const float *,
                 cusparseMatDescr_t, const float *, const int *, const int *, size_t *)
COCL_UNSUPPORTED(cusparseSpruneCsr2csrNnz, cusparseHandle_t, int, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, cusparseMatDescr_t, int *,
                 int *, void *)
COCL_UNSUPPORTED(cusparseSpruneCsr2csr, cusparseHandle_t, int, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, cusparseMatDescr_t,
                 float *, const int *, int *, void *)
COCL_UNSUPPORTED(cusparseDpruneCsr2csr_bufferSizeExt, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const double *, const int *, const int *, const double *,
                 cusparseMatDescr_t, const double *, const int *, const int *, size_t *)
COCL_UNSUPPORTED(cusparseDpruneCsr2csrNnz, cusparseHandle_t, int, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, cusparseMatDescr_t,
                 int *, int *, void *)
COCL_UNSUPPORTED(cusparseDpruneCsr2csr, cusparseHandle_t, int, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, cusparseMatDescr_t,
                 double *, const int *, int *, void *)
COCL_UNSUPPORTED(cusparseHpruneCsr2csrByPercentage_bufferSizeExt, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const __half *, const int *, const int *, float,
                 cusparseMatDescr_t, const __half *, const int *, const int *, pruneInfo_t,
                 size_t *)
COCL_UNSUPPORTED(cusparseHpruneCsr2csrNnzByPercentage, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const __half *, const int *, const int *, float,
                 cusparseMatDescr_t, int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseHpruneCsr2csrByPercentage, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const __half *, const int *, const int *, float,
                 cusparseMatDescr_t, __half *, const int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseSpruneCsr2csrByPercentage_bufferSizeExt, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const float *, const int *, const int *, float,
                 cusparseMatDescr_t, const float *, const int *, const int *, pruneInfo_t, size_t *)
COCL_UNSUPPORTED(cusparseSpruneCsr2csrNnzByPercentage, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const float *, const int *, const int *, float,
                 cusparseMatDescr_t, int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseSpruneCsr2csrByPercentage, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const float *, const int *, const int *, float,
                 cusparseMatDescr_t, float *, const int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseDpruneCsr2csrByPercentage_bufferSizeExt, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const double *, const int *, const int *, float,
                 cusparseMatDescr_t, const double *, const int *, const int *, pruneInfo_t,
                 size_t *)
COCL_UNSUPPORTED(cusparseDpruneCsr2csrNnzByPercentage, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const double *, const int *, const int *, float,
                 cusparseMatDescr_t, int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseDpruneCsr2csrByPercentage, cusparseHandle_t, int, int, int,
                 cusparseMatDescr_t, const double *, const int *, const int *, float,
                 cusparseMatDescr_t, double *, const int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseHpruneDense2csr_bufferSizeExt, cusparseHandle_t, int, int, const __half *,
                 int, const __half *, cusparseMatDescr_t, const __half *, const int *, const int *,
                 size_t *)
COCL_UNSUPPORTED(cusparseHpruneDense2csrNnz, cusparseHandle_t, int, int, const __half *, int,
                 const __half *, cusparseMatDescr_t, int *, int *, void *)
COCL_UNSUPPORTED(cusparseHpruneDense2csr, cusparseHandle_t, int, int, const __half *, int,
                 const __half *, cusparseMatDescr_t, __half *, const int *, int *, void *)
COCL_UNSUPPORTED(cusparseSpruneDense2csr_bufferSizeExt, cusparseHandle_t, int, int, const float *,
                 int, const float *, cusparseMatDescr_t, const float *, const int *, const int *,
                 size_t *)
COCL_UNSUPPORTED(cusparseSpruneDense2csrNnz, cusparseHandle_t, int, int, const float *, int,
                 const float *, cusparseMatDescr_t, int *, int *, void *)
COCL_UNSUPPORTED(cusparseSpruneDense2csr, cusparseHandle_t, int, int, const float *, int,
                 const float *, cusparseMatDescr_t, float *, const int *, int *, void *)
COCL_UNSUPPORTED(cusparseDpruneDense2csr_bufferSizeExt, cusparseHandle_t, int, int, const double *,
                 int, const double *, cusparseMatDescr_t, const double *, const int *, const int *,
                 size_t *)
COCL_UNSUPPORTED(cusparseDpruneDense2csrNnz, cusparseHandle_t, int, int, const double *, int,
                 const double *, cusparseMatDescr_t, int *, int *, void *)
COCL_UNSUPPORTED(cusparseDpruneDense2csr, cusparseHandle_t, int, int, const double *, int,
                 const double *, cusparseMatDescr_t, double *, const int *, int *, void *)
COCL_UNSUPPORTED(cusparseHpruneDense2csrByPercentage_bufferSizeExt, cusparseHandle_t, int, int,
                 const __half *, int, float, cusparseMatDescr_t, const __half *, const int *,
                 const int *, pruneInfo_t, size_t *)
COCL_UNSUPPORTED(cusparseHpruneDense2csrNnzByPercentage, cusparseHandle_t, int, int, const __half *,
                 int, float, cusparseMatDescr_t, int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseHpruneDense2csrByPercentage, cusparseHandle_t, int, int, const __half *,
                 int, float, cusparseMatDescr_t, __half *, const int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseSpruneDense2csrByPercentage_bufferSizeExt, cusparseHandle_t, int, int,
                 const float *, int, float, cusparseMatDescr_t, const float *, const int *,
                 const int *, pruneInfo_t, size_t *)
COCL_UNSUPPORTED(cusparseSpruneDense2csrNnzByPercentage, cusparseHandle_t, int, int, const float *,
                 int, float, cusparseMatDescr_t, int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseSpruneDense2csrByPercentage, cusparseHandle_t, int, int, const float *,
                 int, float, cusparseMatDescr_t, float *, const int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseDpruneDense2csrByPercentage_bufferSizeExt, cusparseHandle_t, int, int,
                 const double *, int, float, cusparseMatDescr_t, const double *, const int *,
                 const int *, pruneInfo_t, size_t *)
COCL_UNSUPPORTED(cusparseDpruneDense2csrNnzByPercentage, cusparseHandle_t, int, int, const double *,
                 int, float, cusparseMatDescr_t, int *, int *, pruneInfo_t, void *)
COCL_UNSUPPORTED(cusparseDpruneDense2csrByPercentage, cusparseHandle_t, int, int, const double *,
                 int, float, cusparseMatDescr_t, double *, const int *, int *, pruneInfo_t, void *)
// clang-format on
