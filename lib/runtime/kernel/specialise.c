// Each general variant has a specialiser, which times a few of its launches and files them in a
// history. A pattern of launches that has taken long enough is built in the background, tried
// against the general variant, and kept or dropped. Until something is built, a launch that is not
// timed costs a count; after that its facts are read afresh each time, so a variant never runs a
// launch that it was not built for.
#include "runtime/kernel/specialise.h"

#include "runtime/core/settings.h"
#include "runtime/core/trace.h"
#include "runtime/kernel/background.h"
#include "runtime/kernel/history.h"
#include "runtime/stream/stream.h"

#define MICROSECOND ((uint64_t)1000)
#define MILLISECOND (1000 * MICROSECOND)

enum {
    MOST_BUILDS = 12,  // for one general variant, in one run
    GAP_SHARE = 4,     // the gap between timed launches is the launches so far, over this
    LONGEST_GAP = 251, // a prime, so that arguments that come round again are not taken as steady
    // Timing a launch costs several launches' overhead, which matters if they are brief.
    BRIEF_GAP_GROWTH = 4,
    LONGEST_BRIEF_GAP = 16381,
    AGE_PER_WAIT = 3, // the process must be this many times as old as exit might have to wait
};

// In nanoseconds.
typedef struct {
    uint64_t brief; // a launch shorter than this is all overhead
    uint64_t hot;   // a pattern is worth a build once its launches have taken this long
    uint64_t build; // the least that a build is expected to take
} Costs;

static const Costs gpu_costs = {8 * MICROSECOND, 5 * MILLISECOND, 80 * MILLISECOND};
// Here a build takes a core from the kernels, and the first launch may wait for a second one.
static const Costs cpu_costs = {50 * MICROSECOND, 3000 * MILLISECOND, 1000 * MILLISECOND};
static const Costs no_costs;

struct Specialiser {
    Function *function;
    Variant *general; // NULL once closed
    unsigned references, builds;
    bool has_variants;         // on disk or in memory
    bool is_brief;             // the last timed launch was
    uint64_t watched, untimed; // launches, in all and since the last timed one
    History history;
    FactSet loaded_for;               // the history's steady facts when these were found
    Variant *variants[MOST_PATTERNS]; // for each pattern, or NULL
};

// Names a pattern across a wait, during which the history may be widened or closed.
typedef struct {
    Specialiser *specialiser;
    FactSet steady;
    Facts facts;
} Ticket;

struct Sample {
    Deferred deferred;
    Ticket ticket;
    uint64_t weight; // the watched launches that it stands for; 0 in a trial
    bool is_special, is_trimmed;
};

typedef struct {
    Task task;
    Ticket ticket;
} Order;

static uint64_t process_start;

__attribute__((constructor)) static void note_start(void) { process_start = host_clock(); }

static const Costs *costs_of(const Specialiser *specialiser) {
    if (settings()->specialise == SPECIALISE_EAGER) return &no_costs;
    return specialiser->general->device->info.is_cpu ? &cpu_costs : &gpu_costs;
}

static void release(Specialiser *specialiser) {
    if (!--specialiser->references) free(specialiser);
}

void specialiser_close(Specialiser *specialiser) {
    if (!specialiser) return;
    specialiser->general = NULL;
    release(specialiser);
}

static Ticket ticket_for(Specialiser *specialiser, const Facts *facts) {
    specialiser->references++;
    return (Ticket){specialiser, specialiser->history.steady, *facts};
}

static Pattern *pattern_of(const Ticket *ticket) {
    Specialiser *specialiser = ticket->specialiser;
    if (!specialiser->general || specialiser->history.steady != ticket->steady) return NULL;
    return history_find(&specialiser->history, &ticket->facts);
}

static void save(const Specialiser *specialiser) {
    if (settings()->specialise != SPECIALISE_ALWAYS)
        history_save(&specialiser->history, specialiser->general->key);
}

// Marks in the trace what became of a pattern.
static void announce(const Specialiser *specialiser, const char *what) {
    trace_host('i', what, specialiser->function->kernel->name, 0);
}

static void drop(const Specialiser *specialiser, Pattern *pattern) {
    pattern->state = PATTERN_DROPPED;
    announce(specialiser, "dropped");
    save(specialiser);
}

static Variant **variant_of(Specialiser *specialiser, const Pattern *pattern) {
    if (specialiser->loaded_for != specialiser->history.steady)
        memset((void *)specialiser->variants, 0, sizeof specialiser->variants);
    specialiser->loaded_for = specialiser->history.steady;
    return &specialiser->variants[pattern - specialiser->history.patterns];
}

