// cuSOLVER's solvers by iterative refinement, for cusolverDn.h.

// The first letter of a pair is the matrices' precision, and the second the lowest that may be
// used.
// clang-format off
#define COCL_SOLVER_PAIRS(X) \
    X(SS, float) X(SX, float) X(SH, float) X(SB, float) \
    X(DD, double) X(DS, double) X(DX, double) X(DH, double) X(DB, double) \
    X(CC, cuComplex) X(CY, cuComplex) X(CK, cuComplex) X(CE, cuComplex) \
    X(ZZ, cuDoubleComplex) X(ZC, cuDoubleComplex) X(ZY, cuDoubleComplex) X(ZK, cuDoubleComplex) \
    X(ZE, cuDoubleComplex)
// clang-format on
#define COCL_SOLVER_GESV(pair, T)                                                                  \
    cusolverStatus_t cusolverDn##pair##gesv(cusolverDnHandle_t handle, int n, int sides, T *a,     \
                                            int lda, int *pivots, T *b, int ldb, T *x, int ldx,    \
                                            void *work, size_t bytes, int *iterations, int *info)
#define COCL_SOLVER_GESV_SIZE(pair, T)                                                             \
    cusolverStatus_t cusolverDn##pair##gesv_bufferSize(                                            \
        cusolverDnHandle_t handle, int n, int sides, T *a, int lda, int *pivots, T *b, int ldb,    \
        T *x, int ldx, void *work, size_t *bytes)
#define COCL_SOLVER_GELS(pair, T)                                                                  \
    cusolverStatus_t cusolverDn##pair##gels(cusolverDnHandle_t handle, int m, int n, int sides,    \
                                            T *a, int lda, T *b, int ldb, T *x, int ldx,           \
                                            void *work, size_t bytes, int *iterations, int *info)
#define COCL_SOLVER_GELS_SIZE(pair, T)                                                             \
    cusolverStatus_t cusolverDn##pair##gels_bufferSize(cusolverDnHandle_t handle, int m, int n,    \
                                                       int sides, T *a, int lda, T *b, int ldb,    \
                                                       T *x, int ldx, void *work, size_t *bytes)
#define COCL_SOLVER_DECLARE(pair, T)                                                               \
    COCL_SOLVER_GESV(pair, T);                                                                     \
    COCL_SOLVER_GESV_SIZE(pair, T);                                                                \
    COCL_SOLVER_GELS(pair, T);                                                                     \
    COCL_SOLVER_GELS_SIZE(pair, T);
COCL_SOLVER_PAIRS(COCL_SOLVER_DECLARE)

cusolverStatus_t cusolverDnIRSParamsCreate(cusolverDnIRSParams_t *params);
cusolverStatus_t cusolverDnIRSParamsDestroy(cusolverDnIRSParams_t params);
cusolverStatus_t cusolverDnIRSInfosCreate(cusolverDnIRSInfos_t *infos);
cusolverStatus_t cusolverDnIRSInfosDestroy(cusolverDnIRSInfos_t infos);
cusolverStatus_t cusolverDnIRSParamsSetSolverPrecisions(cusolverDnIRSParams_t params,
                                                        cusolverPrecType_t precision,
                                                        cusolverPrecType_t lowest);
cusolverStatus_t cusolverDnIRSParamsSetSolverMainPrecision(cusolverDnIRSParams_t params,
                                                           cusolverPrecType_t precision);
cusolverStatus_t cusolverDnIRSParamsSetSolverLowestPrecision(cusolverDnIRSParams_t params,
                                                             cusolverPrecType_t lowest);
cusolverStatus_t cusolverDnIRSParamsSetRefinementSolver(cusolverDnIRSParams_t params,
                                                        cusolverIRSRefinement_t method);
cusolverStatus_t cusolverDnIRSParamsSetTol(cusolverDnIRSParams_t params, double tolerance);
cusolverStatus_t cusolverDnIRSParamsSetTolInner(cusolverDnIRSParams_t params, double tolerance);
cusolverStatus_t cusolverDnIRSParamsSetMaxIters(cusolverDnIRSParams_t params, int iterations);
cusolverStatus_t cusolverDnIRSParamsSetMaxItersInner(cusolverDnIRSParams_t params, int iterations);
cusolverStatus_t cusolverDnIRSParamsGetMaxIters(cusolverDnIRSParams_t params, int *iterations);
cusolverStatus_t cusolverDnIRSParamsEnableFallback(cusolverDnIRSParams_t params);
cusolverStatus_t cusolverDnIRSParamsDisableFallback(cusolverDnIRSParams_t params);
cusolverStatus_t cusolverDnIRSInfosGetNiters(cusolverDnIRSInfos_t infos, int *iterations);
cusolverStatus_t cusolverDnIRSInfosGetOuterNiters(cusolverDnIRSInfos_t infos, int *iterations);
cusolverStatus_t cusolverDnIRSInfosGetMaxIters(cusolverDnIRSInfos_t infos, int *iterations);
cusolverStatus_t cusolverDnIRSXgels_bufferSize(cusolverDnHandle_t handle,
                                               cusolverDnIRSParams_t params, int m, int n,
                                               int sides, size_t *bytes);
cusolverStatus_t cusolverDnIRSXgesv_bufferSize(cusolverDnHandle_t handle,
                                               cusolverDnIRSParams_t params, int n, int sides,
                                               size_t *bytes);
cusolverStatus_t cusolverDnIRSXgesv(cusolverDnHandle_t handle, cusolverDnIRSParams_t params,
                                    cusolverDnIRSInfos_t infos, int n, int sides, void *a, int lda,
                                    void *b, int ldb, void *x, int ldx, void *work, size_t bytes,
                                    int *iterations, int *info);
cusolverStatus_t cusolverDnIRSXgels(cusolverDnHandle_t handle, cusolverDnIRSParams_t params,
                                    cusolverDnIRSInfos_t infos, int m, int n, int sides, void *a,
                                    int lda, void *b, int ldb, void *x, int ldx, void *work,
                                    size_t bytes, int *iterations, int *info);
