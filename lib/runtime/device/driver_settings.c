// Gives drivers their settings (driver_settings.h). The OpenCL loader opens a driver and starts it
// within one call. But in between it looks up the driver's entry point with dlsym, and so its calls
// of dlsym are redirected too.
#include "runtime/device/driver_settings.h"

#include <dlfcn.h>
#include <stdio.h>

#include "runtime/device/profile.h"
#include "util/os/objects.h"
#include "util/text.h"

enum { MOST_REDIRECTED = 4 };

static Object loader, redirected[MOST_REDIRECTED];
static size_t redirected_count;
static char given[MOST_DRIVER_SETTINGS][128];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // a driver's threads may ask too

static char *give(const char *name, const char *value) {
    char entry[sizeof *given];
    snprintf(entry, sizeof entry, "%s=%s", name, value);
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < MOST_DRIVER_SETTINGS && *given[i] && !equal(given[i], entry)) i++;
    if (i < MOST_DRIVER_SETTINGS && !*given[i]) memcpy(given[i], entry, sizeof entry);
    pthread_mutex_unlock(&lock);
    return i < MOST_DRIVER_SETTINGS ? given[i] + strlen(name) + 1 : NULL;
}

static char *read_variable(const char *name) {
    char *value = getenv(name);
    const char *ours = value ? NULL : driver_default_variable(name);
    return ours ? give(name, ours) : value;
}

static void *find_entry_point(void *handle, const char *name) {
    void *function = dlsym(handle, name);
    Object driver;
    if (!function || !object_holding((AnyFunction)function, &driver) ||
        !driver_needs_variables(driver.path))
        return function;
    size_t i = 0;
    while (i < redirected_count && redirected[i].base != driver.base) i++;
    if (i == redirected_count && i < MOST_REDIRECTED &&
        object_redirect(&driver, "getenv", (AnyFunction)read_variable))
        redirected[redirected_count++] = driver;
    return function;
}

// The address of an OpenCL function might be that of a tool's wrapper.
void driver_settings_begin(void) {
    if (object_named("libOpenCL.so", &loader))
        object_redirect(&loader, "dlsym", (AnyFunction)find_entry_point);
    else
        loader = (Object){0};
}

// This code may be linked into a library that is closed before the drivers are. The loader closes a
// driver that it has no use for.
void driver_settings_end(void) {
    if (loader.path) object_redirect(&loader, "dlsym", (AnyFunction)dlsym);
    for (Object now; redirected_count;) {
        const Object *driver = &redirected[--redirected_count];
        if (object_holding((AnyFunction)driver->segments, &now) && now.base == driver->base)
            object_redirect(&now, "getenv", (AnyFunction)getenv);
    }
    const char *late = driver_late_variable();
    if (late) read_variable(late);
}

void driver_settings_keep(const Object *driver) {
    object_redirect(driver, "getenv", (AnyFunction)read_variable);
}

const char *driver_setting(size_t index) {
    return index < MOST_DRIVER_SETTINGS && *given[index] ? given[index] : NULL;
}
