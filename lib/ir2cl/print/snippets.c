// Picks out the parts of lib/device, the OpenCL C that kernels call, which one kernel needs. The
// library is split into snippets, each of which defines a few names, and a text needs those whose
// names it mentions; lib/device/README.md gives the rules. The layout of the context buffer is
// added from image/abi.h, so that it is defined only once.
#include "ir2cl/ir/embedded.h"
#include "ir2cl/print/print.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define PROVIDES "// provides:"

static const struct {
    const char *name;
    size_t value;
} abi_facts[] = {
    {"COCL_CONTEXT_FAULT", offsetof(Context, fault)},
    {"COCL_CONTEXT_FAULT_LINE", offsetof(Context, fault_line)},
    {"COCL_CONTEXT_FAULT_BLOCK", offsetof(Context, fault_block)},
    {"COCL_CONTEXT_FAULT_THREAD", offsetof(Context, fault_thread)},
    {"COCL_CONTEXT_FAULT_KERNEL", offsetof(Context, fault_kernel)},
    {"COCL_CONTEXT_FOREIGN_OFFSET", offsetof(Context, foreign_offset)},
    {"COCL_CONTEXT_FOREIGN_COUNT", offsetof(Context, foreign_count)},
    {"COCL_CONTEXT_SINK", offsetof(Context, sink)},
    {"COCL_CONTEXT_ZERO", offsetof(Context, zero)},
    {"COCL_CONTEXT_CHECK_OFFSET", offsetof(Context, check_offset)},
    {"COCL_CONTEXT_AREA_COUNT", offsetof(Context, area_count)},
    {"COCL_CONTEXT_SHARED_BYTES", offsetof(Context, shared_bytes)},
    {"COCL_CONTEXT_DYNAMIC_BYTES", offsetof(Context, dynamic_bytes)},
    {"COCL_CONTEXT_LOCAL_BYTES", offsetof(Context, local_bytes)},
    {"COCL_FAULT_DEADLOCK", FAULT_DEADLOCK},
    {"COCL_FAULT_BAD_ADDRESS", FAULT_BAD_ADDRESS},
    {"COCL_FAULT_LOOP_LIMIT", FAULT_LOOP_LIMIT},
    {"COCL_FAULT_BAD_ACCESS", FAULT_BAD_ACCESS},
    {"COCL_AREA_ANY_GLOBAL", AREA_ANY_GLOBAL},
    {"COCL_AREA_ANY_SHARED", AREA_ANY_SHARED},
    {"COCL_AREA_ANY_LOCAL", AREA_ANY_LOCAL},
    {"COCL_AREA_ANY_CONSTANT", AREA_ANY_CONSTANT},
    {"COCL_AREA_DYNAMIC", AREA_DYNAMIC},
    {"COCL_AREA_FREED", AREA_FREED},
    {"COCL_NULL_BUFFER_ADDRESS", NULL_BUFFER_ADDRESS},
    {"COCL_STACK_SCALE", STACK_SCALE},
};

static Map providers; // name -> snippet

static bool is_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

static const char *skip_word(const char *at) {
    while (is_word(*at)) at++;
    return at;
}

static bool is_ours(const char *word) {
    return (*word == 'c' && starts_with(word, "cocl_")) ||
           (*word == 'C' && starts_with(word, "COCL_"));
}

// A snippet as it is being read.
typedef struct {
    VECTOR(const char *) names;
    int braces, parentheses, conditions;
    bool in_macro;
} Reading;

static void take_name(Reading *reading, const char *word) {
    if (is_ours(word)) PUSH(reading->names, copy_text(word, (size_t)(skip_word(word) - word)));
}

// At file scope a name is being defined if it follows a type, and comes before its parameters, its
// size, its value or the end of a typedef.
static void read_code(Reading *reading, const char *line, const char *end) {
    for (const char *at = line; at < end && !starts_with(at, "//");) {
        const char *past = skip_word(at);
        if (past == at) {
            reading->braces += (*at == '{') - (*at == '}');
            reading->parentheses += (*at == '(') - (*at == ')');
            at++;
            continue;
        }
        char next = past[strspn(past, " ")];
        bool is_macro_use = *at == 'C' && next == '(';
        if (!reading->braces && !reading->parentheses && strchr("([=;", next) && !is_macro_use)
            take_name(reading, at);
        at = past;
    }
}

static void read_line(Reading *reading, const char *line, const char *end) {
    const char *first = line + strspn(line, " ");
    if (reading->in_macro) {
    } else if (starts_with(first, PROVIDES)) {
        for (const char *at = first; at < end; at = skip_word(at) + 1) take_name(reading, at);
    } else if (*first == '#') {
        first += 1 + strspn(first + 1, " ");
        reading->conditions += starts_with(first, "if") - starts_with(first, "endif");
        if (starts_with(first, "define ")) take_name(reading, first + strlen("define "));
        reading->in_macro = true;
    } else {
        read_code(reading, first, end);
    }
    reading->in_macro &= end > line && end[-1] == '\\';
}

static void read_library(void) {
    for (size_t i = 0; i < COUNT_OF(abi_facts); i++)
        map_put_text(&providers, abi_facts[i].name,
                     format("#define %s %zu\n", abi_facts[i].name, abi_facts[i].value));
    Reading reading = {0};
    const char *start = (const char *)device_library;
    for (const char *line = start, *end; (end = strchr(line, '\n')); line = end + 1) {
        read_line(&reading, line, end);
        if (end > line || reading.braces || reading.conditions) continue;
        const char *snippet = copy_text(start, (size_t)(line - start));
        EACH(name, reading.names) {
            const char *other = map_get_text(&providers, name);
            if (other && other != snippet) die("lib/device defines %s twice", name);
            map_put_text(&providers, name, snippet);
        }
        reading = (Reading){0};
        start = end + 1;
    }
}

static const char *provider_of(const char *name) {
    if (!providers.count) read_library();
    return map_get_text(&providers, name);
}

bool library_provides(const char *name) { return provider_of(name) != NULL; }

// The snippets that a text names, each once.
static Snippets named_in(const char *text) {
    Snippets named = {0};
    Map seen = {0};
    for (const char *at = text, *past; (at = strpbrk(at, "cC/")); at = past) {
        past = *at != '/' ? skip_word(at) : at[1] == '/' ? strchrnul(at, '\n') : at + 1;
        if (!is_ours(at) || (at > text && is_word(at[-1]))) continue;
        char *name = copy_text(at, (size_t)(past - at));
        const char *snippet = provider_of(name);
        free(name);
        if (!snippet || map_get(&seen, snippet)) continue;
        map_put(&seen, snippet, snippet);
        PUSH(named, snippet);
    }
    return named;
}

static void gather(Snippets named, Map *seen, Snippets *snippets) {
    static Map needs; // snippet -> the Snippets that it names
    EACH(snippet, named) {
        if (map_get(seen, snippet)) continue;
        map_put(seen, snippet, snippet);
        Snippets *inner = map_get(&needs, snippet);
        if (!inner) {
            map_put(&needs, snippet, inner = NEW(Snippets, 1));
            *inner = named_in(snippet);
        }
        gather(*inner, seen, snippets);
        PUSH(*snippets, snippet);
    }
}

Snippets snippets_for(const char *text) {
    Snippets snippets = {0};
    gather(named_in(text), &(Map){0}, &snippets);
    return snippets;
}