// Builds a pattern's variant or loads it from the cache. Gives the pattern if that worked. Unlocks.
static Pattern *load_variant(const Ticket *ticket, bool is_trimmed) {
    Specialiser *specialiser = ticket->specialiser;
    Pattern *pattern = pattern_of(ticket);
    if (!pattern) return NULL;
    Recipe recipe = facts_fix(&ticket->facts, ticket->steady, specialiser->general);
    recipe.trimmed = is_trimmed;
    if (is_trimmed) recipe.max_registers = pattern->trimmed_registers;
    Variant *variant;
    Status status =
        variant_get(specialiser->function, specialiser->general->device, &recipe, &variant);
    if (!(pattern = pattern_of(ticket))) return NULL;
    if (status || variant == specialiser->general) {
        drop(specialiser, pattern);
        return NULL;
    }
    *variant_of(specialiser, pattern) = variant;
    specialiser->has_variants = true;
    announce(specialiser, "specialised");
    return pattern;
}

// Also builds the variant with fewer registers, if that would fill the device. Unlocks.
static Pattern *build_variants(const Ticket *ticket) {
    Pattern *pattern = load_variant(ticket, false);
    if (!pattern) return NULL;
    const Variant *first = *variant_of(ticket->specialiser, pattern);
    const uint32_t *block = first->recipe.block;
    pattern->trimmed_registers =
        registers_to_fill(first->registers, (size_t)block[0] * block[1] * block[2],
                          ticket->specialiser->function->kernel->shared_bytes);
    return pattern->trimmed_registers ? load_variant(ticket, true) : pattern;
}

static void build_in_background(Task *task) {
    Order *order = (Order *)task;
    Pattern *pattern = build_variants(&order->ticket);
    if (pattern) {
        pattern->state = PATTERN_ON_TRIAL;
        save(order->ticket.specialiser);
    }
    release(order->ticket.specialiser);
    free(order);
}

// Exit waits for builds, so a young process starts none.
static bool can_afford_build(const Specialiser *specialiser) {
    uint64_t build = costs_of(specialiser)->build;
    if (build) build = larger(build, specialiser->general->build_time);
    return specialiser->builds < MOST_BUILDS &&
           AGE_PER_WAIT * background_delay() * build <= host_clock() - process_start;
}

static void order_build(Specialiser *specialiser, Pattern *pattern, uint64_t general_time) {
    Order *order = malloc(sizeof *order);
    if (!order) return;
    order->task = (Task){.run = build_in_background};
    if (!background_add(&order->task)) {
        free(order);
        return;
    }
    order->ticket = ticket_for(specialiser, &pattern->facts);
    specialiser->builds++;
    pattern->state = PATTERN_BUILDING;
    pattern->turns = 1;
    trial_record(pattern, false, general_time);
}

static size_t count_sightings(const History *history) {
    size_t count = 0;
    for (size_t i = 0; i < history->count; i++) count += history->patterns[i].sightings;
    return count;
}

static void record_watched(const Sample *sample, uint64_t time) {
    Specialiser *specialiser = sample->ticket.specialiser;
    History *history = &specialiser->history;
    const Costs *costs = costs_of(specialiser);
    // Among brief launches a long one may be noise, so it stands only for itself, and the next
    // brief one of its pattern cancels it.
    uint64_t weight = specialiser->is_brief ? 1 : sample->weight;
    specialiser->is_brief = time < costs->brief;
    Pattern *pattern =
        (specialiser->is_brief ? history_find : history_add)(history, &sample->ticket.facts);
    if (specialiser->is_brief) {
        if (pattern) pattern->heat = 0;
        return;
    }
    pattern->sightings++;
    pattern->heat += time * weight;
    if (pattern->state != PATTERN_WATCHED || pattern->heat < costs->hot) return;
    // One sighting shows nothing to be steady. A launch that is hot by itself can't wait for
    // another, and settles for what it shares with the launches before it.
    if (pattern->sightings == 1) {
        if (sample->weight > 1) return;
        if (count_sightings(history) > 1) history_widen(history);
        pattern = history_add(history, &sample->ticket.facts);
    }
    if (can_afford_build(specialiser)) order_build(specialiser, pattern, time);
}

static void record_turn(const Sample *sample, uint64_t time) {
    Specialiser *specialiser = sample->ticket.specialiser;
    Pattern *pattern = pattern_of(&sample->ticket);
    if (!pattern || pattern->state != PATTERN_ON_TRIAL || pattern->is_trimmed != sample->is_trimmed)
        return;
    trial_record(pattern, sample->is_special, time);
    // The trial of a kernel with few, long launches goes on in the next run.
    if (pattern->state == PATTERN_DROPPED)
        drop(specialiser, pattern);
    else if (pattern->state == PATTERN_KEPT || time >= costs_of(specialiser)->hot)
        save(specialiser);
}

static void discard(Sample *sample) {
    release(sample->ticket.specialiser);
    free(sample);
}

