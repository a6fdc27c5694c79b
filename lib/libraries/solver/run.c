// Checks a Problem (solver.h), puts it in the handle's stream, and runs it on the device or on the
// host's copies of its matrices. All its memory is found before anything is written.
#include <stdlib.h>

#include "host.h"
#include "libraries/common/contexts.h"
#include "libraries/common/statuses.h"

// With no more elements than this, the host is done before the device would be.
#define SMALL_PROBLEM (96 * 96)
// LAPACK's blocks are no wider than this.
#define WIDEST_BLOCK 64

void run_blas(Work *work, Call call) {
    if (work->status == cudaSuccess) work->status = cocl_blas_services.submit(work->stream, call);
}

void copy_matrix(Work *work, Matrix to, Matrix from) {
    run_blas(work,
             (Call){.routine = cocl_blas_services.sum, .precision = to.type, .a = from, .c = to});
}

static Index members(const Problem *problem, const Matrix *matrix) {
    return !problem->is_batched ? 1 : matrix->view.batch_step ? problem->batch : 1;
}

void clear_info(const Problem *problem, Work *work) {
    const Matrix *info = &problem->info.matrix;
    if (!is_empty(info))
        work_fill(work, (void *)info->pointer, 0, (size_t)members(problem, info) * sizeof(int));
}

// Copies every member of an operand to the host, or back.
static void transfer(Work *work, const Matrix *matrix, Index count, HostMatrix copy, bool to_host) {
    View view = matrix->view.row_step == 1 ? matrix->view : transposed_view(matrix->view);
    size_t size = type_info(matrix->type)->size, width = (size_t)view.rows * size;
    size_t pitch = (size_t)view.column_step * size, height = (size_t)view.columns;
    if (view.batch_step == view.column_step * view.columns) height *= (size_t)count, count = 1;
    for (Index n = 0; n < count && work->status == cudaSuccess; n++) {
        char *device = (char *)matrix->pointer + (size_t)(n * view.batch_step) * size;
        char *host = (char *)copy.data + (size_t)n * width * height;
        work->status = cudaMemcpy2DAsync(to_host ? host : device, to_host ? width : pitch,
                                         to_host ? device : host, to_host ? pitch : width, width,
                                         height, cudaMemcpyDefault, work->stream);
    }
}

static void transfer_all(const Problem *problem, Work *work, const HostJob *copies, Use use) {
    for (int i = 0; i < OPERANDS; i++) {
        const Matrix *matrix = &problem->operands[i].matrix;
        if (problem->operands[i].use & use && !is_empty(matrix))
            transfer(work, matrix, members(problem, matrix), copies->matrices[i], use == READS);
    }
    work_check(work, cudaStreamSynchronize(work->stream));
}

static void make_copies(const Problem *problem, Work *work, HostJob *copies) {
    Index longest = 0;
    for (int i = 0; i < OPERANDS; i++) {
        const Matrix *matrix = &problem->operands[i].matrix;
        int rows = matrix->view.rows, columns = matrix->view.columns;
        size_t count = (size_t)rows * (size_t)columns * (size_t)members(problem, matrix);
        void *data = calloc(count + 1, type_info(matrix->type)->size);
        if (!data) work_check(work, cudaErrorMemoryAllocation);
        copies->matrices[i] = (HostMatrix){data, rows, columns, rows ? rows : 1};
        longest = most(longest, most(rows, columns));
    }
    // Beyond some millions of elements, LAPACK can make do with narrower blocks.
    Index blocked = least((2 * longest + WIDEST_BLOCK + 1) * WIDEST_BLOCK, 1 << 24);
    copies->work_size = (int)least(most(blocked, 2 * longest), INT_MAX);
    copies->work = malloc((size_t)copies->work_size * type_info(problem->type)->size);
    if (!copies->work) work_check(work, cudaErrorMemoryAllocation);
}

static void run_member(const Problem *problem, Work *work, HostJob job, Index member) {
    job.member = member;
    for (int i = 0; i < OPERANDS; i++) {
        const Matrix *matrix = &problem->operands[i].matrix;
        if (members(problem, matrix) > 1 && !is_empty(matrix))
            job.matrices[i].data =
                cell(matrix->type, job.matrices[i], 0, member * matrix->view.columns);
    }
    int info = problem->host(problem, &job);
    if (info < 0)
        work_check(work, info == NO_MEMORY ? cudaErrorMemoryAllocation : cudaErrorInvalidValue);
    *(int *)job.info.data = info;
}

static void run_on_host(const Problem *problem, Work *work) {
    HostJob copies = {.type = problem->type};
    make_copies(problem, work, &copies);
    transfer_all(problem, work, &copies, READS);
    for (Index n = 0; n < (problem->is_batched ? problem->batch : 1); n++)
        if (work->status == cudaSuccess) run_member(problem, work, copies, n);
    transfer_all(problem, work, &copies, WRITES);
    for (int i = 0; i < OPERANDS; i++) free(copies.matrices[i].data);
    free(copies.work);
}

