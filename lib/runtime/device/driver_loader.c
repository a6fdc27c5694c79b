// PoCL opens a shared object as it starts a kernel. rusticl's threads register destructors for
// their variables, and on the CPU its LLVM looks for the C library's functions as it compiles a
// kernel. The list of answers only grows, so it is read with no lock. The drivers keep these for
// good anyway.
#include "runtime/device/driver_loader.h"

#include <dlfcn.h>
#include <time.h>
#include <unistd.h>

#include "builder/programs.h"
#include "runtime/device/driver_settings.h"
#include "util/os/map_object.h"

#define WHOLE_PROCESS "" // as a path, what dlopen(NULL) gives

enum { LOADER_SECONDS = 1 };

typedef struct Answer {
    struct Answer *next;
    void *handle, *function;
    const char *function_name;
    char path[];
} Answer;

typedef struct Destructor {
    struct Destructor *next;
    void (*run)(void *);
    void *data;
} Destructor;

static _Atomic(Answer *) answers;
static pthread_key_t destructors;
static bool has_destructors;

static Answer *new_answer(const char *path, const char *function_name) {
    Answer *answer = calloc(1, sizeof *answer + strlen(path) + strlen(function_name) + 2);
    if (!answer) return NULL;
    char *after_path = stpcpy(answer->path, path) + 1;
    stpcpy(after_path, function_name);
    answer->function_name = after_path;
    return answer;
}

// Takes the answer over. False if it has no function.
static bool publish(Answer *answer) {
    if (!answer || !answer->function) {
        free(answer);
        return false;
    }
    while (!atomic_compare_exchange_weak(&answers, &answer->next, answer)) {
    }
    return true;
}

// Has the signature of a thread's function, and returns its argument.
static void *ask_loader(void *data) {
    Answer *answer = data;
    if (!answer) return NULL;
    answer->handle = dlopen(*answer->path ? answer->path : NULL, RTLD_NOW | RTLD_LOCAL);
    if (answer->handle) answer->function = dlsym(answer->handle, answer->function_name);
    return answer;
}

static const Answer *find_path(const char *path) {
    const Answer *answer = answers;
    while (answer && strcmp(answer->path, path) != 0) answer = answer->next;
    return answer;
}

static void *open_object(const char *path, int flags) {
    const Answer *answer = find_path(path ? path : WHOLE_PROCESS);
    return answer ? answer->handle : dlopen(path, flags);
}

static void *find_function(void *handle, const char *name) {
    for (const Answer *answer = answers; answer; answer = answer->next)
        if (answer->handle == handle && strcmp(answer->function_name, name) == 0)
            return answer->function;
    return dlsym(handle, name);
}

static int close_object(void *handle) {
    for (const Answer *answer = answers; answer; answer = answer->next)
        if (answer->handle == handle) return 0;
    return dlclose(handle);
}

// At each build PoCL asks for its own path, to find its headers.
static int describe_address(const void *address, Dl_info *info) {
    Object object;
    if (!object_holding((AnyFunction)address, &object) || !strstr(object.path, "libpocl"))
        return dladdr(address, info);
    *info = (Dl_info){.dli_fname = object.path, .dli_fbase = (void *)object.base};
    return 1;
}

static void run_destructors(void *list) {
    for (Destructor *destructor = list, *next; destructor; destructor = next) {
        next = destructor->next;
        destructor->run(destructor->data);
        free(destructor);
    }
}

// The C library takes the lock only to keep the caller's library loaded, and drivers stay loaded.
static int add_destructor(void (*run)(void *), void *data, void *library) {
    (void)library;
    Destructor *added = malloc(sizeof *added);
    if (!added) return -1;
    *added = (Destructor){pthread_getspecific(destructors), run, data};
    return pthread_setspecific(destructors, added);
}

static void redirect_loader_calls(const Object *object) {
    object_redirect(object, "dlclose", (AnyFunction)close_object);
    object_redirect(object, "dlsym", (AnyFunction)find_function);
    object_redirect(object, "dlopen", (AnyFunction)open_object);
    object_redirect(object, "dladdr", (AnyFunction)describe_address);
}

// If this code is linked into a library, the driver may call it after that is closed.
static void stay_loaded(void) {
    Object own;
    if (object_holding(stay_loaded, &own) && own.position)
        dlopen(own.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static void start_rusticl(const Object *driver) {
    // What LLVM calls where the processor has no instruction.
    static const char *const library_calls[] = {
        "memcpy", "memmove", "memset", "floorf", "floor",      "ceilf",    "ceil",
        "truncf", "trunc",   "fmaf",   "fma",    "nearbyintf", "nearbyint"};
    if (has_destructors || pthread_key_create(&destructors, run_destructors) != 0) return;
    has_destructors = true;
    object_redirect(driver, "__cxa_thread_atexit_impl", (AnyFunction)add_destructor);
    void *handle = dlopen(driver->path, RTLD_LAZY | RTLD_NOLOAD);
    Object llvm;
    if (!handle || !object_holding((AnyFunction)dlsym(handle, "LLVMContextCreate"), &llvm)) return;
    for (size_t i = 0; i < COUNT_OF(library_calls); i++)
        publish(ask_loader(new_answer(WHOLE_PROCESS, library_calls[i])));
    redirect_loader_calls(&llvm);
}

void driver_loader_start(const DeviceInfo *info) {
    Object driver;
    if (!info->asks_loader || !driver_object(info->platform, &driver)) return;
    stay_loaded();
    if (info->links_at_launch) {
        redirect_loader_calls(&driver);
        driver_settings_keep(&driver);
    } else {
        start_rusticl(&driver);
    }
}

static void *ask_and_publish(void *answer) {
    publish(ask_loader(answer));
    return NULL;
}

// Another thread asks the loader, since debuggers and stray.c find names only in what that has
// loaded.
static void open_awaited(const char *path, const char *function_name) {
    pthread_t thread;
    struct timespec deadline;
    Answer *answer = new_answer(path, function_name);
    if (runtime_start_thread(&thread, ask_and_publish, answer)) {
        ask_and_publish(answer);
        return;
    }
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += LOADER_SECONDS;
    if (pthread_timedjoin_np(thread, NULL, &deadline) == 0) return;
    pthread_detach(thread);
    if (!(answer = new_answer(path, function_name))) return;
    answer->handle = answer;
    answer->function = map_object(path, function_name);
    publish(answer);
}

bool driver_loader_open(const char *path, const char *function_name, bool is_awaited) {
    // PoCL would link the object again if its file had gone.
    if (access(path, R_OK) != 0) return false;
    if (find_path(path)) return true;
    if (is_awaited)
        open_awaited(path, function_name);
    else
        ask_and_publish(new_answer(path, function_name));
    return find_path(path);
}
