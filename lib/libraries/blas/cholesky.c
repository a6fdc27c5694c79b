// Cholesky's factorisation, for cuSOLVER. It is here because it is made of the same steps as LU:
// the matrix is halved until it fits a tile, which one work-group factors (cholesky.cl).
#include "blas.h"

static DeviceMatrix conjugated(const BlasJob *job, DeviceMatrix matrix) {
    if (job->precision->is_complex) matrix.view.flags ^= VIEW_CONJUGATED;
    return matrix;
}

static void factor(BlasJob *job, DeviceMatrix lower, DeviceMatrix failures) {
    int order = lower.view.rows;
    if (order <= TILE) {
        launch(job, KERNEL_factor_definite, &(KernelTask){.b = failures, .c = lower},
               (size_t)job->batch,
               group_size(job, KERNEL_factor_definite, prefers_loops(job) ? 1 : GROUP_LIMIT));
        return;
    }
    int first = first_half(order, TILE), second = order - first;
    DeviceMatrix top = block(lower, 0, 0, first, first);
    DeviceMatrix side = block(lower, first, 0, second, first);
    DeviceMatrix rest = block(lower, first, first, second, second);
    factor(job, top, failures);
    run_solve(job, (KernelTask){.a = conjugated(job, top), .c = transposed(side), .alpha = ONE});
    run_matrix_update(job, (KernelTask){side, side, rest, MINUS_ONE, ONE,
                                        job->precision->is_complex ? UPDATE_CONJUGATES : 0});
    factor(job, rest, failures);
}

// The transpose of an upper factor is the lower factor of the matrix's transpose.
void run_cholesky(BlasJob *job, KernelTask task) {
    factor(job, task.c.view.above == 0 ? task.c : transposed(task.c), task.b);
}

void run_cholesky_solve(BlasJob *job, KernelTask task) {
    run_solve(job, task);
    task.a = conjugated(job, transposed(task.a));
    run_solve(job, task);
}