static void find_memory(const Problem *problem, Work *work, const coclQueue *queue) {
    for (int i = 0; i < OPERANDS; i++) {
        const Matrix *matrix = &problem->operands[i].matrix;
        // cuBLAS follows arrays of pointers itself.
        if (is_empty(matrix) || (problem->has_pointer_arrays && matrix != &problem->info.matrix))
            continue;
        Index elements, bytes;
        coclBuffer buffer;
        bool overflows =
            __builtin_mul_overflow(matrix->view.batch_step, members(problem, matrix) - 1,
                                   &elements) ||
            __builtin_add_overflow(elements, matrix->end, &elements) ||
            __builtin_mul_overflow(elements, (Index)type_info(matrix->type)->size, &bytes);
        work_check(work, overflows ? cudaErrorInvalidValue
                                   : coclGetBuffer(queue, matrix->pointer, (size_t)bytes,
                                                   coclAccessRead, &buffer));
    }
}

static bool suits_device(const Problem *problem, const coclQueue *queue) {
    if (!problem->device || !problem->host) return problem->device;
    if (type_info(problem->type)->is_double && !(queue->deviceFlags & coclDeviceHasFp64))
        return false;
    double elements = 0;
    for (int i = 0; i < OPERANDS; i++) {
        View view = problem->operands[i].matrix.view;
        elements += (double)view.rows * view.columns;
    }
    return elements > SMALL_PROBLEM;
}

static cudaError_t perform(const coclQueue *queue, void *data) {
    const Problem *problem = data;
    Work work = {.stream = queue->stream};
    find_memory(problem, &work, queue);
    for (int i = 0; i < OPERANDS; i++) {
        const Operand *pivots = &problem->operands[i]; // the high words of 64-bit ones
        if (pivots->use == WRITES && pivots->matrix.view.row_step > 1)
            work_fill(&work, (void *)pivots->matrix.pointer, 0,
                      (size_t)pivots->matrix.end * sizeof(int));
    }
    if (work.status == cudaSuccess)
        (suits_device(problem, queue) ? problem->device : run_on_host)(problem, &work);
    return work_finish(&work);
}

void solve_part(Work *work, const Problem *problem) {
    if (work->status == cudaSuccess)
        work->status = with_queue(work->stream, perform, (void *)problem);
}

static cusolverStatus_t check(cusolverDnHandle_t handle, const Problem *problem) {
    if (!is_dense_handle(handle)) return CUSOLVER_STATUS_NOT_INITIALIZED;
    bool is_invalid = problem->is_invalid || problem->batch < 0;
    bool is_too_large = !fits_int(problem->batch);
    for (int i = 0; i < OPERANDS; i++) {
        is_invalid |= problem->operands[i].matrix.invalid;
        is_too_large |= problem->operands[i].matrix.is_too_large;
    }
    return is_too_large              ? CUSOLVER_STATUS_NOT_SUPPORTED
           : is_invalid              ? CUSOLVER_STATUS_INVALID_VALUE
           : problem->is_unsupported ? CUSOLVER_STATUS_NOT_SUPPORTED
                                     : CUSOLVER_STATUS_SUCCESS;
}

cusolverStatus_t solve(cusolverDnHandle_t handle, Problem problem) {
    static const StatusCodes codes = {
        .invalid_value = CUSOLVER_STATUS_INVALID_VALUE,
        .out_of_memory = CUSOLVER_STATUS_ALLOC_FAILED,
        .not_supported = CUSOLVER_STATUS_NOT_SUPPORTED,
        .lacks_doubles = CUSOLVER_STATUS_ARCH_MISMATCH,
        .failed = CUSOLVER_STATUS_EXECUTION_FAILED,
    };
    cusolverStatus_t status = check(handle, &problem);
    if (status != CUSOLVER_STATUS_SUCCESS || (problem.is_batched && problem.batch == 0))
        return status;
    for (int i = 0; i < OPERANDS; i++)
        if (!is_empty(&problem.operands[i].matrix) && !problem.operands[i].matrix.pointer)
            return CUSOLVER_STATUS_INVALID_VALUE;
    cudaError_t error = problem.found || problem.residuals
                            ? with_queue(handle->stream, perform, &problem)
                            : coclStreamEnqueue(handle->stream, perform, &problem, sizeof problem);
    return (cusolverStatus_t)library_status(&codes, error);
}

// The routines use no workspace of the caller's. They ask for a little, since some programs take a
// size of 0, or the null pointer that it gets them, for a failure.
enum { TOKEN_WORKSPACE = 16 };

cusolverStatus_t measure(cusolverDnHandle_t handle, Problem problem, int *elements) {
    problem.is_invalid |= !elements;
    cusolverStatus_t status = check(handle, &problem);
    if (elements && status == CUSOLVER_STATUS_SUCCESS) *elements = TOKEN_WORKSPACE;
    return status;
}

cusolverStatus_t measure_bytes(cusolverDnHandle_t handle, Problem problem, size_t *on_device,
                               size_t *on_host) {
    problem.is_invalid |= !on_device || !on_host;
    cusolverStatus_t status = check(handle, &problem);
    if (!on_device || !on_host || status != CUSOLVER_STATUS_SUCCESS) return status;
    *on_host = 0;
    *on_device = TOKEN_WORKSPACE;
    return status;
}
