// Counts the launches that each set of members and size of block could have saved. Once that is
// many, the fused kernel is built in the background. Fusing steps of one block can only gain, but
// wider ones have fewer of their blocks run at once, and are given up if the fused kernel turns out
// slower.
#include "runtime/tune/fused.h"

#include "runtime/base/settings.h"
#include "runtime/build/loading.h"
#include "runtime/build/queue.h"
#include "runtime/tune/specialise.h"

enum { MOST_SETS = 64, HOT_STEPS = 2048 };

typedef enum { FUSED_COLD, FUSED_BUILDING, FUSED_READY, FUSED_FAILED } FusedState;

typedef struct {
    Task task;
    Device *device;
    Members members;
    dim3 block;
    FusedState state;
    Function *function;
    size_t steps;
    uint64_t launched_in;  // the id of the last context in which it was
    uint64_t longest_time; // of any candidate
    uint64_t slow_time;    // its own last time, if that was longer still
    bool is_slow;
} Fused;

// They last as long as the process.
static Fused sets[MOST_SETS];
static size_t set_count;

static bool is_forced(void) { return settings()->specialise == SPECIALISE_ALWAYS; }

bool fused_may_gain(const Variant *general) { return is_forced() || specialise_is_brief(general); }

// NULL if there is no room for another.
static Fused *find(Device *device, const Candidate *candidate) {
    for (Fused *fused = sets; fused < sets + set_count; fused++)
        if (fused->device == device && !memcmp(&fused->block, &candidate->block, sizeof(dim3)) &&
            !memcmp(&fused->members, &candidate->members, sizeof(Members)))
            return fused;
    if (set_count == MOST_SETS) return NULL;
    sets[set_count] =
        (Fused){.device = device, .members = candidate->members, .block = candidate->block};
    return &sets[set_count++];
}

static void cool(Task *task) {
    ((Fused *)task)->state = FUSED_COLD;
    ((Fused *)task)->steps = 0;
}

// Unlocks.
static void build(Task *task) {
    Fused *fused = (Fused *)task;
    Plan plan = plan_foresee(fused->function, fused->device, (Guess){.block = fused->block});
    Status status = fused->device->context ? plan_launch(fused->function, fused->device, &plan)
                                           : cudaErrorNotReady;
    fused->state = status ? FUSED_FAILED : FUSED_READY;
    if (status == cudaErrorNotReady) cool(task);
}

// Unlocks.
static void start_build(Fused *fused) {
    fused->state = FUSED_FAILED;
    if (!fused->function && fused_create(&fused->members, &fused->function)) return;
    fused->state = FUSED_BUILDING;
    fused->task = (Task){.priority = PRIORITY_SPECIALISE, .run = build, .cancel = cool};
    if (is_forced())
        build(&fused->task);
    else if (!build_queue_add(&fused->task))
        cool(&fused->task);
}

// One slow time may be noise, so it takes two in a row.
static void judge(Fused *fused) {
    uint64_t time = 0;
    for (const Variant *variant = fused->function->variants; variant; variant = variant->next)
        time = larger(time, specialise_expected_time(variant));
    if (time <= fused->longest_time || is_forced()) time = 0;
    fused->is_slow |= time && fused->slow_time && time != fused->slow_time;
    fused->slow_time = time;
}

Function *fused_choose(Device *device, const Candidate *candidate) {
    Fused *fused = find(device, candidate);
    if (!fused) return NULL;
    fused->steps += candidate->steps;
    fused->longest_time = larger(fused->longest_time, candidate->time);
    if (fused->state == FUSED_COLD && (fused->steps >= HOT_STEPS || is_forced()))
        start_build(fused);
    if (fused->state != FUSED_READY) return NULL;
    judge(fused);
    if (fused->is_slow && candidate->has_wide_steps) return NULL;
    // The driver may leave part of the loading to the first launch.
    if (fused->launched_in != device->context_id && loading_must_wait(device)) return NULL;
    fused->launched_in = device->context_id;
    return fused->function;
}
