// Batches of LU factorisations with partial pivoting, and the systems that they solve.
#include "blas.h"

// They pass as floats, which have their size and are never converted.
Matrix integer_lists(const int *pointer, int length) {
    Matrix lists = vector(CUDA_R_32F, pointer, length, 1);
    lists.view.batch_step = length;
    lists.is_strided = true;
    return lists;
}

void run_factorisation(Job *job, Task task) {
    size_t size = group_size(job, GROUP_LIMIT);
    while (size > 8 && size >= 2 * (size_t)task.c.view.rows) size /= 2;
    launch(job, KERNEL_factor, &task, (size_t)job->batch, size);
}

void run_factored_solve(Job *job, Task task) {
    bool is_transposed = task.option;
    Operand lower = task.a, upper = task.a;
    lower.view.above = upper.view.below = 0;
    (is_transposed ? &upper : &lower)->view.flags |= VIEW_UNIT;
    int columns = task.b.memory ? task.c.view.columns : 0;
    if (!is_transposed) launch_over(job, KERNEL_exchange_rows, &task, columns, 1);
    run_solve(job, (Task){.a = lower, .c = task.c, .alpha = ONE});
    run_solve(job, (Task){.a = upper, .c = task.c, .alpha = ONE});
    if (is_transposed) launch_over(job, KERNEL_exchange_rows, &task, columns, 1);
}
