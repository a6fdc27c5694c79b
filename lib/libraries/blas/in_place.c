// Hands a product to the kernels that cocl's libraries share (gemm.h), where they do better than
// CLBlast. They read halves, bfloats and bytes in place, split a long sum over several blocks, and
// compute doubles on any device. They are CUDA kernels, and a launch may move the stream to another
// OpenCL queue. So only a product that is a whole call goes there, and nothing follows it in a job.
#include "blas.h"
#include "libraries/gemm/gemm.h"

static bool is_plain(View view) {
    return !view.flags && !view.row_packing && !view.column_packing && view.below == INT_MAX &&
           view.above == INT_MAX;
}

static Gemm describe(const Call *call, View a, View b, View c) {
    return (Gemm){.factors = call->a.type,
                  .results = call->c.type,
                  .rows = gemm_index(c.rows, (int)a.row_step, (int)c.row_step),
                  .columns = gemm_index(c.columns, (int)b.column_step, (int)c.column_step),
                  .depth = gemm_index(a.columns, (int)a.column_step, (int)b.row_step),
                  .a_batch_step = a.batch_step,
                  .b_batch_step = b.batch_step,
                  .c_batch_step = c.batch_step};
}

// CLBlast gives a work-group to each tile of the result, so a small result leaves a GPU idle.
static bool is_skinny(const Call *call) {
    View c = call->c.view;
    double results = (double)c.rows * c.columns * (double)call->batch;
    return c.columns > 1 && call->a.view.columns >= 1024 && results <= 256 * 1024;
}

bool runs_in_place(const Call *call, unsigned device_flags) {
    if (call->routine != run_product || call->a.type != call->b.type || !is_plain(call->a.view) ||
        !is_plain(call->b.view) || !is_plain(call->c.view))
        return false;
    Gemm gemm = describe(call, call->a.view, call->b.view, call->c.view);
    if (!gemm_is_supported(&gemm)) return false;
    if (type_info(call->precision)->is_double && !(device_flags & coclDeviceHasFp64)) return true;
    if (device_flags & coclDeviceLimitsLoops && call->a.view.columns > MOST_TERMS) return false;
    return call->a.type != call->precision ||
           (!(device_flags & coclDeviceIsCpu) && !call->has_pointer_arrays && is_skinny(call));
}

void multiply_in_place(BlasJob *job, const Call *call, KernelTask task) {
    if (job->status != cudaSuccess) return;
    Gemm gemm = describe(call, task.a.view, task.b.view, task.c.view);
    gemm.a = task.a.corner;
    gemm.b = task.b.corner;
    gemm.c = (void *)task.c.corner;
    gemm.batch = job->batch;
    gemm.alpha = task.a.view.columns ? task.alpha.re : 0;
    gemm.beta = task.beta.re;
    Work work = {.stream = job->queue->stream};
    work_gemm(&work, &gemm);
    job->status = work_finish(&work);
}
