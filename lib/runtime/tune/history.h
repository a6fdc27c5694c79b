// What has been learnt about the launches of one general build of a kernel: which arguments come
// again and again, and how long those launches take. It holds no pointers, and goes to the disk
// cache as it is.
#pragma once

#include "runtime/tune/facts.h"

enum { MOST_PATTERNS = 6, TRIAL_LAUNCHES = 8 };

typedef enum {
    PATTERN_WATCHED,  // the general variant runs, and is timed now and then
    PATTERN_BUILDING, // the general variant runs
    PATTERN_ON_TRIAL, // the two variants take turns, and are timed
    PATTERN_KEPT,     // the specialised variant runs
    PATTERN_DROPPED,  // the general variant runs
} PatternState;

// In nanoseconds, shortest first.
typedef struct {
    uint64_t count, times[TRIAL_LAUNCHES];
} Times;

// The launches whose steady facts are these.
typedef struct {
    Facts facts;
    PatternState state;
    uint32_t sightings;  // timed launches, in this run
    uint64_t total_time; // an estimate of the nanoseconds that its launches have taken
    // A second variant may be trimmed to fewer registers. Its trial follows the first one's.
    uint32_t trimmed_registers, is_trimmed; // the latter says which is on trial, or was kept
    double untrimmed_ratio;                 // of the first one's time to the general one's
    Times general, special;
    uint64_t turns; // of its trial, begun so far
} Pattern;

typedef struct {
    FactSet steady; // only ever shrinks
    uint64_t count;
    Pattern patterns[MOST_PATTERNS];
} History;

// NULL if there is none.
Pattern *history_find(History *history, const Facts *facts);
// Finds or makes the pattern, widening the history if that is full.
Pattern *history_add(History *history, const Facts *facts);
// Gives up the facts that differ most among the patterns, which merge and are watched anew.
void history_widen(History *history);

// Whether the next launch of a pattern on trial should be timed, and which variant should run it.
bool trial_take_turn(Pattern *pattern, bool *is_special);
// Adds a launch's time, and ends the trial if the result is clear.
void trial_record(Pattern *pattern, bool is_special, uint64_t time);

// Leaves the history as it is if the cache has none.
void history_load(History *history, Hash key);
void history_save(const History *history, Hash key);
