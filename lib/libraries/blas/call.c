// Every cuBLAS function describes its arguments as a Call (blas.h). This file puts the Call in the
// handle's stream and runs its routine. Every argument is checked, and all memory found, before
// anything is written.
#include <stdlib.h>
#include <string.h>

#include "blas.h"
#include "libraries/common/contexts.h"
#include "libraries/common/statuses.h"

enum { A, B, C, OPERANDS };

// Plain data, so that a graph can keep it.
typedef struct {
    Call call;
    Number alpha, beta;
    bool scalars_on_device, result_on_host, is_in_place;
} CallWork;

cublasStatus_t status_of(cudaError_t error) {
    static const StatusCodes codes = {
        .invalid_value = CUBLAS_STATUS_INVALID_VALUE,
        .out_of_memory = CUBLAS_STATUS_ALLOC_FAILED,
        .not_supported = CUBLAS_STATUS_NOT_SUPPORTED,
        .lacks_doubles = CUBLAS_STATUS_ARCH_MISMATCH,
        .failed = CUBLAS_STATUS_EXECUTION_FAILED,
    };
    return (cublasStatus_t)library_status(&codes, error);
}

static void run(BlasJob *job, const CallWork *work, const DeviceMatrix stored[OPERANDS]) {
    const Call *call = &work->call;
    if (work->is_in_place) {
        multiply_in_place(
            job, call, (KernelTask){stored[A], stored[B], stored[C], work->alpha, work->beta, 0});
        return;
    }
    bool overwrites =
        call->routine == run_reduction || (call->routine == run_product && is_zero(work->beta));
    // Positions are integers too, but only products compute with integers.
    bool is_position = call->routine == run_reduction && call->option >= LARGEST;
    DeviceMatrix a = widen_operand(job, SLOT_CALL_A, &call->a, stored[A], true);
    DeviceMatrix b = widen_operand(job, SLOT_CALL_B, &call->b, stored[B], true);
    DeviceMatrix c =
        is_position ? stored[C] : widen_operand(job, SLOT_CALL_C, &call->c, stored[C], !overwrites);
    if (is_position) c.view.format = type_info(call->c.type)->format;
    if (job->status != cudaSuccess) return;
    call->routine(job, (KernelTask){a, b, c, work->alpha, work->beta, call->option});
    if (call->writes_a) narrow_operand(job, &call->a, stored[A], a);
    narrow_operand(job, &call->c, stored[C], c);
}

// As in BLAS, a matrix that is multiplied by zero need not exist.
static bool is_used(const CallWork *work, int operand) {
    if (operand == C || work->call.writes_a) return true;
    return !is_zero(operand == B && work->call.routine == run_sum ? work->beta : work->alpha);
}

// A CUDA kernel's launch finds out for itself what it writes.
static coclAccess access_to(const CallWork *work, int operand) {
    const Call *call = &work->call;
    bool writes = operand == A ? call->writes_a : operand == C || call->writes_b;
    return writes && !work->is_in_place ? coclAccessWrite : coclAccessRead;
}

// Gives false, having done nothing, for a batch that does not lie in one allocation.
static bool run_strided(BlasJob *job, const CallWork *work) {
    const Call *call = &work->call;
    const Matrix *matrices[OPERANDS] = {&call->a, &call->b, &call->c};
    size_t result_bytes = type_info(call->c.type)->size;
    DeviceMatrix operands[OPERANDS];
    job->batch = (int)call->batch;
    for (int i = 0; i < OPERANDS; i++) {
        operands[i] = (DeviceMatrix){.view = matrices[i]->view};
        if (i == C && work->result_on_host)
            operands[i].memory = scratch_memory(job, SLOT_RESULT, sizeof(Number));
        else if (is_used(work, i))
            operands[i] = find_operand(job, matrices[i], matrices[i]->pointer, job->batch,
                                       access_to(work, i));
    }
    if (job->status == cudaErrorInvalidValue && call->batch > 1) return false;
    run(job, work, operands);
    if (!work->result_on_host || job->status != cudaSuccess) return true;
    // The pointer may be to managed memory, which a driver must not be the one to touch.
    Number result;
    job_check(job, clEnqueueReadBuffer(job->queue->queue, operands[C].memory, CL_TRUE, 0,
                                       result_bytes, &result, 0, NULL, NULL));
    if (job->status == cudaSuccess) memcpy((void *)call->c.pointer, &result, result_bytes);
    return true;
}

// How many members of a batch, from the first, lie evenly spaced in the same buffers. For a CUDA
// kernel they must be in the same allocations too.
static int even_run(const CallWork *work, DeviceMatrix (*members)[OPERANDS], int count) {
    for (int i = 0; i < OPERANDS && count > 1; i++) {
        Index step = members[1][i].view.offset - members[0][i].view.offset;
        int length = 1;
        while (length < count && step >= 0 && step <= INT_MAX / 2 / length &&
               members[length][i].memory == members[0][i].memory &&
               (!work->is_in_place || members[length][i].limit == members[0][i].limit) &&
               members[length][i].view.offset == members[0][i].view.offset + length * step)
            length++;
        members[0][i].view.batch_step = step;
        count = length;
    }
    return count;
}

