// flags: -lcusparse
// What cuSPARSE promises beside right sums: bad input gets a status and writes nothing, zero pivots
// are found, empty matrices and batches work, calls can be captured, and a plan ends at a reset.
#include "sparse_model.h"

const cusparseOperation_t PLAIN = CUSPARSE_OPERATION_NON_TRANSPOSE;
const cusparseSolvePolicy_t POLICY = CUSPARSE_SOLVE_POLICY_USE_LEVEL;
const cusparseIndexType_t I32 = CUSPARSE_INDEX_32I;
const cusparseIndexBase_t BASE = CUSPARSE_INDEX_BASE_ZERO;
const cudaDataType FLOAT = CUDA_R_32F;
const float one = 1, two = 2, zero = 0;

#define GIVES(status, call) CHECK_EQ(call, CUSPARSE_STATUS_##status)
#define ARRAYS(a) a.typed, a.values, a.offsets, a.indices

static cusparseStatus_t spmv(cusparseSpMatDescr_t a, cusparseDnVecDescr_t x, cusparseDnVecDescr_t y,
                             const float *alpha = &one, cudaDataType compute = FLOAT) {
    return cusparseSpMV(handle, PLAIN, alpha, a, x, &two, y, compute, CUSPARSE_SPMV_ALG_DEFAULT,
                        nullptr);
}

static Model lower(std::initializer_list<double> diagonal) {
    Model a = {(int)diagonal.size(), (int)diagonal.size()};
    for (int i = 0; i < a.rows; i++) {
        if (diagonal.begin()[i] >= 0) a.at[{i, i}] = diagonal.begin()[i];
        if (i) a.at[{i, i - 1}] = 1;
    }
    return a;
}

static void descriptors() {
    cusparseSpMatDescr_t a;
    cusparseDnMatDescr_t b;
    int arrays[3];
    GIVES(INVALID_VALUE, cusparseCreateCsr(nullptr, 1, 1, 0, 0, 0, 0, I32, I32, BASE, FLOAT));
    GIVES(INVALID_VALUE, cusparseCreateCsr(&a, -1, 1, 0, 0, 0, 0, I32, I32, BASE, FLOAT));
    GIVES(INVALID_VALUE, cusparseCreateCsr(&a, 0, 1, 1, 0, 0, 0, I32, I32, BASE, FLOAT));
    GIVES(INVALID_VALUE,
          cusparseCreateCoo(&a, 1, 1, 0, 0, 0, 0, I32, (cusparseIndexBase_t)2, FLOAT));
    GIVES(INVALID_VALUE, cusparseCreateBlockedEll(&a, 4, 4, 0, 2, 0, 0, I32, BASE, FLOAT));
    GIVES(INVALID_VALUE, cusparseCreateDnMat(&b, 3, 2, 2, arrays, FLOAT, CUSPARSE_ORDER_COL));
    GIVES(NOT_SUPPORTED,
          cusparseCreateCoo(&a, 1ll << 31, 1, 0, 0, 0, 0, CUSPARSE_INDEX_64I, BASE, FLOAT));
    GIVES(NOT_SUPPORTED, cusparseCreateCoo(&a, 1, 1, 0, 0, 0, 0, I32, BASE, CUDA_R_4I));

    OK(cusparseCreateCsc(&a, 5, 7, 2, arrays, arrays + 1, arrays + 2, CUSPARSE_INDEX_64I, I32,
                         CUSPARSE_INDEX_BASE_ONE, CUDA_R_16F));
    int64_t rows, columns, nnz;
    const void *offsets, *indices, *values;
    cusparseIndexType_t offset_type, index_type;
    cusparseIndexBase_t base;
    cudaDataType type;
    OK(cusparseConstCscGet(a, &rows, &columns, &nnz, &offsets, &indices, &values, &offset_type,
                           &index_type, &base, &type));
    CHECK(rows == 5 && columns == 7 && nnz == 2 && offsets == arrays && indices == arrays + 1 &&
          values == arrays + 2);
    CHECK(offset_type == CUSPARSE_INDEX_64I && index_type == I32 && base == 1 &&
          type == CUDA_R_16F);
    GIVES(INVALID_VALUE, cusparseCsrSetPointers(a, arrays, arrays, arrays));
    GIVES(INVALID_VALUE, cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_FILL_MODE, arrays, 1));
    OK(cusparseDestroySpMat(a));
    GIVES(INVALID_VALUE, cusparseSpMatGetSize(a, &rows, &columns, &nnz));
    GIVES(INVALID_VALUE, cusparseDestroySpMat(a));
    CHECK(!strcmp(cusparseGetErrorName(CUSPARSE_STATUS_ZERO_PIVOT), "CUSPARSE_STATUS_ZERO_PIVOT"));
}

