// Takes a Call from an API function to its routine. Every argument is checked, and all memory
// found, before anything is written. Operands in a storage format, such as half, are converted to
// the routine's precision on the way in and back on the way out.
#include <limits.h>
#include <stdlib.h>

#include "blas.h"

enum { A, B, C, OPERANDS };

// Plain data, so that a graph can keep it.
typedef struct {
    Call call;
    Number alpha, beta;
    bool scalars_on_device, result_on_host;
} Work;

cublasStatus_t status_of(cudaError_t error) {
    switch (error) {
    case cudaSuccess: return CUBLAS_STATUS_SUCCESS;
    case cudaErrorInvalidValue: return CUBLAS_STATUS_INVALID_VALUE;
    case cudaErrorMemoryAllocation: return CUBLAS_STATUS_ALLOC_FAILED;
    case cudaErrorNotSupported: return CUBLAS_STATUS_NOT_SUPPORTED;
    case cudaErrorNoKernelImageForDevice: return CUBLAS_STATUS_ARCH_MISMATCH;
    default: return CUBLAS_STATUS_EXECUTION_FAILED;
    }
}

static bool is_empty(const Matrix *matrix) {
    return matrix->view.rows == 0 || matrix->view.columns == 0;
}

// Waits for the stream.
static void read_device(Job *job, void *to, const void *from, size_t bytes) {
    coclBuffer buffer;
    if (job->status == cudaSuccess)
        job->status = coclGetBuffer(job->queue, from, bytes, coclAccessRead, &buffer);
    if (job->status == cudaSuccess)
        job_check(job, clEnqueueReadBuffer(job->queue->queue, buffer.memory, CL_TRUE, buffer.offset,
                                           bytes, to, 0, NULL, NULL));
}

static Number device_scalar(Job *job, Scalar scalar, Number otherwise) {
    if (!scalar.given) return otherwise;
    Number bytes = ZERO;
    read_device(job, &bytes, scalar.pointer, type_info(scalar.type)->size);
    return read_number(&bytes, scalar.type);
}

// Finds `count` matrices that start at the pointer.
static Operand find(Job *job, const Matrix *matrix, const void *pointer, int count,
                    coclAccess access) {
    Operand operand = {NULL, matrix->view};
    if (is_empty(matrix) || job->status != cudaSuccess) return operand;
    Index size = type_info(matrix->type)->size, reach, bytes;
    coclBuffer buffer;
    if (__builtin_mul_overflow(matrix->view.batch_step, count - 1, &reach) ||
        reach < -LLONG_MAX / 32 || reach > LLONG_MAX / 32 ||
        __builtin_mul_overflow(matrix->end + llabs(reach), size, &bytes)) {
        job->status = cudaErrorInvalidValue;
        return operand;
    }
    Index before = reach < 0 ? -reach : 0;
    job->status = coclGetBuffer(job->queue, (const char *)pointer - before * size, (size_t)bytes,
                                access, &buffer);
    if (job->status != cudaSuccess) return operand;
    if ((Index)buffer.offset % size) job->status = cudaErrorInvalidValue;
    operand.memory = buffer.memory;
    operand.view.offset += (Index)buffer.offset / size + before;
    return operand;
}

static bool is_converted(const Call *call, const Matrix *matrix) {
    // Positions are integers too, but only products compute with integers.
    if (matrix->type == CUDA_R_32I && call->routine == run_reduction) return false;
    return !is_empty(matrix) && type_info(matrix->type)->format != FORMAT_NATIVE;
}

static void convert(Job *job, Operand to, Operand from) {
    launch_over(job, KERNEL_convert, &(Task){.a = from, .c = to}, to.view.rows, to.view.columns);
}

static void run(Job *job, const Work *work, const Operand stored[OPERANDS]) {
    const Call *call = &work->call;
    const Matrix *matrices[OPERANDS] = {&call->a, &call->b, &call->c};
    Operand used[OPERANDS], formatted[OPERANDS];
    for (int i = 0; i < OPERANDS; i++) {
        used[i] = formatted[i] = stored[i];
        if (!stored[i].memory || !is_converted(call, matrices[i])) continue;
        formatted[i].view.format = type_info(matrices[i]->type)->format;
        used[i] = scratch_matrix(job, (Slot)(SLOT_CALL_A + i), stored[i].view.rows,
                                 stored[i].view.columns);
        bool overwritten = i == C && (call->routine == run_reduction ||
                                      (call->routine == run_product && is_zero(work->beta)));
        if (!overwritten) convert(job, used[i], formatted[i]);
    }
    if (job->status != cudaSuccess) return;
    call->routine(job, (Task){used[A], used[B], used[C], work->alpha, work->beta, call->option});
    for (int i = 0; i < OPERANDS; i++)
        if (formatted[i].view.format != FORMAT_NATIVE && (i == C || (i == A && call->writes_a)))
            convert(job, formatted[i], used[i]);
}

// As in BLAS, a matrix that is multiplied by zero need not exist.
static bool is_used(const Work *work, int operand) {
    if (operand == C || work->call.writes_a) return true;
    return !is_zero(operand == B && work->call.routine == run_sum ? work->beta : work->alpha);
}

