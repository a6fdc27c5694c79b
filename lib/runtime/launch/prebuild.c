// A kernel that had to be compiled suggests that the rest of its module will have to be. Programs
// tend to launch kernels in the order that they define them, so idle background threads take the
// next few. Nothing is left waiting in the queue, and so exit waits for one build at most.
#include "runtime/launch/prebuild.h"

#include "runtime/build/queue.h"
#include "runtime/launch/grid.h"

enum {
    COMPILE_NANOSECONDS = 25000000, // a build that took less came from the driver's own cache
    KERNELS_AHEAD = 8,
};

typedef struct {
    Task task;
    Function *function;
    Device *device;
    Guess guess;
} PrebuildTask;

Status prebuild_kernel(Function *function, Device *device, Guess guess) {
    TRY(function_unpack(function));
    Plan plan = plan_foresee(function, device, guess);
    TRY(plan_launch(function, device, &plan));
    return grid_prepare_launch(function, &plan, (dim3){1, 1, 1});
}

static void end_task(Task *task) {
    module_release(((PrebuildTask *)task)->function->module);
    free(task);
}

static void run_task(Task *task) {
    PrebuildTask *job = (PrebuildTask *)task;
    Module *module = job->function->module;
    if (job->device->context && !module->is_unloaded)
        prebuild_kernel(job->function, job->device, job->guess);
    end_task(task);
}

static void add_task(Function *function, Device *device, Guess guess) {
    PrebuildTask *job = malloc(sizeof *job);
    if (!job) return;
    *job = (PrebuildTask){{.priority = PRIORITY_PREBUILD,
                           .owner = function->module,
                           .run = run_task,
                           .cancel = end_task},
                          function,
                          device,
                          guess};
    function->is_prebuilt = build_queue_add(&job->task);
    if (function->is_prebuilt)
        function->module->references++;
    else
        free(job);
}

void prebuild_after(Function *launched, Device *device, const Plan *plan) {
    if (!device->info.builds_ahead || plan->variant->compile_time < COMPILE_NANOSECONDS) return;
    Module *module = launched->module;
    Guess guess = {.is_scattered = launched->is_scattered, .is_stoppable = launched->is_stoppable};
    size_t count = module->image.kernel_count, own = (size_t)(launched - module->functions);
    for (size_t i = 1;
         i < smaller(count, KERNELS_AHEAD + 1) && build_queue_delay(PRIORITY_PREBUILD) == 1; i++) {
        Function *next = &module->functions[(own + i) % count];
        if (!next->variants && !next->is_prebuilt) add_task(next, device, guess);
    }
}
