// The solvers that NVIDIA's library runs in a low precision and then refines (gesv and gels). Here
// they work in the matrix's own precision, so they make no iterations.
#include "objects.h"

// The caller's workspace is never used.
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

#define NO_PARAMS CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED
#define NO_INFOS CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED
#define DEFAULT_ITERATIONS 50

struct cusolverDnIRSParams {
    cusolverPrecType_t precision;
    int most_iterations; // or 0 for the default
};
struct cusolverDnIRSInfos {
    int most_iterations;
};

static HandleSet parameter_sets = HANDLE_SET_INIT, reports = HANDLE_SET_INIT;

DEFINE_OBJECT(cusolverDnIRSParamsCreate, cusolverDnIRSParamsDestroy, cusolverDnIRSParams_t, params,
              parameter_sets, NO_PARAMS)
DEFINE_OBJECT(cusolverDnIRSInfosCreate, cusolverDnIRSInfosDestroy, cusolverDnIRSInfos_t, infos,
              reports, NO_INFOS)

static cusolverStatus_t check_params(cusolverDnIRSParams_t params, bool arguments_are_valid) {
    return check_object(&parameter_sets, params, NO_PARAMS, arguments_are_valid);
}

static bool is_precision(cusolverPrecType_t precision) {
    return (precision >= CUSOLVER_R_8I && precision <= CUSOLVER_R_AP) ||
           (precision >= CUSOLVER_C_8I && precision <= CUSOLVER_C_AP);
}

cusolverStatus_t cusolverDnIRSParamsSetSolverPrecisions(cusolverDnIRSParams_t params,
                                                        cusolverPrecType_t precision,
                                                        cusolverPrecType_t lowest) {
    cusolverStatus_t status = check_params(params, is_precision(precision) && is_precision(lowest));
    if (status == CUSOLVER_STATUS_SUCCESS) params->precision = precision;
    return status;
}

cusolverStatus_t cusolverDnIRSParamsSetSolverMainPrecision(cusolverDnIRSParams_t params,
                                                           cusolverPrecType_t precision) {
    return cusolverDnIRSParamsSetSolverPrecisions(params, precision, precision);
}

cusolverStatus_t cusolverDnIRSParamsSetSolverLowestPrecision(cusolverDnIRSParams_t params,
                                                             cusolverPrecType_t lowest) {
    return check_params(params, is_precision(lowest));
}

cusolverStatus_t cusolverDnIRSParamsSetRefinementSolver(cusolverDnIRSParams_t params,
                                                        cusolverIRSRefinement_t method) {
    return check_params(params, method >= CUSOLVER_IRS_REFINE_NOT_SET &&
                                    method <= CUSOLVER_IRS_REFINE_GMRES_NOPCOND);
}

cusolverStatus_t cusolverDnIRSParamsSetTol(cusolverDnIRSParams_t params, double tolerance) {
    return check_params(params, true);
}

cusolverStatus_t cusolverDnIRSParamsSetTolInner(cusolverDnIRSParams_t params, double tolerance) {
    return check_params(params, true);
}

cusolverStatus_t cusolverDnIRSParamsSetMaxIters(cusolverDnIRSParams_t params, int iterations) {
    cusolverStatus_t status = check_params(params, iterations >= 0);
    if (status == CUSOLVER_STATUS_SUCCESS) params->most_iterations = iterations;
    return status;
}

cusolverStatus_t cusolverDnIRSParamsSetMaxItersInner(cusolverDnIRSParams_t params, int iterations) {
    return check_params(params, iterations >= 0);
}

cusolverStatus_t cusolverDnIRSParamsGetMaxIters(cusolverDnIRSParams_t params, int *iterations) {
    cusolverStatus_t status = check_params(params, iterations);
    if (status == CUSOLVER_STATUS_SUCCESS)
        *iterations = params->most_iterations ? params->most_iterations : DEFAULT_ITERATIONS;
    return status;
}

cusolverStatus_t cusolverDnIRSParamsEnableFallback(cusolverDnIRSParams_t params) {
    return check_params(params, true);
}

cusolverStatus_t cusolverDnIRSParamsDisableFallback(cusolverDnIRSParams_t params) {
    return check_params(params, true);
}

cusolverStatus_t cusolverDnIRSInfosGetNiters(cusolverDnIRSInfos_t infos, int *iterations) {
    cusolverStatus_t status = check_object(&reports, infos, NO_INFOS, iterations);
    if (status == CUSOLVER_STATUS_SUCCESS) *iterations = 0;
    return status;
}

cusolverStatus_t cusolverDnIRSInfosGetOuterNiters(cusolverDnIRSInfos_t infos, int *iterations) {
    return cusolverDnIRSInfosGetNiters(infos, iterations);
}

cusolverStatus_t cusolverDnIRSInfosGetMaxIters(cusolverDnIRSInfos_t infos, int *iterations) {
    cusolverStatus_t status = check_object(&reports, infos, NO_INFOS, iterations);
    if (status == CUSOLVER_STATUS_SUCCESS) *iterations = infos->most_iterations;
    return status;
}

