// The functions of cuSOLVER that cocl lacks. Each links, says so at its first call, and returns
// CUSOLVER_STATUS_NOT_SUPPORTED. A row is a name and the types of its parameters, and the file that
// includes this defines COCL_UNSUPPORTED.

// clang-format off
#ifndef COCL_SOLVER_SPARSE
COCL_UNSUPPORTED(cusolverDnIRSInfosGetResidualHistory, cusolverDnIRSInfos_t, void **)
COCL_UNSUPPORTED(cusolverDnIRSInfosRequestResidual, cusolverDnIRSInfos_t)
COCL_UNSUPPORTED(cusolverDnLoggerForceDisable, void)
COCL_UNSUPPORTED(cusolverDnLoggerOpenFile, const char *)
COCL_UNSUPPORTED(cusolverDnLoggerSetCallback, cusolverDnLoggerCallback_t)
COCL_UNSUPPORTED(cusolverDnLoggerSetFile, FILE *)
COCL_UNSUPPORTED(cusolverDnLoggerSetLevel, int)
COCL_UNSUPPORTED(cusolverDnLoggerSetMask, int)
#else
COCL_UNSUPPORTED(cusolverSpScsreigsHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, cuComplex, cuComplex, int *)
COCL_UNSUPPORTED(cusolverSpDcsreigsHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, cuDoubleComplex, cuDoubleComplex, int *)
COCL_UNSUPPORTED(cusolverSpCcsreigsHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, cuComplex, cuComplex, int *)
COCL_UNSUPPORTED(cusolverSpZcsreigsHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, cuDoubleComplex,
                 cuDoubleComplex, int *)
COCL_UNSUPPORTED(cusolverSpScsreigvsi, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, float, const float *, int, float, float *,
                 float *)
COCL_UNSUPPORTED(cusolverSpDcsreigvsi, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, double, const double *, int, double,
                 double *, double *)
COCL_UNSUPPORTED(cusolverSpCcsreigvsi, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, cuComplex, const cuComplex *, int,
                 float, cuComplex *, cuComplex *)
COCL_UNSUPPORTED(cusolverSpZcsreigvsi, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, cuDoubleComplex,
                 const cuDoubleComplex *, int, double, cuDoubleComplex *, cuDoubleComplex *)
COCL_UNSUPPORTED(cusolverSpScsreigvsiHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, float, const float *, int, float, float *,
                 float *)
COCL_UNSUPPORTED(cusolverSpDcsreigvsiHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, double, const double *, int, double,
                 double *, double *)
COCL_UNSUPPORTED(cusolverSpCcsreigvsiHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, cuComplex, const cuComplex *, int,
                 float, cuComplex *, cuComplex *)
COCL_UNSUPPORTED(cusolverSpZcsreigvsiHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, cuDoubleComplex,
                 const cuDoubleComplex *, int, double, cuDoubleComplex *, cuDoubleComplex *)
COCL_UNSUPPORTED(cusolverSpXcsrissymHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const int *, const int *, const int *, int *)
COCL_UNSUPPORTED(cusolverSpScsrlsqvqrHost, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float, int *, float *,
                 int *, float *)
COCL_UNSUPPORTED(cusolverSpDcsrlsqvqrHost, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double, int *, double *,
                 int *, double *)
COCL_UNSUPPORTED(cusolverSpCcsrlsqvqrHost, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, float, int *,
                 cuComplex *, int *, float *)
COCL_UNSUPPORTED(cusolverSpZcsrlsqvqrHost, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *, double,
                 int *, cuDoubleComplex *, int *, double *)
COCL_UNSUPPORTED(cusolverSpScsrlsvchol, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float, int, float *, int *)
COCL_UNSUPPORTED(cusolverSpDcsrlsvchol, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double, int, double *,
                 int *)
COCL_UNSUPPORTED(cusolverSpCcsrlsvchol, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, float, int,
                 cuComplex *, int *)
COCL_UNSUPPORTED(cusolverSpZcsrlsvchol, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *, double,
                 int, cuDoubleComplex *, int *)
COCL_UNSUPPORTED(cusolverSpScsrlsvcholHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float, int, float *, int *)
COCL_UNSUPPORTED(cusolverSpDcsrlsvcholHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double, int, double *,
                 int *)
COCL_UNSUPPORTED(cusolverSpCcsrlsvcholHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, float, int,
                 cuComplex *, int *)
COCL_UNSUPPORTED(cusolverSpZcsrlsvcholHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *, double,
                 int, cuDoubleComplex *, int *)
COCL_UNSUPPORTED(cusolverSpScsrlsvluHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float, int, float *, int *)
COCL_UNSUPPORTED(cusolverSpDcsrlsvluHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double, int, double *,
                 int *)
COCL_UNSUPPORTED(cusolverSpCcsrlsvluHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, float, int,
                 cuComplex *, int *)
