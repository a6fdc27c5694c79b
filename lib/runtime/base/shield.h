// Keeps an OpenCL driver from changing the state of the user's process, and that state from
// reaching the driver. A shield is raised before a call into the driver and lowered after it.
#pragma once

#include "runtime/base/core.h"
#include "util/os/thread_shield.h"

// For a call that may load a driver or run its compiler. Beyond what a ThreadShield does, it undoes
// changes to signal handlers, the alternate signal stack and rand. It makes over a hundred system
// calls.
typedef struct {
    ThreadShield thread;
    struct sigaction actions[NSIG];
    stack_t signal_stack;
    size_t object_count;
    bool was_only_thread, had_size_signal, lends_generator;
} Shield;

// Tells a driver's library by its name, if it was loaded before the shield was raised. May be NULL.
extern bool (*shield_knows_driver)(const char *file_name);

void shield_raise(Shield *shield);
// For a call that may take long: a signal that would have ended or stopped the process still does.
void shield_admit_default_actions(const Shield *shield);
void shield_lower(const Shield *shield);

// Where libcocl's rand does not stand before the C library's, these give the C library's another
// state for a while (rand.c). Lending returns whether it did.
bool rand_lend(void);
void rand_take_back(void);
