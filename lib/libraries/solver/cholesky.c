// Cholesky's factorisation (potrf), what uses its factor (potrs, potri), and the other routines
// that change a triangle in place (lauum, trtri).
#include "host.h"

Problem triangle_problem(HostRoutine *routine, cudaDataType type, cublasFillMode_t fill, Index n,
                         const void *a, Index lda, int *info) {
    return (Problem){routine,
                     NULL,
                     type,
                     .a = {triangle(type, a, fill, n, lda, 0), CHANGES},
                     .info = info_of(info),
                     .fill = fill_letter(fill)};
}

static int factor_on_host(const Problem *problem, HostJob *job) {
    return LAPACK(job, potrf_work, problem->fill, job->a.rows, ARRAY(job->a));
}

static Call batched_like(const Problem *problem, Call call) {
    call.precision = problem->type;
    call.is_batched = problem->is_batched;
    call.has_pointer_arrays = problem->has_pointer_arrays;
    call.batch = problem->batch;
    return call;
}

static void factor_on_device(const Problem *problem, Work *work) {
    if (is_empty(&problem->a.matrix)) clear_info(problem, work);
    run_blas(work, batched_like(problem, (Call){.routine = cocl_blas_services.cholesky,
                                                .b = problem->info.matrix,
                                                .c = problem->a.matrix,
                                                .writes_b = true}));
}

Problem cholesky_problem(cudaDataType type, cublasFillMode_t fill, Index n, const void *a,
                         Index lda, int *info) {
    Problem problem = triangle_problem(factor_on_host, type, fill, n, a, lda, info);
    problem.device = factor_on_device;
    return problem;
}

static int solve_on_host(const Problem *problem, HostJob *job) {
    return LAPACK(job, potrs_work, problem->fill, job->a.rows, job->b.columns, ARRAY(job->a),
                  ARRAY(job->b));
}

static void solve_on_device(const Problem *problem, Work *work) {
    Matrix lower =
        apply_operation(problem->a.matrix, problem->fill == 'L' ? CUBLAS_OP_N : CUBLAS_OP_C);
    run_blas(work, batched_like(problem, (Call){.routine = cocl_blas_services.cholesky_solve,
                                                .a = lower,
                                                .c = problem->b.matrix}));
    clear_info(problem, work);
}

Problem cholesky_solve_problem(cudaDataType type, cublasFillMode_t fill, Index n, Index sides,
                               const void *a, Index lda, const void *b, Index ldb, int *info) {
    return (Problem){solve_on_host,
                     solve_on_device,
                     type,
                     .a = {triangle(type, a, fill, n, lda, 0), READS},
                     .b = matrix_of(CHANGES, type, b, n, sides, ldb),
                     .info = optional_info_of(info),
                     .fill = fill_letter(fill)};
}

int invert_definite(const Problem *problem, HostJob *job) {
    return LAPACK(job, potri_work, problem->fill, job->a.rows, ARRAY(job->a));
}

int square_triangle(const Problem *problem, HostJob *job) {
    return LAPACK(job, lauum_work, problem->fill, job->a.rows, ARRAY(job->a));
}

static int invert_triangle(const Problem *problem, HostJob *job) {
    return LAPACK(job, trtri_work, problem->fill, problem->diagonal, job->a.rows, ARRAY(job->a));
}

Problem triangular_inverse_problem(cudaDataType type, cublasFillMode_t fill,
                                   cublasDiagType_t diagonal, Index n, void *a, Index lda,
                                   int *info) {
    Problem problem = triangle_problem(invert_triangle, type, fill, n, a, lda, info);
    problem.diagonal = diagonal == CUBLAS_DIAG_UNIT ? 'U' : 'N';
    problem.is_invalid = (unsigned)diagonal > CUBLAS_DIAG_UNIT;
    return problem;
}
