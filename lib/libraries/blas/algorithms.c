// cuBLAS's routines, each as a sequence of kernels and matrix products (blas.h has the overview).
// Level 3, matrices with matrices, reduces to dense products: a symmetric factor is written out in
// full, and a triangular factor, result or system is halved until what remains of the triangle is
// small.
#include "blas.h"

// The orders of triangle that are not halved again.
#define SMALL_FACTOR 32
#define SMALL_UPDATE 256
// A product of so few terms takes less time than a call of CLBlast, whose kernels build slowly too.
#define SMALL_PRODUCT 512

static DeviceMatrix row_block(DeviceMatrix operand, int row, int rows) {
    return block(operand, row, 0, rows, operand.view.columns);
}

static bool is_one(Number x) { return x.re == 1 && x.im == 0; }

void run_elementwise(BlasJob *job, KernelTask task) {
    if (task.option == KERNEL_axpy && is_zero(task.alpha)) return;
    if (task.option == KERNEL_scale) task.a = task.c;
    BlasKernel kernel = (BlasKernel)task.option;
    bool on_cpu = job->queue->deviceFlags & coclDeviceIsCpu;
    size_t size = group_size(job, kernel, on_cpu ? 1 : GROUP_LIMIT), run = on_cpu ? 4096 : 1;
    task.option = (int)run;
    launch(job, kernel, &task, ((size_t)task.c.view.rows + size * run - 1) / (size * run), size);
}

void run_reduction(BlasJob *job, KernelTask task) {
    bool on_cpu = job->queue->deviceFlags & coclDeviceIsCpu;
    BlasKernel kernel = (BlasKernel)(KERNEL_reduce_dot + task.option);
    size_t size = group_size(job, kernel, on_cpu ? 8 : GROUP_LIMIT), run = on_cpu ? 1024 : 1;
    size_t groups = ((size_t)task.a.view.rows + size * run - 1) / (size * run), most_groups = 1024;
    if (groups > most_groups) groups = most_groups;
    // A Partial is at most four doubles.
    DeviceMatrix partials = {
        .memory = scratch_memory(job, SLOT_ROUTINE, most_groups * 4 * sizeof(double)),
        .view = dense_view((int)groups, 1)};
    launch(job, kernel, &(KernelTask){task.a, task.b, partials, .option = (int)run}, groups, size);
    launch(job, KERNEL_finish_reduction,
           &(KernelTask){.a = partials, .c = task.c, .option = task.option}, 1,
           group_size(job, KERNEL_finish_reduction, size));
}

void launch_elements(BlasJob *job, BlasKernel kernel, KernelTask task) {
    launch_over(job, kernel, &task, task.c.view.rows, task.c.view.columns);
}

void run_sum(BlasJob *job, KernelTask task) {
    // Neighbouring work-items should write neighbouring elements.
    if (task.c.view.row_step > 1 && task.c.view.column_step == 1)
        task = (KernelTask){transposed(task.a), transposed(task.b), transposed(task.c),
                            task.alpha,         task.beta,          0};
    launch_elements(job, KERNEL_combine, task);
}

void run_element_product(BlasJob *job, KernelTask task) {
    launch_elements(job, KERNEL_multiply_elements, task);
}

void scale_matrix(BlasJob *job, DeviceMatrix matrix, Number factor) {
    if (!is_one(factor)) run_sum(job, (KernelTask){.a = matrix, .c = matrix, .alpha = factor});
}

DeviceMatrix dense_copy(BlasJob *job, ScratchSlot slot, DeviceMatrix matrix) {
    DeviceMatrix copy = scratch_matrix(job, slot, matrix.view.rows, matrix.view.columns);
    run_sum(job, (KernelTask){.a = matrix, .c = copy, .alpha = ONE});
    return copy;
}

static bool is_dense(const BlasJob *job, DeviceMatrix operand) {
    return suits_clblast(operand.view) && (job->batch == 1 || operand.view.batch_step >= 0);
}

// How many of a group's work-items share a row: enough to fill a GPU and to read whole cache lines,
// and more if there are few rows, as long as each has a few terms.
static size_t lanes_for(View matrix, size_t size) {
    size_t wanted = matrix.row_step == 1 ? 16 : 32, lanes = 1;
    while (lanes < size && 4 * lanes <= (size_t)matrix.columns &&
           (lanes < wanted || size / lanes >= 2 * (size_t)matrix.rows))
        lanes *= 2;
    return lanes;
}

