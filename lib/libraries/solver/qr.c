// QR factorisation (geqrf), and what uses its reflectors (orgqr, ormqr, larft, gels). On the
// device, a block of reflectors v is applied at once as I - v t v', in three products. The host
// factors each such panel, and makes its small triangle t.
#include "host.h"

#define PANEL 32

static int make_triangle(const Problem *problem, HostJob *job) {
    if (job->b.rows == 0) return 0;
    return LAPACK(job, larft_work, problem->side, 'C', job->a.rows, job->b.rows, ARRAY(job->a),
                  job->b.data, ARRAY(job->c));
}

Problem block_reflector_problem(cudaDataType type, cusolverDirectMode_t direction,
                                cusolverStorevMode_t storage, Index n, Index k, const void *v,
                                Index ldv, const void *tau, void *t, Index ldt) {
    return (Problem){make_triangle,
                     NULL,
                     type,
                     .a = matrix_of(READS, type, v, n, k, ldv),
                     .b = vector_of(READS, type, tau, k),
                     .c = matrix_of(WRITES, type, t, k, k, ldt),
                     .side = direction == CUBLAS_DIRECT_FORWARD ? 'F' : 'B',
                     .is_invalid = k > n || (unsigned)direction > CUBLAS_DIRECT_BACKWARD ||
                                   (unsigned)storage > CUBLAS_STOREV_ROWWISE,
                     .is_unsupported = storage != CUBLAS_STOREV_COLUMNWISE};
}

static int factor_on_host(const Problem *problem, HostJob *job) {
    (void)problem;
    return LAPACK(job, geqrf_work, job->a.rows, job->a.columns, ARRAY(job->a), job->b.data,
                  WORKSPACE(job));
}

static int factor_panel(const Problem *problem, HostJob *job) {
    int info = factor_on_host(problem, job);
    return info ? info : make_triangle(problem, job);
}

// The panel of `reflectors` whose corner is at (start, start), and its triangle in scratch memory.
static Problem panel_at(Work *work, Matrix reflectors, Matrix tau, int start) {
    int width = (int)least(PANEL, tau.view.rows - start);
    Matrix v = part_of(reflectors, start, start, reflectors.view.rows - start, width);
    Matrix t = scratch_of(work, v.type, width, width);
    return block_reflector_problem(
        v.type, CUBLAS_DIRECT_FORWARD, CUBLAS_STOREV_COLUMNWISE, v.view.rows, width, v.pointer,
        v.view.column_step, part_of(tau, start, 0, width, 1).pointer, (void *)t.pointer, width);
}

static void multiply(Work *work, Number alpha, Matrix a, Matrix b, Number beta, Matrix c) {
    Number factors[2];
    write_number(&factors[0], c.type, alpha);
    write_number(&factors[1], c.type, beta);
    run_blas(work, (Call){.routine = cocl_blas_services.product,
                          .precision = c.type,
                          .a = a,
                          .b = b,
                          .c = c,
                          .alpha = scalar(c.type, &factors[0]),
                          .beta = scalar(c.type, &factors[1])});
}

static Matrix turned(Matrix matrix) { return apply_operation(matrix, CUBLAS_OP_T); }

// Runs the panel's problem, multiplies c by its reflectors, and gives back all scratch memory but
// the first `kept` pieces.
static void reflect(Work *work, const Problem *panel, char side, bool is_inverse, Matrix c,
                    unsigned kept) {
    solve_part(work, panel);
    Matrix stored = panel->a.matrix;
    int width = stored.view.columns;
    Matrix v = scratch_of(work, c.type, stored.view.rows, width);
    stored.view.above = 0;
    copy_matrix(work, v, apply_diagonal(stored, CUBLAS_DIAG_UNIT));
    Matrix t = apply_operation(panel->c.matrix, is_inverse ? CUBLAS_OP_C : CUBLAS_OP_N);
    Matrix left = v, right = apply_operation(v, CUBLAS_OP_C);
    if (side == 'R') left = turned(right), right = turned(v), t = turned(t), c = turned(c);
    Matrix shares = scratch_of(work, c.type, width, c.view.columns);
    Matrix weights = scratch_of(work, c.type, width, c.view.columns);
    multiply(work, ONE, right, c, ZERO, shares);
    multiply(work, ONE, t, shares, ZERO, weights);
    multiply(work, MINUS_ONE, left, weights, ONE, c);
    work_release(work, kept);
}

static void factor_on_device(const Problem *problem, Work *work) {
    Matrix a = problem->a.matrix, tau = problem->b.matrix;
    for (int start = 0; start < tau.view.rows && work->status == cudaSuccess; start += PANEL) {
        Problem panel = panel_at(work, a, tau, start);
        panel.host = factor_panel;
        panel.a.use = CHANGES;
        panel.b.use = WRITES;
        int end = start + panel.b.matrix.view.rows;
        reflect(work, &panel, 'L', true,
                part_of(a, start, end, a.view.rows - start, a.view.columns - end), 0);
    }
    clear_info(problem, work);
}