static void bad_calls() {
    Model x = random_dense(FLOAT, 3, 1);
    Sparse a(lower({1, 2, 3}), FLOAT, {});
    Dense d_x(x, FLOAT), y(x, FLOAT), longer(random_dense(FLOAT, 4, 1), FLOAT),
        doubles(x, CUDA_R_64F);
    float on_host[8] = {};
    GIVES(NOT_INITIALIZED, cusparseSetStream((cusparseHandle_t)on_host, 0));
    GIVES(NOT_INITIALIZED,
          cusparseScsrmv(nullptr, PLAIN, 3, 3, 5, &one, ARRAYS(a), d_x.values, &two, y.values));
    GIVES(INVALID_VALUE, spmv(nullptr, d_x.vector, y.vector));
    GIVES(INVALID_VALUE, spmv(a.generic, (cusparseDnVecDescr_t)d_x.matrix, y.vector));
    GIVES(INVALID_VALUE, spmv(a.generic, longer.vector, y.vector));
    GIVES(INVALID_VALUE, spmv(a.generic, d_x.vector, y.vector, nullptr));
    GIVES(NOT_SUPPORTED, spmv(a.generic, doubles.vector, y.vector));
    GIVES(NOT_SUPPORTED, spmv(a.generic, d_x.vector, y.vector, &one, CUDA_R_32I));
    GIVES(INVALID_VALUE, cusparseScsrmv(handle, (cusparseOperation_t)3, 3, 3, 5, &one, ARRAYS(a),
                                        d_x.values, &two, y.values));
    GIVES(INVALID_VALUE,
          cusparseScsrmv(handle, PLAIN, 3, 3, 5, &one, ARRAYS(a), on_host, &two, y.values));
    GIVES(INVALID_VALUE, cusparseScsrmv(handle, PLAIN, 3, 3, 5, &one, a.typed, a.values, a.offsets,
                                        nullptr, d_x.values, &two, y.values));
    GIVES(INVALID_VALUE, cusparseScsrmm(handle, PLAIN, 3, 1, 3, 5, &one, ARRAYS(a), d_x.values, 2,
                                        &two, y.values, 3));
    GIVES(INVALID_VALUE, cusparseSbsrmv(handle, CUSPARSE_DIRECTION_ROW, PLAIN, 3, 3, 5, &one,
                                        ARRAYS(a), 0, d_x.values, &two, y.values));
    GIVES(INVALID_VALUE,
          cusparseScsr2dense(handle, 3, 1, a.typed, on_host, a.offsets, a.indices, y.values, 3));
    GIVES(INVALID_VALUE,
          cusparseSgtsv2(handle, 3, 1, d_x.values, nullptr, d_x.values, y.values, 3, nullptr));
    OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
    GIVES(INVALID_VALUE, spmv(a.generic, d_x.vector, y.vector));
    OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
    OK(cusparseSetMatType(a.typed, CUSPARSE_MATRIX_TYPE_SYMMETRIC));
    GIVES(MATRIX_TYPE_NOT_SUPPORTED,
          cusparseScsrmv(handle, PLAIN, 3, 3, 5, &one, ARRAYS(a), d_x.values, &two, y.values));

    cusparseSpSVDescr_t solve;
    cusparseSpGEMMDescr_t product;
    OK(cusparseSpSV_createDescr(&solve));
    OK(cusparseSpGEMM_createDescr(&product));
    GIVES(INVALID_VALUE, cusparseSpSV_solve(handle, PLAIN, &one, a.generic, d_x.vector, y.vector,
                                            FLOAT, CUSPARSE_SPSV_ALG_DEFAULT, solve));
    GIVES(INVALID_VALUE,
          cusparseSpGEMM_copy(handle, PLAIN, PLAIN, &one, a.generic, a.generic, &zero, a.generic,
                              FLOAT, CUSPARSE_SPGEMM_DEFAULT, product));
    OK(cusparseSpSV_destroyDescr(solve));
    OK(cusparseSpGEMM_destroyDescr(product));
    y.expect("y", x), a.expect(lower({1, 2, 3}));
    OK(cudaGetLastError());
}

