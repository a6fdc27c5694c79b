// The list only grows, so it is read with no lock. PoCL itself keeps these objects open for good.
#include "runtime/kernel/pocl_loader.h"

#include <dlfcn.h>
#include <unistd.h>

#include "builder/programs.h"

typedef struct Opened {
    struct Opened *next;
    void *handle, *function;
    const char *function_name;
    char path[];
} Opened;

static _Atomic(Opened *) opened;
static Object pocl;
static bool is_redirected;

static const Opened *find_path(const char *path) {
    const Opened *entry = opened;
    while (entry && strcmp(entry->path, path) != 0) entry = entry->next;
    return entry;
}

static const Opened *find_handle(const void *handle) {
    const Opened *entry = opened;
    while (entry && entry->handle != handle) entry = entry->next;
    return entry;
}

static void *open_object(const char *path, int flags) {
    const Opened *entry = path ? find_path(path) : NULL;
    return entry ? entry->handle : dlopen(path, flags);
}

static void *find_function(void *handle, const char *name) {
    const Opened *entry = find_handle(handle);
    return entry && strcmp(entry->function_name, name) == 0 ? entry->function : dlsym(handle, name);
}

static int close_object(void *handle) { return find_handle(handle) ? 0 : dlclose(handle); }

// Each build asks for PoCL's own path, to find its headers.
static int describe_address(const void *address, Dl_info *info) {
    Object object;
    if (!object_holding((AnyFunction)address, &object) || object.base != pocl.base)
        return dladdr(address, info);
    *info = (Dl_info){.dli_fname = object.path, .dli_fbase = (void *)object.base};
    return 1;
}

static const struct {
    const char *name;
    AnyFunction original, replacement;
} redirections[] = {
    {"dlclose", (AnyFunction)dlclose, (AnyFunction)close_object},
    {"dlsym", (AnyFunction)dlsym, (AnyFunction)find_function},
    {"dlopen", (AnyFunction)dlopen, (AnyFunction)open_object},
    {"dladdr", (AnyFunction)dladdr, (AnyFunction)describe_address},
};

void pocl_loader_start(const DeviceInfo *info) {
    if (is_redirected || !(is_redirected = driver_object(info->platform, &pocl))) return;
    for (size_t i = 0; i < COUNT_OF(redirections); i++)
        object_redirect(&pocl, redirections[i].name, redirections[i].replacement);
}

// This code leaves memory before PoCL does, if it is linked into a library that is closed.
__attribute__((destructor)) static void stop(void) {
    for (size_t i = 0; is_redirected && i < COUNT_OF(redirections); i++)
        object_redirect(&pocl, redirections[i].name, redirections[i].original);
}

bool pocl_loader_open(const char *path, const char *function_name) {
    // PoCL would link the object again if its file had gone.
    if (access(path, R_OK) != 0) return false;
    if (find_path(path)) return true;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    void *function = handle ? dlsym(handle, function_name) : NULL;
    Opened *entry =
        function ? malloc(sizeof *entry + strlen(path) + strlen(function_name) + 2) : NULL;
    if (!entry) return false;
    *entry = (Opened){.next = opened, .handle = handle, .function = function};
    char *after_path = stpcpy(entry->path, path) + 1;
    stpcpy(after_path, function_name);
    entry->function_name = after_path;
    while (!atomic_compare_exchange_weak(&opened, &entry->next, entry)) {
    }
    return true;
}
