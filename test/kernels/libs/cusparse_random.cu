// flags: -lcusparse
// Random calls of cuSPARSE agree with sums on the host: program [COUNT [FIRST]]. A case's number
// seeds its operation, shapes, formats, types and scalars. With no count, a few cases run, in
// floats. This also builds with NVIDIA's toolkit, whose refusals are only counted.
#include "sparse_model.h"

#ifdef __COCL__
const bool IS_COCL = true;
#else
const bool IS_COCL = false;
#endif

#ifndef EVERY_TYPE
#define EVERY_TYPE false
#endif

const cusparseOperation_t PLAIN = CUSPARSE_OPERATION_NON_TRANSPOSE,
                          TRANSPOSE = CUSPARSE_OPERATION_TRANSPOSE;
const cusparseFormat_t CSR = CUSPARSE_FORMAT_CSR, CSC = CUSPARSE_FORMAT_CSC,
                       COO = CUSPARSE_FORMAT_COO, BSR = CUSPARSE_FORMAT_BSR,
                       ELL = CUSPARSE_FORMAT_BLOCKED_ELL, SLICES = CUSPARSE_FORMAT_SLICED_ELLPACK;
const cusparseSolvePolicy_t POLICY = CUSPARSE_SOLVE_POLICY_USE_LEVEL;

static cudaDataType type; // the present case's precision
static bool is_on_host;   // its scalars are

