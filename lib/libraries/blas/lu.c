// LU factorisation with partial pivoting, for cuBLAS's getrfBatched and cuSOLVER's getrf, and the
// solving of systems and inverting of matrices with its factors. The columns are halved until they
// make a panel, which one work-group factors (lu.cl). So most of the arithmetic is in products.
#include "blas.h"

// A panel has so few columns, or else so few rows.
#define PANEL_COLUMNS 32
#define PANEL_ROWS 128
// The most rows for each work-item, on a device that limits loops.
#define MOST_ROWS 64

static void exchange_rows(BlasJob *job, DeviceMatrix pivots, DeviceMatrix matrix, bool undoes) {
    if (!pivots.memory) return;
    launch_over(job, KERNEL_exchange_rows,
                &(KernelTask){.b = pivots, .c = matrix, .option = undoes}, matrix.view.columns, 1);
}

static void factor_panel(BlasJob *job, KernelTask task, int start, int width) {
    DeviceMatrix whole = task.c, pivots = block(task.a, start, 0, width, 1);
    int rows = whole.view.rows, end = start + width;
    size_t size = group_size(job, KERNEL_factor, prefers_loops(job) ? 32 : PANEL_GROUP_LIMIT);
    while (size > 32 && size >= 2 * (size_t)(rows - start)) size /= 2;
    if (job->queue->deviceFlags & coclDeviceLimitsLoops && (size_t)rows > MOST_ROWS * size &&
        start == 0)
        job->status = cudaErrorNotSupported;
    task.c = block(whole, start, start, rows - start, width);
    launch(job, KERNEL_factor, &task, (size_t)job->batch, size);
    exchange_rows(job, pivots, block(whole, 0, 0, rows, start), false);
    exchange_rows(job, pivots, block(whole, 0, end, rows, whole.view.columns - end), false);
}

// Takes `done` factored columns, from `start` on, out of the `width` that follow them.
static void eliminate(BlasJob *job, DeviceMatrix whole, int start, int done, int width) {
    int next = start + done, below = whole.view.rows - next;
    DeviceMatrix lower = block(whole, start, start, done, done);
    DeviceMatrix upper = block(whole, start, next, done, width);
    lower.view.above = 0;
    lower.view.flags = VIEW_UNIT;
    run_solve(job, (KernelTask){.a = lower, .c = upper, .alpha = ONE});
    if (below == 0) return;
    run_product(job, (KernelTask){block(whole, next, start, below, done), upper,
                                  block(whole, next, next, below, width), MINUS_ONE, ONE, 0});
}

static void factor_columns(BlasJob *job, KernelTask task, int start, int width) {
    if (width <= PANEL_COLUMNS || task.c.view.rows - start <= PANEL_ROWS) {
        factor_panel(job, task, start, width);
        return;
    }
    int first = first_half(width, PANEL_COLUMNS);
    factor_columns(job, task, start, first);
    eliminate(job, task.c, start, first, width - first);
    factor_columns(job, task, start + first, width - first);
}

void run_factorisation(BlasJob *job, KernelTask task) {
    int rows = task.c.view.rows, columns = task.c.view.columns;
    factor_columns(job, task, 0, rows < columns ? rows : columns);
    if (columns > rows) eliminate(job, task.c, 0, rows, columns - rows);
}

void run_factored_solve(BlasJob *job, KernelTask task) {
    bool is_transposed = task.option;
    DeviceMatrix lower = task.a, upper = task.a;
    lower.view.above = upper.view.below = 0;
    (is_transposed ? &upper : &lower)->view.flags |= VIEW_UNIT;
    if (!is_transposed) exchange_rows(job, task.b, task.c, false);
    run_solve(job, (KernelTask){.a = lower, .c = task.c, .alpha = ONE});
    run_solve(job, (KernelTask){.a = upper, .c = task.c, .alpha = ONE});
    if (is_transposed) exchange_rows(job, task.b, task.c, true);
}

void run_factored_inverse(BlasJob *job, KernelTask task) {
    DeviceMatrix identity = {task.c.memory, .view = identity_view(task.c.view)};
    run_sum(job, (KernelTask){.a = identity, .c = task.c, .alpha = ONE});
    run_factored_solve(job, task);
}

void run_inverse(BlasJob *job, KernelTask task) {
    DeviceMatrix factors = dense_copy(job, SLOT_ROUTINE, task.a);
    DeviceMatrix pivots = scratch_matrix(job, SLOT_ADDEND, task.a.view.rows, 1);
    run_factorisation(job, (KernelTask){.a = pivots, .b = task.b, .c = factors});
    run_factored_inverse(job, (KernelTask){.a = factors, .b = pivots, .c = task.c});
}

void run_zero_search(BlasJob *job, KernelTask task) {
    launch_elements(job, KERNEL_find_zero, task);
}
