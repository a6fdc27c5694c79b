// What is kept for each general variant that may be specialised: its history, and the variants
// built from that. It outlives its variant for as long as a PatternRef refers to it.
#pragma once

#include "runtime/tune/history.h"
#include "runtime/tune/specialise.h"

// In nanoseconds.
typedef struct {
    uint64_t brief;  // a launch shorter than this is all overhead
    uint64_t hot;    // a pattern is worth a build once its launches have taken this long
    uint64_t urgent; // and is then worth one that may hold the program up
    uint64_t build;  // the least that a build is expected to take
} Costs;

struct Specialiser {
    Link link;
    Function *function;
    Variant *general; // NULL once closed
    unsigned references, builds;
    bool has_variants;         // on disk or in memory
    bool is_brief;             // the last timed launch was
    uint64_t watched, untimed; // launches, in all and since the last timed one
    uint64_t expected_time;    // of its next launch, going by the last; 0 if unknown
    History history;
    FactSet loaded_for;               // the history's steady facts when these were found
    Variant *variants[MOST_PATTERNS]; // for each pattern, or NULL
};

// Those that are open.
extern List specialisers;

// NULL when memory runs out.
Specialiser *specialiser_open(Function *function, Variant *general);
void specialiser_release(Specialiser *specialiser);
const Costs *specialiser_costs(const Specialiser *specialiser);
void specialiser_save(const Specialiser *specialiser);
void specialiser_drop(const Specialiser *specialiser, Pattern *pattern);
Variant **specialiser_variant(Specialiser *specialiser, const Pattern *pattern);

// Names a pattern across a wait, during which the history may be widened or closed.
typedef struct {
    Specialiser *specialiser;
    FactSet steady;
    Facts facts;
} PatternRef;

// Holds the specialiser until it is released.
PatternRef pattern_ref(Specialiser *specialiser, const Facts *facts);
// NULL if the pattern is gone.
Pattern *pattern_of_ref(const PatternRef *ref);
// Builds a pattern's variant or loads it from the cache. Gives the pattern if that worked. Unlocks.
Pattern *pattern_load(const PatternRef *ref, bool is_trimmed);

// Has a hot pattern built, now or later (schedule.c). One of its launches took `general_time`.
void schedule_build(Specialiser *specialiser, Pattern *pattern, uint64_t general_time);