// Finds each member of the batch by itself.
static void run_members(BlasJob *job, const CallWork *work) {
    const Call *call = &work->call;
    const Matrix *matrices[OPERANDS] = {&call->a, &call->b, &call->c};
    size_t count = (size_t)call->batch;
    const void **pointers = (const void **)calloc(count, sizeof *pointers);
    DeviceMatrix(*members)[OPERANDS] = calloc(count, sizeof *members);
    if (!pointers || !members) job->status = cudaErrorMemoryAllocation;
    for (int i = 0; i < OPERANDS && job->status == cudaSuccess; i++) {
        bool used = is_used(work, i) && !is_empty(matrices[i]);
        size_t step = (size_t)matrices[i]->view.batch_step * type_info(matrices[i]->type)->size;
        if (used && (matrices[i]->is_strided || !call->has_pointer_arrays))
            for (size_t n = 0; n < count; n++)
                pointers[n] = (const char *)matrices[i]->pointer + n * step;
        else if (used)
            read_device(job, (void *)pointers, matrices[i]->pointer, count * sizeof *pointers);
        for (size_t n = 0; n < count; n++)
            members[n][i] = used
                                ? find_operand(job, matrices[i], pointers[n], 1, access_to(work, i))
                                : (DeviceMatrix){.view = matrices[i]->view};
    }
    // A kernel that has failed may have left pivots that lead anywhere.
    if (job->status == cudaSuccess && call->has_pointer_arrays)
        job->status = cudaStreamSynchronize(job->queue->stream);
    for (int done = 0; done < call->batch && job->status == cudaSuccess; done += job->batch) {
        job->batch = even_run(work, members + done, (int)call->batch - done);
        run(job, work, members[done]);
    }
    free((void *)pointers);
    free(members);
}

static cudaError_t perform(const coclQueue *queue, void *data) {
    CallWork work = *(CallWork *)data;
    BlasJob job;
    work.is_in_place = runs_in_place(&work.call, queue->deviceFlags);
    job_begin(&job, queue, work.is_in_place ? CUDA_R_32F : work.call.precision);
    if (work.scalars_on_device) {
        work.alpha = device_scalar(&job, work.call.alpha, ONE);
        work.beta = device_scalar(&job, work.call.beta, ZERO);
    }
    if (job.status != cudaSuccess) return job_end(&job);
    if (work.call.has_pointer_arrays || !run_strided(&job, &work)) {
        job.status = cudaSuccess;
        run_members(&job, &work);
    }
    return job_end(&job);
}

static bool has_work(const Call *call) {
    return !is_empty(&call->c) && (!call->is_batched || call->batch != 0);
}

static cublasStatus_t check(const Call *call) {
    if (call->a.is_too_large || call->b.is_too_large || call->c.is_too_large ||
        !fits_int(call->batch))
        return CUBLAS_STATUS_NOT_SUPPORTED;
    bool lacks_pointer = !call->c.pointer || (call->alpha.given && !call->alpha.pointer) ||
                         (call->beta.given && !call->beta.pointer);
    if (call->a.invalid || call->b.invalid || call->c.invalid || call->batch < 0 ||
        (has_work(call) && lacks_pointer))
        return CUBLAS_STATUS_INVALID_VALUE;
    return CUBLAS_STATUS_SUCCESS;
}

cudaError_t enqueue_call(const struct cublasContext *handle, Call call) {
    if (!call.is_batched) call.batch = 1;
    bool on_device = handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE && !call.scalars_on_host;
    CallWork work = {call, ONE, ZERO, on_device, !on_device && call.routine == run_reduction,
                     false};
    if (!on_device && call.alpha.given)
        work.alpha = read_number(call.alpha.pointer, call.alpha.type);
    if (!on_device && call.beta.given) work.beta = read_number(call.beta.pointer, call.beta.type);
    if (!work.result_on_host) return coclStreamEnqueue(handle->stream, perform, &work, sizeof work);

    // The caller reads the result at once, so this can't be left to a graph.
    Number result;
    work.call.c.pointer = &result;
    cudaError_t status = with_queue(handle->stream, perform, &work);
    // This gives managed memory back to the host, and the result may belong there.
    if (status == cudaSuccess) status = cudaStreamSynchronize(handle->stream);
    if (status == cudaSuccess)
        memcpy((void *)call.c.pointer, &result, type_info(call.c.type)->size);
    return status;
}

static cudaError_t submit_valid(cudaStream_t stream, Call call) {
    return has_work(&call) ? enqueue_call(&(struct cublasContext){.stream = stream}, call)
                           : cudaSuccess;
}

const BlasServices cocl_blas_services = {
    .submit = submit_valid,
    .sum = run_sum,
    .product = run_product,
    .factorisation = run_factorisation,
    .factored_solve = run_factored_solve,
    .cholesky = run_cholesky,
    .cholesky_solve = run_cholesky_solve,
};

cublasStatus_t submit_with(const struct cublasContext *settings, Call call) {
    cublasStatus_t status = check(&call);
    if (status != CUBLAS_STATUS_SUCCESS || !has_work(&call)) return status;
    return settings->takes_host_memory ? submit_copies(call)
                                       : status_of(enqueue_call(settings, call));
}

cublasStatus_t submit(cublasHandle_t handle, Call call) {
    return is_handle(handle) ? submit_with(handle, call) : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t submit_all(cublasHandle_t handle, const Call *calls, size_t count) {
    cublasStatus_t status =
        is_handle(handle) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_INITIALIZED;
    for (size_t i = 0; i < count && status == CUBLAS_STATUS_SUCCESS; i++) status = check(&calls[i]);
    for (size_t i = 0; i < count && status == CUBLAS_STATUS_SUCCESS; i++)
        status = submit_with(handle, calls[i]);
    return status;
}
