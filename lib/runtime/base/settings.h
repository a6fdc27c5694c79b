// The environment variables that steer the runtime. docs/environment.md describes each.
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
    size_t build_ahead, pack_arguments, quick_transfers; // see setting_or
    size_t build_memory;
    bool build_in_process;
    Specialise specialise;
    bool launch_blocking, profile, flush_denormals;
    // Limits that make a device act as a weaker one.
    size_t max_group, max_local, max_buffer, max_memory, max_loop;
    bool no_fp64, no_atomics64, no_ptx, no_subgroups, no_unified_memory;
    // Ways round what OpenCL 1.2 does not promise.
    bool no_host_sharing, no_pinning, single_queue, separate_buffers, inline_callbacks;
    bool strict_driver, host_clock, host_uploads, no_migration, no_page_watch;
} Settings;

// Read on first use.
const Settings *settings(void);

// For a switch whose default depends on the device.
static inline bool setting_or(size_t setting, bool otherwise) {
    return setting == SIZE_MAX ? otherwise : setting != 0;
}
