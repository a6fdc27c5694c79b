// Reads, sets and prints the entries of a profile by their descriptions in profile_entries.h, and
// applies the environment variables that override them. A value that can't be understood is
// reported and ignored.
#include "runtime/device/profile.h"

#include "runtime/base/settings.h"

// An entry's `how`; see profile_entries.h.
enum {
    SETS = 0,
    CLEARS = 1 << 0,
    LIMITS = 1 << 1,
    IN_KERNELS = 1 << 2,
    PROBED = 1 << 3,
};

typedef struct {
    size_t offset, size;
    const char *variable;
    unsigned how;
    const char *meaning;
} Entry;

static const Entry entries[] = {
#define ENTRY(type, field, variable, how, meaning)                                                 \
    {offsetof(DeviceInfo, field), sizeof(type), variable, how, meaning},
#include "runtime/device/profile_entries.h"
#undef ENTRY
};

// Variables that turn several entries off at once.
static const struct {
    const char *variable;
    size_t offset;
} groups[] = {
    {"COCL_NO_HOST_SHARING", offsetof(DeviceInfo, shares_host)},
    {"COCL_NO_HOST_SHARING", offsetof(DeviceInfo, shares_mapped_buffers)},
    {"COCL_NO_HOST_SHARING", offsetof(DeviceInfo, has_host_addresses)},
    {"COCL_NO_HOST_SHARING", offsetof(DeviceInfo, has_host_buffers)},
    {"COCL_NO_HOST_SHARING", offsetof(DeviceInfo, imports_pinned)},
    {"COCL_NO_ATOMICS64", offsetof(DeviceInfo, has_unlisted_atomics64)},
    {"COCL_STRICT_DRIVER", offsetof(DeviceInfo, has_unlisted_atomics64)},
    {"COCL_STRICT_DRIVER", offsetof(DeviceInfo, starts_unflushed)},
    {"COCL_STRICT_DRIVER", offsetof(DeviceInfo, understates_groups)},
};

static size_t value_of(const DeviceInfo *info, const Entry *entry) {
    const void *field = (const char *)info + entry->offset;
    return entry->size == sizeof(bool) ? *(const bool *)field : *(const size_t *)field;
}

// What the entry's variable would be set to, to give the value that the entry has.
static size_t setting_of(const DeviceInfo *info, const Entry *entry) {
    return entry->how & CLEARS ? !value_of(info, entry) : value_of(info, entry);
}

static const Entry *entry_at(size_t offset) {
    const Entry *entry = entries;
    while (entry->offset != offset) entry++;
    return entry;
}

bool profile_is_needed(const DeviceInfo *info, size_t offset, const char *source) {
    const Entry *entry = entry_at(offset);
    return value_of(info, entry) == UNPROBED && strstr(source, entry->variable);
}

void profile_clear_probed(DeviceInfo *info) {
    for (const Entry *entry = entries; entry < entries + COUNT_OF(entries); entry++)
        if (entry->how & PROBED) profile_set(info, entry->offset, UNPROBED);
}

void profile_set(DeviceInfo *info, size_t offset, size_t value) {
    const Entry *entry = entry_at(offset);
    void *field = (char *)info + offset;
    if (entry->size == sizeof(bool))
        *(bool *)field = value;
    else
        *(size_t *)field = value;
}

// Some entries can't hold unless others do.
static void settle(DeviceInfo *info) {
    info->group_size = larger(info->group_size, 1);
    info->buffer_bytes = smaller(info->buffer_bytes, info->memory_bytes);
    info->inline_steps |= info->single_queue || info->runs_in_caller;
    bool keeps_times = info->single_queue || settings()->trace_file || settings()->profile;
    info->timing_stalls &= !keeps_times;
    info->times_on_demand = !keeps_times && (info->times_on_demand || info->timing_stalls);
    if (info->separates_widths == UNPROBED && !info->doubts_widths) info->separates_widths = false;
    if (info->shares_host == UNPROBED && !info->has_unified_memory) info->shares_host = false;
    if (info->shares_mapped_buffers == UNPROBED &&
        (info->has_unified_memory || info->has_host_addresses))
        info->shares_mapped_buffers = info->has_host_addresses;
}

void profile_apply_environment(DeviceInfo *info) {
    size_t number;
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (setting_number(groups[i].variable, &number) && number)
            profile_set(info, groups[i].offset, 0);
    for (const Entry *entry = entries; entry < entries + COUNT_OF(entries); entry++) {
        if (!setting_number(entry->variable, &number)) continue;
        if (entry->how & CLEARS) number = value_of(info, entry) && !number;
        if (entry->how & LIMITS) number = smaller(number, value_of(info, entry));
        profile_set(info, entry->offset, number);
    }
    settle(info);
}

// A source's macros must not depend on which experiments other kernels have needed.
static bool is_macro_of(const DeviceInfo *info, const Entry *entry, const char *source) {
    if (!(entry->how & IN_KERNELS) || !setting_of(info, entry)) return false;
    return !(entry->how & PROBED) ||
           (value_of(info, entry) != UNPROBED && strstr(source, entry->variable));
}

bool profile_write_macros(const DeviceInfo *info, const char *source, FILE *text) {
    bool written = true;
    for (const Entry *entry = entries; written && entry < entries + COUNT_OF(entries); entry++)
        if (is_macro_of(info, entry, source))
            written = fprintf(text, "#define %s 1\n", entry->variable) > 0;
    // Older images know of no way to use doubted doubles.
    if (written && info->has_fp64 && info->doubts_doubles &&
        !is_macro_of(info, entry_at(offsetof(DeviceInfo, fuses_doubles)), source))
        written = fputs("#define COCL_NO_FP64 1\n", text) >= 0;
    if (written && info->image_1_macro && strstr(source, info->image_1_macro))
        written = fprintf(text, "#define %s 1\n", info->image_1_macro) > 0;
    // A CPU's may differ from run to run, so other kernels' sources must not have it.
    if (written && !info->has_ptx && info->megahertz && strstr(source, "COCL_MEGAHERTZ"))
        written = fprintf(text, "#define COCL_MEGAHERTZ %u\n", info->megahertz) > 0;
    if (written && info->tick_cycles && strstr(source, "COCL_TICK_CYCLES"))
        written = fprintf(text, "#define COCL_TICK_CYCLES %zu\n", info->tick_cycles) > 0;
    return written;
}

void profile_print(const DeviceInfo *info, FILE *out) {
    for (const Entry *entry = entries; entry < entries + COUNT_OF(entries); entry++) {
        char setting[64];
        size_t value = setting_of(info, entry);
        if (value == SIZE_MAX)
            snprintf(setting, sizeof setting, "%s %s", entry->variable,
                     entry->how & PROBED ? "unknown" : "unlimited");
        else
            snprintf(setting, sizeof setting, "%s=%zu", entry->variable, value);
        fprintf(out, "   %-32s %s\n", setting, entry->meaning);
    }
}
