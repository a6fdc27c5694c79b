// Operations on a sparse vector and a dense one. Those that sum are products of a matrix of one
// row.
#include "operations.h"
#include "patterns.h"

static Matrix checked_vector(Job *job, Sparse x, Dense y) {
    require(job, x.matrix.columns == y.rows);
    require_dense(job, y);
    return vector_of(job, x);
}

static Matrix as_row(Job *job, Matrix x) {
    x.offsets = mapped(job, (MapTask){.count = 2, .step = x.count, .add = x.base});
    return x;
}

void exchange_vector(Job *job, Exchange exchange, Sparse x, Dense y) {
    support(job, x.matrix.type == y.type);
    Matrix vector = checked_vector(job, x, y);
    MoveTask task = {.count = vector.count, .size = size_of(y.type), .base = vector.base},
             gather = task;
    gather.to = vector.values, gather.from = y.data, gather.from_places = vector.indices;
    if (exchange != SCATTER) move(job, gather);
    task.to = y.data, task.to_places = vector.indices,
    task.from = exchange == SCATTER ? vector.values : NULL;
    if (exchange != GATHER) move(job, task);
}

static void update(Job *job, UpdateTask task, Sparse x, const Scalar *scale, Dense y) {
    support(job, x.matrix.type == y.type && y.type != CUDA_R_8I && y.type != CUDA_R_32I);
    task.x = checked_vector(job, x, y);
    Dense values = values_of(task.x), wide_values = widened(job, y.type, values),
          wide_y = widened(job, y.type, y);
    task.x.values = wide_values.data, task.y = wide_y.data;
    if (scale) copy_scaled(job, wide_y, *scale, wide_y);
    launch_over(job, update_kernels[precision_of(y.type)], task.x.count, &task);
    if (task.is_rotation) narrow(job, values, wide_values);
    narrow(job, y, wide_y);
}

void add_vector(Job *job, const void *alpha, Sparse x, const void *beta, Dense y) {
    Scalar scale = beta ? scalar(job, wide_type(y.type), beta) : (Scalar){0};
    update(job, (UpdateTask){.c = scalar(job, wide_type(y.type), alpha)}, x, beta ? &scale : NULL,
           y);
}

void rotate(Job *job, const void *c, const void *s, Sparse x, Dense y) {
    Factors given = factors(job, wide_type(y.type), c, s);
    update(job, (UpdateTask){.c = given.alpha, .s = given.beta, .is_rotation = true}, x, NULL, y);
}

void dot(Job *job, bool conjugates, Sparse x, Dense y, cudaDataType compute, void *result) {
    support_types(job, x.matrix.type, y.type, compute, compute);
    require_result(job, result, (size_t)size_of(compute));
    x.matrix.is_conjugated = conjugates;
    Matrix row = as_row(job, checked_vector(job, x, y));
    Dense sum = scratch_dense(job, compute, 1, 1, 1);
    multiply_checked(job, plain_factors(compute), row, y, sum, true);
    deliver(job, result, sum.data, (size_t)size_of(compute));
}

void multiply_sparse_vector(Job *job, Factors factors, cusparseOperation_t op, Dense a, Sparse x,
                            void *y) {
    Dense b = transposed(dense_under(job, op, a)),
          c = transposed(dense_vector(job, a.type, y, b.columns));
    require_product(job, factors.compute, x, b, c);
    multiply_checked(job, factors, as_row(job, vector_of(job, x)), b, c, true);
}