COCL_UNSUPPORTED(cusolverSpZcsrlsvluHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *, double,
                 int, cuDoubleComplex *, int *)
COCL_UNSUPPORTED(cusolverSpScsrlsvqr, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float, int, float *, int *)
COCL_UNSUPPORTED(cusolverSpDcsrlsvqr, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double, int, double *,
                 int *)
COCL_UNSUPPORTED(cusolverSpCcsrlsvqr, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, float, int,
                 cuComplex *, int *)
COCL_UNSUPPORTED(cusolverSpZcsrlsvqr, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *, double,
                 int, cuDoubleComplex *, int *)
COCL_UNSUPPORTED(cusolverSpScsrlsvqrHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float, int, float *, int *)
COCL_UNSUPPORTED(cusolverSpDcsrlsvqrHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double, int, double *,
                 int *)
COCL_UNSUPPORTED(cusolverSpCcsrlsvqrHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, float, int,
                 cuComplex *, int *)
COCL_UNSUPPORTED(cusolverSpZcsrlsvqrHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *, double,
                 int, cuDoubleComplex *, int *)
COCL_UNSUPPORTED(cusolverSpXcsrmetisndHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const int *, const int *, const int64_t *, int *)
COCL_UNSUPPORTED(cusolverSpXcsrperm_bufferSizeHost, cusolverSpHandle_t, int, int, int,
                 cusparseMatDescr_t, const int *, const int *, const int *, const int *, size_t *)
COCL_UNSUPPORTED(cusolverSpXcsrpermHost, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 int *, int *, const int *, const int *, int *, void *)
COCL_UNSUPPORTED(cusolverSpXcsrqrAnalysisBatched, cusolverSpHandle_t, int, int, int,
                 cusparseMatDescr_t, const int *, const int *, csrqrInfo_t)
COCL_UNSUPPORTED(cusolverSpScsrqrBufferInfoBatched, cusolverSpHandle_t, int, int, int,
                 cusparseMatDescr_t, const float *, const int *, const int *, int, csrqrInfo_t,
                 size_t *, size_t *)
COCL_UNSUPPORTED(cusolverSpDcsrqrBufferInfoBatched, cusolverSpHandle_t, int, int, int,
                 cusparseMatDescr_t, const double *, const int *, const int *, int, csrqrInfo_t,
                 size_t *, size_t *)
COCL_UNSUPPORTED(cusolverSpCcsrqrBufferInfoBatched, cusolverSpHandle_t, int, int, int,
                 cusparseMatDescr_t, const cuComplex *, const int *, const int *, int, csrqrInfo_t,
                 size_t *, size_t *)
COCL_UNSUPPORTED(cusolverSpZcsrqrBufferInfoBatched, cusolverSpHandle_t, int, int, int,
                 cusparseMatDescr_t, const cuDoubleComplex *, const int *, const int *, int,
                 csrqrInfo_t, size_t *, size_t *)
COCL_UNSUPPORTED(cusolverSpScsrqrsvBatched, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, const float *, float *, int, csrqrInfo_t,
                 void *)
COCL_UNSUPPORTED(cusolverSpDcsrqrsvBatched, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, const double *, double *, int,
                 csrqrInfo_t, void *)
COCL_UNSUPPORTED(cusolverSpCcsrqrsvBatched, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, const cuComplex *, cuComplex *, int,
                 csrqrInfo_t, void *)
COCL_UNSUPPORTED(cusolverSpZcsrqrsvBatched, cusolverSpHandle_t, int, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, const cuDoubleComplex *,
                 cuDoubleComplex *, int, csrqrInfo_t, void *)
COCL_UNSUPPORTED(cusolverSpXcsrsymamdHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const int *, const int *, int *)
COCL_UNSUPPORTED(cusolverSpXcsrsymmdqHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const int *, const int *, int *)
COCL_UNSUPPORTED(cusolverSpXcsrsymrcmHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const int *, const int *, int *)
COCL_UNSUPPORTED(cusolverSpScsrzfdHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const float *, const int *, const int *, int *, int *)
COCL_UNSUPPORTED(cusolverSpDcsrzfdHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const double *, const int *, const int *, int *, int *)
COCL_UNSUPPORTED(cusolverSpCcsrzfdHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuComplex *, const int *, const int *, int *, int *)
COCL_UNSUPPORTED(cusolverSpZcsrzfdHost, cusolverSpHandle_t, int, int, cusparseMatDescr_t,
                 const cuDoubleComplex *, const int *, const int *, int *, int *)
COCL_UNSUPPORTED(cusolverSpCreateCsrqrInfo, csrqrInfo_t *)
COCL_UNSUPPORTED(cusolverSpDestroyCsrqrInfo, csrqrInfo_t)
#endif
// clang-format on
