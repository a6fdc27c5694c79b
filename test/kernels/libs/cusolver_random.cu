// flags: -lcusolver -O1
// cuSOLVER's dense routines leave small residuals on random shapes, paddings, precisions and
// options, and write nothing between a matrix's columns: cusolver_random [CASES [SEED]]
// It also builds with nvcc, for NVIDIA's library.
#include "solver_model.h"

static cusolverDnParams_t params;
static Memory *info, *workspace;
static int size;
static size_t device_bytes, host_bytes;
static std::vector<char> host_workspace;

static Pointer work(size_t bytes = (size_t)size * size_of(type)) {
    delete workspace;
    workspace = new Memory(bytes);
    return *workspace;
}
static void *host_work() {
    host_workspace.resize(host_bytes + 1);
    return host_workspace.data();
}
#define BYTES &device_bytes, &host_bytes
#define WORKSPACES work(device_bytes), device_bytes, host_work(), host_bytes
#define ARRAY(a) a, a.ld
#define TYPED(a) a.format, a, a.ld

// Reads the infos and spoils them, so that the next call has to write them.
static void check_info(int count = 1) {
    std::vector<int> values = info->read<int>();
    for (int i = 0; i < count; i++) CHECK_EQ(values[i], 0);
    OK(cudaMemset(*info, 0x55, info->bytes));
}
#define DONE(call)                                                                                 \
    do {                                                                                           \
        OK(call);                                                                                  \
        check_info();                                                                              \
    } while (0)

// Large orders take another path than small ones, in some routines.
static bool is_large;
static int small_order() { return 1 + below(below(2) ? 40 : 6); }
static int any_order() { return is_large ? 97 + below(80) : small_order(); }
static cublasFillMode_t any_fill() { return (cublasFillMode_t)below(2); }
static cublasOperation_t inverse_op() { return is_complex() ? CUBLAS_OP_C : CUBLAS_OP_T; }
static const cusolverEigMode_t VECTORS = CUSOLVER_EIG_MODE_VECTOR;

static Matrix apply(cublasOperation_t op, const Matrix &a) {
    return op == CUBLAS_OP_N ? a : op == CUBLAS_OP_T ? transpose(a) : adjoint(a);
}
// The triangle of a, with `rest` outside it.
static Matrix triangle(cublasFillMode_t fill, const Matrix &a, const Matrix &rest) {
    return MATRIX(a.rows, a.rows, i == j || (i < j) == fill ? a(i, j) : rest(i, j));
}
static Matrix triangle(cublasFillMode_t fill, const Matrix &a, double rest) {
    return triangle(fill, a, MATRIX(a.rows, a.rows, rest));
}
static void check_solution(const Matrix &a, const Matrix &x, const Matrix &b) {
    SAME(a * x, b, largest(a) * largest(x));
}
static void check_orthonormal(const Matrix &q) { SAME(adjoint(q) * q, identity(q.columns), 1); }

