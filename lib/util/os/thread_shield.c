// Saves, replaces and restores a thread's signal mask and floating-point environment, around calls
// of an OpenCL driver that may start threads of its own. thread_shield.h says why.
#include "util/os/thread_shield.h"

#include <stddef.h>

#include "util/basics.h"

void thread_shield_raise(ThreadShield *shield) {
    // A thread that causes one of these while it is blocked ends the process, whatever the handler.
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++) sigdelset(&blocked, faults[i]);
    pthread_sigmask(SIG_SETMASK, &blocked, &shield->mask);
    use_default_floats(&shield->floats);
}

void thread_shield_lower(const ThreadShield *shield) {
    fesetenv(&shield->floats);
    pthread_sigmask(SIG_SETMASK, &shield->mask, NULL);
}
