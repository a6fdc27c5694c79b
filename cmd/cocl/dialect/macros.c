// Clang's preprocessor lists the macros as they stand at the end of the file. It is run only when a
// repair first needs them.
#include "macros.h"

#include "installation.h"
#include "process.h"
#include "tokens.h"

#include <string.h>

static void read_macros(Macros *macros) {
    Words command = {0};
    EACH(word, macros->command) {
        // The list would leave out the macros of a precompiled header.
        bool is_header = word_index && equal(macros->command.items[word_index - 1], "-include-pch");
        ADD(&command, is_header ? prelude_path() : equal(word, "-include-pch") ? "-include" : word);
    }
    ADD(&command, "-E", "-dM", "-w");
    const char *answer = "";
    ask_process(command, &answer);
    Words lines = split_lines(answer);
    EACH(line, lines) {
        if (!starts_with(line, "#define ")) continue;
        const char *name = line + strlen("#define ");
        map_put_text(&macros->bodies, token_at(name), skip_token(name));
    }
    macros->is_read = true;
}

bool says(Macros *macros, const char *start, const char *end, const char *word) {
    Words names = {0};
    for (const char *at = skip_blanks(start); at < end; at = skip_blanks(at)) {
        if (is_word(at, word)) return true;
        if (is_name_character(*at)) ADD(&names, token_at(at));
        at = *at == '#' && at[1] != '#' && (at == start || at[-1] != '#') ? end_of_line(at)
                                                                          : skip_token(at);
    }
    if (names.count && !macros->is_read) read_macros(macros);
    Map seen = {0};
    EACH(name, names) {
        const char *body = map_get_text(&macros->bodies, name);
        if (!body || map_get_text(&seen, name)) continue;
        map_put_text(&seen, name, name);
        for (const char *at = skip_blanks(body); *at; at = skip_blanks(skip_token(at))) {
            if (is_word(at, word)) return true;
            if (is_name_character(*at)) ADD(&names, token_at(at));
        }
    }
    return false;
}

const char *past_declaring_macros(Macros *macros, const char *start, const char *end) {
    for (const char *at = start, *next; at < end; at = next) {
        const char *past = *at == '#' ? end_of_line(at) : skip_group(at);
        next = skip_blanks(past);
        if (!is_name_character(*at)) continue;
        if (*next == '(') next = skip_blanks(skip_group(next));
        if (next < end && (says(macros, at, past, "}") || says(macros, at, past, ";")))
            start = next;
    }
    return start;
}
