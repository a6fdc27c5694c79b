// Reads a command line by the table in flags.c. As under nvcc, a value follows its flag after a
// space or an equals sign, and a few flags also take it attached: -O3, -Iinclude.
#include "options.h"

#include "files.h"
#include "flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_DEPTH = 16 };

static const char *const attachable[] = {"D", "U", "I", "L", "l", "O", "isystem", "MF", "MT"};
static const char *const attachable_numbers[] = {"m", "t"};

static const Flag *flag_named(const char *name, size_t length) {
    for (const Flag *flag = flags; flag < flags + flag_count; flag++) {
        bool is_long = name[1] == '-';
        const char *spelling = is_long ? flag->name : flag->short_name;
        size_t dashes = is_long ? 2 : 1;
        if (strlen(spelling) + dashes == length && starts_with(name + dashes, spelling))
            return flag;
    }
    return NULL;
}

// Finds a word's flag, and the value that the same word holds, if any.
static const Flag *match(const char *word, const char **value) {
    size_t length = strcspn(word, "=");
    const Flag *flag = flag_named(word, length);
    *value = word[length] ? word + length + 1 : NULL;
    if (flag) return flag;
    for (length = 2; length < strlen(word); length++) {
        const char *name = copy_text(word + 1, length - 1);
        *value = word + length;
        for (size_t i = 0; i < COUNT_OF(attachable); i++)
            if (equal(name, attachable[i])) return flag_named(word, length);
        for (size_t i = 0; i < COUNT_OF(attachable_numbers); i++)
            if (equal(name, attachable_numbers[i]) && !(*value)[strspn(*value, "0123456789")])
                return flag_named(word, length);
    }
    return NULL;
}

static bool is_choice(const Flag *flag, const char *value) {
    return !flag->choices || strstr(format("|%s|", flag->choices), format("|%s|", value));
}

static _Noreturn void refuse_unknown(const char *word) {
    const char *name = copy_text(word, strcspn(word, "=")), *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < 2 * flag_count; i++) {
        const Flag *flag = &flags[i / 2];
        const char *spelling = i % 2 ? format("--%s", flag->name) : format("-%s", flag->short_name);
        size_t distance = edit_distance(name, spelling);
        if (distance >= least) continue;
        least = distance;
        nearest = spelling;
    }
    bool like_host_flag = word[1] && strchr("fmW", word[1]);
    die("unknown option '%s'; the nearest is '%s'%s", word, nearest,
        like_host_flag ? ", and flags for the host compiler go after -Xcompiler" : "");
}

static const char *without_quotes(const char *path) {
    size_t length = strlen(path);
    bool quoted = length >= 2 && path[0] == '"' && path[length - 1] == '"';
    return quoted && !exists(path) ? copy_text(path + 1, length - 2) : path;
}

static void apply(Options *options, const Flag *flag, const char *value) {
    Words values = {0};
    if (flag->value == VALUE_LIST || (flag->value == VALUE_PATHS && !exists(value))) {
        values = split_commas(value);
    } else {
        ADD(&values, value);
    }
    EACH(item, values) {
        if (!is_choice(flag, item))
            die("'%s' is not a value of -%s; use one of %s", item, flag->short_name, flag->choices);
        flag->apply(options, flag, flag->value == VALUE_PATHS ? without_quotes(item) : item);
    }
}

// Under --forward-unknown-to-host-compiler, -Werror and -Werror=shadow are the host compiler's.
static bool is_host_werror(const Options *options, const Flag *flag, const char *value) {
    return options->forward_unknown && equal(flag->name, "Werror") &&
           !(value && is_choice(flag, copy_text(value, strcspn(value, ","))));
}

static void forward(Options *options, const char *word) {
    if (!starts_with(word, "-Wl,")) {
        ADD(&options->host_flags, word);
        return;
    }
    Words pieces = split_commas(word + strlen("-Wl,"));
    EACH(piece, pieces) PUSH(options->inputs, (Input){INPUT_LINKER_FLAG, piece});
}

static void parse_words(Options *options, Words words) {
    // This flag also covers the words before it.
    EACH(word, words) options->forward_unknown |= strstr(word, "-forward-unknown-") != NULL;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *value = NULL;
        const char *next = i + 1 < words.count ? words.items[i + 1] : NULL;
        if (word[0] == '@' && !exists(word)) {
            read_option_file(options, NULL, word + 1);
            continue;
        }
        if (word[0] != '-') {
            if (word[0]) PUSH(options->inputs, (Input){INPUT_FILE, word});
            continue;
        }
        const Flag *flag = match(word, &value);
        if (!flag || is_host_werror(options, flag, value ? value : next)) {
            if (!options->forward_unknown && !starts_with(word, "-Wl,")) refuse_unknown(word);
            forward(options, word);
        } else if (flag->value == VALUE_NONE) {
            if (value) die("-%s takes no value, but has one in '%s'", flag->short_name, word);
            flag->apply(options, flag, NULL);
        } else if (equal(word, "-O") && !(next && isdigit((unsigned char)next[0]) && !next[1])) {
            apply(options, flag, "1");
        } else {
            if (!value && !next) die("%s needs a value", word);
            apply(options, flag, value ? value : words.items[++i]);
        }
    }
}

void read_option_file(Options *options, const Flag *flag, const char *path) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    (void)flag;
    if (++options->file_depth > MAX_FILE_DEPTH) die("the option file %s includes itself", path);
    const char *text = read_whole(path).chars;
    if (starts_with(text, byte_order_mark)) text += strlen(byte_order_mark);
    parse_words(options, split_words(text));
    options->file_depth--;
}

static Words words_of_variable(const char *name) {
    const char *value = getenv(name);
    return split_words(value ? value : "");
}

static void default_to(Switch *choice, bool value) {
    if (*choice == UNSET) *choice = value ? YES : NO;
}

Options parse_options(int count, char **arguments) {
    Words words = words_of_variable("NVCC_PREPEND_FLAGS");
    for (int i = 1; i < count; i++) PUSH(words, arguments[i]);
    add_all(&words, words_of_variable("NVCC_APPEND_FLAGS"));

    Options options = {.host_compiler = getenv("NVCC_CCBIN")};
    parse_words(&options, words);
    default_to(&options.flush_denormals, options.fast_math);
    default_to(&options.precise_divide, !options.fast_math);
    default_to(&options.precise_sqrt, !options.fast_math);
    default_to(&options.fuse, true);
    if (options.device_debug) ADD(&options.host_flags, "-g");
    return options;
}

void print_options(FILE *file) {
    enum { COLUMN = 34 };
    for (const Flag *flag = flags; flag < flags + flag_count; flag++) {
        if (!flag->help) continue;
        static const char *const values[] = {"", " VALUE", " VALUE,...", " PATH,..."};
        bool few_choices = flag->choices && strlen(flag->choices) < COLUMN;
        const char *usage =
            format("-%s, --%s%s", flag->short_name, flag->name,
                   few_choices ? format(" %s", flag->choices) : values[flag->value]);
        if (strlen(usage) >= COLUMN) usage = format("%s\n  %*s", usage, COLUMN, "");
        fprintf(file, "  %-*s%s\n", COLUMN, usage, flag->help);
    }
}
