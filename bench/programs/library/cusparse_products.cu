// flags: -lcusparse
// cuSPARSE's products with a vector and with a matrix. The sparse matrices are a 3-D stencil, a
// random band, and a graph whose rows' lengths follow a power law.
#include "bench.h"

#include <algorithm>
#include <cusparse.h>
#include <string>

namespace {

struct Pattern {
    const char *name;
    std::vector<int> starts = {0}, rows, columns;

    int size() const { return starts.size() - 1; }
    void end_row() {
        std::sort(columns.begin() + starts.back(), columns.end());
        columns.erase(std::unique(columns.begin() + starts.back(), columns.end()), columns.end());
        rows.resize(columns.size(), size());
        starts.push_back(columns.size());
    }
};

Pattern stencil(const char *name, int size) {
    Pattern pattern = {name};
    int side = cbrt(size);
    for (int row = 0; row < size; row++, pattern.end_row())
        for (int step : {-side * side, -side, -1, 0, 1, side, side * side})
            if (row + step >= 0 && row + step < size) pattern.columns.push_back(row + step);
    return pattern;
}

Pattern band(int size) {
    Pattern pattern = {"band"};
    for (int row = 0; row < size; row++, pattern.end_row())
        for (int i = 30 + random_below(60); i > 0; i--)
            pattern.columns.push_back((row + random_below(4000)) % size);
    return pattern;
}

Pattern graph(int size) {
    Pattern pattern = {"graph"};
    for (int row = 0; row < size; row++, pattern.end_row())
        for (int i = size / (1 + random_below(size)); i > 0; i--)
            pattern.columns.push_back(random_below(size));
    return pattern;
}

void succeed(cusparseStatus_t status) { expect_equal(status, CUSPARSE_STATUS_SUCCESS); }

enum Kind { CSR, COO, TRANSPOSED, BY_COLUMNS };

// The dense operands have `n` columns.
template <class T>
void multiply(cusparseHandle_t handle, const Pattern &pattern, Kind kind, int n) {
    const cudaDataType type = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
    const cusparseIndexType_t index = CUSPARSE_INDEX_32I;
    const cusparseOperation_t plain = CUSPARSE_OPERATION_NON_TRANSPOSE,
                              op = kind == TRANSPOSED ? CUSPARSE_OPERATION_TRANSPOSE : plain;
    const T one = 1, zero = 0;
    int m = pattern.size(), nnz = pattern.columns.size();
    std::vector<T> values(nnz), b((size_t)m * n);
    for (size_t i = 0; i < values.size(); i++) values[i] = 1 + i % 3;
    for (size_t i = 0; i < b.size(); i++) b[i] = i % 7;
    DeviceArray<int> starts(kind == COO ? pattern.rows : pattern.starts), columns(pattern.columns);
    DeviceArray<T> d_values(values), d_b(b), d_c(b.size());
    cusparseSpMatDescr_t a;
    succeed(kind == COO ? cusparseCreateCoo(&a, m, m, nnz, starts, columns, d_values, index,
                                            CUSPARSE_INDEX_BASE_ZERO, type)
                        : cusparseCreateCsr(&a, m, m, nnz, starts, columns, d_values, index, index,
                                            CUSPARSE_INDEX_BASE_ZERO, type));
    cusparseDnVecDescr_t vectors[2];
    cusparseDnMatDescr_t matrices[2];
    for (int i = 0; i < 2; i++) {
        succeed(cusparseCreateDnVec(&vectors[i], m, i ? d_c : d_b, type));
        succeed(cusparseCreateDnMat(&matrices[i], m, n, kind == BY_COLUMNS ? m : n, i ? d_c : d_b,
                                    type,
                                    kind == BY_COLUMNS ? CUSPARSE_ORDER_COL : CUSPARSE_ORDER_ROW));
    }
    auto call = [&](auto for_vector, auto for_matrix, auto last) {
        succeed(n == 1 ? for_vector(handle, op, &one, a, vectors[0], &zero, vectors[1], type,
                                    CUSPARSE_SPMV_ALG_DEFAULT, last)
                       : for_matrix(handle, op, plain, &one, a, matrices[0], &zero, matrices[1],
                                    type, CUSPARSE_SPMM_ALG_DEFAULT, last));
    };
    size_t bytes;
    call(cusparseSpMV_bufferSize, cusparseSpMM_bufferSize, &bytes);
    DeviceArray<char> buffer(bytes + 1);
    const char *const kinds[] = {"", "_coo", "_transposed", "_by_columns"};
    std::string label =
        pattern.name + ("_" + std::to_string(n)) + kinds[kind] + (sizeof(T) == 8 ? "_double" : "");
    measure(label.c_str(), n == 1 ? 40 : 6,
            [&] { call(cusparseSpMV, cusparseSpMM, buffer.data()); });

    auto last_column = [&](size_t row) {
        return kind == BY_COLUMNS ? (size_t)(n - 1) * m + row : row * n + n - 1;
    };
    std::vector<double> want(m);
    for (int i = 0; i < nnz; i++) {
        int row = pattern.rows[i], column = pattern.columns[i];
        if (kind == TRANSPOSED) std::swap(row, column);
        want[row] += values[i] * b[last_column(column)];
    }
    for (int row : samples(m)) expect_near(d_c.at(last_column(row)), want[row], 1e-5);
    succeed(cusparseDestroySpMat(a));
    for (int i = 0; i < 2; i++)
        succeed(cusparseDestroyDnVec(vectors[i])), succeed(cusparseDestroyDnMat(matrices[i]));
}

} // namespace

BENCHMARK(cusparse_products) {
    cusparseHandle_t handle;
    succeed(cusparseCreate(&handle));
    multiply<float>(handle, stencil("small", scaled(32 << 10)), CSR, 1);
    for (const Pattern &pattern :
         {stencil("stencil", scaled(2 << 20)), band(scaled(256 << 10)), graph(scaled(1 << 20))}) {
        for (Kind kind : {CSR, COO, TRANSPOSED}) multiply<float>(handle, pattern, kind, 1);
        multiply<double>(handle, pattern, CSR, 1);
        for (int n : {8, 64}) multiply<float>(handle, pattern, CSR, n);
        multiply<float>(handle, pattern, BY_COLUMNS, 16);
    }
    succeed(cusparseDestroy(handle));
}
