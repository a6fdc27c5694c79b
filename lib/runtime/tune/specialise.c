// Each general variant has a specialiser, which times a few of its launches and files them in a
// history. A pattern of launches that has taken long enough is built (schedule.c), tried
// against the general variant, and kept or dropped. Until something is built, a launch that is not
// timed costs a count; after that its facts are read afresh each time, so a variant never runs a
// launch that it was not built for.
#include "runtime/tune/specialise.h"

#include "runtime/base/settings.h"
#include "runtime/base/trace.h"
#include "runtime/build/loading.h"
#include "runtime/queue/stream.h"
#include "runtime/tune/specialiser.h"

enum {
    GAP_SHARE = 4,     // the gap between timed launches is the launches so far, over this
    LONGEST_GAP = 251, // a prime, so that arguments that come round again are not taken as steady
    // Timing a launch costs several launches' overhead, which matters if they are brief.
    BRIEF_GAP_GROWTH = 4,
    LONGEST_BRIEF_GAP = 16381,
    // Where timing_stalls, it costs as much as a hundred launches.
    STALLING_GAP_SHARE = 2,
    LONGEST_STALLING_GAP = 4093,
};

struct Sample {
    Deferred deferred;
    PatternRef ref;
    uint64_t weight; // the watched launches that it stands for; 0 in a trial
    bool is_special, is_trimmed;
};

static size_t count_sightings(const History *history) {
    size_t count = 0;
    for (size_t i = 0; i < history->count; i++) count += history->patterns[i].sightings;
    return count;
}

static void record_watched(const Sample *sample, uint64_t time) {
    Specialiser *specialiser = sample->ref.specialiser;
    History *history = &specialiser->history;
    const Costs *costs = specialiser_costs(specialiser);
    // Among brief launches a long one may be noise, so it stands only for itself, and the next
    // brief one of its pattern cancels it.
    uint64_t weight = specialiser->is_brief ? 1 : sample->weight;
    specialiser->is_brief = time < costs->brief;
    Pattern *pattern =
        (specialiser->is_brief ? history_find : history_add)(history, &sample->ref.facts);
    if (specialiser->is_brief) {
        if (pattern) pattern->total_time = 0;
        return;
    }
    pattern->sightings++;
    pattern->total_time += time * weight;
    if (pattern->state != PATTERN_WATCHED || pattern->total_time < costs->hot) return;
    // One sighting shows nothing to be steady. A launch that is hot by itself can't wait for
    // another, and settles for what it shares with the launches before it.
    if (pattern->sightings == 1) {
        if (sample->weight > 1) return;
        if (count_sightings(history) > 1) history_widen(history);
        pattern = history_add(history, &sample->ref.facts);
    }
    schedule_build(specialiser, pattern, time);
}

static void record_turn(const Sample *sample, uint64_t time) {
    Specialiser *specialiser = sample->ref.specialiser;
    Pattern *pattern = pattern_of_ref(&sample->ref);
    if (!pattern || pattern->state != PATTERN_ON_TRIAL || pattern->is_trimmed != sample->is_trimmed)
        return;
    trial_record(pattern, sample->is_special, time);
    // The trial of a kernel with few, long launches goes on in the next run.
    if (pattern->state == PATTERN_DROPPED)
        specialiser_drop(specialiser, pattern);
    else if (pattern->state == PATTERN_KEPT || time >= specialiser_costs(specialiser)->hot)
        specialiser_save(specialiser);
}

static void discard(Sample *sample) {
    specialiser_release(sample->ref.specialiser);
    free(sample);
}

static void finish_sample(Stream *stream, Deferred *deferred) {
    Sample *sample = (Sample *)deferred;
    uint64_t start = command_time(deferred->done, CL_PROFILING_COMMAND_START);
    uint64_t end = command_time(deferred->done, CL_PROFILING_COMMAND_END);
    if (sample->ref.specialiser->general && !stream->device->fault && start && start <= end) {
        sample->ref.specialiser->expected_time = larger(end - start, 1);
        (sample->weight ? record_watched : record_turn)(sample, end - start);
    }
    discard(sample);
}

Status sample_start(const Sample *sample, Stream *stream) {
    bool is_alone =
        stream->device->info.timing_stalls || (sample->weight && sample->ref.specialiser->is_brief);
    return stream_start_timer(stream, is_alone ? 0 : TIMED_OPERATIONS);
}

void sample_take(Sample *sample, Stream *stream, cl_event event) {
    if (event)
        stream_defer(stream, &sample->deferred, finish_sample, event);
    else
        discard(sample);
}

// NULL when memory runs out.
static Sample *new_sample(Specialiser *specialiser, const Facts *facts, uint64_t weight,
                          bool is_special) {
    Sample *sample = malloc(sizeof *sample);
    if (sample)
        *sample = (Sample){
            .ref = pattern_ref(specialiser, facts), .weight = weight, .is_special = is_special};
    return sample;
}

static uint64_t gap_of(const Specialiser *specialiser) {
    uint64_t earlier = specialiser->watched - specialiser->untimed, all = specialiser->watched + 1;
    if (specialiser->is_brief) return smaller(earlier * BRIEF_GAP_GROWTH, LONGEST_BRIEF_GAP);
    return specialiser->general->device->info.timing_stalls
               ? smaller(all / STALLING_GAP_SHARE, LONGEST_STALLING_GAP)
               : smaller(all / GAP_SHARE, LONGEST_GAP);
}

