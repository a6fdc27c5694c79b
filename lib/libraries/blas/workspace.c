// Launches cuBLAS's own kernels. A job, which is one run of a routine, borrows a Workspace with
// kernel objects and scratch memory for one OpenCL context, so that threads share neither.
// Workspaces belong to no handle: a graph may outlive the handle that it was captured from, and a
// handle may outlive a device reset.
#include <stdlib.h>

#include "blas.h"
#include "libraries/common/contexts.h"
#include "libraries/common/opencl.h"

extern const unsigned char blas_kernel_source[];

// Larger scratch memory is given back after each routine.
#define KEPT_SCRATCH_BYTES ((size_t)256 << 20)

struct Workspace {
    CachedObject cached;
    size_t group_limit, alignment;
    cl_kernel kernels[2][2][KERNEL_COUNT]; // by is_double and is_complex
    size_t copying_orders[2][2];
    struct {
        cl_mem memory;
        size_t bytes;
    } scratch[SLOT_COUNT];
};

static ContextCache idle = CONTEXT_CACHE_INIT;

static void release_scratch(Workspace *workspace, size_t above_bytes) {
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (workspace->scratch[slot].bytes <= above_bytes) continue;
        clReleaseMemObject(workspace->scratch[slot].memory);
        workspace->scratch[slot].bytes = 0;
    }
}

static Workspace *take(unsigned long long context_id, cl_command_queue queue) {
    return (Workspace *)context_cache_take(&idle, context_id, queue);
}

static void forget_context(unsigned long long context_id, void *unused) {
    (void)unused;
    for (Workspace *workspace; (workspace = take(context_id, NULL));) {
        release_scratch(workspace, 0);
        for (int i = 0; i < 4 * KERNEL_COUNT; i++) {
            cl_kernel kernel = workspace->kernels[i % 2][i / 2 % 2][i / 4];
            if (kernel) clReleaseKernel(kernel);
        }
        clReleaseCommandQueue(workspace->cached.queue);
        free(workspace);
    }
    clblast_forget_programs();
}

static Workspace *create(const coclQueue *queue) {
    static ResetWatch watch = RESET_WATCH_INIT(forget_context);
    Workspace *workspace = watch_resets(&watch) ? calloc(1, sizeof *workspace) : NULL;
    if (!workspace) return NULL;
    workspace->cached.context_id = queue->contextId;
    workspace->group_limit = 1;
    clGetDeviceInfo(queue->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t),
                    &workspace->group_limit, NULL);
    workspace->alignment = sub_buffer_alignment(queue->device);
    return workspace;
}

void job_begin(BlasJob *job, const coclQueue *queue, cudaDataType precision) {
    Workspace *workspace = take(queue->contextId, queue->queue);
    if (!workspace) workspace = create(queue);
    *job = (BlasJob){queue, workspace, type_info(precision), 1, cudaSuccess};
    if (!workspace) {
        job->status = cudaErrorMemoryAllocation;
        return;
    }
    if (workspace->cached.queue != queue->queue) {
        // The other queue may still be using it.
        release_scratch(workspace, 0);
        if (workspace->cached.queue) clReleaseCommandQueue(workspace->cached.queue);
        clRetainCommandQueue(queue->queue);
        workspace->cached.queue = queue->queue;
    }
    if (job->precision->is_double && !(queue->deviceFlags & coclDeviceHasFp64))
        job->status = cudaErrorNoKernelImageForDevice;
}

cudaError_t job_end(BlasJob *job) {
    if (!job->workspace) return job->status;
    release_scratch(job->workspace, KEPT_SCRATCH_BYTES);
    context_cache_put(&idle, &job->workspace->cached);
    return job->status;
}

void job_check(BlasJob *job, cl_int error) {
    if (job->status == cudaSuccess) job->status = status_of_opencl(error);
}

