// The singular value decomposition a = u s v'. cuSOLVER has five methods for it (gesvd, gesvdj,
// gesvda, gesvdp, gesvdr). Here they all divide and conquer, and differ in what they give back.
#include <stdlib.h>

#include "host.h"

static void copy_adjoint(cudaDataType type, HostMatrix to, HostMatrix from) {
    for (int j = 0; j < to.columns; j++)
        for (int i = 0; i < to.rows; i++) {
            Number x = read_number(cell(type, from, j, i), type);
            write_number(cell(type, to, i, j), type, (Number){x.re, -x.im});
        }
}

// The values go to b, the left vectors to c and the right ones to d, which the option conjugates
// and transposes. Vectors whose job is 'O' go to a.
static int decompose(const Problem *problem, HostJob *job) {
    if (!is_finite(job->type, job->a, 0)) return give_up(problem, job);
    int m = job->a.rows, n = job->a.columns, order = (int)least(m, n), info = NO_MEMORY;
    HostMatrix *left = problem->left_job == 'O' ? &job->a : &job->c;
    HostMatrix *right = problem->right_job == 'O' ? &job->a : &job->d;
    bool is_full = job->c.columns > order || least(job->d.rows, job->d.columns) > order;
    bool has_vectors = left->columns > 0 || right->columns > 0;
    int lefts = is_full ? m : has_vectors ? order : 0;
    int rights = is_full ? n : has_vectors ? order : 0;
    HostMatrix a = host_matrix(job->type, m, n), s = host_matrix(real_type(job->type), order, 1);
    HostMatrix u = host_matrix(job->type, m, lefts), vt = host_matrix(job->type, rights, n);
    if (a.data && s.data && u.data && vt.data) {
        copy_corner(job->type, a, job->a);
        info = order == 0 ? 0
                          : LAPACK(job, gesdd, "NSA"[has_vectors + is_full], m, n, ARRAY(a), s.data,
                                   ARRAY(u), ARRAY(vt));
    }
    if (info == 0 && problem->residuals)
        problem->residuals[job->member] =
            lost_norm(job->type, LAPACK(job, lange_work, 'F', m, n, ARRAY(job->a), job->work), s);
    if (info >= 0) {
        copy_corner(real_type(job->type), job->b, s);
        copy_corner(job->type, *left, u);
        (problem->option ? copy_adjoint : copy_corner)(job->type, *right, vt);
    }
    free(a.data);
    free(s.data);
    free(u.data);
    free(vt.data);
    return info;
}

static Operand vectors_of(cudaDataType type, const void *pointer, Index rows, Index columns,
                          Index ld) {
    return rows && columns ? matrix_of(WRITES, type, pointer, rows, columns, ld) : (Operand){0};
}

static Problem values_problem(cudaDataType type, Index m, Index n, const void *a, Index lda,
                              Index rank, const void *s, int *info) {
    return (Problem){decompose,
                     NULL,
                     type,
                     .a = matrix_of(READS, type, a, m, n, lda),
                     .b = vector_of(WRITES, real_type(type), s, rank),
                     .info = info_of(info),
                     .is_unsupported = least(m, n) > LARGEST_SPECTRUM};
}

static bool is_job(signed char job) { return job == 'A' || job == 'S' || job == 'O' || job == 'N'; }

static Index vector_count(signed char job, Index all, Index some) {
    return job == 'A' ? all : job == 'S' ? some : 0;
}

Problem svd_problem(cudaDataType type, signed char left_job, signed char right_job, Index m,
                    Index n, const void *a, Index lda, const void *s, const void *u, Index ldu,
                    const void *vt, Index ldvt, int *info) {
    Problem problem = values_problem(type, m, n, a, lda, least(m, n), s, info);
    if (left_job == 'O' || right_job == 'O') problem.a.use = CHANGES;
    problem.c = vectors_of(type, u, m, vector_count(left_job, m, least(m, n)), ldu);
    problem.d = vectors_of(type, vt, vector_count(right_job, n, least(m, n)), n, ldvt);
    problem.left_job = (char)left_job;
    problem.right_job = (char)right_job;
    problem.is_invalid =
        !is_job(left_job) || !is_job(right_job) || (left_job == 'O' && right_job == 'O');
    return problem;
}

Wanted whole_svd(cusolverEigMode_t mode, bool is_thin, Index m, Index n) {
    Index order = least(m, n);
    if (mode != CUSOLVER_EIG_MODE_VECTOR) return (Wanted){order, 0, 0, !vectors_letter(mode)};
    return (Wanted){order, is_thin ? order : m, is_thin ? order : n, false};
}

Wanted leading_svd(char left_job, char right_job, Index rank) {
    return (Wanted){rank, left_job == 'N' ? 0 : rank, right_job == 'N' ? 0 : rank,
                    !left_job || !right_job};
}

Problem column_svd_problem(cudaDataType type, Wanted wanted, Index m, Index n, const void *a,
                           Index lda, const void *s, const void *u, Index ldu, const void *v,
                           Index ldv, int *info) {
    Problem problem = values_problem(type, m, n, a, lda, wanted.rank, s, info);
    problem.c = vectors_of(type, u, m, wanted.lefts, ldu);
    problem.d = vectors_of(type, v, n, wanted.rights, ldv);
    problem.option = true;
    problem.is_invalid = wanted.is_invalid || wanted.rank > least(m, n);
    return problem;
}

Problem strided_svd(Problem problem, Index a_step, Index s_step, Index u_step, Index v_step,
                    Index batch) {
    const Index steps[] = {a_step, s_step, u_step, v_step};
    problem = packed_batch(problem, batch);
    for (size_t i = 0; i < COUNT_OF(steps) && batch > 1; i++) {
        Operand *operand = &problem.operands[i];
        if (is_empty(&operand->matrix)) continue;
        operand->matrix.view.batch_step = steps[i];
        problem.is_invalid |= steps[i] < (operand->use & WRITES ? operand->matrix.end : 0);
    }
    return problem;
}