static void lu() {
    int m = any_order(), n = below(2) ? m : any_order(), k = std::min(m, n);
    bool is_wide = below(2), exchanges = below(4);
    Matrix a = random_matrix(m, n) + MATRIX(m, n, i == j && !exchanges ? k + 2 : 0);
    Device factors(a);
    Memory list(k * (is_wide ? 8 : 4));
    Pointer pivots = {exchanges ? list.address : nullptr};
    if (is_wide) {
        OK(cusolverDnXgetrf_bufferSize(handle, params, m, n, TYPED(factors), type, BYTES));
        DONE(cusolverDnXgetrf(handle, params, m, n, TYPED(factors), pivots, type, WORKSPACES,
                              *info));
    } else {
        OK(CALL(getrf_bufferSize, m, n, ARRAY(factors), &size));
        DONE(CALL(getrf, m, n, ARRAY(factors), work(), pivots, *info));
    }
    Matrix f = factors.get(), exchanged = a;
    std::vector<int> words = list.read<int>();
    for (int i = 0; i < k && exchanges; i++) {
        int row = words[i << is_wide];
        CHECK(row > i && row <= m && (!is_wide || words[2 * i + 1] == 0));
        for (int j = 0; j < n; j++) std::swap(exchanged(i, j), exchanged(row - 1, j));
    }
    Matrix l = MATRIX(m, k, i > j ? f(i, j) : i == j), u = corner(upper(f), k, n);
    CHECK(largest(l) < 1.5);
    SAME(l * u, exchanged, largest(u));
    if (exchanges && !is_wide) {
        Device copy(a);
        OK(CALL(laswp, n, ARRAY(copy), 1, k, pivots, 1));
        SAME(copy.get(), exchanged, 1);
    }
    if (m != n) return;
    cublasOperation_t op = (cublasOperation_t)below(3);
    Matrix b = random_matrix(n, small_order());
    Device x(b);
    DONE(is_wide ? cusolverDnXgetrs(handle, params, op, n, b.columns, TYPED(factors), pivots,
                                    TYPED(x), *info)
                 : CALL(getrs, op, n, b.columns, ARRAY(factors), pivots, ARRAY(x), *info));
    SAME(apply(op, a) * x.get(), b, largest(u) * largest(x.get()));
}

static void check_cholesky(cublasFillMode_t fill, const Matrix &factor, const Matrix &a) {
    Matrix u = upper(fill ? factor : adjoint(factor));
    SAME(adjoint(u) * u, a, largest(a));
}

static void cholesky() {
    int n = any_order();
    cublasFillMode_t fill = any_fill();
    Matrix a = definite_matrix(n), b = random_matrix(n, small_order());
    Device factor(triangle(fill, a, 99)), x(b);
    if (below(2)) {
        OK(cusolverDnXpotrf_bufferSize(handle, params, fill, n, TYPED(factor), type, BYTES));
        DONE(cusolverDnXpotrf(handle, params, fill, n, TYPED(factor), type, WORKSPACES, *info));
        DONE(cusolverDnXpotrs(handle, params, fill, n, b.columns, TYPED(factor), TYPED(x), *info));
    } else {
        OK(CALL(potrf_bufferSize, fill, n, ARRAY(factor), &size));
        DONE(CALL(potrf, fill, n, ARRAY(factor), work(), size, *info));
        DONE(CALL(potrs, fill, n, b.columns, ARRAY(factor), ARRAY(x), *info));
    }
    Matrix f = factor.get();
    SAME(f, triangle(fill, f, 99), 0);
    check_cholesky(fill, f, a);
    check_solution(a, x.get(), b);

    OK(CALL(potri_bufferSize, fill, n, ARRAY(factor), &size));
    DONE(CALL(potri, fill, n, ARRAY(factor), work(), size, *info));
    check_solution(a, triangle(fill, factor.get(), adjoint(factor.get())), identity(n));

    Matrix t = triangle(fill, f, 0), square = fill ? t * adjoint(t) : adjoint(t) * t;
    Device inverse(t), product(t);
    OK(cusolverDnXtrtri_bufferSize(handle, fill, CUBLAS_DIAG_NON_UNIT, n, TYPED(inverse), BYTES));
    DONE(
        cusolverDnXtrtri(handle, fill, CUBLAS_DIAG_NON_UNIT, n, TYPED(inverse), WORKSPACES, *info));
    check_solution(t, triangle(fill, inverse.get(), 0), identity(n));
    OK(CALL(lauum_bufferSize, fill, n, ARRAY(product), &size));
    DONE(CALL(lauum, fill, n, ARRAY(product), work(), size, *info));
    SAME(triangle(fill, product.get(), square), square, largest(square));
}

static Matrix member(const Matrix &batch, int index, int columns) {
    return MATRIX(batch.rows, columns, batch(i, index * columns + j));
}
static Matrix side_by_side(const std::vector<Matrix> &members) {
    int n = members[0].columns;
    return MATRIX(members[0].rows, n * (int)members.size(), members[j / n](i, j % n));
}

