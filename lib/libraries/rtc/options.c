// Turns the options of nvrtcCompileProgram into cocl's flags. Most are nvcc's, and pass to cocl,
// which checks their values. Unlike nvcc, NVRTC does not cut a value at its commas.
#include "libraries/rtc/program.h"
#include "util/text.h"

#include <string.h>

typedef struct {
    const char *name, *short_name; // after two dashes, and after one
    bool takes_value;
    const char *flag; // cocl's, or NULL if it has no effect
} Option;

static const Option known[] = {
    {"gpu-architecture", "arch", true, "-arch"},
    {"define-macro", "D", true, "-D"},
    {"undefine-macro", "U", true, "-U"},
    {"include-path", "I", true, "-I"},
    {"pre-include", "include", true, "-include"},
    {"std", "std", true, "-std"},
    {"relocatable-device-code", "rdc", true, "-rdc"},
    {"ftz", "ftz", true, "-ftz"},
    {"prec-div", "prec-div", true, "-prec-div"},
    {"prec-sqrt", "prec-sqrt", true, "-prec-sqrt"},
    {"fmad", "fmad", true, "-fmad"},
    {"device-c", "dc", false, "-rdc=true"},
    {"dlink-time-opt", "dlto", false, LTO_FLAG},
    {"device-w", "dw", false, "-rdc=false"},
    {"device-debug", "G", false, "-G"},
    {"use_fast_math", "use_fast_math", false, "-use_fast_math"},
    {"disable-warnings", "w", false, "-w"},
    {"device-as-default-execution-space", "default-device", false,
     "-include=detail/default_device.h"},
    {"maxrregcount", "maxrregcount", true, NULL},
    {"ptxas-options", "Xptxas", true, NULL},
    {"dopt", "dopt", true, NULL},
    {"Ofast-compile", "Ofc", true, NULL},
    {"modify-stack-limit", "modify-stack-limit", true, NULL},
    {"jump-table-density", "jtd", true, NULL},
    {"device-stack-protector", "device-stack-protector", true, NULL},
    {"frandom-seed", "frandom-seed", true, NULL},
    {"builtin-move-forward", "builtin-move-forward", true, NULL},
    {"builtin-initializer-list", "builtin-initializer-list", true, NULL},
    {"optimization-info", "opt-info", true, NULL},
    {"diag-error", "diag-error", true, NULL},
    {"diag-suppress", "diag-suppress", true, NULL},
    {"diag-warn", "diag-warn", true, NULL},
    {"brief-diagnostics", "brief-diag", true, NULL},
    {"split-compile", "split-compile", true, NULL},
    {"pch-dir", "pch-dir", true, NULL},
    {"pch", "pch", false, NULL},
    {"generate-line-info", "lineinfo", false, NULL},
    {"extensible-whole-program", "ewp", false, NULL},
    {"extra-device-vectorization", "extra-device-vectorization", false, NULL},
    {"no-source-include", "no-source-include", false, NULL},
    {"no-cache", "no-cache", false, NULL},
    {"restrict", "restrict", false, NULL},
    {"device-int128", "device-int128", false, NULL},
    {"display-error-number", "err-no", false, NULL},
    {"no-display-error-number", "no-err-no", false, NULL},
    {"minimal", "minimal", false, NULL},
};

// What follows the option's name in the word, or NULL if the word is another option.
static const char *after_name(const char *word, const Option *option) {
    if (word[0] != '-') return NULL;
    const char *name = word[1] == '-' ? option->name : option->short_name;
    word += word[1] == '-' ? 2 : 1;
    if (!starts_with(word, name)) return NULL;
    word += strlen(name);
    bool value_follows = *word == '=' || *word == ' ' || strlen(name) == 1;
    return !*word || (option->takes_value && value_follows) ? word : NULL;
}

static const char *escape_commas(Arena *arena, const char *value) {
    char *text = arena_zeroed(arena, 2 * strlen(value) + 1), *end = text;
    for (; text && *value; value++) {
        if (*value == ',') *end++ = '\\';
        *end++ = *value;
    }
    return text ? text : "";
}

const char *translate_options(Arena *arena, int count, const char *const *options, Strings *flags) {
    const Option *end = known + COUNT_OF(known);
    for (int i = 0; i < count; i++) {
        const char *word = options[i] + strspn(options[i], " "), *value = NULL;
        if (!*word) continue;
        const Option *option = known;
        while (option < end && !(value = after_name(word, option))) option++;
        if (option == end) return word;
        if (option->takes_value && !*value) {
            if (++i == count) return word;
            value = options[i];
        }
        if (!option->flag) continue;
        arena_add(arena, flags, option->flag);
        if (option->takes_value)
            arena_add(arena, flags, escape_commas(arena, value + strspn(value, "= ")));
    }
    return NULL;
}
