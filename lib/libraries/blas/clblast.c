// Hands cuBLAS's dense matrix products to CLBlast, a BLAS library for OpenCL. It reads small ones
// in place, and they need nothing more from us. It copies the matrices of large ones, unless they
// are at the start of a buffer, so those are passed as sub-buffers, with a temporary buffer that we
// keep. It indexes with ints, so a matrix deep in one of the runtime's buffers is always a
// sub-buffer.
#include <limits.h>
#include <pthread.h>

#include "blas.h"
#include "libraries/common/routing.h"
#include "saved_tunings.h"
#include "util/vector.h"

typedef struct {
    cl_mem memory;
    size_t offset, ld, stride;
    CLBlastTranspose transpose;
    bool is_sub_buffer;
    bool is_packed; // the batch starts the buffer, and each member follows the one before it
} Dense;

typedef struct {
    Dense a, b, c;
    size_t m, n, k;
    bool is_large;
    union {
        float s;
        double d;
        cl_float2 c;
        cl_double2 z;
    } alpha, beta;
} DenseProduct;

// Calls `CALL(letter, field)` for the job's precision.
#define BY_PRECISION(job, CALL)                                                                    \
    ((job)->precision->is_complex  ? (job)->precision->is_double ? CALL(Z, z) : CALL(C, c)         \
      : (job)->precision->is_double ? CALL(D, d)                                                   \
                                   : CALL(S, s))

static bool by_columns(View view) {
    return (view.row_step == 1 || view.rows == 1) &&
           (view.column_step >= view.rows || view.columns == 1);
}

bool suits_clblast(View view) {
    Index most_down = (Index)view.first_row + view.rows - 1 - view.first_column;
    Index most_right = (Index)view.first_column + view.columns - 1 - view.first_row;
    if (view.row_packing || view.column_packing || most_down > view.below ||
        most_right > view.above)
        return false;
    if (view.flags & (VIEW_UNIT | VIEW_HERMITIAN) && most_down >= 0 && most_right >= 0)
        return false;
    return by_columns(transposed_view(view)) ||
           (by_columns(view) && !(view.flags & VIEW_CONJUGATED));
}

static Dense open_dense(BlasJob *job, DeviceMatrix operand, bool is_large) {
    View view = operand.view;
    Dense dense = {operand.memory, .stride = job->batch > 1 ? (size_t)view.batch_step : 0,
                   .transpose = CLBlastTransposeNo};
    if (view.flags & VIEW_CONJUGATED || !by_columns(view)) {
        dense.transpose =
            view.flags & VIEW_CONJUGATED ? CLBlastTransposeConjugate : CLBlastTransposeYes;
        view = transposed_view(view);
    }
    dense.ld = (size_t)(view.columns == 1 ? view.rows : view.column_step);
    dense.offset = (size_t)(view.offset + view.first_row * view.row_step +
                            view.first_column * view.column_step);
    size_t span = (size_t)(job->batch - 1) * dense.stride + (size_t)(view.columns - 1) * dense.ld +
                  (size_t)view.rows;
    if (job->status != cudaSuccess) return dense;

    size_t size = job->precision->size, rest = dense.offset * size % buffer_alignment(job) / size;
    if (dense.offset > rest && ((is_large && rest == 0) || dense.offset + span > INT_MAX)) {
        cl_buffer_region region = {(dense.offset - rest) * size, (rest + span) * size};
        cl_int error;
        dense.memory =
            clCreateSubBuffer(operand.memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
        job_check(job, error);
        dense.is_sub_buffer = error == CL_SUCCESS;
        dense.offset = rest;
    }
    if (dense.offset + span > INT_MAX) job->status = cudaErrorNotSupported;
    dense.is_packed = dense.offset == 0 && dense.stride == dense.ld * (size_t)view.columns;
    return dense;
}

// Matrices that don't start their buffers need temporary memory only in a large product.
#define PROBE(P, f)                                                                                \
    CLBlast##P##GemmTempBufferSize(CLBlastLayoutColMajor, CLBlastTransposeNo, CLBlastTransposeNo,  \
                                   order, order, order, 1, order, 1, order, 1, order, &queue,      \
                                   &bytes)

// The least order of a large, square product. It comes from CLBlast's tuning for the device, and
// asking takes about as long as a small product does.
static size_t find_copying_order(BlasJob *job) {
    cl_command_queue queue = job->queue->queue;
    size_t small = 0, large = 1 << 14;
    while (large - small > 1) {
        size_t order = (small + large) / 2, bytes = 0;
        job_check(job, BY_PRECISION(job, PROBE));
        *(bytes ? &large : &small) = order;
    }
    return large;
}

