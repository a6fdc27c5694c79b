// LU factorisation (getrf), and what uses its factors and pivots (getrs, gesv, laswp).
#include <stdlib.h>

#include "host.h"

static int factor_on_host(const Problem *problem, HostJob *job) {
    (void)problem;
    return LAPACK(job, getrf_work, job->a.rows, job->a.columns, ARRAY(job->a), job->b.data);
}

static void factor(Work *work, Matrix matrix, Matrix pivots, Matrix info) {
    run_blas(work, (Call){.routine = cocl_blas_services.factorisation,
                          .precision = matrix.type,
                          .a = pivots,
                          .b = info,
                          .c = matrix,
                          .writes_a = true,
                          .writes_b = true});
}

static void factor_on_device(const Problem *problem, Work *work) {
    if (is_empty(&problem->a.matrix)) clear_info(problem, work);
    factor(work, problem->a.matrix, problem->b.matrix, problem->info.matrix);
}

// With no array for the pivots, rows are not exchanged. LAPACK has no routine for that.
Problem lu_problem(cudaDataType type, Index m, Index n, const void *a, Index lda, Pivots pivots,
                   int *info) {
    return (Problem){pivots.pointer ? factor_on_host : NULL,
                     factor_on_device,
                     type,
                     .a = matrix_of(CHANGES, type, a, m, n, lda),
                     .b = pivots_of(WRITES, pivots, pivots.pointer ? least(m, n) : 0),
                     .info = info_of(info)};
}

static int solve_on_host(const Problem *problem, HostJob *job) {
    int n = job->a.rows, *pivots = job->work;
    for (int i = 0; i < n; i++) {
        pivots[i] = job->b.rows ? ((const int *)job->b.data)[i] : i + 1;
        if (pivots[i] < 1 || pivots[i] > n) return BAD_VALUE;
    }
    return LAPACK(job, getrs_work, problem->operation, n, job->c.columns, ARRAY(job->a), pivots,
                  ARRAY(job->c));
}

static void substitute(Work *work, cublasOperation_t op, Matrix factors, Matrix pivots, Matrix x) {
    run_blas(work, (Call){.routine = cocl_blas_services.factored_solve,
                          .option = op != CUBLAS_OP_N,
                          .precision = x.type,
                          .a = apply_operation(factors, op),
                          .b = pivots,
                          .c = x});
}

static void solve_on_device(const Problem *problem, Work *work) {
    substitute(work, (cublasOperation_t)problem->option, problem->a.matrix, problem->b.matrix,
               problem->c.matrix);
    clear_info(problem, work);
}

Problem lu_solve_problem(cudaDataType type, cublasOperation_t op, Index n, Index sides,
                         const void *a, Index lda, Pivots pivots, const void *b, Index ldb,
                         int *info) {
    return (Problem){solve_on_host,
                     solve_on_device,
                     type,
                     .a = matrix_of(READS, type, a, n, n, lda),
                     .b = pivots_of(READS, pivots, pivots.pointer ? n : 0),
                     .c = matrix_of(CHANGES, type, b, n, sides, ldb),
                     .info = optional_info_of(info),
                     .operation = operation_letter(op),
                     .option = (int)op,
                     .is_invalid = !operation_letter(op)};
}

static int system_on_host(const Problem *problem, HostJob *job) {
    (void)problem;
    copy_corner(job->type, job->d, job->c);
    return LAPACK(job, gesv_work, job->a.rows, job->d.columns, ARRAY(job->a),
                  job->b.rows ? job->b.data : job->work, ARRAY(job->d));
}

static void system_on_device(const Problem *problem, Work *work) {
    int n = problem->a.matrix.view.rows;
    Matrix factors = scratch_of(work, problem->type, n, n), pivots = problem->b.matrix;
    if (is_empty(&pivots)) pivots = integer_lists(work_scratch(work, (size_t)n * sizeof(int)), n);
    copy_matrix(work, factors, problem->a.matrix);
    factor(work, factors, pivots, problem->info.matrix);
    copy_matrix(work, problem->d.matrix, problem->c.matrix);
    substitute(work, CUBLAS_OP_N, factors, pivots, problem->d.matrix);
}

Problem system_problem(cudaDataType type, Index n, Index sides, const void *a, Index lda,
                       Pivots pivots, const void *b, Index ldb, void *x, Index ldx, int *info) {
    return (Problem){system_on_host,
                     system_on_device,
                     type,
                     .a = matrix_of(READS, type, a, n, n, lda),
                     .b = pivots_of(WRITES, pivots, pivots.pointer ? n : 0),
                     .c = matrix_of(READS, type, b, n, sides, ldb),
                     .d = matrix_of(WRITES, type, x, n, sides, ldx),
                     .info = info_of(info)};
}

static int exchange_on_host(const Problem *problem, HostJob *job) {
    return LAPACK(job, laswp_work, job->a.columns, ARRAY(job->a), (int)problem->range.first,
                  (int)problem->range.last, job->b.data, problem->option);
}

// Only the pivots tell how many rows the matrix has.
static void find_rows(const Problem *problem, Work *work) {
    Problem part = *problem;
    Matrix a = problem->a.matrix;
    size_t count = (size_t)problem->b.matrix.view.rows;
    Index rows = problem->range.last, ld = a.view.column_step;
    int *pivots = calloc(count, sizeof *pivots);
    if (!pivots) work_check(work, cudaErrorMemoryAllocation);
    if (pivots && work_read(work, pivots, problem->b.matrix.pointer, count * sizeof *pivots))
        for (size_t i = (size_t)problem->range.first - 1; i < count;
             i += (size_t)llabs(problem->option)) {
            if (pivots[i] < 1 || pivots[i] > ld) work_check(work, cudaErrorInvalidValue);
            rows = most(rows, pivots[i]);
        }
    free(pivots);
    part.host = exchange_on_host;
    part.device = NULL;
    part.a = matrix_of(CHANGES, a.type, a.pointer, rows, a.view.columns, ld);
    solve_part(work, &part);
}

Problem exchange_problem(cudaDataType type, int n, void *a, int lda, int first, int last,
                         const int *pivots, int stride) {
    Index count = first + most((Index)last - first, 0) * llabs(stride);
    return (Problem){NULL,
                     find_rows,
                     type,
                     .a = matrix_of(CHANGES, type, a, last, n, lda),
                     .b = pivots_of(READS, PIVOTS(pivots), count),
                     .option = stride,
                     .range = {.first = first, .last = last},
                     .is_batched = stride == 0 || last < first, // with no members
                     .is_invalid = first < 1};
}