static void launch_rows(BlasJob *job, BlasKernel kernel, KernelTask task, size_t height,
                        size_t size) {
    size_t groups = ((size_t)task.c.view.rows + height - 1) / height;
    launch(job, kernel, &task, groups * (size_t)job->batch, size);
}

static void multiply_vector(BlasJob *job, KernelTask task) {
    View matrix = task.a.view;
    bool on_cpu = job->queue->deviceFlags & coclDeviceIsCpu;
    if (!is_dense(job, task.a) || !is_dense(job, task.b) || !is_dense(job, task.c)) {
        launch_elements(job, KERNEL_multiply, task);
    } else if (on_cpu && matrix.row_step == 1 && matrix.rows >= STRIP) {
        launch_rows(job, KERNEL_sum_strips_down, task, STRIP, 1);
    } else if (on_cpu && matrix.column_step == 1 && task.b.view.row_step == 1) {
        launch_rows(job, KERNEL_sum_strips_across, task, 1, 1);
    } else {
        size_t size = group_size(job, KERNEL_share_rows, GROUP_LIMIT),
               lanes = lanes_for(matrix, size);
        task.option = (int)lanes;
        launch_rows(job, KERNEL_share_rows, task, size / lanes, size);
    }
}

static void multiply_in_parts(BlasJob *job, KernelTask task) {
    for (int done = 0, terms; done < task.a.view.columns; done += terms) {
        terms = task.a.view.columns - done < MOST_TERMS ? task.a.view.columns - done : MOST_TERMS;
        run_product(job, (KernelTask){block(task.a, 0, done, task.a.view.rows, terms),
                                      row_block(task.b, done, terms), task.c, task.alpha,
                                      done ? ONE : task.beta, 0});
    }
}

void run_product(BlasJob *job, KernelTask task) {
    if (is_zero(task.alpha) || task.a.view.columns == 0) {
        scale_matrix(job, task.c, task.beta);
    } else if (job->queue->deviceFlags & coclDeviceLimitsLoops &&
               task.a.view.columns > MOST_TERMS) {
        multiply_in_parts(job, task);
    } else if (job->batch == 1 &&
               (double)task.c.view.rows * task.c.view.columns * task.a.view.columns <=
                   SMALL_PRODUCT) {
        launch_elements(job, KERNEL_multiply, task);
    } else if (task.c.view.columns == 1) {
        multiply_vector(job, task);
    } else if (!is_dense(job, task.c)) {
        launch_elements(job, KERNEL_multiply, task);
    } else {
        // CLBlast writes by columns.
        if (task.c.view.rows > 1 && task.c.view.row_step != 1)
            task = (KernelTask){transposed(task.b), transposed(task.a), transposed(task.c),
                                task.alpha,         task.beta,          0};
        if (!is_dense(job, task.a)) task.a = dense_copy(job, SLOT_PRODUCT_A, task.a);
        if (!is_dense(job, task.b)) task.b = dense_copy(job, SLOT_PRODUCT_B, task.b);
        clblast_gemm(job, &task);
    }
}

// The other half of a is never multiplied: its zeros would turn an infinity of b into NaNs.
static void multiply_triangle(BlasJob *job, KernelTask task, int start, int order) {
    if (order <= SMALL_FACTOR || task.c.view.columns == 1) {
        launch_elements(job, KERNEL_multiply,
                        (KernelTask){block(task.a, start, start, order, order),
                                     row_block(task.b, start, order),
                                     row_block(task.c, start, order), task.alpha, ZERO, 0});
        return;
    }
    int first = first_half(order, SMALL_FACTOR), second = order - first;
    multiply_triangle(job, task, start, first);
    multiply_triangle(job, task, start + first, second);
    bool lower = task.a.view.above == 0;
    int row = lower ? start + first : start, rows = lower ? second : first;
    int column = lower ? start : start + first, columns = order - rows;
    run_product(job, (KernelTask){block(task.a, row, column, rows, columns),
                                  row_block(task.b, column, columns), row_block(task.c, row, rows),
                                  task.alpha, ONE, 0});
}