// A tuning must not change while another thread is between CLBlast's calls for one product.
static void tune_once(const BlasJob *job) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static VECTOR(cl_device_id) tuned[2];
    if (job->precision->is_complex) return;
    bool is_double = job->precision->is_double;
    pthread_mutex_lock(&lock);
    size_t place = 0;
    while (place < tuned[is_double].count && tuned[is_double].items[place] != job->queue->device)
        place++;
    if (place == tuned[is_double].count && TRY_PUSH(tuned[is_double], job->queue->device))
        apply_saved_tuning(job->queue->device,
                           is_double ? CLBlastPrecisionDouble : CLBlastPrecisionSingle);
    pthread_mutex_unlock(&lock);
}

static DenseProduct open_product(BlasJob *job, const KernelTask *task) {
    if (!*copying_order(job)) {
        tune_once(job);
        *copying_order(job) = find_copying_order(job);
    }
    double order = (double)*copying_order(job);
    DenseProduct p = {.m = (size_t)task->c.view.rows,
                      .n = (size_t)task->c.view.columns,
                      .k = (size_t)task->a.view.columns};
    p.is_large = (double)p.m * (double)p.n * (double)p.k >= order * order * order;
    p.a = open_dense(job, task->a, p.is_large);
    p.b = open_dense(job, task->b, p.is_large);
    p.c = open_dense(job, task->c, p.is_large);
    write_number(&p.alpha, job->precision->type, task->alpha);
    write_number(&p.beta, job->precision->type, task->beta);
    return p;
}

static void close_product(const DenseProduct *p) {
    if (p->a.is_sub_buffer) clReleaseMemObject(p->a.memory);
    if (p->b.is_sub_buffer) clReleaseMemObject(p->b.memory);
    if (p->c.is_sub_buffer) clReleaseMemObject(p->c.memory);
}

#define SHAPE CLBlastLayoutColMajor, p.a.transpose, p.b.transpose, p.m, p.n, p.k
#define MATRIX(x) p.x.memory, p.x.offset, p.x.ld

#define TEMPORARY_SIZE(P, f)                                                                       \
    CLBlast##P##GemmTempBufferSize(SHAPE, p.a.offset, p.a.ld, p.b.offset, p.b.ld, p.c.offset,      \
                                   p.c.ld, &queue, &bytes)
#define GEMM(P, f)                                                                                 \
    CLBlast##P##gemmWithTempBuffer(SHAPE, p.alpha.f, MATRIX(a), MATRIX(b), p.beta.f, MATRIX(c),    \
                                   &queue, NULL, temporary)
#define GEMM_BATCH(P, f)                                                                           \
    CLBlast##P##gemmStridedBatched(SHAPE, p.alpha.f, MATRIX(a), p.a.stride, MATRIX(b), p.b.stride, \
                                   p.beta.f, MATRIX(c), p.c.stride, (size_t)job->batch, &queue,    \
                                   NULL)

static void multiply_members(BlasJob *job, KernelTask task) {
    int batch = job->batch;
    job->batch = 1;
    for (int member = 0; member < batch; member++) {
        clblast_gemm(job, &task);
        task.a.view.offset += task.a.view.batch_step;
        task.b.view.offset += task.b.view.batch_step;
        task.c.view.offset += task.c.view.batch_step;
    }
    job->batch = batch;
}

static void route_clblast(void) { route_shared_library((AnyFunction)CLBlastClearCache); }

// False if CLBlast's tuning had to be changed, and so nothing was done.
static bool try_product(BlasJob *job, const KernelTask *task) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, route_clblast);
    cl_command_queue queue = job->queue->queue;
    DenseProduct p = open_product(job, task);
    // In a batch of large products, CLBlast ignores the offset and stride of a matrix whose sizes
    // are multiples of its tiles.
    if (job->batch > 1 && p.is_large && !(p.a.is_packed && p.b.is_packed && p.c.is_packed)) {
        close_product(&p);
        multiply_members(job, *task);
        return true;
    }
    size_t bytes = 0;
    if (job->status == cudaSuccess && job->batch == 1 && p.is_large)
        job_check(job, BY_PRECISION(job, TEMPORARY_SIZE));
    cl_mem temporary = scratch_memory(job, SLOT_CLBLAST, bytes);
    routing = (Routing){.queue = job->queue, .name = "clblast", .refuses = clblast_mend_tuning};
    cl_int error = CL_SUCCESS;
    if (job->status == cudaSuccess)
        error = job->batch == 1 ? BY_PRECISION(job, GEMM) : BY_PRECISION(job, GEMM_BATCH);
    routing.queue = NULL;
    close_product(&p);
    if (!routing.has_refused) job_check(job, error);
    return !routing.has_refused;
}

void clblast_gemm(BlasJob *job, const KernelTask *task) {
    if (job->status == cudaSuccess && !try_product(job, task) && !try_product(job, task))
        job->status = cudaErrorNotSupported;
}

void clblast_forget_programs(void) { CLBlastClearCache(); }
