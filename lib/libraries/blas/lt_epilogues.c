// Runs cuBLASLt's product, d = alpha a b + beta c, and then its epilogue: a bias, an activation or
// its gradient, and sums for the bias's gradient. Each is a pass over d in the precision that
// computes, so a narrow d is rounded once. The scales of a, b and c are folded into alpha and beta.
#include "lt.h"

#include <string.h>

#include "libraries/common/contexts.h"
#include "libraries/common/work.h"

typedef struct {
    BlasJob job;
    LtWork work;
    DeviceMatrix stored[LT_OPERANDS];
} LtRun;

static DeviceMatrix widen(LtRun *run, int operand, ScratchSlot slot, bool is_read) {
    return widen_operand(&run->job, slot, &run->work.matrices[operand], run->stored[operand],
                         is_read);
}

static void narrow(LtRun *run, int operand, DeviceMatrix wide) {
    narrow_operand(&run->job, &run->work.matrices[operand], run->stored[operand], wide);
}

static void add_bias(LtRun *run, DeviceMatrix d) {
    DeviceMatrix bias = widen(run, LT_BIAS, SLOT_ADDEND, true);
    bias.view.columns = d.view.columns;
    bias.view.column_step = 0;
    run_sum(&run->job, (KernelTask){d, bias, d, ONE, ONE, 0});
}

static void sum_rows_into_bias(LtRun *run, DeviceMatrix matrix) {
    DeviceMatrix sums = widen(run, LT_BIAS, SLOT_ADDEND, false);
    DeviceMatrix ones = scratch_matrix(&run->job, SLOT_ROUTINE, matrix.view.columns, 1);
    launch_elements(&run->job, KERNEL_fill, (KernelTask){.c = ones, .alpha = ONE});
    run_product(&run->job, (KernelTask){matrix, ones, sums, ONE, ZERO, 0});
    narrow(run, LT_BIAS, sums);
}

// The auxiliary matrix keeps what an activation's gradient will need.
static void activate(LtRun *run, DeviceMatrix d) {
    BlasJob *job = &run->job;
    DeviceMatrix aux = run->stored[LT_AUX];
    int epilogue = run->work.epilogue;
    if (epilogue & CUBLASLT_EPILOGUE_RELU) {
        if (aux.memory) launch_elements(job, KERNEL_mark_positive, (KernelTask){.a = d, .c = aux});
        launch_elements(job, KERNEL_relu, (KernelTask){.c = d});
    } else if (epilogue & CUBLASLT_EPILOGUE_GELU) {
        if (aux.memory) store_operand(job, &run->work.matrices[LT_AUX], aux, d);
        launch_elements(job, KERNEL_gelu, (KernelTask){.c = d});
    } else if (epilogue & EPILOGUE_RELU_GRADIENT) {
        launch_elements(job, KERNEL_relu_gradient, (KernelTask){.a = aux, .c = d});
    } else if (epilogue & EPILOGUE_GELU_GRADIENT) {
        launch_elements(job, KERNEL_gelu_gradient,
                        (KernelTask){.a = widen(run, LT_AUX, SLOT_ADDEND, true), .c = d});
    }
}

static void find_largest(LtRun *run, DeviceMatrix d) {
    KernelTask task = {.a = d, .c = run->stored[LT_LARGEST], .alpha = ZERO};
    launch_elements(&run->job, KERNEL_fill, task);
    launch_over(&run->job, KERNEL_raise_to_largest, &task, d.view.rows, d.view.columns);
}

static void multiply(LtRun *run, Number d_scale) {
    BlasJob *job = &run->job;
    const LtWork *work = &run->work;
    DeviceMatrix a = widen(run, LT_A, SLOT_CALL_A, true), b = widen(run, LT_B, SLOT_CALL_B, true);
    DeviceMatrix d = widen(run, LT_D, SLOT_CALL_C, false);
    DeviceMatrix c = widen(run, LT_C, SLOT_ADDEND, true), product = run->stored[LT_PRODUCT];
    if (c.memory || product.memory)
        run_sum(job, (KernelTask){c, product, d, work->beta, product.memory ? ONE : ZERO, 0});
    if (job->status != cudaSuccess) return;
    if (!product.memory)
        run_product(job, (KernelTask){a, b, d, work->alpha, c.memory ? ONE : ZERO, 0});
    if (work->epilogue & CUBLASLT_EPILOGUE_BIAS) add_bias(run, d);
    activate(run, d);
    if (work->epilogue & EPILOGUE_BIAS_GRADIENT) sum_rows_into_bias(run, d);
    if (work->epilogue == CUBLASLT_EPILOGUE_BGRADA) sum_rows_into_bias(run, a);
    if (work->epilogue == CUBLASLT_EPILOGUE_BGRADB) sum_rows_into_bias(run, transposed(b));
    if (run->stored[LT_LARGEST].memory) find_largest(run, d);
    scale_matrix(job, d, d_scale);
    narrow(run, LT_D, d);
}

