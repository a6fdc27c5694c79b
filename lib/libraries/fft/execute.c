// cuFFT's functions that run a plan, such as cufftExecC2C. They read the input into a dense complex
// array, transform that in place, and write the output from it. When the output is itself such an
// array, it is used and the last step is saved.
#include <cufftXt.h>

#include "fft.h"
#include "libraries/common/opencl.h"
#include "libraries/common/statuses.h"
#include "util/basics.h"

extern const unsigned char fft_kernel_source[];

#define GROUP_SIZE 64

static const char *const readers[] = {[SIGNAL_COMPLEX] = "read_complex",
                                      [SIGNAL_REAL] = "read_real",
                                      [SIGNAL_SPECTRUM] = "read_spectrum"};
static const char *const writers[] = {[SIGNAL_COMPLEX] = "write_complex",
                                      [SIGNAL_REAL] = "write_real",
                                      [SIGNAL_SPECTRUM] = "write_spectrum"};

cufftResult result_of(cudaError_t error) {
    static const StatusCodes codes = {
        .invalid_value = CUFFT_INVALID_VALUE,
        .out_of_memory = CUFFT_ALLOC_FAILED,
        .not_supported = CUFFT_EXEC_FAILED,
        .lacks_doubles = CUFFT_EXEC_FAILED,
        .failed = CUFFT_EXEC_FAILED,
    };
    return (cufftResult)library_status(&codes, error);
}

static Shape inner_shape(const FftPlan *plan) {
    Shape shape = plan->shape;
    if (plan->input.signal != SIGNAL_COMPLEX && shape.sizes[2] % 2 == 0) shape.sizes[2] /= 2;
    return shape;
}

static size_t element_bytes(const FftPlan *plan, Signal signal) {
    return (plan->is_double ? sizeof(double) : sizeof(float)) * (signal == SIGNAL_REAL ? 1 : 2);
}

static size_t elements(Shape shape, Index width) {
    return (size_t)(shape.batch * shape.sizes[0] * shape.sizes[1] * width);
}

static size_t inner_bytes(const FftPlan *plan) {
    return elements(plan->shape, inner_shape(plan).sizes[2]) * element_bytes(plan, SIGNAL_COMPLEX);
}

void release(Resources *resources) {
    engine_destroy(resources->engine);
    if (resources->read) clReleaseKernel(resources->read);
    if (resources->write) clReleaseKernel(resources->write);
    if (resources->scratch) clReleaseMemObject(resources->scratch);
    *resources = (Resources){0};
}

cufftResult prepare(FftPlan *plan, const coclQueue *queue) {
    Resources *resources = &plan->resources;
    if (resources->engine && resources->context_id == queue->contextId) return CUFFT_SUCCESS;
    release(resources);
    if (plan->is_double && !(queue->deviceFlags & coclDeviceHasFp64)) return CUFFT_NOT_SUPPORTED;
    if (inner_bytes(plan) > largest_buffer(queue->device)) return CUFFT_ALLOC_FAILED;
    resources->context_id = queue->contextId;
    resources->alignment = sub_buffer_alignment(queue->device);
    KernelSource source = {"cufft", fft_kernel_source,
                           plan->is_double ? "-DDOUBLE=1" : "-DDOUBLE=0"};
    if (create_kernel(queue, source, readers[plan->input.signal], &resources->read) !=
            cudaSuccess ||
        create_kernel(queue, source, writers[plan->output.signal], &resources->write) !=
            cudaSuccess)
        return CUFFT_SETUP_FAILED;
    return engine_create(queue, inner_shape(plan), plan->is_double, &resources->engine);
}

typedef struct {
    cufftHandle handle;
    void *input, *output;
    bool inverse;
} Execution;

typedef struct {
    coclBuffer buffer;
    SignalLayout layout;
    bool is_dense; // and complex
} DeviceSignal;

static cudaError_t find(const FftPlan *plan, const coclQueue *queue, const Execution *work,
                        coclAccess access, DeviceSignal *array) {
    const PlanSide *side = access == coclAccessRead ? &plan->input : &plan->output;
    SignalLayout layout = work->input == work->output ? side->in_place_layout : side->layout;
    Shape shape = plan->shape;
    shape.sizes[2] = stored_width(shape, side->signal);
    SignalLayout dense = dense_layout(shape, shape.sizes[2]);
    array->is_dense =
        side->signal == SIGNAL_COMPLEX && (shape.batch == 1 || layout.distance == dense.distance);
    Index last = (shape.batch - 1) * layout.distance;
    for (int axis = 0; axis < 3; axis++) {
        last += (shape.sizes[axis] - 1) * layout.steps[axis];
        array->is_dense &= shape.sizes[axis] == 1 || layout.steps[axis] == dense.steps[axis];
    }
    size_t size = element_bytes(plan, side->signal);
    cudaError_t error = coclGetBuffer(queue, access == coclAccessRead ? work->input : work->output,
                                      (size_t)(last + 1) * size, access, &array->buffer);
    if (error != cudaSuccess) return error;
    array->layout = layout;
    array->layout.offset = (Index)(array->buffer.offset / size);
    return array->buffer.offset % size ? cudaErrorInvalidValue : cudaSuccess;
}