void run_triangular_product(BlasJob *job, KernelTask task) {
    if (is_zero(task.alpha)) {
        scale_matrix(job, task.c, ZERO);
        return;
    }
    if (task.b.memory == task.c.memory) task.b = dense_copy(job, SLOT_ROUTINE, task.b);
    multiply_triangle(job, task, 0, task.a.view.rows);
}

// The factor of an update's second term.
static Number mirror_factor(KernelTask task) {
    if (!(task.option & UPDATE_MIRRORS)) return ZERO;
    return (Number){task.alpha.re,
                    task.option & UPDATE_CONJUGATES ? -task.alpha.im : task.alpha.im};
}

void run_vector_update(BlasJob *job, KernelTask task) {
    if (is_zero(task.alpha)) return;
    task.beta = mirror_factor(task);
    task.option &= UPDATE_CONJUGATES;
    launch_elements(job, KERNEL_update, task);
}

// result = beta result + the block of the update whose corner is at (row, column).
static void update_block(BlasJob *job, KernelTask task, int row, int column, DeviceMatrix result,
                         Number beta) {
    for (int term = 0; term < (task.option & UPDATE_MIRRORS ? 2 : 1); term++) {
        DeviceMatrix left = row_block(term ? task.b : task.a, row, result.view.rows);
        DeviceMatrix right =
            transposed(row_block(term ? task.a : task.b, column, result.view.columns));
        if (task.option & UPDATE_CONJUGATES) right.view.flags ^= VIEW_CONJUGATED;
        run_product(job, (KernelTask){left, right, result, term ? mirror_factor(task) : task.alpha,
                                      term ? ONE : beta, 0});
    }
}

static void update_triangle(BlasJob *job, KernelTask task, int start, int order) {
    if (order <= SMALL_UPDATE) {
        DeviceMatrix square = scratch_matrix(job, SLOT_ROUTINE, order, order);
        DeviceMatrix corner = block(task.c, start, start, order, order);
        update_block(job, task, start, start, square, ZERO);
        run_sum(job, (KernelTask){square, corner, corner, ONE, task.beta, 0});
        return;
    }
    int first = order / 2, second = order - first, middle = start + first;
    update_triangle(job, task, start, first);
    update_triangle(job, task, middle, second);
    if (task.c.view.above == 0)
        update_block(job, task, middle, start, block(task.c, middle, start, second, first),
                     task.beta);
    else
        update_block(job, task, start, middle, block(task.c, start, middle, first, second),
                     task.beta);
}

void run_matrix_update(BlasJob *job, KernelTask task) {
    if (is_zero(task.alpha) || task.a.view.columns == 0)
        scale_matrix(job, task.c, task.beta);
    else
        update_triangle(job, task, 0, task.c.view.rows);
}

static void solve(BlasJob *job, DeviceMatrix a, DeviceMatrix x) {
    int order = a.view.rows, small = SOLVE_ORDER(job->precision->size);
    if (order <= small) {
        size_t groups = ((size_t)x.view.columns + TILE_SIDES - 1) / TILE_SIDES;
        size_t size = prefers_loops(job)                     ? 1
                      : x.view.columns == 1 && order <= TILE ? TILE
                                                             : TILE * TILE_SIDES;
        launch(job, KERNEL_substitute, &(KernelTask){.a = a, .c = x}, groups * (size_t)job->batch,
               group_size(job, KERNEL_substitute, size));
        return;
    }
    // The early rows are those that depend on no others.
    int early = first_half(order, small), late = order - early;
    int early_row = a.view.above == 0 ? 0 : late, late_row = a.view.above == 0 ? early : 0;
    DeviceMatrix known = row_block(x, early_row, early), unknown = row_block(x, late_row, late);
    solve(job, block(a, early_row, early_row, early, early), known);
    run_product(job, (KernelTask){block(a, late_row, early_row, late, early), known, unknown,
                                  MINUS_ONE, ONE, 0});
    solve(job, block(a, late_row, late_row, late, late), unknown);
}

void run_solve(BlasJob *job, KernelTask task) {
    scale_matrix(job, task.c, task.alpha);
    if (!is_zero(task.alpha)) solve(job, task.a, task.c);
}