static void cholesky_batch() {
    int n = is_large ? 33 + below(40) : small_order(), count = 1 + below(4), first = below(count);
    cublasFillMode_t fill = any_fill();
    std::vector<Matrix> a;
    for (int i = 0; i < count; i++) a.push_back(definite_matrix(n));
    Matrix b = random_matrix(n, count);
    Device factors(side_by_side(a)), x(b);
    std::vector<void *> matrices, vectors;
    for (int i = first; i < first + count; i++)
        matrices.push_back(factors.column(i % count * n)), vectors.push_back(x.column(i % count));
    Memory a_list(matrices), x_list(vectors);
    OK(CALL(potrfBatched, fill, n, a_list, factors.ld, *info, count));
    check_info(count);
    DONE(CALL(potrsBatched, fill, n, 1, a_list, factors.ld, x_list, x.ld, *info, count));
    for (int i = 0; i < count; i++) {
        check_cholesky(fill, member(factors.get(), i, n), a[i]);
        check_solution(a[i], member(x.get(), i, 1), member(b, i, 1));
    }
}

static void indefinite() {
    int n = small_order();
    cublasFillMode_t fill = any_fill();
    Matrix root = random_matrix(n, n), a = root + transpose(root), b = random_matrix(n, 3);
    Device factors(triangle(fill, a, 99)), x(b);
    Memory pivots(4 * n);
    OK(CALL(sytrf_bufferSize, n, ARRAY(factors), &size));
    DONE(CALL(sytrf, fill, n, ARRAY(factors), pivots, work(), size, *info));
    std::vector<int> narrow = pivots.read<int>();
    Memory wide(std::vector<int64_t>(narrow.begin(), narrow.end()));
    OK(cusolverDnXsytrs_bufferSize(handle, fill, n, 3, TYPED(factors), wide, TYPED(x), BYTES));
    DONE(cusolverDnXsytrs(handle, fill, n, 3, TYPED(factors), wide, TYPED(x), WORKSPACES, *info));
    check_solution(a, x.get(), b);
    OK(CALL(sytri_bufferSize, fill, n, ARRAY(factors), pivots, &size));
    DONE(CALL(sytri, fill, n, ARRAY(factors), pivots, work(), size, *info));
    Matrix inverse = triangle(fill, factors.get(), transpose(factors.get()));
    SAME(a * inverse, identity(n), 10 * largest(inverse));
}

static void qr() {
    int m = any_order(), n = any_order(), k = std::min(m, n);
    Matrix a = random_matrix(m, n);
    Device factors(a), tau(k, 1);
    if (below(2)) {
        OK(cusolverDnXgeqrf_bufferSize(handle, params, m, n, TYPED(factors), type, tau, type,
                                       BYTES));
        DONE(cusolverDnXgeqrf(handle, params, m, n, TYPED(factors), type, tau, type, WORKSPACES,
                              *info));
    } else {
        OK(CALL(geqrf_bufferSize, m, n, ARRAY(factors), &size));
        DONE(CALL(geqrf, m, n, ARRAY(factors), tau, work(), size, *info));
    }
    Matrix f = factors.get();
    Device whole(MATRIX(m, m, j < k ? f(i, j) : 7));
    OK(PAIR(orgqr_bufferSize, ungqr_bufferSize, m, m, k, ARRAY(whole), tau, &size));
    DONE(PAIR(orgqr, ungqr, m, m, k, ARRAY(whole), tau, work(), size, *info));
    Matrix q = whole.get();
    check_orthonormal(q);
    SAME(q * upper(f), a, 2);

    for (cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
        cublasOperation_t op = below(2) ? CUBLAS_OP_N : inverse_op();
        Matrix c = side ? random_matrix(any_order(), m) : random_matrix(m, any_order());
        Device product(c);
        OK(PAIR(ormqr_bufferSize, unmqr_bufferSize, side, op, c.rows, c.columns, k, ARRAY(factors),
                tau, ARRAY(product), &size));
        DONE(PAIR(ormqr, unmqr, side, op, c.rows, c.columns, k, ARRAY(factors), tau, ARRAY(product),
                  work(), size, *info));
        SAME(product.get(), side ? c * apply(op, q) : apply(op, q) * c, 2);
    }
}

