// Rebuilds hot kernels for the launches that they keep getting. See docs/specialisation.md.
#pragma once

#include "runtime/plan/plan.h"

typedef struct Specialiser Specialiser;
typedef struct Sample Sample;

// May put a specialised variant in the place of the plan's general one. If the launch should be
// timed it also gives a sample, which must be passed to the next two. Unlocks.
Status specialise(Function *function, const Launch *launch, Plan *plan, Sample **sample);
// Makes the stream time its next operation.
Status sample_start(const Sample *sample, Stream *stream);
// Takes over the launch's event, which is NULL if the launch failed.
void sample_take(Sample *sample, Stream *stream, cl_event event);

// In place of `specialise`, counts a launch and returns true if it would stay general and not be
// timed.
bool specialise_lets_pass(const Variant *general);

// The nanoseconds that a launch of the general variant, or of one in its place, last took; 0 if
// none has been timed.
uint64_t specialise_expected_time(const Variant *general);

// Whether that time was mostly the overhead of a launch.
bool specialise_is_brief(const Variant *general);

// Loads the variants that earlier runs left for the plan's general one. Unlocks.
void specialise_from_cache(Function *function, const Plan *plan);

// A reset builds here, since its thread may hold the loader's lock, which a compiler needs. A
// thread that is exiting can't, since the compiler's thread-local objects may be gone.
typedef enum { BUILD_HERE, BUILD_IN_BACKGROUND } BuildPlace;
// Builds what was hot but could wait, so that the cache has it. For when the devices are idle and
// about to be closed. Unlocks.
void specialise_the_rest(BuildPlace place);
