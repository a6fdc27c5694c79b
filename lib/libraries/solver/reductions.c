// The reductions of a matrix to two diagonals (gebrd), and of a Hermitian one to three (sytrd),
// and what uses their reflectors (orgbr, orgtr, ormtr).
#include "host.h"

static int to_two_diagonals(const Problem *problem, HostJob *job) {
    (void)problem;
    return LAPACK(job, gebrd_work, job->a.rows, job->a.columns, ARRAY(job->a), job->b.data,
                  job->c.data, job->d.data, job->e.data, WORKSPACE(job));
}

Problem bidiagonal_problem(cudaDataType type, int m, int n, void *a, int lda, void *d, void *e,
                           void *left_tau, void *right_tau, int *info) {
    Index order = least(m, n);
    return (Problem){to_two_diagonals,
                     NULL,
                     type,
                     .a = matrix_of(CHANGES, type, a, m, n, lda),
                     .b = vector_of(WRITES, real_type(type), d, order),
                     .c = vector_of(WRITES, real_type(type), e, most(order - 1, 0)),
                     .d = vector_of(WRITES, type, left_tau, order),
                     .e = vector_of(WRITES, type, right_tau, order),
                     .info = optional_info_of(info)};
}

static int bidiagonal_q(const Problem *problem, HostJob *job) {
    return LAPACK_PAIR(job, orgbr_work, ungbr_work, problem->side == 'L' ? 'Q' : 'P', job->a.rows,
                       job->a.columns, problem->option, ARRAY(job->a), job->b.data, WORKSPACE(job));
}

Problem bidiagonal_q_problem(cudaDataType type, cublasSideMode_t side, int m, int n, int k,
                             const void *a, int lda, const void *tau, int *info) {
    int order = side == CUBLAS_SIDE_LEFT ? m : n, vectors = side == CUBLAS_SIDE_LEFT ? n : m;
    return (Problem){bidiagonal_q,
                     NULL,
                     type,
                     .a = matrix_of(CHANGES, type, a, m, n, lda),
                     .b = vector_of(READS, type, tau, least(order, k)),
                     .info = optional_info_of(info),
                     .side = side_letter(side),
                     .option = k,
                     .is_invalid =
                         !side_letter(side) || vectors > order || vectors < least(order, k)};
}

static int tridiagonal_q(const Problem *problem, HostJob *job) {
    return LAPACK_PAIR(job, orgtr_work, ungtr_work, problem->fill, job->a.rows, ARRAY(job->a),
                       job->b.data, WORKSPACE(job));
}

Problem tridiagonal_q_problem(cudaDataType type, cublasFillMode_t fill, int n, const void *a,
                              int lda, const void *tau, int *info) {
    Problem problem = triangle_problem(tridiagonal_q, type, fill, n, a, lda, info);
    problem.b = vector_of(READS, type, tau, most((Index)n - 1, 0));
    return problem;
}

static int to_three_diagonals(const Problem *problem, HostJob *job) {
    return LAPACK_PAIR(job, sytrd_work, hetrd_work, problem->fill, job->a.rows, ARRAY(job->a),
                       job->c.data, job->d.data, job->b.data, WORKSPACE(job));
}

Problem tridiagonal_problem(cudaDataType type, cublasFillMode_t fill, int n, const void *a, int lda,
                            const void *d, const void *e, const void *tau, int *info) {
    Problem problem = tridiagonal_q_problem(type, fill, n, a, lda, tau, info);
    problem.host = to_three_diagonals;
    problem.b.use = WRITES;
    problem.c = vector_of(WRITES, real_type(type), d, n);
    problem.d = vector_of(WRITES, real_type(type), e, problem.b.matrix.view.rows);
    return problem;
}

static int tridiagonal_product(const Problem *problem, HostJob *job) {
    return LAPACK_PAIR(job, ormtr_work, unmtr_work, problem->side, problem->fill,
                       problem->operation, job->c.rows, job->c.columns, ARRAY(job->a), job->b.data,
                       ARRAY(job->c), WORKSPACE(job));
}

Problem tridiagonal_product_problem(cudaDataType type, cublasSideMode_t side, cublasFillMode_t fill,
                                    cublasOperation_t op, int m, int n, const void *a, int lda,
                                    const void *tau, const void *c, int ldc, int *info) {
    int order = side == CUBLAS_SIDE_LEFT ? m : n;
    Problem problem = q_product_problem(type, side, op, m, n, order > 0 ? order - 1 : 0, a, lda,
                                        tau, c, ldc, info);
    problem.host = tridiagonal_product;
    problem.device = NULL;
    problem.a = (Operand){triangle(type, a, fill, order, lda, 0), READS};
    problem.fill = fill_letter(fill);
    return problem;
}
