// Sorts launches into a few patterns. At first every fact counts as steady. When the patterns
// outgrow their table, the facts with the most values are given up for good, so an argument that
// keeps changing soon stays general, and the number of variants has a bound across runs too.
#include "runtime/tune/history.h"

#include "runtime/build/cache_writer.h"

// It changes with History's layout or meaning.
#define ENTRY_NAME "history-3"

// Ratios of the specialised variant's time to the general one's.
#define CLEARLY_FASTER 0.9
#define SLOWER 1.02
#define CLEARLY_SLOWER 1.25

static bool is_steady(const History *history, size_t fact) { return history->steady >> fact & 1; }

Pattern *history_find(History *history, const Facts *facts) {
    for (size_t i = 0; i < history->count; i++) {
        const uint64_t *values = history->patterns[i].facts.values;
        FactSet left = history->steady;
        while (left && values[__builtin_ctzll(left)] == facts->values[__builtin_ctzll(left)])
            left &= left - 1;
        if (!left) return &history->patterns[i];
    }
    return NULL;
}

Pattern *history_add(History *history, const Facts *facts) {
    Pattern *pattern;
    while (!(pattern = history_find(history, facts)) && history->count == MOST_PATTERNS)
        history_widen(history);
    if (pattern) return pattern;
    pattern = &history->patterns[history->count++];
    *pattern = (Pattern){.facts = *facts};
    return pattern;
}

static size_t count_values(const History *history, size_t fact) {
    size_t count = 0;
    for (size_t i = 0; i < history->count; i++) {
        size_t first = 0;
        while (history->patterns[first].facts.values[fact] !=
               history->patterns[i].facts.values[fact])
            first++;
        count += first == i;
    }
    return count;
}

// The facts about pointers are never given up. They are too few to fill the table alone.
static FactSet most_varied(const History *history) {
    FactSet varied = 0;
    size_t most = 2;
    for (size_t fact = FACT_BLOCK; fact < FACT_COUNT; fact++) {
        size_t count = is_steady(history, fact) ? count_values(history, fact) : 0;
        if (count > most) varied = 0;
        if (count >= most) varied |= (FactSet)1 << fact;
        most = larger(most, count);
    }
    return varied;
}

void history_widen(History *history) {
    FactSet varied = most_varied(history);
    if (!varied) return;
    History old = *history;
    *history = (History){.steady = old.steady & ~varied};
    for (const Pattern *part = old.patterns; part < old.patterns + old.count; part++) {
        Pattern *whole = history_find(history, &part->facts);
        if (!whole) whole = &history->patterns[history->count++];
        whole->facts = part->facts;
        whole->sightings += part->sightings;
        whole->total_time += part->total_time;
    }
}

// The turns follow the Thue-Morse sequence, which is fair to both variants even when the work
// alternates or drifts. Turn 0 was the launch that made the pattern hot.
bool trial_take_turn(Pattern *pattern, bool *is_special) {
    bool is_timed = pattern->turns < 2 * (uint64_t)TRIAL_LAUNCHES;
    *is_special = !is_timed || __builtin_parityll(pattern->turns++);
    return is_timed;
}

static double shortest(const Times *times) { return (double)times->times[0]; }
static double longest(const Times *times) { return (double)times->times[times->count - 1]; }

static double median(const Times *times) {
    size_t middle = (times->count - 1) / 2;
    return (double)times->times[middle];
}

static PatternState verdict(const Times *general, const Times *special) {
    if (!general->count || special->count < 2) return PATTERN_ON_TRIAL;
    if (longest(special) < CLEARLY_FASTER * shortest(general)) return PATTERN_KEPT;
    if (general->count > 2 && shortest(special) > CLEARLY_SLOWER * longest(general))
        return PATTERN_DROPPED;
    if (general->count + special->count < 2 * (uint64_t)TRIAL_LAUNCHES) return PATTERN_ON_TRIAL;
    return median(special) > SLOWER * median(general) ? PATTERN_DROPPED : PATTERN_KEPT;
}

static void judge_trimming(Pattern *pattern) {
    double ratio = median(&pattern->special) / median(&pattern->general);
    if (!pattern->is_trimmed) {
        pattern->is_trimmed = true;
        pattern->untrimmed_ratio = ratio;
        pattern->general.count = pattern->special.count = pattern->turns = 0;
        pattern->state = PATTERN_ON_TRIAL;
    } else if (!(ratio * SLOWER < pattern->untrimmed_ratio)) {
        pattern->is_trimmed = false;
        pattern->state = pattern->untrimmed_ratio > SLOWER ? PATTERN_DROPPED : PATTERN_KEPT;
    }
}

void trial_record(Pattern *pattern, bool is_special, uint64_t time) {
    Times *times = is_special ? &pattern->special : &pattern->general;
    if (times->count < TRIAL_LAUNCHES) {
        size_t place = times->count++;
        for (; place && times->times[place - 1] > time; place--)
            times->times[place] = times->times[place - 1];
        times->times[place] = time;
    }
    if (pattern->state != PATTERN_ON_TRIAL) return;
    pattern->state = verdict(&pattern->general, &pattern->special);
    if (pattern->state != PATTERN_ON_TRIAL && pattern->trimmed_registers) judge_trimming(pattern);
}

void history_load(History *history, Hash key) {
    size_t size;
    History *saved = (History *)cache_load(ENTRY_NAME, key, &size);
    if (saved && size == sizeof *saved && saved->count <= MOST_PATTERNS) {
        *history = (History){.steady = saved->steady & history->steady};
        for (Pattern *pattern = saved->patterns; pattern < saved->patterns + saved->count;
             pattern++) {
            if (pattern->state < PATTERN_ON_TRIAL) continue;
            pattern->sightings = 0;
            pattern->turns = pattern->general.count + pattern->special.count;
            history->patterns[history->count++] = *pattern;
        }
    }
    free(saved);
}

void history_save(const History *history, Hash key) {
    cache_write_later(ENTRY_NAME, key, history, sizeof *history);
}
