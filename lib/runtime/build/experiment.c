// Runs experiments (experiment.h). Only a verdict on a kernel that ran is cached, since any other
// failure may pass.
#include "runtime/build/experiment.h"

#include <fenv.h>
#include <unistd.h>

#include "cache/cache.h"
#include "runtime/base/settings.h"
#include "runtime/base/trace.h"
#include "runtime/build/program.h"

// The device may be held by a kernel of the program that waits for the very thread that asks.
enum { PATIENCE_SECONDS = 10, POLL_MICROSECONDS = 200 };

// Unlocks.
static bool completes(cl_event event) {
    uint64_t deadline = host_clock() + PATIENCE_SECONDS * UINT64_C(1000000000);
    cl_int state = CL_QUEUED;
    runtime_unlock();
    while (!clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL) &&
           state > CL_COMPLETE && host_clock() < deadline)
        usleep(POLL_MICROSECONDS);
    runtime_lock();
    return state == CL_COMPLETE;
}

// Whether `data` now holds what the kernel left. Unlocks.
static bool run(Device *device, const Experiment *experiment, cl_kernel kernel, void *data) {
    cl_command_queue queue = NULL;
    cl_mem buffer = NULL;
    cl_event event = NULL;
    bool ran =
        !device_create_queue(device, false, &queue) &&
        !device_create_buffer(device, CL_MEM_COPY_HOST_PTR, experiment->size, data, &buffer) &&
        !clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void *)&buffer) &&
        !clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &experiment->items,
                                experiment->group ? &experiment->group : NULL, 0, NULL, &event) &&
        !clFlush(queue) && (device->info.runs_when_waited || completes(event)) &&
        !clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, experiment->size, data, 0, NULL, NULL);
    if (event) clReleaseEvent(event);
    if (buffer) clReleaseMemObject(buffer);
    if (queue) clReleaseCommandQueue(queue);
    return ran;
}

// Whether the kernel ran. Unlocks.
static bool run_and_judge(Device *device, const Experiment *experiment, cl_kernel kernel,
                          size_t *answer) {
    void *data = calloc(1, experiment->size);
    if (!data) return false;
    // The program may have chosen to flush denormals, or to trap.
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    if (experiment->fill) experiment->fill(data, experiment->context);
    bool ran = run(device, experiment, kernel, data);
    if (ran)
        *answer = experiment->measure ? experiment->measure(data)
                                      : experiment->judge(data, experiment->context);
    fesetenv(&environment);
    free(data);
    return ran;
}

static Status build_and_judge(Device *device, const Experiment *experiment, Hash key,
                              size_t *answer) {
    TRY(device_use(device));
    cl_program program;
    BuildCost cost;
    Status status = program_build(device, experiment->name, experiment->source, experiment->options,
                                  &program, &cost);
    if (status) return status == cudaErrorInvalidKernelImage ? cudaSuccess : status;
    cl_kernel kernel = clCreateKernel(program, experiment->name, NULL);
    if (!kernel) {
        clReleaseProgram(program);
        return cudaSuccess;
    }
    uint64_t context_id = device->context_id;
    bool ran = experiment->conduct
                   ? experiment->conduct(device, kernel, experiment->context, answer)
                   : run_and_judge(device, experiment, kernel, answer);
    if (ran) cache_store(experiment->name, key, (const unsigned char *)answer, sizeof *answer);
    program_release(program, kernel);
    return device->context_id == context_id ? cudaSuccess : cudaErrorContextIsDestroyed;
}

Status experiment_measure(Device *device, const Experiment *experiment, size_t *answer) {
    Hash key = hash_text(program_key(device, experiment->source, experiment->options),
                         settings()->build_options ? settings()->build_options : "");
    size_t size;
    unsigned char *verdict = cache_load(experiment->name, key, &size);
    bool is_known = verdict && size == sizeof *answer;
    *answer = 0;
    if (is_known) memcpy(answer, verdict, size);
    free(verdict);
    return is_known ? cudaSuccess : build_and_judge(device, experiment, key, answer);
}

Status experiment_ask(Device *device, const Experiment *experiment, bool *passed) {
    size_t answer;
    Status status = experiment_measure(device, experiment, &answer);
    *passed = answer;
    return status;
}
