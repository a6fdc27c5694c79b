// Names the kernel whose access is about to kill the process (stray.h). The signal handler is in
// place only while a CPU device has work, and only for a signal that has its default action. That
// action is still taken, since the kernel may have overwritten anything before it was caught.
#include "runtime/report/stray.h"

#include <dlfcn.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include "runtime/module/variant.h"
#include "runtime/report/report.h"

// The frame that faulted, and its caller, since a kernel may call memset or memcpy.
enum { FRAME_COUNT = 2 };
// A driver that links_at_launch names each kernel's library after it, but shortens a long name.
enum { LEAST_CLIPPED_NAME = 48 };

static const int signals[] = {SIGSEGV, SIGBUS};
// The default actions, as Linux gives them. The C library would add a flag in putting them back.
static uint64_t defaults[COUNT_OF(signals)][8];
static bool is_watching;
static uint64_t period = 1; // counts the times that the CPU devices have become idle

typedef struct {
    void *frames[FRAME_COUNT];
    size_t count;
} Trace;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
    Trace *trace = data;
    int was_interrupted = 0;
    void *code = (void *)_Unwind_GetIPInfo(context, &was_interrupted);
    if (was_interrupted || trace->count) trace->frames[trace->count++] = code;
    return trace->count < FRAME_COUNT ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// Other drivers put a kernel's code in no file, so any kernel that may be running could own it.
static bool may_own(const Function *function, const Variant *variant, void *code) {
    if (variant->stray_period != period) return false;
    Dl_info file;
    if (!dladdr(code, &file)) return code && !variant->device->info.links_at_launch;
    const char *slash = strrchr(file.dli_fname, '/'), *entry = function->kernel->entry;
    const char *name = slash ? slash + 1 : file.dli_fname;
    size_t same = 0;
    while (entry[same] && entry[same] == name[same]) same++;
    return entry[same] ? same >= LEAST_CLIPPED_NAME : strcmp(name + same, ".so") == 0;
}

static bool is_suspect(const Function *function, const Trace *trace) {
    for (const Variant *variant = function->variants; variant; variant = variant->next)
        for (size_t i = 0; i < trace->count; i++)
            if (may_own(function, variant, trace->frames[i])) return true;
    return false;
}

// The processor gives no address for an access that is misaligned, or far out of its range.
static void announce(const Function *function, const siginfo_t *info, bool is_first) {
    char name[512];
    readable_name(function->kernel->name, name, sizeof name);
    if (!is_first)
        complain("or else that was kernel %s", name);
    else if (info->si_code == SI_KERNEL || info->si_signo == SIGBUS)
        complain("kernel %s made a misaligned or stray access", name);
    else
        complain("kernel %s made a stray access, at address %p", name, info->si_addr);
}

static void explain(const siginfo_t *info) {
    Trace trace = {0};
    _Unwind_Backtrace(add_frame, &trace);
    size_t suspects = 0;
    FOR_EACH(Module, module, modules, link)
        for (size_t i = 0; module->functions && i < module->image.kernel_count; i++)
            if (is_suspect(&module->functions[i], &trace))
                announce(&module->functions[i], info, suspects++ == 0);
    if (suspects) complain(CHECK_ADVICE);
}

static bool exchange_action(int number, const void *new, void *old) {
    return syscall(SYS_rt_sigaction, number, new, old, (size_t)(NSIG / CHAR_BIT)) == 0;
}

// Returning repeats the access. Several of a kernel's threads may come here, and the first speaks.
static void handle(int number, siginfo_t *info, void *context) {
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    (void)context;
    bool was_sent = info->si_code <= 0;
    if (!was_sent && gettid() != getpid()) {
        if (atomic_flag_test_and_set(&is_taken))
            sleep(2);
        else
            explain(info);
    }
    signal(number, SIG_DFL);
    if (was_sent) raise(number);
}

void stray_watch(Variant *variant) {
    variant->stray_period = period;
    if (is_watching) return;
    is_watching = true;
    struct sigaction ours = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK}, found;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (sigaction(signals[i], NULL, &found) == 0 && found.sa_handler == SIG_DFL &&
            exchange_action(signals[i], NULL, defaults[i]))
            sigaction(signals[i], &ours, NULL);
}

// The host may have waited for a stream's work only by way of another stream.
static bool has_work(Device *device) {
    FOR_EACH(Stream, stream, device->active, active)
        if (!stream->mark || stream->marked != stream->position ||
            command_status(device, stream->mark) == cudaErrorNotReady)
            return true;
    return false;
}

void stray_rest(void) {
    if (!is_watching) return;
    for (int i = 0; i < device_count; i++)
        if (devices[i].info.is_cpu && has_work(&devices[i])) return;
    is_watching = false;
    period++;
    struct sigaction found;
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (sigaction(signals[i], NULL, &found) == 0 && found.sa_sigaction == handle)
            exchange_action(signals[i], defaults[i], NULL);
}