static cudaError_t move(const FftPlan *plan, const coclQueue *queue, cl_kernel kernel,
                        const DeviceSignal *outer, cl_mem inner, Index width) {
    const KernelArgument arguments[] = {ARGUMENT(outer->buffer.memory), ARGUMENT(inner),
                                        ARGUMENT(plan->shape), ARGUMENT(outer->layout)};
    size_t groups = (elements(plan->shape, width) + GROUP_SIZE - 1) / GROUP_SIZE;
    return enqueue_kernel(queue, kernel, arguments, COUNT_OF(arguments), groups, GROUP_SIZE);
}

static cudaError_t transform(const FftPlan *plan, const coclQueue *queue, cl_mem memory,
                             bool inverse) {
    return engine_run(plan->resources.engine, queue, memory, inverse) == CUFFT_SUCCESS
               ? cudaSuccess
               : cudaErrorLaunchFailure;
}

static cudaError_t run_in_output(const FftPlan *plan, const coclQueue *queue, const Execution *work,
                                 coclBuffer from, coclBuffer to) {
    cl_buffer_region region = {to.offset, inner_bytes(plan)};
    cl_int error = CL_SUCCESS;
    if (work->input != work->output)
        error = clEnqueueCopyBuffer(queue->queue, from.memory, to.memory, from.offset, to.offset,
                                    region.size, 0, NULL, NULL);
    if (error != CL_SUCCESS) return status_of_opencl(error);
    cl_mem part = clCreateSubBuffer(to.memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    if (error != CL_SUCCESS) return status_of_opencl(error);
    cudaError_t status = transform(plan, queue, part, work->inverse);
    clReleaseMemObject(part);
    return status;
}

static cudaError_t perform(const coclQueue *queue, void *data) {
    const Execution *work = data;
    FftPlan *plan = find_plan(work->handle);
    if (!plan || prepare(plan, queue) != CUFFT_SUCCESS) return cudaErrorLaunchFailure;
    Resources *resources = &plan->resources;
    DeviceSignal input, output;
    cudaError_t error = find(plan, queue, work, coclAccessRead, &input);
    if (error == cudaSuccess) error = find(plan, queue, work, coclAccessWrite, &output);
    if (error != cudaSuccess) return error;
    if (input.is_dense && output.is_dense && output.buffer.offset % resources->alignment == 0)
        return run_in_output(plan, queue, work, input.buffer, output.buffer);

    if (!resources->scratch) error = create_scratch(queue, inner_bytes(plan), &resources->scratch);
    Index read_width =
        (plan->input.signal == SIGNAL_REAL ? plan->shape : inner_shape(plan)).sizes[2];
    if (error == cudaSuccess)
        error = move(plan, queue, resources->read, &input, resources->scratch, read_width);
    if (error == cudaSuccess) error = transform(plan, queue, resources->scratch, work->inverse);
    if (error == cudaSuccess)
        error = move(plan, queue, resources->write, &output, resources->scratch,
                     stored_width(plan->shape, plan->output.signal));
    return error;
}

static cufftResult execute(cufftHandle handle, cufftType type, void *input, void *output,
                           int direction) {
    const FftPlan *plan = find_plan(handle);
    if (!plan || !plan->type) return CUFFT_INVALID_PLAN;
    if (plan->input.signal != SIGNAL_COMPLEX)
        direction = plan->input.signal == SIGNAL_REAL ? CUFFT_FORWARD : CUFFT_INVERSE;
    if (plan->type != type || !input || !output ||
        (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE))
        return CUFFT_INVALID_VALUE;
    Execution work = {handle, input, output, direction == CUFFT_INVERSE};
    return result_of(coclStreamEnqueue(plan->stream, perform, &work, sizeof work));
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *input, cufftComplex *output,
                         int direction) {
    return execute(plan, CUFFT_C2C, input, output, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *input, cufftComplex *output) {
    return execute(plan, CUFFT_R2C, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *input, cufftReal *output) {
    return execute(plan, CUFFT_C2R, input, output, CUFFT_INVERSE);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleComplex *output,
                         int direction) {
    return execute(plan, CUFFT_Z2Z, input, output, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *input, cufftDoubleComplex *output) {
    return execute(plan, CUFFT_D2Z, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleReal *output) {
    return execute(plan, CUFFT_Z2D, input, output, CUFFT_INVERSE);
}

cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction) {
    const FftPlan *found = find_plan(plan);
    return found ? execute(plan, found->type, input, output, direction) : CUFFT_INVALID_PLAN;
}
