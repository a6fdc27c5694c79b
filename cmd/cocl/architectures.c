// Reads the names of GPU architectures, such as sm_70, from the command line. Also finds out
// whether a source can tell one from another, since it need otherwise be compiled only once.
#include "architectures.h"

#include "files.h"
#include "image/architectures.h"
#include "installation.h"
#include "process.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void insert_architecture(Architectures *list, unsigned number) {
    EACH(known, *list)
        if (known == number) return;
    PUSH(*list, number);
    size_t at = list->count - 1;
    for (; at && list->items[at - 1] > number; at--) list->items[at] = list->items[at - 1];
    list->items[at] = number;
}

// With no device this adds nothing, so the default applies, as under nvcc.
static void add_native(Architectures *list) {
    static const char label[] = "compute capability ";
    Words command = {0};
    ADD(&command, installed("bin/cocl-info"));
    const char *at = NULL;
    if (!exists(command.items[0]) || !ask_process(command, &at)) return;
    while ((at = strstr(at, label))) {
        char *point = NULL;
        unsigned long major = strtoul(at + strlen(label), &point, 10);
        if (*point == '.')
            insert_architecture(list, (unsigned)(10 * major + strtoul(point + 1, 0, 10)));
        at = point;
    }
}

void add_architecture(Options *options, const char *name) {
    if (equal(name, "native")) {
        add_native(&options->architectures);
        return;
    }
    if (equal(name, "all") || equal(name, "all-major")) {
        for (size_t i = 0; i < COUNT_OF(listed_architectures); i++)
            if (equal(name, "all") || listed_architectures[i] % 10 == 0)
                insert_architecture(&options->architectures, (unsigned)listed_architectures[i]);
        return;
    }
    const char *digits = strchr(name, '_');
    char *end = NULL;
    unsigned long number = 0;
    if (digits && isdigit((unsigned char)digits[1]) &&
        (starts_with(name, "sm_") || starts_with(name, "compute_") || starts_with(name, "lto_")))
        number = strtoul(digits + 1, &end, 10);
    if (number < 10 || number >= 10000 || (*end && (!islower((unsigned char)*end) || end[1])))
        die("'%s' is not a GPU architecture; write it like sm_70, compute_70 or native", name);
    insert_architecture(&options->architectures, (unsigned)number);
    if (*end == 'a') insert_architecture(&options->specific_architectures, (unsigned)number);
}

Architectures architectures_of(const Options *options) {
    static unsigned usual = DEFAULT_ARCHITECTURE;
    return options->architectures.count ? options->architectures : (Architectures){&usual, 1, 1};
}

// The oldest that has today's warp semantics: newer ones tend to select PTX that only NVIDIA's
// hardware can run. If all are older than that, the newest.
unsigned portable_architecture(const Options *options) {
    Architectures list = architectures_of(options);
    EACH(number, list)
        if (number >= DEFAULT_ARCHITECTURE) return number;
    return list.items[list.count - 1];
}

void add_architecture_macros(Words *command, const Options *options, unsigned arch) {
    ADD(command, format("-D__COCL_ARCH__=%u0", arch));
    if (arch >= 13) ADD(command, "-DCUDA_DOUBLE_MATH_FUNCTIONS=");
    EACH(number, options->specific_architectures)
        if (number == arch) ADD(command, format("-D__CUDA_ARCH_FEAT_SM%u_ALL", arch));
}

// Whether the name at `at` is in a comment, or is only asked whether it is defined.
static bool is_mere_mention(const char *text, const char *at) {
    const char *line = at, *word = at;
    while (line > text && line[-1] != '\n') line--;
    while (word > line && strchr(" \t(", word[-1])) word--;
    const char *before = copy_text(line, (size_t)(word - line));
    if (strstr(before, "//") || (strstr(before, "/*") && !strstr(before, "*/"))) return true;
    return starts_with(at, "__CUDA_ARCH__") &&
           (ends_with(before, "defined") || ends_with(before, "ifdef") ||
            ends_with(before, "ifndef"));
}

static bool text_tests_architecture(const char *text) {
    for (const char *at = text; (at = strstr(at, "__CUDA_ARCH_")); at++)
        if (!is_mere_mention(text, at)) return true;
    return false;
}

static bool file_tests_architecture(const char *path) {
    Text text = {0};
    if (!try_read(path, &text)) return false;
    bool tests = text_tests_architecture(text.chars);
    free(text.chars);
    return tests;
}

bool tests_architecture(const Options *options, Words files) {
    const Words flags[] = {options->preprocessor, options->host_flags};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        EACH(word, flags[i]) {
            const char *remapped = strchr(word, ';'); // --remap-file NAME;FILE
            if (text_tests_architecture(word) ||
                (remapped && file_tests_architecture(remapped + 1)))
                return true;
        }
    }
    EACH(file, files)
        if (file_tests_architecture(file)) return true;
    return false;
}
