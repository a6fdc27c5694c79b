// A kernel that had to be compiled suggests that the rest of its module will have to be. Programs
// tend to launch kernels in the order that they define them, so idle background threads take the
// next few. Nothing is left waiting in the queue, and so exit waits for one build at most.
#include "runtime/launch/prebuild.h"

#include "runtime/build/queue.h"
#include "runtime/plan/plan.h"

enum {
    COMPILE_NANOSECONDS = 25000000, // a build that took less came from the driver's own cache
    KERNELS_AHEAD = 8,
};

typedef struct {
    Task task;
    Function *function;
    Device *device;
    bool packed;
} Guess;

// The first choice of form is the same for every block of whole warps.
static void build_guess(Task *task) {
    Guess *guess = (Guess *)task;
    Plan plan = {.block = {WARP_SIZE, 1, 1}, .packed = guess->packed};
    Module *module = guess->function->module;
    if (guess->device->context && !module->is_unloaded)
        plan_launch(guess->function, guess->device, &plan);
    module_release(module);
    free(guess);
}

static void add_guess(Function *function, Device *device, bool packed) {
    Guess *guess = malloc(sizeof *guess);
    if (!guess) return;
    *guess = (Guess){{.run = build_guess}, function, device, packed};
    function->is_guessed = background_add(&guess->task);
    if (function->is_guessed)
        function->module->references++;
    else
        free(guess);
}

void build_ahead(Function *launched, Device *device, const Plan *plan) {
    if (!device->info.builds_ahead || plan->variant->compile_time < COMPILE_NANOSECONDS) return;
    Module *module = launched->module;
    size_t count = module->image.kernel_count, own = (size_t)(launched - module->functions);
    for (size_t i = 1; i < smaller(count, KERNELS_AHEAD + 1) && background_delay() == 1; i++) {
        Function *next = &module->functions[(own + i) % count];
        if (!next->variants && !next->is_guessed)
            add_guess(next, device, device->info.packs_arguments && !launched->is_scattered);
    }
}
