// Decides when a hot pattern is built. A background build is not free: a GPU's driver may make
// launches wait for part of it, and the loading of other kernels for all of it. So a run that has
// no compiling to do anyway builds at once only what is urgent, and leaves the rest until it ends,
// for the good of the next run.
#include "runtime/base/trace.h"
#include "runtime/build/queue.h"
#include "runtime/tune/specialiser.h"

enum {
    MOST_BUILDS = 12, // for one general variant, in one run
    AGE_PER_WAIT = 3, // the process must be this many times as old as exit might have to wait
};

typedef struct {
    Task task;
    PatternRef ref;
} SpecialiseTask;

static uint64_t process_start;

__attribute__((constructor)) static void note_start(void) { process_start = host_clock(); }

// Also builds the variant with fewer registers, if that would fill the device. Unlocks.
static Pattern *build_variants(const PatternRef *ref) {
    Pattern *pattern = pattern_load(ref, false);
    if (!pattern) return NULL;
    const Variant *first = *specialiser_variant(ref->specialiser, pattern);
    const uint32_t *block = first->recipe.block;
    struct cudaDeviceProp properties;
    device_properties(first->device, &properties);
    pattern->trimmed_registers =
        registers_to_fill(&properties, first->registers, (size_t)block[0] * block[1] * block[2],
                          ref->specialiser->function->kernel->shared_bytes);
    return pattern->trimmed_registers ? pattern_load(ref, true) : pattern;
}

static void end_task(Task *task) {
    Specialiser *specialiser = ((SpecialiseTask *)task)->ref.specialiser;
    Module *module = specialiser->function->module;
    specialiser_release(specialiser);
    module_release(module);
    free(task);
}

static void run_task(Task *task) {
    const PatternRef *ref = &((SpecialiseTask *)task)->ref;
    Pattern *pattern = build_variants(ref);
    if (pattern) {
        pattern->state = PATTERN_ON_TRIAL;
        specialiser_save(ref->specialiser);
    } else if ((pattern = pattern_of_ref(ref)) && pattern->state == PATTERN_BUILDING) {
        // Its load was given up (loading.h), so it may be ordered again.
        pattern->state = PATTERN_WATCHED;
    }
    end_task(task);
}

static bool start_build(Specialiser *specialiser, Pattern *pattern, BuildPlace place) {
    SpecialiseTask *job = malloc(sizeof *job);
    if (!job) return false;
    job->task = (Task){.priority = PRIORITY_SPECIALISE,
                       .owner = specialiser->function->module,
                       .run = run_task,
                       .cancel = end_task};
    if (place == BUILD_IN_BACKGROUND && !build_queue_add(&job->task)) {
        free(job);
        return false;
    }
    job->ref = pattern_ref(specialiser, &pattern->facts);
    specialiser->function->module->references++;
    specialiser->builds++;
    pattern->state = PATTERN_BUILDING;
    pattern->turns = 1;
    if (place == BUILD_HERE) run_task(&job->task);
    return true;
}

static uint64_t expected_time(const Specialiser *specialiser) {
    uint64_t least = specialiser_costs(specialiser)->build;
    return least ? larger(least, specialiser->general->compile_time) : 0;
}

static uint64_t affordable_wait(void) { return (host_clock() - process_start) / AGE_PER_WAIT; }

void schedule_build(Specialiser *specialiser, Pattern *pattern, uint64_t general_time) {
    if (!pattern->general.count) trial_record(pattern, false, general_time);
    bool is_due = specialiser->general->compile_time ||
                  pattern->total_time >= specialiser_costs(specialiser)->urgent;
    if (is_due && specialiser->builds < MOST_BUILDS &&
        build_queue_delay(PRIORITY_SPECIALISE) * expected_time(specialiser) <= affordable_wait())
        start_build(specialiser, pattern, BUILD_IN_BACKGROUND);
}

// The hottest of the patterns that were scheduled and are not yet begun, or NULL.
static Pattern *hottest_left(Specialiser *specialiser) {
    Pattern *hottest = NULL;
    if (specialiser->builds >= MOST_BUILDS || specialiser->general->device->fault) return NULL;
    for (size_t i = 0; i < specialiser->history.count; i++) {
        Pattern *pattern = &specialiser->history.patterns[i];
        if (pattern->state == PATTERN_WATCHED && pattern->general.count &&
            pattern->total_time >=
                (hottest ? hottest->total_time : specialiser_costs(specialiser)->hot))
            hottest = pattern;
    }
    return hottest;
}

// Whether one was begun. Unlocks.
static bool start_hottest(uint64_t deadline, BuildPlace place) {
    Specialiser *owner = NULL;
    Pattern *hottest = NULL;
    FOR_EACH(Specialiser, specialiser, specialisers, link) {
        Pattern *pattern = hottest_left(specialiser);
        if (!pattern || (hottest && pattern->total_time <= hottest->total_time) ||
            host_clock() + expected_time(specialiser) > deadline)
            continue;
        owner = specialiser;
        hottest = pattern;
    }
    return hottest && start_build(owner, hottest, place);
}

void specialise_the_rest(BuildPlace place) {
    if (!specialisers.first || build_queue_is_stopped() || !cache_is_writable()) return;
    uint64_t deadline = host_clock() + affordable_wait();
    // A run that compiled a kernel may spend as long on it again.
    FOR_EACH(Specialiser, specialiser, specialisers, link)
        if (hottest_left(specialiser)) deadline += specialiser->general->compile_time;
    do build_queue_finish();
    while (start_hottest(deadline, place));
}