#define REFINE(name, ...)                                                                          \
    (type == CUDA_R_32F   ? cusolverDnSS##name(handle, __VA_ARGS__)                                \
     : type == CUDA_R_64F ? cusolverDnDS##name(handle, __VA_ARGS__)                                \
     : type == CUDA_C_32F ? cusolverDnCC##name(handle, __VA_ARGS__)                                \
                          : cusolverDnZC##name(handle, __VA_ARGS__))

static void refinement() {
    int n = any_order(), m = below(2) ? n : n + small_order(), sides = 1 + below(3), iterations;
    Matrix a = random_matrix(m, n) + MATRIX(m, n, i == j ? 3 * sqrt(m) : 0);
    Matrix b = random_matrix(m, sides);
    Device system(a), right(b), x(n, sides);
    Memory pivots(4 * n);
    if (m == n) {
        OK(REFINE(gesv_bufferSize, n, sides, ARRAY(system), pivots, ARRAY(right), ARRAY(x), nullptr,
                  &device_bytes));
        DONE(REFINE(gesv, n, sides, ARRAY(system), pivots, ARRAY(right), ARRAY(x),
                    work(device_bytes), device_bytes, &iterations, *info));
    } else {
        OK(REFINE(gels_bufferSize, m, n, sides, ARRAY(system), ARRAY(right), ARRAY(x), nullptr,
                  &device_bytes));
        DONE(REFINE(gels, m, n, sides, ARRAY(system), ARRAY(right), ARRAY(x), work(device_bytes),
                    device_bytes, &iterations, *info));
    }
    if (iterations >= 0 && m == n) SAME(system.get(), a, largest(a));
    SAME(adjoint(a) * (a * x.get()), adjoint(a) * b, largest(a));
}

static void reductions() {
    int n = 1 + small_order(), m = n + below(9);
    cublasFillMode_t fill = any_fill();
    Matrix a = definite_matrix(n), tall = random_matrix(m, n);
    Device h(triangle(fill, a, 99)), d(n, 1, real_type()), e(n, 1, real_type()), tau(n, 1);
    OK(PAIR(sytrd_bufferSize, hetrd_bufferSize, fill, n, ARRAY(h), d, e, tau, &size));
    DONE(PAIR(sytrd, hetrd, fill, n, ARRAY(h), d, e, tau, work(), size, *info));
    Device product(tall);
    OK(PAIR(ormtr_bufferSize, unmtr_bufferSize, CUBLAS_SIDE_RIGHT, fill, CUBLAS_OP_N, m, n,
            ARRAY(h), tau, ARRAY(product), &size));
    DONE(PAIR(ormtr, unmtr, CUBLAS_SIDE_RIGHT, fill, CUBLAS_OP_N, m, n, ARRAY(h), tau,
              ARRAY(product), work(), size, *info));
    OK(PAIR(orgtr_bufferSize, ungtr_bufferSize, fill, n, ARRAY(h), tau, &size));
    DONE(PAIR(orgtr, ungtr, fill, n, ARRAY(h), tau, work(), size, *info));
    Matrix q = h.get(), off = e.get(), band = MATRIX(n, n, j == i + 1 ? off(i) : 0);
    SAME(q * (diagonal(d.get()) + band + transpose(band)) * adjoint(q), a, largest(a));
    SAME(product.get(), tall * q, 2);

    Device left(tall), right_tau(n, 1);
    OK(CALL(gebrd_bufferSize, m, n, &size));
    DONE(CALL(gebrd, m, n, ARRAY(left), d, e, tau, right_tau, work(), size, *info));
    Device right(corner(left.get(), n, n));
    OK(PAIR(orgbr_bufferSize, ungbr_bufferSize, CUBLAS_SIDE_LEFT, m, n, n, ARRAY(left), tau,
            &size));
    DONE(PAIR(orgbr, ungbr, CUBLAS_SIDE_LEFT, m, n, n, ARRAY(left), tau, work(), size, *info));
    OK(PAIR(orgbr_bufferSize, ungbr_bufferSize, CUBLAS_SIDE_RIGHT, n, n, m, ARRAY(right), right_tau,
            &size));
    DONE(PAIR(orgbr, ungbr, CUBLAS_SIDE_RIGHT, n, n, m, ARRAY(right), right_tau, work(), size,
              *info));
    off = e.get();
    band = diagonal(d.get()) + MATRIX(n, n, j == i + 1 ? off(i) : 0);
    SAME(left.get() * band * right.get(), tall, 2);
}

static void check_spectrum(const Matrix &a, const Matrix &v, const Matrix &w) {
    for (int i = 1; i < w.rows; i++) CHECK(w(i - 1).real() <= w(i).real());
    check_orthonormal(v);
    SAME(a * v, v * diagonal(w), largest(a) * 4);
}

static void eigenvalues() {
    int n = small_order(), count = below(2) ? 1 : 2 + below(3);
    cublasFillMode_t fill = any_fill();
    std::vector<Matrix> a, triangles;
    for (int i = 0; i < count; i++)
        a.push_back(definite_matrix(n)), triangles.push_back(triangle(fill, a[i], 99));
    Device v(side_by_side(triangles)), w(n, count, real_type(), 0);
    syevjInfo_t jacobi;
    OK(cusolverDnCreateSyevjInfo(&jacobi));
    if (below(2) && count > 1) {
        OK(cusolverDnXsyevBatched_bufferSize(handle, params, VECTORS, fill, n, TYPED(v), w.format,
                                             w, type, BYTES, count));
        OK(cusolverDnXsyevBatched(handle, params, VECTORS, fill, n, TYPED(v), w.format, w, type,
                                  WORKSPACES, *info, count));
    } else if (count > 1) {
        OK(PAIR(syevjBatched_bufferSize, heevjBatched_bufferSize, VECTORS, fill, n, ARRAY(v), w,
                &size, jacobi, count));
        OK(PAIR(syevjBatched, heevjBatched, VECTORS, fill, n, ARRAY(v), w, work(), size, *info,
                jacobi, count));
    } else if (below(2)) {
        OK(PAIR(syevj_bufferSize, heevj_bufferSize, VECTORS, fill, n, ARRAY(v), w, &size, jacobi));
        OK(PAIR(syevj, heevj, VECTORS, fill, n, ARRAY(v), w, work(), size, *info, jacobi));
        double residual = NAN;
        OK(cusolverDnXsyevjGetResidual(handle, jacobi, &residual));
        SAME(MATRIX(1, 1, residual), MATRIX(1, 1, 0), n * largest(a[0]));
    } else {
        OK(PAIR(syevd_bufferSize, heevd_bufferSize, VECTORS, fill, n, ARRAY(v), w, &size));
        OK(PAIR(syevd, heevd, VECTORS, fill, n, ARRAY(v), w, work(), size, *info));
    }
    check_info(count);
    OK(cusolverDnDestroySyevjInfo(jacobi));
    Matrix all = w.get();
    for (int i = 0; i < count; i++) check_spectrum(a[i], member(v.get(), i, n), member(all, i, 1));

    // The same part of the spectrum is asked for by places or by values.
    int first = below(n), last = first + below(n - first);
    double bounds[] = {first ? (all(first - 1) + all(first)).real() / 2 : -1e3,
                       last + 1 < n ? (all(last) + all(last + 1)).real() / 2 : 1e3};
    float narrow[] = {(float)bounds[0], (float)bounds[1]};
    char *above = is_double() ? (char *)bounds : (char *)narrow,
         *up_to = above + (4 << is_double());
    cusolverEigRange_t range = below(2) ? CUSOLVER_EIG_RANGE_I : CUSOLVER_EIG_RANGE_V;
    Device some(triangles[0]);
    int64_t found = -1;
    OK(cusolverDnXsyevdx_bufferSize(handle, params, VECTORS, range, fill, n, TYPED(some), above,
                                    up_to, first + 1, last + 1, &found, w.format, w, type, BYTES));
    DONE(cusolverDnXsyevdx(handle, params, VECTORS, range, fill, n, TYPED(some), above, up_to,
                           first + 1, last + 1, &found, w.format, w, type, WORKSPACES, *info));
    CHECK_EQ(found, last - first + 1);
    SAME(corner(w.get(), found, 1), MATRIX(found, 1, all(first + i)), largest(all));
    check_spectrum(a[0], corner(some.get(), n, found), corner(w.get(), found, 1));
}

static void eigenvalues_of_pairs() {
    int n = small_order();
    cublasFillMode_t fill = any_fill();
    cusolverEigType_t kind = (cusolverEigType_t)(1 + below(3));
    Matrix root = random_matrix(n, n), a = root + adjoint(root), b = definite_matrix(n);
    Device v(triangle(fill, a, 99)), factor(triangle(fill, b, 99)), w(n, 1, real_type());
    OK(PAIR(sygvd_bufferSize, hegvd_bufferSize, kind, VECTORS, fill, n, ARRAY(v), ARRAY(factor), w,
            &size));
    DONE(PAIR(sygvd, hegvd, kind, VECTORS, fill, n, ARRAY(v), ARRAY(factor), w, work(), size,
              *info));
    check_cholesky(fill, factor.get(), b);
    Matrix x = v.get(), scaled = x * diagonal(w.get());
    Matrix left = (kind == 1 ? a : kind == 2 ? a * b : b * a) * x;
    SAME(left, kind == 1 ? b * scaled : scaled, 4 * largest(left));
    if (kind != 3) SAME(adjoint(x) * b * x, identity(n), 2);
}

static void general_eigenvalues() {
    int n = small_order();
    Matrix a = random_matrix(n, n);
    Device input(a), w(n, 1, is_double() ? CUDA_C_64F : CUDA_C_32F), right(n, n);
    OK(cusolverDnXgeev_bufferSize(handle, params, CUSOLVER_EIG_MODE_NOVECTOR, VECTORS, n,
                                  TYPED(input), w.format, w, type, nullptr, 1, TYPED(right), type,
                                  BYTES));
    DONE(cusolverDnXgeev(handle, params, CUSOLVER_EIG_MODE_NOVECTOR, VECTORS, n, TYPED(input),
                         w.format, w, type, nullptr, 1, TYPED(right), type, WORKSPACES, *info));
    // A real matrix's conjugate vectors are stored as their real and imaginary parts.
    Matrix values = w.get(), v = right.get();
    for (int j = 0; j < n && !is_complex(); j++)
        for (int i = 0; i < n && values(j).imag() > 0; i++)
            v(i, j).imag(v(i, j + 1).real()), v(i, j + 1) = conj(v(i, j));
    for (int j = 0; j < n; j++) CHECK(largest(member(v, j, 1)) > 0.1);
    SAME(a * v, v * diagonal(values), 4);
}

static void check_svd(const Matrix &a, const Matrix &u, const Matrix &s, const Matrix &v) {
    for (int i = 0; i < s.rows; i++) CHECK(s(i).real() >= (i + 1 < s.rows ? s(i + 1).real() : 0));
    check_orthonormal(u), check_orthonormal(v);
    SAME(corner(u, a.rows, s.rows) * diagonal(s) * adjoint(corner(v, a.columns, s.rows)), a, 4);
}

static void singular_values() {
    int method = below(5), m = small_order(), n = small_order();
    // NVIDIA's library limits the shapes of some methods.
    if (method == 0 || method == 4) m += n;
    if (method == 3) m = std::min(m, 32), n = std::min(n, 32);
    bool is_thin = method == 4 || (method != 3 && below(2));
    int k = std::min(m, n), lefts = is_thin ? k : m, rights = is_thin ? k : n;
    int count = method < 3 ? 1 : 1 + below(4);
    Matrix a = random_matrix(m, n * count);
    Device input(a), s(k, count, real_type(), method == 4), u(m, lefts * count),
        v(n, rights * count);
    gesvdjInfo_t jacobi;
    OK(cusolverDnCreateGesvdjInfo(&jacobi));
    double errors[4];
    if (method == 0) {
        char job = is_thin ? 'S' : 'A';
        OK(cusolverDnXgesvd_bufferSize(handle, params, job, 'A', m, n, TYPED(input), s.format, s,
                                       TYPED(u), TYPED(v), type, BYTES));
        OK(cusolverDnXgesvd(handle, params, job, 'A', m, n, TYPED(input), s.format, s, TYPED(u),
                            TYPED(v), type, WORKSPACES, *info));
        v.write(adjoint(v.get()));
    } else if (method == 1) {
        OK(cusolverDnXgesvdp_bufferSize(handle, params, VECTORS, is_thin, m, n, TYPED(input),
                                        s.format, s, TYPED(u), TYPED(v), type, BYTES));
        OK(cusolverDnXgesvdp(handle, params, VECTORS, is_thin, m, n, TYPED(input), s.format, s,
                             TYPED(u), TYPED(v), type, WORKSPACES, *info, errors));
    } else if (method == 2) {
        OK(CALL(gesvdj_bufferSize, VECTORS, is_thin, m, n, ARRAY(input), s, ARRAY(u), ARRAY(v),
                &size, jacobi));
        OK(CALL(gesvdj, VECTORS, is_thin, m, n, ARRAY(input), s, ARRAY(u), ARRAY(v), work(), size,
                *info, jacobi));
    } else if (method == 3) {
        OK(CALL(gesvdjBatched_bufferSize, VECTORS, m, n, ARRAY(input), s, ARRAY(u), ARRAY(v), &size,
                jacobi, count));
        OK(CALL(gesvdjBatched, VECTORS, m, n, ARRAY(input), s, ARRAY(u), ARRAY(v), work(), size,
                *info, jacobi, count));
    } else {
#define STRIDED(a) ARRAY(a), a.ld *n
        OK(CALL(gesvdaStridedBatched_bufferSize, VECTORS, n, m, n, STRIDED(input), s, s.ld,
                STRIDED(u), STRIDED(v), &size, count));
        OK(CALL(gesvdaStridedBatched, VECTORS, n, m, n, STRIDED(input), s, s.ld, STRIDED(u),
                STRIDED(v), work(), size, *info, errors, count));
    }
    check_info(count);
    OK(cusolverDnDestroyGesvdjInfo(jacobi));
    for (int i = 0; i < count; i++)
        check_svd(member(a, i, n), member(u.get(), i, lefts), member(s.get(), i, 1),
                  member(v.get(), i, rights));
}

int main(int count, char **words) {
    void (*const kinds[])() = {lu,
                               cholesky,
                               cholesky_batch,
                               qr,
                               refinement,
                               indefinite,
                               reductions,
                               eigenvalues,
                               eigenvalues_of_pairs,
                               general_eigenvalues,
                               singular_values};
    const cudaDataType types[] = {CUDA_R_32F, CUDA_C_32F, CUDA_R_64F, CUDA_C_64F};
    const int kind_count = sizeof kinds / sizeof *kinds;
    int cases = count > 1 ? atoi(words[1]) : 16 * kind_count;
    unsigned first_seed = count > 2 ? atoi(words[2]) : 0;
    OK(cusolverDnCreate(&handle));
    OK(cusolverDnCreateParams(&params));
    info = new Memory(8 * sizeof(int));
    // A case follows from its seed alone, so a failure can be run again by itself.
    static unsigned current;
    atexit([] {
        if (info) printf("in the case of seed %u\n", current);
    });
    for (current = first_seed; current < first_seed + cases; current++) {
        unsigned round = current / kind_count;
        seed = current * 2654435761u;
        type = types[round % 4];
        is_large = round / 4 % 2;
        kinds[current % kind_count]();
    }
    delete info;
    delete workspace;
    info = nullptr;
    OK(cusolverDnDestroyParams(params));
    OK(cusolverDnDestroy(handle));
    return pass();
}