static void finish_sample(Stream *stream, Deferred *deferred) {
    Sample *sample = (Sample *)deferred;
    uint64_t start = command_time(deferred->done, CL_PROFILING_COMMAND_START);
    uint64_t end = command_time(deferred->done, CL_PROFILING_COMMAND_END);
    if (sample->ticket.specialiser->general && !stream->device->fault && start && start <= end)
        (sample->weight ? record_watched : record_turn)(sample, end - start);
    discard(sample);
}

Status sample_start(const Sample *sample, Stream *stream) {
    bool is_alone = sample->weight && sample->ticket.specialiser->is_brief;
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
            .ticket = ticket_for(specialiser, facts), .weight = weight, .is_special = is_special};
    return sample;
}

// Counts a watched launch. If it is to be timed, gives the launches that it stands for.
static uint64_t count_launch(Specialiser *specialiser) {
    uint64_t weight = ++specialiser->untimed;
    uint64_t earlier = ++specialiser->watched - weight;
    if (weight < (specialiser->is_brief ? smaller(earlier * BRIEF_GAP_GROWTH, LONGEST_BRIEF_GAP)
                                        : smaller(specialiser->watched / GAP_SHARE, LONGEST_GAP)))
        return 0;
    specialiser->untimed = 0;
    return weight;
}

// Runs a launch whose pattern has a variant. Unlocks.
static Status use_pattern(Specialiser *specialiser, Pattern *pattern, Plan *plan, Sample **sample) {
    const Variant *loaded = *variant_of(specialiser, pattern);
    if (!loaded || loaded->recipe.trimmed != pattern->is_trimmed) {
        Ticket ticket = ticket_for(specialiser, &pattern->facts);
        pattern = load_variant(&ticket, pattern->is_trimmed);
        if (!specialiser->general) {
            release(specialiser);
            return cudaErrorContextIsDestroyed;
        }
        specialiser->references--;
        if (!pattern) return cudaSuccess;
    }
    Variant *variant = *variant_of(specialiser, pattern);
    if (plan_group_size(plan) > smaller(variant->group_limit, variant->refused_threads - 1)) {
        drop(specialiser, pattern);
        return cudaSuccess;
    }
    bool is_special = true;
    if (pattern->state == PATTERN_ON_TRIAL && trial_take_turn(pattern, &is_special))
        *sample = new_sample(specialiser, &pattern->facts, 0, is_special);
    if (*sample) (*sample)->is_trimmed = variant->recipe.trimmed;
    if (is_special) plan->variant = variant;
    return cudaSuccess;
}

// Oclgrind is for debugging, and an edited dump must stay the code that runs.
static bool is_wanted(const Device *device) {
    Specialise mode = settings()->specialise;
    if (mode != SPECIALISE_HOT) return mode != SPECIALISE_NEVER;
    return device->info.has_timer && !device->info.is_oclgrind && !settings()->load_dir;
}

static Specialiser *open_specialiser(Function *function, Variant *general) {
    Specialiser *specialiser = is_wanted(general->device) ? calloc(1, sizeof *specialiser) : NULL;
    if (!specialiser) return NULL;
    specialiser->function = function;
    specialiser->general = general;
    specialiser->references = 1;
    specialiser->history.steady = facts_of_variant(general);
    if (settings()->specialise != SPECIALISE_ALWAYS)
        history_load(&specialiser->history, general->key);
    specialiser->has_variants = specialiser->history.count > 0;
    return general->specialiser = specialiser;
}

Status specialise(Function *function, const Launch *launch, Plan *plan, Sample **sample) {
    *sample = NULL;
    Specialiser *specialiser = plan->variant->specialiser;
    if (!specialiser && !(specialiser = open_specialiser(function, plan->variant)))
        return cudaSuccess;
    bool is_forced = settings()->specialise == SPECIALISE_ALWAYS;
    bool has_facts = is_forced || specialiser->has_variants;
    Facts facts;
    if (has_facts) {
        facts_read(function, launch, plan, &facts);
        Pattern *pattern = (is_forced ? history_add : history_find)(&specialiser->history, &facts);
        PatternState state = pattern ? pattern->state : PATTERN_WATCHED;
        if (is_forced && state == PATTERN_WATCHED) state = pattern->state = PATTERN_KEPT;
        if (state == PATTERN_ON_TRIAL || state == PATTERN_KEPT)
            return use_pattern(specialiser, pattern, plan, sample);
        if (state != PATTERN_WATCHED) return cudaSuccess;
    }
    uint64_t weight = count_launch(specialiser);
    if (!weight) return cudaSuccess;
    if (!has_facts) facts_read(function, launch, plan, &facts);
    *sample = new_sample(specialiser, &facts, weight, false);
    return cudaSuccess;
}