static void zero_pivots() {
    int position;
    Dense x(random_dense(FLOAT, 4, 1), FLOAT);
    Sparse a(lower({1, 0, -1, 1}), FLOAT, {CUSPARSE_FORMAT_CSR, 1}); // row 2 has no diagonal entry
    csrsv2Info_t solve;
    OK(cusparseCreateCsrsv2Info(&solve));
    OK(cusparseScsrsv2_analysis(handle, PLAIN, 4, a.count, ARRAYS(a), solve, POLICY, nullptr));
    GIVES(ZERO_PIVOT, cusparseXcsrsv2_zeroPivot(handle, solve, &position));
    CHECK_EQ(position, 3);
    OK(cusparseScsrsv2_solve(handle, PLAIN, 4, a.count, &one, ARRAYS(a), solve, x.values, x.values,
                             POLICY, nullptr));
    GIVES(ZERO_PIVOT, cusparseXcsrsv2_zeroPivot(handle, solve, &position));
    CHECK_EQ(position, 2);
    OK(cusparseDestroyCsrsv2Info(solve));

    Sparse indefinite(lower({1, 0.5, 4}), FLOAT, {}), singular(lower({1, 0, 4}), FLOAT, {});
    csric02Info_t cholesky;
    OK(cusparseCreateCsric02Info(&cholesky));
    OK(cusparseScsric02_analysis(handle, 3, 5, ARRAYS(indefinite), cholesky, POLICY, nullptr));
    OK(cusparseScsric02(handle, 3, 5, ARRAYS(indefinite), cholesky, POLICY, nullptr));
    GIVES(ZERO_PIVOT, cusparseXcsric02_zeroPivot(handle, cholesky, &position));
    CHECK_EQ(position, 1);
    OK(cusparseDestroyCsric02Info(cholesky));

    csrilu02Info_t lu;
    double tolerance = 0.1;
    float boost = 2;
    OK(cusparseCreateCsrilu02Info(&lu));
    OK(cusparseScsrilu02_numericBoost(handle, lu, 1, &tolerance, &boost));
    OK(cusparseScsrilu02_analysis(handle, 3, 5, ARRAYS(singular), lu, POLICY, nullptr));
    OK(cusparseScsrilu02(handle, 3, 5, ARRAYS(singular), lu, POLICY, nullptr));
    OK(cusparseXcsrilu02_zeroPivot(handle, lu, &position));
    singular.values.expect("the boosted factors", Numbers{1, 1, 2, 0.5, 4});
    OK(cusparseDestroyCsrilu02Info(lu));
}

static void empty_matrices() {
    Model y = random_dense(FLOAT, 3, 1);
    Dense d_x(y, FLOAT), d_y(y, FLOAT);
    cusparseSpMatDescr_t a;
    OK(cusparseCreateCsr(&a, 3, 3, 0, nullptr, nullptr, nullptr, I32, I32, BASE, FLOAT));
    OK(spmv(a, d_x.vector, d_y.vector));
    d_y.expect("y", sum(2, y, 0, y));
    OK(cusparseDestroySpMat(a));
    Sparse none({3, 3}, FLOAT, {}), c({3, 3}, FLOAT, {.is_blank = true});
    int total = 5;
    OK(cusparseScsrmv(handle, PLAIN, 0, 0, 0, &one, none.typed, nullptr, nullptr, nullptr, nullptr,
                      &one, nullptr));
    OK(cusparseXcsrgemmNnz(handle, PLAIN, PLAIN, 3, 3, 3, none.typed, 0, none.offsets, nullptr,
                           none.typed, 0, none.offsets, nullptr, c.typed, c.offsets, &total));
    CHECK_EQ(total, 0);
    c.expect({3, 3});
}

static void batches() {
    Model a = lower({1, 2, 3}), b = random_dense(FLOAT, 3, 4), c = random_dense(FLOAT, 3, 4);
    Sparse d_a(a, FLOAT, {});
    Dense d_b(b, FLOAT), d_c(c, FLOAT);
    cusparseDnMatDescr_t halves[2];
    for (int i = 0; i < 2; i++) {
        OK(cusparseCreateDnMat(&halves[i], 3, 2, 3, i ? d_c.values : d_b.values, FLOAT,
                               CUSPARSE_ORDER_COL));
        OK(cusparseDnMatSetStridedBatch(halves[i], 2 + i, 6));
    }
    auto multiply = [&] {
        return cusparseSpMM(handle, PLAIN, PLAIN, &one, d_a.generic, halves[0], &two, halves[1],
                            FLOAT, CUSPARSE_SPMM_ALG_DEFAULT, nullptr);
    };
    GIVES(INVALID_VALUE, multiply());
    OK(cusparseDnMatSetStridedBatch(halves[1], 2, 6));
    OK(multiply());
    d_c.expect("c", sum(1, product(a, b), 2, c));
    for (cusparseDnMatDescr_t half : halves) OK(cusparseDestroyDnMat(half));
}