static coclAccess access_to(const Call *call, int operand) {
    return operand == C || (operand == A && call->writes_a) ? coclAccessWrite : coclAccessRead;
}

static void run_strided(Job *job, const Work *work) {
    const Call *call = &work->call;
    const Matrix *matrices[OPERANDS] = {&call->a, &call->b, &call->c};
    size_t result_bytes = type_info(call->c.type)->size;
    Operand operands[OPERANDS];
    job->batch = call->batch;
    for (int i = 0; i < OPERANDS; i++) {
        operands[i] = (Operand){NULL, matrices[i]->view};
        if (i == C && work->result_on_host)
            operands[i].memory = scratch_memory(job, SLOT_RESULT, sizeof(Number));
        else if (is_used(work, i))
            operands[i] =
                find(job, matrices[i], matrices[i]->pointer, call->batch, access_to(call, i));
    }
    run(job, work, operands);
    if (work->result_on_host && job->status == cudaSuccess)
        job_check(job, clEnqueueReadBuffer(job->queue->queue, operands[C].memory, CL_TRUE, 0,
                                           result_bytes, (void *)call->c.pointer, 0, NULL, NULL));
}

// How many members of a batch, from the first, lie evenly spaced in the same buffers.
static int even_run(Operand (*members)[OPERANDS], int count) {
    for (int i = 0; i < OPERANDS && count > 1; i++) {
        Index step = members[1][i].view.offset - members[0][i].view.offset;
        int length = 1;
        while (length < count && step >= 0 && step <= INT_MAX / 2 / length &&
               members[length][i].memory == members[0][i].memory &&
               members[length][i].view.offset == members[0][i].view.offset + length * step)
            length++;
        members[0][i].view.batch_step = step;
        count = length;
    }
    return count;
}

static void run_pointer_arrays(Job *job, const Work *work) {
    const Call *call = &work->call;
    const Matrix *matrices[OPERANDS] = {&call->a, &call->b, &call->c};
    size_t count = (size_t)call->batch;
    const void **pointers = (const void **)calloc(count, sizeof *pointers);
    Operand(*members)[OPERANDS] = calloc(count, sizeof *members);
    if (!pointers || !members) job->status = cudaErrorMemoryAllocation;
    for (int i = 0; i < OPERANDS && job->status == cudaSuccess; i++) {
        bool used = is_used(work, i) && !is_empty(matrices[i]);
        if (used)
            read_device(job, (void *)pointers, matrices[i]->pointer, count * sizeof *pointers);
        for (size_t n = 0; n < count; n++)
            members[n][i] = used ? find(job, matrices[i], pointers[n], 1, access_to(call, i))
                                 : (Operand){NULL, matrices[i]->view};
    }
    for (int done = 0; done < call->batch && job->status == cudaSuccess; done += job->batch) {
        job->batch = even_run(members + done, call->batch - done);
        run(job, work, members[done]);
    }
    free((void *)pointers);
    free(members);
}

static cudaError_t perform(const coclQueue *queue, void *data) {
    Work work = *(Work *)data;
    Job job;
    job_begin(&job, queue, work.call.precision);
    if (work.scalars_on_device) {
        work.alpha = device_scalar(&job, work.call.alpha, ONE);
        work.beta = device_scalar(&job, work.call.beta, ZERO);
    }
    if (work.call.has_pointer_arrays)
        run_pointer_arrays(&job, &work);
    else
        run_strided(&job, &work);
    return job_end(&job);
}

cublasStatus_t submit(cublasHandle_t handle, Call call) {
    if (!is_handle(handle)) return CUBLAS_STATUS_NOT_INITIALIZED;
    if (!call.is_batched) call.batch = 1;
    if (call.a.invalid || call.b.invalid || call.c.invalid || call.batch < 0)
        return CUBLAS_STATUS_INVALID_VALUE;
    if (is_empty(&call.c) || call.batch == 0) return CUBLAS_STATUS_SUCCESS;
    if (!call.c.pointer || (call.alpha.given && !call.alpha.pointer) ||
        (call.beta.given && !call.beta.pointer))
        return CUBLAS_STATUS_INVALID_VALUE;

    bool on_device = handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE && !call.scalars_on_host;
    Work work = {call, ONE, ZERO, on_device, !on_device && call.routine == run_reduction};
    if (!on_device && call.alpha.given)
        work.alpha = read_number(call.alpha.pointer, call.alpha.type);
    if (!on_device && call.beta.given) work.beta = read_number(call.beta.pointer, call.beta.type);
    if (!work.result_on_host)
        return status_of(coclStreamEnqueue(handle->stream, perform, &work, sizeof work));

    // The caller reads the result at once, so this can't be left to a graph.
    coclQueue queue;
    cudaError_t status = coclStreamBegin(handle->stream, &queue);
    if (status != cudaSuccess) return status_of(status);
    status = perform(&queue, &work);
    cudaError_t ended = coclStreamEnd(&queue);
    return status_of(status != cudaSuccess ? status : ended);
}
