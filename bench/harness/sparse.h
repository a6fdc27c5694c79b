// A random banded matrix in compressed rows, and the check of its product with a vector.
#pragma once

#include "bench.h"

// Passed to kernels by value.
struct SparseMatrix {
    int rows;
    const int *starts, *columns;
    const float *values;
};

// `multiply` launches y = matrix * x.
template <typename Multiply>
void measure_sparse_product(int rows, int mean_length, int steps, Multiply multiply) {
    std::vector<int> starts = {0}, columns;
    for (int row = 0; row < rows; row++) {
        int length = 1 + random_below(2 * mean_length);
        for (int i = 0; i < length; i++) columns.push_back((row + random_below(2000)) % rows);
        starts.push_back(columns.size());
    }
    std::vector<float> values = random_floats(columns.size()), x = random_floats(rows);
    DeviceArray<int> d_starts(starts), d_columns(columns);
    DeviceArray<float> d_values(values), d_x(x), d_y(rows);
    SparseMatrix matrix = {rows, d_starts, d_columns, d_values};
    measure(steps, [&] { multiply(matrix, d_x.data(), d_y.data()); });
    for (int row : samples(rows)) {
        double sum = 0;
        for (int i = starts[row]; i < starts[row + 1]; i++) sum += values[i] * x[columns[i]];
        expect_near(d_y.at(row), sum, 1e-5);
    }
}