static cusolverStatus_t solve_at_once(cusolverDnHandle_t handle, Problem problem, int *iterations) {
    problem.is_invalid |= !iterations;
    cusolverStatus_t status = solve(handle, problem);
    if (iterations && status == CUSOLVER_STATUS_SUCCESS) *iterations = 0;
    return status;
}

// The expert functions take their precision from the settings.

static cusolverStatus_t find_type(cusolverDnIRSParams_t params, cudaDataType *type) {
    if (!handle_exists(&parameter_sets, params)) return NO_PARAMS;
    switch (params->precision) {
    case CUSOLVER_R_32F: *type = CUDA_R_32F; break;
    case CUSOLVER_R_64F: *type = CUDA_R_64F; break;
    case CUSOLVER_C_32F: *type = CUDA_C_32F; break;
    case CUSOLVER_C_64F: *type = CUDA_C_64F; break;
    default: return CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC;
    }
    return CUSOLVER_STATUS_SUCCESS;
}

static cusolverStatus_t begin_report(cusolverDnIRSParams_t params, cusolverDnIRSInfos_t infos,
                                     cudaDataType *type) {
    cusolverStatus_t status = find_type(params, type);
    if (status != CUSOLVER_STATUS_SUCCESS) return status;
    if (!handle_exists(&reports, infos)) return NO_INFOS;
    return cusolverDnIRSParamsGetMaxIters(params, &infos->most_iterations);
}

cusolverStatus_t cusolverDnIRSXgels_bufferSize(cusolverDnHandle_t handle,
                                               cusolverDnIRSParams_t params, int m, int n,
                                               int sides, size_t *bytes) {
    cudaDataType type;
    cusolverStatus_t status = find_type(params, &type);
    if (status != CUSOLVER_STATUS_SUCCESS) return status;
    return measure_bytes(handle,
                         least_squares_problem(type, m, n, sides, NULL, most(m, 1), NULL,
                                               most(m, 1), NULL, most(n, 1), NULL),
                         bytes, bytes);
}

cusolverStatus_t cusolverDnIRSXgesv_bufferSize(cusolverDnHandle_t handle,
                                               cusolverDnIRSParams_t params, int n, int sides,
                                               size_t *bytes) {
    return cusolverDnIRSXgels_bufferSize(handle, params, n, n, sides, bytes);
}

cusolverStatus_t cusolverDnIRSXgesv(cusolverDnHandle_t handle, cusolverDnIRSParams_t params,
                                    cusolverDnIRSInfos_t infos, int n, int sides, void *a, int lda,
                                    void *b, int ldb, void *x, int ldx, void *work, size_t bytes,
                                    int *iterations, int *info) {
    cudaDataType type;
    cusolverStatus_t status = begin_report(params, infos, &type);
    if (status != CUSOLVER_STATUS_SUCCESS) return status;
    return solve_at_once(
        handle, system_problem(type, n, sides, a, lda, PIVOTS((int *)NULL), b, ldb, x, ldx, info),
        iterations);
}

cusolverStatus_t cusolverDnIRSXgels(cusolverDnHandle_t handle, cusolverDnIRSParams_t params,
                                    cusolverDnIRSInfos_t infos, int m, int n, int sides, void *a,
                                    int lda, void *b, int ldb, void *x, int ldx, void *work,
                                    size_t bytes, int *iterations, int *info) {
    cudaDataType type;
    cusolverStatus_t status = begin_report(params, infos, &type);
    if (status != CUSOLVER_STATUS_SUCCESS) return status;
    return solve_at_once(
        handle, least_squares_problem(type, m, n, sides, a, lda, b, ldb, x, ldx, info), iterations);
}

#define DEFINE_SOLVERS(pair, T)                                                                    \
    COCL_SOLVER_GESV(pair, T) {                                                                    \
        return solve_at_once(                                                                      \
            handle,                                                                                \
            system_problem(TYPE_OF(T), n, sides, a, lda, PIVOTS(pivots), b, ldb, x, ldx, info),    \
            iterations);                                                                           \
    }                                                                                              \
    COCL_SOLVER_GESV_SIZE(pair, T) {                                                               \
        return measure_bytes(                                                                      \
            handle,                                                                                \
            system_problem(TYPE_OF(T), n, sides, a, lda, PIVOTS(pivots), b, ldb, x, ldx, NULL),    \
            bytes, bytes);                                                                         \
    }                                                                                              \
    COCL_SOLVER_GELS(pair, T) {                                                                    \
        return solve_at_once(                                                                      \
            handle, least_squares_problem(TYPE_OF(T), m, n, sides, a, lda, b, ldb, x, ldx, info),  \
            iterations);                                                                           \
    }                                                                                              \
    COCL_SOLVER_GELS_SIZE(pair, T) {                                                               \
        return measure_bytes(                                                                      \
            handle, least_squares_problem(TYPE_OF(T), m, n, sides, a, lda, b, ldb, x, ldx, NULL),  \
            bytes, bytes);                                                                         \
    }
COCL_SOLVER_PAIRS(DEFINE_SOLVERS)
// NOLINTEND(misc-unused-parameters)
