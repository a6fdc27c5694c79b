// Keeps the state of a thread of the user's program from reaching an OpenCL driver. The shield is
// raised before a call that may start threads or run kernels, and lowered after it. A new thread
// inherits what it sets: the default floating-point environment, and a mask that leaves the
// program's signals to the program's own threads.
#pragma once

#include <fenv.h>
#include <signal.h>

typedef struct {
    sigset_t mask;
    fenv_t floats;
} ThreadShield;

void thread_shield_raise(ThreadShield *shield);
void thread_shield_lower(const ThreadShield *shield);

// Only the floating-point part, for a call so long that signals should not wait. fesetenv undoes
// it.
static inline void use_default_floats(fenv_t *saved) {
    fegetenv(saved);
    fesetenv(FE_DFL_ENV);
}
