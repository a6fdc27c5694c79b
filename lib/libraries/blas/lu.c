// cuBLAS's batched LU factorisation with partial pivoting (getrfBatched), and the solving of
// systems and inverting of matrices with its factors. The kernels are in lu.cl.
#include "blas.h"

// They pass as floats, which have their size and are never converted.
Matrix integer_lists(const int *pointer, int length) {
    Matrix lists = vector(CUDA_R_32F, pointer, length, 1);
    lists.view.batch_step = length;
    lists.is_strided = true;
    return lists;
}

void run_factorisation(BlasJob *job, KernelTask task) {
    size_t size = group_size(job, KERNEL_factor, GROUP_LIMIT);
    while (size > 8 && size >= 2 * (size_t)task.c.view.rows) size /= 2;
    launch(job, KERNEL_factor, &task, (size_t)job->batch, size);
}

void run_factored_solve(BlasJob *job, KernelTask task) {
    bool is_transposed = task.option;
    DeviceMatrix lower = task.a, upper = task.a;
    lower.view.above = upper.view.below = 0;
    (is_transposed ? &upper : &lower)->view.flags |= VIEW_UNIT;
    int columns = task.b.memory ? task.c.view.columns : 0;
    if (!is_transposed) launch_over(job, KERNEL_exchange_rows, &task, columns, 1);
    run_solve(job, (KernelTask){.a = lower, .c = task.c, .alpha = ONE});
    run_solve(job, (KernelTask){.a = upper, .c = task.c, .alpha = ONE});
    if (is_transposed) launch_over(job, KERNEL_exchange_rows, &task, columns, 1);
}

void run_factored_inverse(BlasJob *job, KernelTask task) {
    DeviceMatrix identity = task.c;
    identity.view.below = identity.view.above = -1;
    identity.view.flags = VIEW_UNIT;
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