static bool is_used(const LtWork *work, int operand) {
    bool multiplies = !is_zero(work->alpha) && is_empty(&work->matrices[LT_PRODUCT]);
    if (operand == LT_A) return multiplies || work->epilogue == CUBLASLT_EPILOGUE_BGRADA;
    if (operand == LT_B) return multiplies || work->epilogue == CUBLASLT_EPILOGUE_BGRADB;
    return operand != LT_C || !is_zero(work->beta);
}

static bool is_written(const LtWork *work, int operand) {
    if (operand == LT_BIAS) return !(work->epilogue & CUBLASLT_EPILOGUE_BIAS);
    if (operand == LT_AUX)
        return work->epilogue & (CUBLASLT_EPILOGUE_RELU | CUBLASLT_EPILOGUE_GELU);
    return operand >= LT_D;
}

static double scale_of(LtRun *run, int operand) {
    return device_scalar(&run->job, run->work.scales[operand], ONE).re;
}

static cudaError_t perform_passes(const coclQueue *queue, void *data) {
    LtRun run = {.work = *(LtWork *)data};
    LtWork *work = &run.work;
    job_begin(&run.job, queue, work->precision);
    run.job.batch = work->batch;
    if (work->scalars_on_device) {
        work->alpha = device_scalar(&run.job, work->alpha_at, ONE);
        work->beta = device_scalar(&run.job, work->beta_at, ZERO);
    }
    work->alpha.re *= scale_of(&run, LT_A) * scale_of(&run, LT_B);
    work->beta.re *= scale_of(&run, LT_C);
    Number d_scale = {scale_of(&run, LT_D), 0};
    for (int i = 0; i < LT_OPERANDS; i++) {
        const Matrix *matrix = &work->matrices[i];
        run.stored[i] = is_used(work, i)
                            ? find_operand(&run.job, matrix, matrix->pointer, work->batch,
                                           is_written(work, i) ? coclAccessWrite : coclAccessRead)
                            : (DeviceMatrix){.view = matrix->view};
    }
    multiply(&run, d_scale);
    return job_end(&run.job);
}

// The product as a call of cuBLAS, with `factors` as room for scalars from the host.
static Call plain_call(const LtWork *work, Matrix result, Number factors[2]) {
    Call call = gemm_call(work->precision, work->alpha_at, work->matrices[LT_A],
                          work->matrices[LT_B], work->beta_at, result);
    call.is_batched = true;
    call.batch = work->batch;
    if (work->scalars_on_device) return call;
    call.alpha = scalar(CUDA_R_64F, &factors[0]);
    call.beta = scalar(CUDA_R_64F, &factors[1]);
    factors[0] = work->alpha;
    factors[1] = work->beta;
    return call;
}

static bool has_only_product(const LtWork *work) {
    const Matrix *c = &work->matrices[LT_C], *d = &work->matrices[LT_D];
    return work->epilogue == CUBLASLT_EPILOGUE_DEFAULT && is_empty(&work->matrices[LT_LARGEST]) &&
           !work->scales[LT_C].given &&
           ((c->pointer == d->pointer && memcmp(&c->view, &d->view, sizeof(View)) == 0) ||
            (!work->scalars_on_device && is_zero(work->beta)));
}

// Factors that can be read in place are multiplied first, into d or else into floats.
cudaError_t perform_product(const coclQueue *queue, void *data) {
    LtWork work = *(LtWork *)data;
    Number factors[2];
    Call call = plain_call(&work, work.matrices[LT_D], factors);
    if (work.scales[LT_A].given || work.scales[LT_B].given ||
        !runs_in_place(&call, queue->deviceFlags))
        return perform_passes(queue, &work);
    struct cublasContext settings = {queue->stream, .pointer_mode = work.scalars_on_device
                                                                        ? CUBLAS_POINTER_MODE_DEVICE
                                                                        : CUBLAS_POINTER_MODE_HOST};
    if (has_only_product(&work)) return enqueue_call(&settings, call);
    if (work.precision != CUDA_R_32F) return perform_passes(queue, &work);

    Work steps = {.stream = queue->stream};
    int m = call.c.view.rows, n = call.c.view.columns;
    size_t bytes;
    if (__builtin_mul_overflow((size_t)m * (size_t)n * sizeof(float), (size_t)work.batch, &bytes))
        return cudaErrorMemoryAllocation;
    call.c = dense(CUDA_R_32F, work_scratch(&steps, bytes), CUBLAS_OP_N, m, n, m);
    call.c.view.batch_step = (Index)m * n;
    call.beta.given = false;
    work.matrices[LT_PRODUCT] = call.c;
    if (steps.status == cudaSuccess && work_check(&steps, enqueue_call(&settings, call)))
        work_check(&steps, with_queue(queue->stream, perform_passes, &work));
    return work_finish(&steps);
}
