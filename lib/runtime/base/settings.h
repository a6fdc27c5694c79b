// The environment variables that steer the runtime as a whole. Those that concern one device are
// entries of its profile (device/profile.h). docs/environment.md describes both kinds.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    SPECIALISE_NEVER,
    SPECIALISE_HOT,
    SPECIALISE_EAGER,
    SPECIALISE_LATE,
    SPECIALISE_ALWAYS
} Specialise;

typedef struct {
    const char *device, *visible_devices, *form, *build_options;
    const char *dump_dir, *load_dir, *trace_file;
    size_t device_offset, capability;
    size_t build_memory;
    bool build_in_process;
    Specialise specialise;
    bool launch_blocking, profile, flush_denormals;
    bool no_migration, no_page_watch;
} Settings;

// Read on first use.
const Settings *settings(void);

// False if the variable is unset or is no number, which is reported.
bool setting_number(const char *name, size_t *number);