cl_mem scratch_memory(BlasJob *job, ScratchSlot slot, size_t bytes) {
    if (job->status != cudaSuccess || bytes == 0) return NULL;
    __auto_type scratch = &job->workspace->scratch[slot];
    if (scratch->bytes < bytes) {
        if (scratch->bytes) clReleaseMemObject(scratch->memory);
        job->status = create_scratch(job->queue, bytes, &scratch->memory);
        scratch->bytes = job->status == cudaSuccess ? bytes : 0;
    }
    return scratch->memory;
}

DeviceMatrix scratch_matrix(BlasJob *job, ScratchSlot slot, int rows, int columns) {
    View view = dense_view(rows, columns);
    view.batch_step = (Index)rows * columns;
    size_t bytes = (size_t)view.batch_step * (size_t)job->batch * job->precision->size;
    return (DeviceMatrix){scratch_memory(job, slot, bytes), .view = view};
}

size_t buffer_alignment(const BlasJob *job) { return job->workspace->alignment; }

size_t *copying_order(const BlasJob *job) {
    return &job->workspace->copying_orders[job->precision->is_double][job->precision->is_complex];
}

static cl_kernel find_kernel(BlasJob *job, BlasKernel number) {
#define KERNEL_NAME(name) #name,
    static const char *const names[] = {KERNELS(KERNEL_NAME)};
    static const char *const options[2][2] = {
        {"-DDOUBLE=0 -DCOMPLEX=0", "-DDOUBLE=0 -DCOMPLEX=1"},
        {"-DDOUBLE=1 -DCOMPLEX=0", "-DDOUBLE=1 -DCOMPLEX=1"},
    };
    bool is_double = job->precision->is_double, is_complex = job->precision->is_complex;
    cl_kernel *kernel = &job->workspace->kernels[is_double][is_complex][number];
    if (*kernel) return *kernel;
    KernelSource source = {"cublas", blas_kernel_source, options[is_double][is_complex]};
    job->status = create_kernel(job->queue, source, names[number], kernel);
    return *kernel;
}

// A GPU's limit is each kernel's own. A CPU's driver may understate that.
size_t group_size(BlasJob *job, BlasKernel kernel, size_t wanted) {
    cl_kernel object = job->status == cudaSuccess ? find_kernel(job, kernel) : NULL;
    if (!object) return wanted;
    size_t limit = job->workspace->group_limit;
    if (!(job->queue->deviceFlags & coclDeviceIsCpu))
        job_check(job,
                  clGetKernelWorkGroupInfo(object, job->queue->device, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof limit, &limit, NULL));
    while (wanted > limit && wanted > 1) wanted /= 2;
    return wanted;
}

void launch(BlasJob *job, BlasKernel kernel, const KernelTask *task, size_t groups, size_t size) {
    if (job->status != cudaSuccess || groups == 0) return;
    cl_kernel object = find_kernel(job, kernel);
    if (!object) return;
    Views views = {task->a.view, task->b.view, task->c.view, task->option, 0};
    Number alpha, beta;
    const TypeInfo *scalars = job->precision;
    if (kernel == KERNEL_rotate_modified)
        scalars = type_info(scalars->is_double ? CUDA_C_64F : CUDA_C_32F);
    write_number(&alpha, scalars->type, task->alpha);
    write_number(&beta, scalars->type, task->beta);
    const KernelArgument arguments[] = {
        ARGUMENT(task->a.memory), ARGUMENT(task->b.memory), ARGUMENT(task->c.memory),
        ARGUMENT(views),          {&alpha, scalars->size},  {&beta, scalars->size},
    };
    job->status = enqueue_kernel(job->queue, object, arguments, COUNT_OF(arguments), groups, size);
}

void launch_over(BlasJob *job, BlasKernel kernel, const KernelTask *task, int rows, int columns) {
    size_t size = group_size(job, kernel, 64), groups = ((size_t)rows + size - 1) / size;
    launch(job, kernel, task, groups * (size_t)columns * (size_t)job->batch, size);
}