#define TYPED(name, ...)                                                                           \
    CALL(type == CUDA_R_32F   ? cusparseS##name(__VA_ARGS__)                                       \
         : type == CUDA_R_64F ? cusparseD##name(__VA_ARGS__)                                       \
         : type == CUDA_C_32F ? cusparseC##name(__VA_ARGS__)                                       \
                              : cusparseZ##name(__VA_ARGS__))
#define ARRAYS(a) a.typed, a.values, a.offsets, a.indices

struct Factor : Array {
    Number x;
    explicit Factor(Number x, cudaDataType of = ::type) : Array(of, {x}, is_on_host), x(x) {}
    Factor(cudaDataType of = ::type) : Factor(below(4) ? random_number(of) : below(2), of) {}
};

// The size that a query gives, and then a buffer of that size, which lasts as long as the case.
static size_t bytes;
static int int_bytes;
static std::vector<void *> buffers;
static void *buffer(size_t size = bytes) {
    buffers.push_back(nullptr);
    OK(cudaMalloc(&buffers.back(), size + 1));
    return buffers.back();
}
#define WITH_BUFFER(name, ...)                                                                     \
    CALL(name##_bufferSize(handle, __VA_ARGS__, &bytes));                                          \
    CALL(name(handle, __VA_ARGS__, buffer()))

static int any_size(const char *name, int most) {
    return told(name, 1 + below(any_of({6, 70, most, most})));
}
static cusparseOperation_t any_op(const char *name) {
    return told(name, (cusparseOperation_t)(below(2) ? 0 : 1 + below(1 + is_complex(type))));
}
static Sparse::Options any_options(std::initializer_list<cusparseFormat_t> formats,
                                   bool may_be_wide = true) {
    Sparse::Options how = {told("format", any_of(formats)), told("base", below(2))};
    if (how.format == BSR || how.format == ELL || how.format == SLICES)
        how.block = told("block", any_of({2, 3, 4, 8}));
    how.by_columns = told("by_columns", how.format == BSR && below(2));
    how.is_wide = told("wide", may_be_wide && !below(5));
    return how;
}
static Sparse::Options blank(Sparse::Options how) {
    how.is_blank = true;
    return how;
}
static Model any_matrix(cudaDataType of, Sparse::Options how, int most) {
    int block = how.format == SLICES ? 1 : how.block, m = any_size("m", most / block),
        n = any_size("n", most / block);
    return random_sparse(of, m, n, block, how.format == ELL ? 1 + below(std::min(n, 5)) : 0);
}
static Dense any_dense(const Model &a, cudaDataType of = type) {
    bool by_rows = told("by_rows", below(2));
    return Dense(a, of, by_rows, any_of({0, 0, 1, 4}));
}

struct Types {
    cudaDataType a, b, c, compute;
};
static Types any_types() {
    Types types = {type, type, type, type};
    if (below(4)) return types;
    cudaDataType half = any_of({CUDA_R_16F, CUDA_R_16BF}), bytes = CUDA_R_8I;
    if (type == CUDA_R_32F)
        types = any_of<Types>(
            {{half, half, half, type}, {half, half, type, type}, {bytes, bytes, type, type}});
    else if (type == CUDA_R_64F)
        types =
            any_of<Types>({{CUDA_R_32F, type, type, type}, {bytes, bytes, CUDA_R_32I, CUDA_R_32I}});
    else
        types.a = part_type(type);
    told("a", types.a), told("c", types.c);
    return types;
}

static void spmv() {
    Types types = any_types();
    Sparse::Options how = any_options({CSR, CSR, CSR, CSC, COO, BSR, SLICES});
    cusparseOperation_t op = any_op("op");
    Model a = any_matrix(types.a, how, 6000), used = under(op, a),
          x = random_dense(types.b, used.columns, 1), y = random_dense(types.c, used.rows, 1);
    Factor alpha(types.compute), beta(types.compute);
    Model want = sum(alpha.x, product(used, x), beta.x, y);
    if (beta.x == 0.0 && types.c != CUDA_R_32I) y = sum(NAN, y, 0, y);
    Sparse d_a(a, types.a, how);
    Dense d_x(x, types.b), d_y(y, types.c);
    cusparseSpMVAlg_t algorithm =
        how.format == COO && below(2) ? CUSPARSE_SPMV_COO_ALG2 : CUSPARSE_SPMV_ALG_DEFAULT;
    WITH_BUFFER(cusparseSpMV, op, alpha, d_a.generic, d_x.vector, beta, d_y.vector, types.compute,
                algorithm);
    d_y.expect("y", want);
}

static void spmm() {
    Types types = any_types();
    Sparse::Options how = any_options({CSR, CSR, CSR, CSC, COO, BSR, ELL});
    cusparseOperation_t op_a = any_op("op_a"), op_b = any_op("op_b");
    int n = told("columns", any_of({1, 2, 3, 4, 8, 17, 32, 132}));
    Model a = any_matrix(types.a, how, n > 8 ? 130 : 900), used = under(op_a, a),
          b = random_dense(types.b, used.columns, n), c = random_dense(types.c, used.rows, n);
    Factor alpha(types.compute), beta(types.compute);
    Sparse d_a(a, types.a, how);
    Dense d_b = any_dense(under(op_b, b), types.b), d_c = any_dense(c, types.c);
    WITH_BUFFER(cusparseSpMM, op_a, op_b, alpha, d_a.generic, d_b.matrix, beta, d_c.matrix,
                types.compute, CUSPARSE_SPMM_ALG_DEFAULT);
    d_c.expect("c", sum(alpha.x, product(used, b), beta.x, c));
}

static void sddmm() {
    Sparse::Options how = any_options({CSR, CSR, BSR});
    cusparseOperation_t op_a = any_op("op_a"), op_b = any_op("op_b");
    // NVIDIA's accepts a conjugated operand, but its sums are then not these.
    if (!IS_COCL) op_a = std::min(op_a, TRANSPOSE), op_b = std::min(op_b, TRANSPOSE);
    int k = any_size("k", 300);
    Model c = any_matrix(type, how, 40), a = random_dense(type, c.rows, k),
          b = random_dense(type, k, c.columns);
    Factor alpha, beta;
    Sparse d_c(c, type, how);
    Dense d_a = any_dense(under(op_a, a)), d_b = any_dense(under(op_b, b));
    WITH_BUFFER(cusparseSDDMM, op_a, op_b, alpha, d_a.matrix, d_b.matrix, beta, d_c.generic, type,
                CUSPARSE_SDDMM_ALG_DEFAULT);
    d_c.expect(sum(alpha.x, product(a, b), beta.x, c));
}

static void spgemm() {
    Sparse::Options how = any_options({CSR});
    Model a = any_matrix(type, how, 300),
          b = random_sparse(type, a.columns, any_size("columns", 300)), c = product(a, b);
    Factor alpha(random_number(type)), beta(0.0);
    Sparse d_a(a, type, how), d_b(b, type, how), d_c(c, type, blank(how));
    cusparseSpGEMMDescr_t plan;
    CALL(cusparseSpGEMM_createDescr(&plan));
    auto step = [&](auto call, auto... rest) {
        CALL(call(handle, PLAIN, PLAIN, alpha, d_a.generic, d_b.generic, beta, d_c.generic, type,
                  CUSPARSE_SPGEMM_DEFAULT, plan, rest...));
    };
    auto reuse = [&](auto call, auto... rest) {
        CALL(call(handle, PLAIN, PLAIN, d_a.generic, d_b.generic, d_c.generic,
                  CUSPARSE_SPGEMM_DEFAULT, plan, rest...));
    };
    bool reuses = told("reuse", below(2));
    size_t more, most;
    if (reuses) {
        reuse(cusparseSpGEMMreuse_workEstimation, &bytes, nullptr),
            reuse(cusparseSpGEMMreuse_workEstimation, &bytes, buffer());
        reuse(cusparseSpGEMMreuse_nnz, &bytes, nullptr, &more, nullptr, &most, nullptr);
        reuse(cusparseSpGEMMreuse_nnz, &bytes, buffer(), &more, buffer(more), &most, buffer(most));
    } else {
        step(cusparseSpGEMM_workEstimation, &bytes, nullptr),
            step(cusparseSpGEMM_workEstimation, &bytes, buffer());
        step(cusparseSpGEMM_compute, &bytes, nullptr),
            step(cusparseSpGEMM_compute, &bytes, buffer());
    }
    d_c.expect_count();
    CALL(cusparseCsrSetPointers(d_c.generic, d_c.offsets, d_c.indices, d_c.values));
    if (reuses)
        reuse(cusparseSpGEMMreuse_copy, &bytes, nullptr),
            reuse(cusparseSpGEMMreuse_copy, &bytes, buffer());
    step(reuses ? cusparseSpGEMMreuse_compute : cusparseSpGEMM_copy);
    d_c.expect(sum(alpha.x, c, 0, c));
    CALL(cusparseSpGEMM_destroyDescr(plan));
}

static void add() {
    Sparse::Options how = any_options({CSR}, false);
    Model a = any_matrix(type, how, 2000), b = random_sparse(type, a.rows, a.columns);
    Factor alpha, beta;
    Model c = sum(alpha.x, a, beta.x, b);
    Sparse d_a(a, type, how), d_b(b, type, how), d_c(c, type, blank(how));
    Array total(CUDA_R_32I, {0}, is_on_host);
#define SUM                                                                                        \
    handle, a.rows, a.columns, alpha, d_a.typed, d_a.count, d_a.values, d_a.offsets, d_a.indices,  \
        beta, d_b.typed, d_b.count, d_b.values, d_b.offsets, d_b.indices, ARRAYS(d_c)
    TYPED(csrgeam2_bufferSizeExt, SUM, &bytes);
    void *room = buffer();
    CALL(cusparseXcsrgeam2Nnz(handle, a.rows, a.columns, d_a.typed, d_a.count, d_a.offsets,
                              d_a.indices, d_b.typed, d_b.count, d_b.offsets, d_b.indices,
                              d_c.typed, d_c.offsets, total, room));
    total.expect("the total", Ints{d_c.count});
    TYPED(csrgeam2, SUM, room);
    d_c.expect(c);
}

// Its diagonal outweighs the rest of each row and column.
static Model dominant(int size, int block, bool is_hermitian = false) {
    Model a = random_sparse(type, size, size, block);
    if (is_hermitian) a = sum(1, a, 1, under(CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, a));
    for (int i = 0; i < a.rows * block; i++)
        a.at[{i / block, i / block / block * block + i % block}];
    std::vector<double> weights(a.rows, 1);
    for (auto &[place, x] : a.at) weights[place.first] += abs(x), weights[place.second] += abs(x);
    for (auto &[place, x] : a.at) x /= sqrt(weights[place.first] * weights[place.second]) * 2;
    for (int i = 0; i < a.rows; i++)
        a.at[{i, i}] = Number(2 + i % 3, is_complex(type) && !is_hermitian);
    return a;
}

// Gives the matrix a random triangle, and returns the model of that.
static Model any_triangle(const Model &a, Sparse &d_a) {
    bool is_upper = told("upper", below(2)), is_unit = told("unit", !below(3));
    d_a.set_triangle((cusparseFillMode_t)is_upper, (cusparseDiagType_t)is_unit);
    Model part = {a.rows, a.rows};
    for (auto &[place, x] : a.at)
        if (place.first == place.second)
            part.at[place] = is_unit ? 1 : x;
        else if ((place.first < place.second) == is_upper)
            part.at[place] = x;
    return part;
}

static void solve() {
    int n = told("columns", any_of({0, 0, 1, 3, 20})); // 0 for a vector
    Sparse::Options how = n ? any_options({CSR, COO}) : any_options({CSR, CSR, COO, SLICES});
    cusparseOperation_t op = any_op("op"), op_b = n && below(2) ? TRANSPOSE : PLAIN;
    Model a = dominant(any_size("m", n > 3 ? 200 : 1500), 1),
          x = random_dense(type, a.rows, std::max(n, 1));
    Sparse d_a(a, type, how);
    Model b = product(under(op, any_triangle(a, d_a)), x);
    Factor alpha(random_number(type));
    Dense d_b = n ? any_dense(under(op_b, b)) : Dense(b, type),
          d_x = n ? any_dense(b) : Dense(b, type);
#define SOLVE(name, ...)                                                                           \
    name##Descr_t plan;                                                                            \
    CALL(name##_createDescr(&plan));                                                               \
    CALL(name##_bufferSize(handle, __VA_ARGS__, plan, &bytes));                                    \
    CALL(name##_analysis(handle, __VA_ARGS__, plan, buffer()));                                    \
    CALL(name##_solve(handle, __VA_ARGS__, plan));                                                 \
    d_x.expect("x", sum(alpha.x, x, 0, x));                                                        \
    CALL(name##_destroyDescr(plan))
    if (n) {
        SOLVE(cusparseSpSM, op, op_b, alpha, d_a.generic, d_b.matrix, d_x.matrix, type,
              CUSPARSE_SPSM_ALG_DEFAULT);
    } else {
        SOLVE(cusparseSpSV, op, alpha, d_a.generic, d_b.vector, d_x.vector, type,
              CUSPARSE_SPSV_ALG_DEFAULT);
    }
}

static Model incomplete_factors(Model a, bool is_cholesky) {
    for (auto &[place, x] : a.at) {
        auto [row, column] = place;
        if (is_cholesky && column > row) continue;
        a.each_in_row(row, [&, &x = x, row = row, column = column](int k, Number left) {
            if (k < std::min(row, column))
                x -= left * (is_cholesky ? conj(a(column, k)) : a(k, column));
        });
        if (column < row)
            x /= a(column, column);
        else if (is_cholesky)
            x = sqrt(x.real());
    }
    return a;
}

static void factorise() {
    Sparse::Options how = any_options({CSR, CSR, BSR}, false);
    bool is_cholesky = told("cholesky", how.format == CSR && below(2));
    int m = any_size("m", 300) / how.block + 1;
    Model a = dominant(m, how.block, is_cholesky);
    Sparse d_a(a, type, how);
    Array pivot(CUDA_R_32I, {0}, is_on_host);
#define FACTORISE(Name, name, ...)                                                                 \
    name##Info_t info;                                                                             \
    CALL(cusparseCreate##Name##Info(&info));                                                       \
    TYPED(name##_bufferSize, handle, __VA_ARGS__, info, &int_bytes);                               \
    void *room = buffer(int_bytes);                                                                \
    TYPED(name##_analysis, handle, __VA_ARGS__, info, POLICY, room);                               \
    TYPED(name, handle, __VA_ARGS__, info, POLICY, room);                                          \
    CALL(cusparseX##name##_zeroPivot(handle, info, pivot));                                        \
    CALL(cusparseDestroy##Name##Info(info))
    if (how.format == BSR) {
        FACTORISE(Bsrilu02, bsrilu02, (cusparseDirection_t)how.by_columns, m, d_a.count,
                  ARRAYS(d_a), how.block);
    } else if (is_cholesky) {
        FACTORISE(Csric02, csric02, m, d_a.count, ARRAYS(d_a));
    } else {
        FACTORISE(Csrilu02, csrilu02, m, d_a.count, ARRAYS(d_a));
    }
    pivot.expect("the zero pivot", Ints{-1});
    d_a.expect(incomplete_factors(a, is_cholesky));
}

static void bands() {
    enum { PIVOTING, NOT_PIVOTING, STRIDED, INTERLEAVED, FIVE };
    int kind = told("kind", below(5)), m = 2 + any_size("m", 700), n = any_size("n", 12),
        reach = kind == FIVE ? 2 : 1;
    bool are_shared = kind < STRIDED,
         swaps = (kind == PIVOTING || kind >= INTERLEAVED) && told("swaps", below(2));
    Model x = random_dense(type, m, n), b = {m, n}, diagonals[5] = {b, b, b, b, b};
    for (auto &entry : x.at) {
        auto [row, system] = entry.first;
        // To need pivots, the large numbers of each pair of rows are off the diagonal.
        int large = swaps && (row ^ 1) < m ? row ^ 1 : row;
        for (int column = std::max(row - reach, 0); column <= std::min(row + reach, m - 1);
             column++) {
            Model &diagonal = diagonals[2 + column - row];
            Number value = are_shared && system
                               ? diagonal(row, 0)
                               : random_number(type) * (column == large ? 30.0 : column != row);
            diagonal.at[{row, system}] = value;
            b.at[{row, system}] += value * x(column, system);
        }
    }
    bool by_rows = kind >= INTERLEAVED;
    int padding = by_rows ? 0 : below(3);
    auto put = [&](const Model &a) { return Dense(a, type, by_rows, padding); };
    Dense d[] = {put(diagonals[0]), put(diagonals[1]), put(diagonals[2]), put(diagonals[3]),
                 put(diagonals[4])},
          d_x = put(b);
#define BANDS(name, ...)                                                                           \
    TYPED(name##_bufferSizeExt, handle, __VA_ARGS__, &bytes);                                      \
    TYPED(name, handle, __VA_ARGS__, buffer());                                                    \
    break
#define THREE d[1].values, d[2].values, d[3].values
    switch (kind) {
    case PIVOTING: BANDS(gtsv2, m, n, THREE, d_x.values, d_x.ld);
    case NOT_PIVOTING: BANDS(gtsv2_nopivot, m, n, THREE, d_x.values, d_x.ld);
    case STRIDED: BANDS(gtsv2StridedBatch, m, THREE, d_x.values, n, d_x.ld);
    case INTERLEAVED: BANDS(gtsvInterleavedBatch, swaps ? 1 : 0, m, THREE, d_x.values, n);
    default: BANDS(gpsvInterleavedBatch, 0, m, d[0].values, THREE, d[4].values, d_x.values, n);
    }
    d_x.expect("x", x);
}

static void vectors() {
    Sparse::Options how = any_options({CSR});
    Model row = random_sparse(type, 1, any_size("n", 9000)), x = under(TRANSPOSE, row),
          y = random_dense(type, x.rows, 1);
    Sparse d_x(row, type, how);
    Dense d_y(y, type);
    Factor alpha, beta, result;
    cusparseSpVecDescr_t vector;
    CALL(cusparseCreateSpVec(&vector, x.rows, d_x.count, d_x.indices, d_x.values,
                             how.is_wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I, d_x.base,
                             type));
    cusparseOperation_t op =
        is_complex(type) && below(2) ? CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE : PLAIN;
    WITH_BUFFER(cusparseSpVV, op, vector, d_y.vector, result, type);
    result.expect("the dot product", Numbers{product(op == PLAIN ? row : under(op, x), y)(0, 0)});
    CALL(cusparseAxpby(handle, alpha, vector, beta, d_y.vector));
    d_y.expect("axpby's y", y = sum(alpha.x, x, beta.x, y));
    if (!is_complex(type)) {
        CALL(cusparseRot(handle, alpha, beta, vector, d_y.vector));
        for (auto &[place, value] : x.at) {
            Number other = y.at[place];
            y.at[place] = alpha.x * other - beta.x * value,
            value = alpha.x * value + beta.x * other;
        }
        d_y.expect("the rotated y", y), d_x.expect(under(TRANSPOSE, x));
    }
    bool gathers = told("gather", below(2));
    CALL(gathers ? cusparseGather(handle, d_y.vector, vector)
                 : cusparseScatter(handle, vector, d_y.vector));
    for (auto &[place, value] : x.at) y.at[place] = value = gathers ? y.at[place] : value;
    d_y.expect("y", y), d_x.expect(under(TRANSPOSE, x));
    CALL(cusparseDestroySpVec(vector));
    if (how.is_wide) return;
    op = below(2) ? PLAIN : TRANSPOSE;
    Model a = random_dense(type, 1 + below(5), x.rows), z = random_dense(type, a.rows, 1),
          stored = under(op, a);
    Dense d_a(stored, type, false, below(2)), d_z(z, type);
    TYPED(gemvi_bufferSize, handle, op, stored.rows, stored.columns, d_x.count, &int_bytes);
    TYPED(gemvi, handle, op, stored.rows, stored.columns, alpha, d_a.values, d_a.ld, d_x.count,
          d_x.values, d_x.indices, beta, d_z.values, d_x.base, buffer(int_bytes));
    d_z.expect("gemvi's y", sum(alpha.x, product(a, x), beta.x, z));
}

static void dense_conversions() {
    Sparse::Options how = any_options({CSR, CSC, COO});
    Model a = any_matrix(type, how, 150);
    Sparse from(a, type, how), to(a, type, blank(how));
    Dense dense = any_dense(random_dense(type, a.rows, a.columns));
    WITH_BUFFER(cusparseSparseToDense, from.generic, dense.matrix,
                CUSPARSE_SPARSETODENSE_ALG_DEFAULT);
    dense.expect("the dense matrix", a);
    CALL(cusparseDenseToSparse_bufferSize(handle, dense.matrix, to.generic,
                                          CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &bytes));
    void *room = buffer();
    CALL(cusparseDenseToSparse_analysis(handle, dense.matrix, to.generic,
                                        CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, room));
    to.expect_count();
    auto set_pointers = how.format == CSR   ? cusparseCsrSetPointers
                        : how.format == CSC ? cusparseCscSetPointers
                                            : cusparseCooSetPointers;
    CALL(set_pointers(to.generic, to.offsets, to.indices, to.values));
    CALL(cusparseDenseToSparse_convert(handle, dense.matrix, to.generic,
                                       CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, room));
    if (IS_COCL) to.expect(a); // NVIDIA's indices are in another order
    if (dense.by_rows || how.format == COO) return;
    Ints counts;
    for (size_t i = 1; i < to.layout.offsets.size(); i++)
        counts.push_back(to.layout.offsets[i] - to.layout.offsets[i - 1]);
    Array d_counts(Ints(counts.size())), total(CUDA_R_32I, {0}, is_on_host);
    TYPED(nnz, handle, (cusparseDirection_t)(how.format == CSC), a.rows, a.columns, to.typed,
          dense.values, dense.ld, d_counts, total);
    d_counts.expect("the counts", counts), total.expect("the total", Ints{to.count});
}

template <class T> static void drop_small(T tolerance, const Model &a, Sparse &from, Sparse &to) {
    Array counts((Ints(a.rows))), total(CUDA_R_32I, {0}, is_on_host);
    auto both = [&](auto count, auto compress) {
        CALL(
            count(handle, a.rows, from.typed, from.values, from.offsets, counts, total, tolerance));
        CALL(compress(handle, a.rows, a.columns, from.typed, from.values, from.indices,
                      from.offsets, from.count, counts, to.values, to.indices, to.offsets,
                      tolerance));
    };
    if constexpr (std::is_same_v<T, float>)
        both(cusparseSnnz_compress, cusparseScsr2csr_compress);
    else
        both(cusparseZnnz_compress, cusparseZcsr2csr_compress);
    total.expect("the total", Ints{to.count});
}

static void rearrange() {
    Sparse::Options how = any_options({CSR}, false);
    Model a = any_matrix(type, how, 3000), large = {a.rows, a.columns};
    for (auto &[place, x] : a.at)
        if (abs(x) > 1.5) large.at[place] = x;
    Sparse csr(a, type, how), csc(a, type, blank({CSC, how.base})), kept(large, type, blank(how));
    int m = a.rows, n = a.columns, nnz = csr.count;
    WITH_BUFFER(cusparseCsr2cscEx2, m, n, nnz, csr.values, csr.offsets, csr.indices, csc.values,
                csc.offsets, csc.indices, type, CUSPARSE_ACTION_NUMERIC, csr.base,
                CUSPARSE_CSR2CSC_ALG1);
    csc.expect(a);
    // With these floats, some of which are negative, NVIDIA's leaves entries unwritten.
    if (type == CUDA_R_32F && IS_COCL) drop_small(1.5f, a, csr, kept), kept.expect(a);
    if (type == CUDA_C_64F) drop_small(cuDoubleComplex{1.5, 0}, a, csr, kept), kept.expect(a);

    Layout coo(a, COO);
    Array rows((Ints(nnz))), offsets(Ints(m + 1)), order((Ints(nnz)));
    CALL(cusparseXcsr2coo(handle, csr.offsets, nnz, m, rows, csr.base));
    CALL(cusparseXcoo2csr(handle, rows, nnz, m, offsets, csr.base));
    rows.expect("the rows", coo.offsets, how.base),
        offsets.expect("the offsets", csr.layout.offsets, how.base);

    bool is_coo = told("coo", below(2));
    Ints mixed_rows = coo.offsets, mixed_columns = coo.indices, sources(nnz), want(nnz);
    for (int i = 0; i < nnz; i++) {
        int first = is_coo ? 0 : csr.layout.offsets[coo.offsets[i]],
            other = first + below(i - first + 1);
        sources[i] = sources[other], sources[other] = i;
    }
    for (int i = 0; i < nnz; i++)
        mixed_rows[i] = coo.offsets[sources[i]], mixed_columns[i] = coo.indices[sources[i]],
        want[sources[i]] = i;
    Array d_rows(mixed_rows), d_columns(mixed_columns, is_coo ? 0 : how.base);
    CALL(cusparseCreateIdentityPermutation(handle, nnz, order));
    CALL((is_coo ? cusparseXcoosort_bufferSizeExt : cusparseXcsrsort_bufferSizeExt)(
        handle, m, n, nnz, is_coo ? d_rows : offsets, d_columns, &bytes));
    if (is_coo)
        CALL(cusparseXcoosortByRow(handle, m, n, nnz, d_rows, d_columns, order, buffer()));
    else
        CALL(cusparseXcsrsort(handle, m, n, nnz, csr.typed, offsets, d_columns, order, buffer()));
    d_rows.expect("the sorted rows", coo.offsets),
        d_columns.expect("the sorted columns", coo.indices, is_coo ? 0 : how.base);
    order.expect("the order", want);
}

static void blocks() {
    Sparse::Options how = any_options({BSR}, false);
    cusparseDirection_t direction = (cusparseDirection_t)how.by_columns;
    int block = how.block, m = any_size("m", 200) / block + 1, n = told("columns", 1 + below(5));
    Model a = dominant(m, block), holed = {a.rows, a.columns};
    for (auto &[place, x] : a.at)
        if ((place.first + 1) % block != place.second % block)
            holed.at[place] = x;
        else
            x = 0;
    Sparse csr(holed, type, {CSR, how.base}), bsr(a, type, blank(how)),
        back(a, type, blank({CSR, !how.base}));
    Array total(CUDA_R_32I, {0}, is_on_host);
    CALL(cusparseXcsr2bsrNnz(handle, direction, a.rows, a.rows, csr.typed, csr.offsets, csr.indices,
                             block, bsr.typed, bsr.offsets, total));
    total.expect("the total", Ints{bsr.count});
    TYPED(csr2bsr, handle, direction, a.rows, a.rows, ARRAYS(csr), block, ARRAYS(bsr));
    bsr.expect(a);
    TYPED(bsr2csr, handle, direction, m, m, ARRAYS(bsr), block, ARRAYS(back));
    back.expect(a);

    Factor alpha(random_number(type)), beta;
    Model x = random_dense(type, a.rows, 1), y = random_dense(type, a.rows, 1),
          b = random_dense(type, a.rows, n), c = random_dense(type, a.rows, n);
    Dense d_x(x, type), d_y(y, type), d_b(b, type, false, 1), d_c(c, type, false, 2);
    TYPED(bsrmm, handle, direction, PLAIN, PLAIN, m, n, m, bsr.count, alpha, ARRAYS(bsr), block,
          d_b.values, d_b.ld, beta, d_c.values, d_c.ld);
    d_c.expect("bsrmm's c", sum(alpha.x, product(a, b), beta.x, c));
    TYPED(bsrmv, handle, direction, PLAIN, m, m, bsr.count, alpha, ARRAYS(bsr), block, d_x.values,
          beta, d_y.values);
    d_y.expect("bsrmv's y", y = sum(alpha.x, product(a, x), beta.x, y));
    int masked = below(m);
    Array mask(Ints{masked}, how.base);
    TYPED(bsrxmv, handle, direction, PLAIN, 1, m, m, bsr.count, alpha, bsr.typed, bsr.values, mask,
          bsr.offsets, (int *)bsr.offsets + 1, bsr.indices, block, d_x.values, beta, d_y.values);
    Model all = sum(alpha.x, product(a, x), beta.x, y);
    for (int i = masked * block; i < (masked + 1) * block; i++) y.at[{i, 0}] = all(i, 0);
    d_y.expect("bsrxmv's y", y);

    cusparseOperation_t op = any_op("op");
    Dense right(product(under(op, any_triangle(a, bsr)), x), type);
    bsrsv2Info_t info;
    CALL(cusparseCreateBsrsv2Info(&info));
    TYPED(bsrsv2_bufferSize, handle, direction, op, m, bsr.count, ARRAYS(bsr), block, info,
          &int_bytes);
    void *room = buffer(int_bytes);
    TYPED(bsrsv2_analysis, handle, direction, op, m, bsr.count, ARRAYS(bsr), block, info, POLICY,
          room);
    TYPED(bsrsv2_solve, handle, direction, op, m, bsr.count, alpha, ARRAYS(bsr), block, info,
          right.values, d_y.values, POLICY, room);
    d_y.expect("bsrsv2's x", sum(alpha.x, x, 0, x));
    CALL(cusparseDestroyBsrsv2Info(info));
}

#ifdef __COCL__
static void removed_calls() {
    Sparse::Options how = any_options({CSR}, false);
    cusparseOperation_t op = any_op("op"), op_b = any_op("op_b");
    Model a = dominant(any_size("m", 60), 1), b = random_sparse(type, a.rows, any_size("n", 30)),
          x = random_dense(type, a.rows, 1);
    Model c = product(under(op, a), b), zeros = {c.rows, c.columns};
    int m = a.rows, n = b.columns;
    Sparse d_a(a, type, how), d_b(under(op_b, b), type, how), d_c(c, type, blank(how)),
        csc(b, type, blank({CSC, how.base}));
    Array total(CUDA_R_32I, {0}, is_on_host);
    CALL(cusparseXcsrgemmNnz(handle, op, op_b, m, n, m, d_a.typed, d_a.count, d_a.offsets,
                             d_a.indices, d_b.typed, d_b.count, d_b.offsets, d_b.indices, d_c.typed,
                             d_c.offsets, total));
    TYPED(csrgemm, handle, op, op_b, m, n, m, d_a.typed, d_a.count, d_a.values, d_a.offsets,
          d_a.indices, d_b.typed, d_b.count, d_b.values, d_b.offsets, d_b.indices, ARRAYS(d_c));
    total.expect("the total", Ints{d_c.count}), d_c.expect(c);

    Factor alpha(random_number(type)), zero(0.0);
    Dense dense_b(under(op_b, zeros), type, false, 1), dense_c(zeros, type, false, 2), d_x(x, type),
        d_y(x, type);
    TYPED(csr2dense, handle, op_b ? n : m, op_b ? m : n, ARRAYS(d_b), dense_b.values, dense_b.ld);
    TYPED(csrmm2, handle, op, op_b, m, n, m, d_a.count, alpha, ARRAYS(d_a), dense_b.values,
          dense_b.ld, zero, dense_c.values, dense_c.ld);
    dense_c.expect("csrmm2's c", sum(alpha.x, c, 0, c));
    TYPED(csrmv, handle, op, m, m, d_a.count, alpha, ARRAYS(d_a), d_x.values, zero, d_y.values);
    d_y.expect("csrmv's y", sum(alpha.x, product(under(op, a), x), 0, x));
    Dense plain_b(b, type);
    TYPED(dense2csc, handle, m, n, csc.typed, plain_b.values, m, nullptr, csc.values, csc.indices,
          csc.offsets);
    csc.expect(b);

    // The analysis is of the lower triangle, whichever is then used.
    csrsm2Info_t info;
    CALL(cusparseCreateCsrsm2Info(&info));
    TYPED(csrsm2_analysis, handle, 0, op, op_b, m, n, d_a.count, alpha, ARRAYS(d_a), dense_b.values,
          dense_b.ld, info, POLICY, nullptr);
    Dense right(under(op_b, product(under(op, any_triangle(a, d_a)), b)), type, false, 1);
    TYPED(csrsm2_solve, handle, 0, op, op_b, m, n, d_a.count, alpha, ARRAYS(d_a), right.values,
          right.ld, info, POLICY, nullptr);
    right.expect("csrsm2's x", under(op_b, sum(alpha.x, b, 0, b)));
    CALL(cusparseDestroyCsrsm2Info(info));
}
#else
static void removed_calls() {}
#endif

#define OPERATION(name)                                                                            \
    { #name, name }
static const struct {
    const char *name;
    void (*run)();
} operations[] = {OPERATION(spmv),      OPERATION(spmm),    OPERATION(sddmm),
                  OPERATION(spgemm),    OPERATION(add),     OPERATION(solve),
                  OPERATION(factorise), OPERATION(spmv),    OPERATION(spmm),
                  OPERATION(bands),     OPERATION(vectors), OPERATION(dense_conversions),
                  OPERATION(rearrange), OPERATION(blocks),  OPERATION(removed_calls)};

int main(int argc, char **argv) {
    const int KINDS = sizeof operations / sizeof *operations;
    int count = argc > 1 ? atoi(argv[1]) : (EVERY_TYPE ? 60 : 8) * KINDS,
        first = argc > 2 ? atoi(argv[2]) : 0, wrong = 0;
    std::map<std::string, int> refusals;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cusparseCreate(&handle));
    for (int number = first; number < first + count; number++) {
        auto &operation = operations[number % KINDS];
        seed = number * 2654435761u, seed ^= seed >> 15;
        story = "case " + std::to_string(number) + ", " + operation.name;
        type = told("type", EVERY_TYPE || argc > 1
                                ? any_of({CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F})
                                : CUDA_R_32F);
        is_on_host = told("host", below(4) > 0);
        OK(cusparseSetPointerMode(handle, (cusparsePointerMode_t)!is_on_host));
        OK(cusparseSetStream(handle, below(2) ? stream : nullptr));
        try {
            operation.run();
        } catch (Refusal refusal) {
            if (IS_COCL)
                printf("%s: line %d gave %d\n", story.c_str(), refusal.line, refusal.status),
                    wrong++;
            refusals[operation.name + (", line " + std::to_string(refusal.line))]++;
        } catch (Mismatch) {
            wrong++;
        }
        fflush(stdout);
        if (cudaError_t error = cudaDeviceSynchronize())
            FAIL("%s: %s", story.c_str(), cudaGetErrorString(error));
        for (; !buffers.empty(); buffers.pop_back()) OK(cudaFree(buffers.back()));
    }
    for (auto &[where, times] : refusals) printf("%s: refused %d times\n", where.c_str(), times);
    if (wrong) FAIL("%d of %d cases", wrong, count);
    OK(cusparseDestroy(handle));
    return pass();
}