Problem qr_problem(cudaDataType type, Index m, Index n, const void *a, Index lda, const void *tau,
                   int *info) {
    return (Problem){factor_on_host,
                     least(m, n) > PANEL || n > m ? factor_on_device : NULL,
                     type,
                     .a = matrix_of(CHANGES, type, a, m, n, lda),
                     .b = vector_of(WRITES, type, tau, least(m, n)),
                     .info = optional_info_of(info)};
}

static int panel_count(Matrix tau) { return (int)(((Index)tau.view.rows + PANEL - 1) / PANEL); }

static int q_on_host(const Problem *problem, HostJob *job) {
    (void)problem;
    return LAPACK_PAIR(job, orgqr_work, ungqr_work, job->a.rows, job->a.columns, job->b.rows,
                       ARRAY(job->a), job->b.data, WORKSPACE(job));
}

// From the last panel to the first, each changes only what lies right of its corner and below it.
static void q_on_device(const Problem *problem, Work *work) {
    Matrix q = problem->a.matrix, tau = problem->b.matrix;
    int m = q.view.rows, n = q.view.columns;
    Matrix reflectors = scratch_of(work, q.type, m, tau.view.rows), identity = q;
    identity.view = identity_view(q.view);
    copy_matrix(work, reflectors, part_of(q, 0, 0, m, tau.view.rows));
    copy_matrix(work, q, identity);
    unsigned kept = work->scratch_count;
    for (int i = panel_count(tau) - 1; i >= 0 && work->status == cudaSuccess; i--) {
        int start = i * PANEL;
        Problem panel = panel_at(work, reflectors, tau, start);
        reflect(work, &panel, 'L', false, part_of(q, start, start, m - start, n - start), kept);
    }
    clear_info(problem, work);
}

Problem q_problem(cudaDataType type, int m, int n, int k, const void *a, int lda, const void *tau,
                  int *info) {
    return (Problem){q_on_host,
                     q_on_device,
                     type,
                     .a = matrix_of(CHANGES, type, a, m, n, lda),
                     .b = vector_of(READS, type, tau, k),
                     .info = optional_info_of(info),
                     .is_invalid = n > m || k > n};
}

static int product_on_host(const Problem *problem, HostJob *job) {
    return LAPACK_PAIR(job, ormqr_work, unmqr_work, problem->side, problem->operation, job->c.rows,
                       job->c.columns, job->b.rows, ARRAY(job->a), job->b.data, ARRAY(job->c),
                       WORKSPACE(job));
}

static void product_on_device(const Problem *problem, Work *work) {
    Matrix tau = problem->b.matrix, c = problem->c.matrix;
    bool is_inverse = problem->operation != 'N', is_left = problem->side == 'L';
    int count = panel_count(tau);
    for (int i = 0; i < count && work->status == cudaSuccess; i++) {
        int start = PANEL * (is_inverse == is_left ? i : count - 1 - i);
        int row = is_left ? start : 0, column = is_left ? 0 : start;
        Problem panel = panel_at(work, problem->a.matrix, tau, start);
        reflect(work, &panel, problem->side, is_inverse,
                part_of(c, row, column, c.view.rows - row, c.view.columns - column), 0);
    }
    clear_info(problem, work);
}

Problem q_product_problem(cudaDataType type, cublasSideMode_t side, cublasOperation_t op, int m,
                          int n, int k, const void *a, int lda, const void *tau, const void *c,
                          int ldc, int *info) {
    int order = side == CUBLAS_SIDE_LEFT ? m : n, others = side == CUBLAS_SIDE_LEFT ? n : m;
    if (op == CUBLAS_OP_C && !is_complex(type)) op = CUBLAS_OP_T;
    return (Problem){product_on_host,
                     others >= PANEL ? product_on_device : NULL,
                     type,
                     .a = matrix_of(READS, type, a, order, k, lda),
                     .b = vector_of(READS, type, tau, k),
                     .c = matrix_of(CHANGES, type, c, m, n, ldc),
                     .info = optional_info_of(info),
                     .side = side_letter(side),
                     .operation = operation_letter(op),
                     .is_invalid = k > order || !side_letter(side) || !operation_letter(op) ||
                                   (op == CUBLAS_OP_T && is_complex(type))};
}

static int fit(const Problem *problem, HostJob *job) {
    (void)problem;
    int info = LAPACK(job, gels_work, 'N', job->a.rows, job->a.columns, job->b.columns,
                      ARRAY(job->a), ARRAY(job->b), WORKSPACE(job));
    copy_corner(job->type, job->c, job->b);
    return info;
}

Problem least_squares_problem(cudaDataType type, Index m, Index n, Index sides, const void *a,
                              Index lda, const void *b, Index ldb, void *x, Index ldx, int *info) {
    return (Problem){fit,
                     NULL,
                     type,
                     .a = matrix_of(READS, type, a, m, n, lda),
                     .b = matrix_of(READS, type, b, m, sides, ldb),
                     .c = matrix_of(WRITES, type, x, n, sides, ldx),
                     .info = info_of(info),
                     .is_unsupported = n > m};
}
