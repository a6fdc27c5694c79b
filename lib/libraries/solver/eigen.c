// Eigenvalues and eigenvectors: of a Hermitian matrix (syevd, syevdx, syevj), of a pair of them
// (sygvd, sygvdx, sygvj), and of any square matrix (geev). The Hermitian ones all find the whole
// spectrum by dividing and conquering.
#include <cblas.h>
#include <stdlib.h>

#include "host.h"

// LAPACK's answer to a question about workspace is a float, and too small for a large matrix.
static int decompose(const Problem *problem, HostJob *job) {
    int n = job->a.rows, square = problem->right_job == 'V' ? n * n : 0;
    int size = job->work_size + 2 * square, real_size = 1 + 5 * n + 2 * square;
    int integer_size = 3 + 5 * n, info = NO_MEMORY;
    void *work = host_matrix(job->type, size, 1).data;
    void *reals = host_matrix(real_type(job->type), is_complex(job->type) ? real_size : 0, 1).data;
    int *integers = calloc((size_t)integer_size, sizeof *integers);
    if (work && reals && integers)
        info = is_complex(job->type)
                   ? LAPACK_COMPLEX(job, heevd_work, problem->right_job, problem->fill, n,
                                    ARRAY(job->a), job->c.data, work, size, reals, real_size,
                                    integers, integer_size)
                   : LAPACK_REAL(job, syevd_work, problem->right_job, problem->fill, n,
                                 ARRAY(job->a), job->c.data, work, size, integers, integer_size);
    free(work);
    free(reals);
    free(integers);
    return info;
}

// Turns the vectors of the single matrix into those of the pair, whose b has been factored.
static void restore_vectors(const Problem *problem, HostJob *job) {
    int n = job->a.rows;
    bool is_lower = problem->fill == 'L';
    if (problem->option != CUSOLVER_EIG_TYPE_3) {
        LAPACK(job, trtrs_work, problem->fill, is_lower ? 'C' : 'N', 'N', n, n, ARRAY(job->b),
               ARRAY(job->a));
        return;
    }
#define MULTIPLY(letter, one)                                                                      \
    cblas_##letter##trmm(CblasColMajor, CblasLeft, is_lower ? CblasLower : CblasUpper,             \
                         is_lower ? CblasNoTrans : CblasConjTrans, CblasNonUnit, n, n, one,        \
                         ARRAY(job->b), ARRAY(job->a))
    Number one;
    write_number(&one, job->type, ONE);
    switch (job->type) {
    case CUDA_R_32F: MULTIPLY(s, 1); break;
    case CUDA_R_64F: MULTIPLY(d, 1); break;
    case CUDA_C_32F: MULTIPLY(c, &one); break;
    default: MULTIPLY(z, &one);
    }
}

// Moves the wanted values and their vectors to the front, and counts them.
static int keep_range(const Problem *problem, HostJob *job) {
    cudaDataType real = real_type(job->type);
    Range range = problem->range;
    int first = 0, end = job->a.rows;
    if (range.kind == CUSOLVER_EIG_RANGE_I) first = (int)range.first - 1, end = (int)range.last;
    if (range.kind == CUSOLVER_EIG_RANGE_V) {
        while (first < end && read_number(cell(real, job->c, first, 0), real).re <= range.above)
            first++;
        while (end > first && read_number(cell(real, job->c, end - 1, 0), real).re > range.up_to)
            end--;
    }
    copy_corner(real, job->c, (HostMatrix){cell(real, job->c, first, 0), end - first, 1, 1});
    if (problem->right_job == 'V')
        copy_corner(
            job->type, job->a,
            (HostMatrix){cell(job->type, job->a, 0, first), job->a.rows, end - first, job->a.ld});
    return end - first;
}

static bool is_padding(const Problem *problem, const HostJob *job, int line) {
    for (int i = 0; i <= line; i++) {
        bool is_lower = problem->fill == 'L';
        if (!is_zero(read_number(cell(job->type, job->a, is_lower ? line : i, is_lower ? i : line),
                                 job->type)))
            return false;
    }
    return true;
}

// Takes the last rows and columns off a while they are zeros, and gives them unit vectors.
static void set_padding_aside(const Problem *problem, HostJob *job) {
    for (int last = job->a.rows - 1; last >= 0 && is_padding(problem, job, last); last--) {
        for (int i = 0; i <= last; i++) {
            write_number(cell(job->type, job->a, i, last), job->type, ZERO);
            write_number(cell(job->type, job->a, last, i), job->type, i == last ? ONE : ZERO);
        }
        job->a.rows = job->a.columns = last;
    }
}