static bool times_next_launch(const Specialiser *specialiser) {
    return specialiser->untimed + 1 >= gap_of(specialiser);
}

// The time of a variant's first launch may be that of making its machine code.
static bool can_be_timed(const Variant *variant) {
    return variant->instance || !variant->device->info.compiles_at_launch;
}

uint64_t specialise_expected_time(const Variant *general) {
    return general->specialiser ? general->specialiser->expected_time : 0;
}

bool specialise_is_brief(const Variant *general) {
    return general->specialiser && general->specialiser->is_brief;
}

// Counts a watched launch. If it is to be timed, gives the launches that it stands for.
static uint64_t count_launch(Specialiser *specialiser) {
    uint64_t weight = times_next_launch(specialiser) ? specialiser->untimed + 1 : 0;
    specialiser->watched++;
    specialiser->untimed = weight ? 0 : specialiser->untimed + 1;
    return weight;
}

bool specialise_lets_pass(const Variant *general) {
    Specialiser *specialiser = general->specialiser;
    if (!specialiser) return true;
    if (specialiser->has_variants || times_next_launch(specialiser)) return false;
    count_launch(specialiser);
    return true;
}

// Runs a launch whose pattern has a variant. Unlocks.
static Status use_pattern(Specialiser *specialiser, Pattern *pattern, Plan *plan, Sample **sample) {
    const Variant *loaded = *specialiser_variant(specialiser, pattern);
    bool is_trimmed = pattern->is_trimmed,
         must_load = !loaded || loaded->recipe.trimmed != is_trimmed;
    // The driver may leave part of the loading to the first launch.
    if (must_load || (!loaded->instance && loading_must_wait(plan->device))) {
        PatternRef ref = pattern_ref(specialiser, &pattern->facts);
        pattern = NULL;
        if (loading_begin(plan->device)) {
            pattern = pattern_load(&ref, is_trimmed);
            loading_end(plan->device);
        }
        if (!specialiser->general) {
            specialiser_release(specialiser);
            return cudaErrorContextIsDestroyed;
        }
        specialiser->references--;
        if (!pattern) return cudaSuccess;
    }
    Variant *variant = *specialiser_variant(specialiser, pattern);
    if (plan_group_size(plan) > smaller(variant->group_limit, variant->refused_threads - 1)) {
        specialiser_drop(specialiser, pattern);
        return cudaSuccess;
    }
    bool is_special = true;
    if (pattern->state == PATTERN_ON_TRIAL && can_be_timed(variant) &&
        trial_take_turn(pattern, &is_special))
        *sample = new_sample(specialiser, &pattern->facts, 0, is_special);
    if (*sample) (*sample)->is_trimmed = variant->recipe.trimmed;
    if (is_special) plan->variant = variant;
    return cudaSuccess;
}

// A device that doesn't optimise is for debugging, and an edited dump must stay the code that runs.
static bool is_wanted(const Device *device) {
    Specialise mode = settings()->specialise;
    if (mode != SPECIALISE_HOT) return mode != SPECIALISE_NEVER;
    return device->info.has_timer && device->info.optimises && !settings()->load_dir;
}

static bool has_variant(PatternState state) {
    return state == PATTERN_ON_TRIAL || state == PATTERN_KEPT;
}

// NULL if the plan's variant is to stay general.
static Specialiser *specialiser_of(Function *function, const Plan *plan) {
    if (plan->variant->specialiser) return plan->variant->specialiser;
    return is_wanted(plan->device) ? specialiser_open(function, plan->variant) : NULL;
}

void specialise_from_cache(Function *function, const Plan *plan) {
    Specialiser *specialiser = specialiser_of(function, plan);
    if (!specialiser) return;
    specialiser->references++;
    for (size_t i = 0; specialiser->general && i < specialiser->history.count; i++) {
        const Pattern *pattern = &specialiser->history.patterns[i];
        PatternRef ref = {specialiser, specialiser->history.steady, pattern->facts};
        if (has_variant(pattern->state)) pattern_load(&ref, pattern->is_trimmed);
    }
    specialiser_release(specialiser);
}

Status specialise(Function *function, const Launch *launch, Plan *plan, Sample **sample) {
    *sample = NULL;
    Specialiser *specialiser = specialiser_of(function, plan);
    if (!specialiser) return cudaSuccess;
    bool is_forced = settings()->specialise == SPECIALISE_ALWAYS;
    bool has_facts = is_forced || specialiser->has_variants;
    Facts facts;
    if (has_facts) {
        facts_read(function, launch, plan, &facts);
        Pattern *pattern = (is_forced ? history_add : history_find)(&specialiser->history, &facts);
        PatternState state = pattern ? pattern->state : PATTERN_WATCHED;
        if (is_forced && state == PATTERN_WATCHED) state = pattern->state = PATTERN_KEPT;
        if (pattern && pattern->general.count)
            specialiser->expected_time = pattern->general.times[pattern->general.count - 1];
        if (has_variant(state)) return use_pattern(specialiser, pattern, plan, sample);
        if (state != PATTERN_WATCHED) return cudaSuccess;
    }
    uint64_t weight = can_be_timed(plan->variant) ? count_launch(specialiser) : 0;
    if (!weight) return cudaSuccess;
    if (!has_facts) facts_read(function, launch, plan, &facts);
    *sample = new_sample(specialiser, &facts, weight, false);
    return cudaSuccess;
}
