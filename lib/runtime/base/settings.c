// Reads the environment once. A value that can't be understood is reported and ignored.
#include "runtime/base/settings.h"

#include <pthread.h>

#include "image/image.h"
#include "runtime/base/core.h"
#include "util/text.h"

static Settings values;

static const struct {
    const char *name;
    const char **text;
    size_t *number;
    bool *flag;
} variables[] = {
    {"COCL_DEVICE", .text = &values.device},
    {"COCL_FORM", .text = &values.form},
    {"COCL_BUILD_OPTIONS", .text = &values.build_options},
    {"COCL_BUILD_MEMORY", .number = &values.build_memory},
    {"COCL_BUILD_IN_PROCESS", .flag = &values.build_in_process},
    {"COCL_DUMP_CL", .text = &values.dump_dir},
    {"COCL_LOAD_CL", .text = &values.load_dir},
    {"COCL_TRACE", .text = &values.trace_file},
    {"CL_GPUOFFSET", .number = &values.device_offset},
    {"COCL_CAPABILITY", .number = &values.capability},
    {"CUDA_LAUNCH_BLOCKING", .flag = &values.launch_blocking},
    {"COCL_PROFILE", .flag = &values.profile},
    {"COCL_FTZ", .flag = &values.flush_denormals},
    {"COCL_NO_MIGRATION", .flag = &values.no_migration},
    {"COCL_NO_PAGE_WATCH", .flag = &values.no_page_watch},
};

static Specialise read_specialise(void) {
    static const char *const words[] = {[SPECIALISE_NEVER] = "0",
                                        [SPECIALISE_HOT] = "1",
                                        [SPECIALISE_EAGER] = "eager",
                                        [SPECIALISE_LATE] = "late",
                                        [SPECIALISE_ALWAYS] = "always"};
    const char *text = getenv("COCL_SPECIALIZE");
    if (!text || !*text) return SPECIALISE_HOT;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcmp(text, words[i]) == 0) return (Specialise)i;
    complain("ignoring COCL_SPECIALIZE=%s, which is not 0, 1, eager, late or always", text);
    return SPECIALISE_HOT;
}

static void check_form(void) {
    for (FormKind kind = 0; kind <= FORM_LANES; kind++)
        if (strcmp(values.form, image_form_name(kind)) == 0) return;
    complain("ignoring COCL_FORM=%s, which names no form", values.form);
}

bool setting_number(const char *name, size_t *number) {
    const char *text = getenv(name);
    if (!text || !*text) return false;
    bool is_number = parse_size(text, number);
    if (!is_number) complain("ignoring %s=%s, which is not a number", name, text);
    return is_number;
}

static void read_environment(void) {
    values.specialise = read_specialise();
    // Set but empty, this one hides every device.
    values.visible_devices = getenv("CUDA_VISIBLE_DEVICES");
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *text = getenv(variables[i].name);
        size_t number;
        if (variables[i].text)
            *variables[i].text = text && *text ? strdup(text) : NULL;
        else if (!setting_number(variables[i].name, &number))
            continue;
        else if (variables[i].number)
            *variables[i].number = number;
        else
            *variables[i].flag = number != 0;
    }
    if (values.form) check_form();
}

const Settings *settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
    return &values;
}