static int find_spectrum(const Problem *problem, HostJob *job) {
    int n = job->a.rows, info;
    bool is_pair = problem->option != 0;
    if (problem->found) *problem->found = 0;
    if (is_pair) {
        info = LAPACK(job, potrf_work, problem->fill, n, ARRAY(job->b));
        if (info) return n + info;
        LAPACK_PAIR(job, sygst_work, hegst_work, problem->option, problem->fill, n, ARRAY(job->a),
                    ARRAY(job->b));
    }
    if (!is_finite(job->type, job->a, problem->fill)) return give_up(problem, job) - 1;
    double norm = !problem->residuals ? 0
                                      : LAPACK_PAIR(job, lansy_work, lanhe_work, 'F', problem->fill,
                                                    n, ARRAY(job->a), job->work);
    if (problem->keeps_padding) set_padding_aside(problem, job);
    if ((info = decompose(problem, job))) return info;
    if (problem->residuals) *problem->residuals = lost_norm(job->type, norm, job->c);
    if (is_pair && problem->right_job == 'V') restore_vectors(problem, job);
    if (problem->found) *problem->found = keep_range(problem, job);
    return 0;
}

Problem eigen_problem(cudaDataType type, cusolverEigMode_t mode, cublasFillMode_t fill, Index n,
                      const void *a, Index lda, const void *w, int *info) {
    Problem problem = triangle_problem(find_spectrum, type, fill, n, a, lda, info);
    if (mode == CUSOLVER_EIG_MODE_NOVECTOR) problem.a.use = READS;
    problem.c = vector_of(WRITES, real_type(type), w, n);
    problem.right_job = vectors_letter(mode);
    problem.is_invalid = !problem.right_job;
    problem.is_unsupported = n > LARGEST_SPECTRUM;
    return problem;
}

Problem generalised(Problem problem, cusolverEigType_t kind, const void *b, int ldb) {
    int n = problem.a.matrix.view.rows;
    problem.b = matrix_of(CHANGES, problem.type, b, n, n, ldb);
    problem.option = (int)kind;
    problem.is_invalid |= kind < CUSOLVER_EIG_TYPE_1 || kind > CUSOLVER_EIG_TYPE_3;
    return problem;
}

Problem ranged(Problem problem, Range range, int *found) {
    int n = problem.a.matrix.view.rows;
    problem.range = range;
    problem.found = found;
    if (range.kind == CUSOLVER_EIG_RANGE_I)
        problem.is_invalid |= range.first < 1 || range.first > most(n, 1) ||
                              range.last < least(n, range.first) || range.last > n;
    else if (range.kind == CUSOLVER_EIG_RANGE_V)
        problem.is_invalid |= !(range.above < range.up_to);
    else
        problem.is_invalid |= range.kind != CUSOLVER_EIG_RANGE_ALL;
    // A question about workspace has no info, and needs no count.
    problem.is_invalid |= !found && problem.info.matrix.pointer;
    return problem;
}

// A real matrix's eigenvalues are complex numbers, or else all real parts and then all imaginary.
static int find_general_spectrum(const Problem *problem, HostJob *job) {
    if (!is_finite(job->type, job->a, 0)) return give_up(problem, job) - 1;
    cudaDataType real = real_type(job->type), given = problem->b.matrix.type;
    int n = job->a.rows;
    if (is_complex(job->type))
        return LAPACK_COMPLEX(job, geev, problem->left_job, problem->right_job, n, ARRAY(job->a),
                              job->b.data, ARRAY(job->c), ARRAY(job->d));
    HostMatrix parts = {is_complex(given) ? job->work : job->b.data, n, 2, n};
    int info = LAPACK_REAL(job, geev, problem->left_job, problem->right_job, n, ARRAY(job->a),
                           parts.data, cell(real, parts, 0, 1), ARRAY(job->c), ARRAY(job->d));
    for (int i = 0; i < n && is_complex(given); i++)
        write_number(cell(given, job->b, i, 0), given,
                     (Number){read_number(cell(real, parts, i, 0), real).re,
                              read_number(cell(real, parts, i, 1), real).re});
    return info;
}

static Operand vectors_of(cusolverEigMode_t mode, cudaDataType type, const void *pointer, Index n,
                          Index ld) {
    return mode == CUSOLVER_EIG_MODE_VECTOR ? matrix_of(WRITES, type, pointer, n, n, ld)
                                            : (Operand){0};
}

Problem general_eigen_problem(cudaDataType type, cusolverEigMode_t left_mode,
                              cusolverEigMode_t right_mode, Index n, const void *a, Index lda,
                              cudaDataType w_type, const void *w, const void *left, Index left_ld,
                              const void *right, Index right_ld, int *info) {
    Index values = is_complex(w_type) || !fits_int(n) ? n : 2 * n;
    return (Problem){find_general_spectrum,
                     NULL,
                     type,
                     .a = matrix_of(READS, type, a, n, n, lda),
                     .b = vector_of(WRITES, w_type, w, values),
                     .c = vectors_of(left_mode, type, left, n, left_ld),
                     .d = vectors_of(right_mode, type, right, n, right_ld),
                     .info = info_of(info),
                     .left_job = vectors_letter(left_mode),
                     .right_job = vectors_letter(right_mode),
                     .is_invalid = !vectors_letter(left_mode) || !vectors_letter(right_mode),
                     .is_unsupported = w_type != type && real_type(w_type) != type};
}
