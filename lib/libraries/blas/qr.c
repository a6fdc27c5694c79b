// cuBLAS's batched QR factorisation by Householder reflections (geqrfBatched), and the solving of
// least-squares problems with it (gelsBatched). The factors are stored as in LAPACK: R above the
// diagonal and on it, and below it each reflector's vector, whose first element is an implied 1.
// The kernels are in qr.cl.
#include "blas.h"

// The most rows on a device that limits loops: a work-item passes over a column twice.
#define MOST_ROWS 16384

// Factors `matrix`, and applies each reflector to `sides` too, if that exists.
static void factor(BlasJob *job, DeviceMatrix matrix, DeviceMatrix scales, DeviceMatrix sides) {
    int m = matrix.view.rows, n = matrix.view.columns;
    if (job->queue->deviceFlags & coclDeviceLimitsLoops && m > MOST_ROWS)
        job->status = cudaErrorNotSupported;
    for (int step = 0; step < scales.view.rows; step++) {
        KernelTask task = {.a = block(matrix, step, step, m - step, 1),
                           .b = block(scales, step, 0, 1, 1)};
        launch_over(job, KERNEL_make_reflector, &task, 1, 1);
        task.c = block(matrix, step, step + 1, m - step, n - step - 1);
        launch_over(job, KERNEL_reflect, &task, task.c.view.columns, 1);
        task.c = block(sides, step, 0, m - step, sides.view.columns);
        launch_over(job, KERNEL_reflect, &task, task.c.view.columns, 1);
    }
}

void run_qr(BlasJob *job, KernelTask task) { factor(job, task.c, task.b, (DeviceMatrix){0}); }

void run_least_squares(BlasJob *job, KernelTask task) {
    int n = task.a.view.columns;
    factor(job, task.a, scratch_matrix(job, SLOT_ROUTINE, n, 1), task.c);
    DeviceMatrix upper = block(task.a, 0, 0, n, n);
    upper.view.below = 0;
    run_zero_search(job, (KernelTask){.a = upper, .c = task.b});
    run_solve(job, (KernelTask){
                       .a = upper, .c = block(task.c, 0, 0, n, task.c.view.columns), .alpha = ONE});
}
