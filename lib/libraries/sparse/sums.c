// Sums and products of two sparse matrices. Both list their *terms*, each with its place in the
// result, and unite those that share a place (patterns.h). Terms are added in a fixed order.
#include "kept.h"
#include "operations.h"
#include "patterns.h"
#include "util/basics.h"

// The terms of a product: the entries of the left and right matrices that each multiplies.
typedef struct {
    Union all;
    int *lefts, *rights;
} Terms;

struct cusparseSpGEMMDescr {
    Kept *memory;
    Terms terms;
    int term_count, rows, left_count, right_count, result_count;
};

static HandleSet plans = HANDLE_SET_INIT;

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan) {
    return create_object(&plans, plan, &(struct cusparseSpGEMMDescr){0}, sizeof **plan);
}

cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan) {
    if (handle_exists(&plans, plan)) release_kept(&plan->memory);
    return destroy_object(&plans, plan);
}

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *count) {
    if (!handle_exists(&plans, plan) || !count) return CUSPARSE_STATUS_INVALID_VALUE;
    *count = plan->term_count;
    return CUSPARSE_STATUS_SUCCESS;
}

static void require_general(Job *job, Sparse a, Sparse b) {
    refuse_unless(job, !a.is_triangular && !b.is_triangular,
                  CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
}

// Its size is not known without waiting, but it has at least this many entries.
static void require_result_matrix(Job *job, Sparse c, int least) {
    c.matrix.count = least;
    require_offsets(job, c);
    require_entries(job, c);
}

static void store_count(Job *job, Union all, Sparse c, int *total) {
    require_offsets(job, c);
    if (total) require_result(job, total, sizeof *total);
    store_offsets(job, c, all.offsets);
    if (total) deliver(job, total, size_of_union(all), sizeof *total);
}

static void store_pattern(Job *job, Union all, Sparse c) {
    store_offsets(job, c, all.offsets);
    store_indices(job, c, all.columns, all.count, size_of_union(all));
}

static Union unite_sum(Job *job, Sparse a, Sparse b) {
    require_general(job, a, b);
    Entries entries = new_entries(job, item_count(job, (int64_t)a.matrix.count + b.matrix.count),
                                  a.matrix.rows, a.matrix.columns);
    put_entries(job, entries, 0, pattern_of(job, a), 1, 1);
    put_entries(job, entries, a.matrix.count, pattern_of(job, b), 1, 1);
    return unite(job, entries);
}

void count_sum(Job *job, Sparse a, Sparse b, Sparse c, int *total) {
    store_count(job, unite_sum(job, a, b), c, total);
}

void add_matrices(Job *job, Factors factors, Sparse a, Sparse b, Sparse c) {
    cudaDataType type = factors.compute;
    require_entries(job, a);
    require_entries(job, b);
    require_result_matrix(job, c, a.matrix.count || b.matrix.count);
    Union all = unite_sum(job, a, b);
    Dense terms = scratch_dense(job, type, all.count, 1, 1), part = terms;
    part.rows = a.matrix.count;
    copy_scaled(job, part, factors.alpha, values_of(a.matrix));
    if (terms.data) part.data = (char *)terms.data + (size_t)a.matrix.count * (size_t)size_of(type);
    part.rows = b.matrix.count;
    copy_scaled(job, part, factors.beta, values_of(b.matrix));
    store_pattern(job, all, c);
    RunsTask task = {.order = all.order,
                     .ranks = all.ranks,
                     .left = terms.data,
                     .to = c.matrix.values,
                     .alpha = constant(type, 1),
                     .count = all.count};
    launch_over(job, runs_kernels[precision_of(type)], all.count, &task);
}

// This waits for the count.
static TermsTask counted_terms(Job *job, Sparse a, Sparse b) {
    require_general(job, a, b);
    TermsTask task = {.left = entries_of(job, pattern_of(job, a)),
                      .right = pattern_of(job, b),
                      .starts = scratch_ints(job, a.matrix.count + 1)};
    if (task.right.format != COMPRESSED || task.right.is_transposed)
        task.right = compress_rows(job, task.right, false, &task.right_order);
    launch_over(job, count_terms_kernel, task.left.count, &task);
    scan(job, task.starts, task.left.count);
    if (is_running(job)) task.terms.count = read_int(job, task.starts + task.left.count);
    refuse_unless(job, task.terms.count <= MOST_ITEMS, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    return task;
}

static Terms unite_product(Job *job, Sparse a, Sparse b) {
    TermsTask task = counted_terms(job, a, b);
    if (!is_running(job)) return (Terms){0};
    int count = task.terms.count;
    task.terms = new_entries(job, count, task.left.height, task.right.columns);
    task.lefts = scratch_ints(job, count), task.rights = scratch_ints(job, count);
    launch_over(job, list_terms_kernel, count, &task);
    return (Terms){unite(job, task.terms), task.lefts, task.rights};
}

static void sum_terms(Job *job, Terms terms, Factors factors, Matrix a, Matrix b, void *values) {
    RunsTask task = {.order = terms.all.order,
                     .ranks = terms.all.ranks,
                     .lefts = terms.lefts,
                     .rights = terms.rights,
                     .left = widened(job, factors.compute, values_of(a)).data,
                     .right = widened(job, factors.compute, values_of(b)).data,
                     .to = values,
                     .alpha = factors.alpha,
                     .beta = factors.beta,
                     .count = terms.all.count,
                     .left_is_conjugated = a.is_conjugated,
                     .right_is_conjugated = b.is_conjugated};
    launch_over(job, runs_kernels[precision_of(factors.compute)], task.count, &task);
}

void count_product(Job *job, Sparse a, Sparse b, Sparse c, int *total) {
    store_count(job, unite_product(job, a, b).all, c, total);
}

void multiply_at_once(Job *job, Sparse a, Sparse b, Sparse c) {
    require_entries(job, a);
    require_entries(job, b);
    Terms terms = unite_product(job, a, b);
    require_result_matrix(job, c, terms.all.count > 0);
    store_indices(job, c, terms.all.columns, terms.all.count, size_of_union(terms.all));
    sum_terms(job, terms, plain_factors(c.matrix.type), a.matrix, b.matrix, c.matrix.values);
}

void require_sparse_product(Job *job, cusparseSpGEMMDescr_t plan, Sparse a, Sparse b, Sparse c) {
    require(job, handle_exists(&plans, plan));
    require(job, height_of(a.matrix) == height_of(c.matrix) &&
                     width_of(a.matrix) == height_of(b.matrix) &&
                     width_of(b.matrix) == width_of(c.matrix));
    support(job, c.matrix.format == COMPRESSED && !c.matrix.is_transposed);
}

void count_terms(Job *job, cusparseSpGEMMDescr_t plan, Sparse a, Sparse b) {
    int count = counted_terms(job, a, b).terms.count;
    if (is_running(job)) plan->term_count = count;
}

int plan_product(Job *job, cusparseSpGEMMDescr_t plan, Sparse a, Sparse b, Sparse c) {
    if (c.matrix.offsets) require_offsets(job, c);
    Terms terms = unite_product(job, a, b);
    int count = terms.all.count, result_count = read_int(job, size_of_union(terms.all));
    if (!is_running(job)) return 0;
    const KeptArray arrays[] = {KEPT_INTS(terms.all.order, count),
                                KEPT_INTS(terms.all.ranks, count + 1),
                                KEPT_INTS(terms.all.offsets, c.matrix.rows + 1),
                                KEPT_INTS(terms.all.columns, result_count),
                                KEPT_INTS(terms.lefts, count),
                                KEPT_INTS(terms.rights, count)};
    keep(job, &plan->memory, arrays, COUNT_OF(arrays));
    *plan = (struct cusparseSpGEMMDescr){plan->memory,   terms,          count,       c.matrix.rows,
                                         a.matrix.count, b.matrix.count, result_count};
    store_offsets(job, c, terms.all.offsets);
    return result_count;
}

void store_product(Job *job, cusparseSpGEMMDescr_t plan, const Factors *factors, Sparse a, Sparse b,
                   Sparse c, bool with_pattern) {
    if (!is_running(job)) return;
    require(job, is_kept(plan->memory) && plan->rows == c.matrix.rows &&
                     plan->left_count == a.matrix.count && plan->right_count == b.matrix.count &&
                     plan->result_count == c.matrix.count);
    require_offsets(job, c);
    require_indices(job, c);
    if (factors) require_entries(job, a), require_entries(job, b), require_entries(job, c);
    if (with_pattern) store_pattern(job, plan->terms.all, c);
    if (!factors) return;
    Dense values = values_of(c.matrix), wide = widened(job, factors->compute, values);
    sum_terms(job, plan->terms, *factors, a.matrix, b.matrix, wide.data);
    narrow(job, values, wide);
}
