// LLVM, which most drivers contain, installs handlers for a dozen signals and an alternate stack
// for them. One driver adds one that skips every integer division by zero, the host's too. Kernels
// need none of them: the translator guards each division.
#include "runtime/base/shield.h"

#include <limits.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "util/os/objects.h"

bool (*shield_knows_driver)(const char *file_name);

static bool has_size_signal(void) {
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, SIGXFSZ);
}

// A driver's write beyond the limit on a file's size raises it, and should only fail.
static void discard_size_signal(void) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGXFSZ);
    sigtimedwait(&only, NULL, &(struct timespec){0});
}

void shield_raise(Shield *shield) {
    *shield = (Shield){.was_only_thread = __libc_single_threaded, .object_count = object_count()};
    thread_shield_raise(&shield->thread);
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &shield->actions[number]);
    sigaltstack(NULL, &shield->signal_stack);
    shield->had_size_signal = has_size_signal();
    shield->lends_generator = rand_lend();
}

void shield_admit_default_actions(const Shield *shield) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGALRM, SIGTERM, SIGTSTP};
    sigset_t admitted;
    sigemptyset(&admitted);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (shield->actions[numbers[i]].sa_handler == SIG_DFL &&
            !sigismember(&shield->thread.mask, numbers[i]))
            sigaddset(&admitted, numbers[i]);
    pthread_sigmask(SIG_UNBLOCK, &admitted, NULL);
}

// Another thread of the program may have set a handler meanwhile, and that one must stay.
static bool is_drivers(const Shield *shield, AnyFunction handler) {
    Object object, opencl;
    if (shield->was_only_thread) return true;
    if (!object_holding(handler, &object) || !object.position) return false;
    const char *slash = strrchr(object.path, '/'), *name = slash ? slash : object.path;
    return object.position >= shield->object_count || strstr(name, "LLVM") ||
           (shield_knows_driver && shield_knows_driver(name)) ||
           (object_holding((AnyFunction)clBuildProgram, &opencl) && opencl.base == object.base);
}

// The C library adds a flag of its own, which an action that the program never set does not have.
static void restore_action(int number, const struct sigaction *action) {
    sigaction(number, action, NULL);
    uintptr_t plain[8] = {(uintptr_t)action->sa_handler};
    if (!action->sa_flags && (action->sa_handler == SIG_DFL || action->sa_handler == SIG_IGN))
        syscall(SYS_rt_sigaction, number, plain, NULL, (size_t)(NSIG / CHAR_BIT));
}

void shield_lower(const Shield *shield) {
    if (shield->lends_generator) rand_take_back();
    for (int number = 1; number < NSIG; number++) {
        const struct sigaction *before = &shield->actions[number];
        struct sigaction now;
        if (sigaction(number, NULL, &now) == 0 &&
            (now.sa_handler != before->sa_handler || now.sa_flags != before->sa_flags) &&
            is_drivers(shield, (AnyFunction)now.sa_handler))
            restore_action(number, before);
    }
    sigaltstack(&shield->signal_stack, NULL);
    if (!shield->had_size_signal && has_size_signal()) discard_size_signal();
    thread_shield_lower(&shield->thread);
}