static void narrow_conversions() {
    for (cudaDataType type : {CUDA_R_8I, CUDA_R_16F, CUDA_R_16BF}) {
        Model a = lower({1, 2, 3});
        Sparse from(a, type, {}), to(a, type, {.is_blank = true});
        Dense dense(random_dense(type, 3, 3), type, false, 1);
        OK(cusparseSparseToDense(handle, from.generic, dense.matrix,
                                 CUSPARSE_SPARSETODENSE_ALG_DEFAULT, nullptr));
        dense.expect("the dense matrix", a);
        for (auto step : {cusparseDenseToSparse_analysis, cusparseDenseToSparse_convert})
            OK(step(handle, dense.matrix, to.generic, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, nullptr));
        to.expect(a);
    }
}

static void unsorted_rows() {
    Array offsets(Ints{0, 3, 4}), indices(Ints{2, 0, 1, 1}), values(FLOAT, {1, 2, 3, 4});
    Sparse traits({1, 1}, FLOAT, {});
    csru2csrInfo_t info;
    OK(cusparseCreateCsru2csrInfo(&info));
    OK(cusparseScsru2csr(handle, 2, 3, 4, traits.typed, values, offsets, indices, info, nullptr));
    indices.expect("sorted indices", Ints{0, 1, 2, 1}),
        values.expect("sorted values", Numbers{2, 3, 1, 4});
    OK(cusparseScsr2csru(handle, 2, 3, 4, traits.typed, values, offsets, indices, info, nullptr));
    indices.expect("indices", Ints{2, 0, 1, 1}), values.expect("values", Numbers{1, 2, 3, 4});
    OK(cusparseDestroyCsru2csrInfo(info));
}

// A graph multiplies by a matrix of several tiles and solves with it, so x comes back each time.
static void capture_and_reset() {
    Model a = {3000, 3000}, x = random_dense(FLOAT, 3000, 1);
    for (int i = 0; i < a.rows; i++) a.at[{i, i / 2}] = 1, a.at[{i, i}] = 2;
    cusparseSpSVDescr_t plan;
    OK(cusparseSpSV_createDescr(&plan));
    auto solve = [&](auto call, Sparse &d_a, Dense &b, Dense &d_x, auto... rest) {
        return call(handle, PLAIN, &one, d_a.generic, b.vector, d_x.vector, FLOAT,
                    CUSPARSE_SPSV_ALG_DEFAULT, plan, rest...);
    };
    {
        Sparse d_a(a, FLOAT, {});
        Dense d_x(x, FLOAT), b(x, FLOAT), back(Model{3000, 1}, FLOAT);
        cudaStream_t stream;
        cudaGraph_t graph;
        cudaGraphExec_t run;
        OK(cudaStreamCreate(&stream));
        OK(cusparseSetStream(handle, stream));
        OK(solve(cusparseSpSV_analysis, d_a, b, back, nullptr));
        OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        OK(cusparseSpMV(handle, PLAIN, &one, d_a.generic, d_x.vector, &zero, b.vector, FLOAT,
                        CUSPARSE_SPMV_ALG_DEFAULT, nullptr));
        OK(solve(cusparseSpSV_solve, d_a, b, back));
        OK(cudaStreamEndCapture(stream, &graph));
        b.expect("b before the graph runs", x);
        OK(cudaGraphInstantiate(&run, graph, 0));
        for (int i = 0; i < 2; i++) OK(cudaGraphLaunch(run, stream));
        back.expect("x", x);

        for (int i = 0; i < a.rows; i++) a.at[{i, i}] = 4;
        Dense doubled(product(a, x), FLOAT);
        OK(cusparseSpSV_updateMatrix(handle, plan, Array(FLOAT, Numbers(3000, 4)),
                                     CUSPARSE_SPSV_UPDATE_DIAGONAL));
        OK(solve(cusparseSpSV_solve, d_a, doubled, doubled));
        doubled.expect("x after an update", x);
        OK(cudaGraphExecDestroy(run));
        OK(cudaGraphDestroy(graph));
        OK(cusparseSetStream(handle, nullptr));
    }
    OK(cudaDeviceReset());
    Sparse d_a(a, FLOAT, {});
    Dense d_x(x, FLOAT);
    GIVES(INVALID_VALUE, solve(cusparseSpSV_solve, d_a, d_x, d_x));
    OK(cusparseSpSV_destroyDescr(plan));
    d_x.expect("x after a reset", x), d_a.expect(a);
}

int main() {
    OK(cusparseCreate(&handle));
    descriptors(), bad_calls(), zero_pivots(), empty_matrices(), batches(), unsorted_rows();
    narrow_conversions(), capture_and_reset();
    OK(cusparseDestroy(handle));
    return pass();
}
