// Finds places in source files without parsing them. The text has not been preprocessed, so each
// branch of an #if is read as if the others were absent, and a #define as a file of its own.
#include "places.h"

#include "files.h"
#include "host.h"
#include "tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *quoted_name(const char *message) {
    const char *start = strchr(message, '\'');
    return start ? copy_text(start + 1, strcspn(start + 1, "'")) : "";
}

const Remark *note_about(const Diagnostic *error, const char *text) {
    for (size_t i = 0; i < error->notes.count; i++)
        if (strstr(error->notes.items[i].message, text)) return &error->notes.items[i];
    return NULL;
}

bool declares_function(const char *at, const char *name) {
    for (; *(name = skip_blanks(name)); name++, at = skip_blanks(at + 1))
        if (*at != *name) return false;
    return *at == '(';
}

static const char *find_on_line(const char *line, const char *name) {
    // A conversion may spell its type in another way than the message does.
    const char *word = is_word(name, "operator") ? "operator" : name, *first = NULL;
    const char *end = line + strcspn(line, "\n");
    for (const char *at = skip_blanks(line); at < end; at = skip_blanks(skip_token(at))) {
        if (!is_word(at, word)) continue;
        if (declares_function(at, name)) return at;
        if (!first) first = at;
    }
    return first;
}

SourcePlace place_in_any_file(Sources *sources, const Remark *remark) {
    if (!remark->line) return (SourcePlace){0};
    Source *source = open_source(sources, remark->file);
    const char *at =
        source ? source_at(source, remark->line, remark->column ? remark->column : 1) : NULL;
    // A remark with no column means the name that it quotes.
    if (at && !remark->column) at = find_on_line(at, quoted_name(remark->message));
    return (SourcePlace){at ? source : NULL, at};
}

SourcePlace place_of(Sources *sources, const Remark *remark) {
    return remark->line && is_system_header(remark->file) ? (SourcePlace){0}
                                                          : place_in_any_file(sources, remark);
}

SourcePlace spelling_of(Sources *sources, const Diagnostic *error, const Remark *remark) {
    SourcePlace place = place_of(sources, remark);
    size_t i = remark == &error->main ? 0 : (size_t)(remark - error->notes.items) + 1;
    for (; i < error->notes.count; i++) {
        const Remark *note = &error->notes.items[i];
        if (!starts_with(note->message, "expanded from macro")) break;
        SourcePlace inner = place_of(sources, note);
        if (inner.source) place = inner;
    }
    return place;
}

const char *start_of_qualified_name(SourcePlace name) {
    const char *text = name.source->text.chars, *start = name.at;
    for (;;) {
        const char *at = start;
        while (at > text && (isspace((unsigned char)at[-1]) || at[-1] == '~')) at--;
        if (at - text < 2 || !starts_with(at - 2, "::")) return start;
        for (at -= 2; at > text && isspace((unsigned char)at[-1]);) at--;
        for (int depth = 0; at > text && (depth > 0 || at[-1] == '>'); at--)
            depth += (at[-1] == '>') - (at[-1] == '<');
        while (at > text && is_name_character(at[-1])) at--;
        start = at;
    }
}

bool follows(SourcePlace place, const char *text) {
    return (size_t)(place.at - place.source->text.chars) >= strlen(text) &&
           starts_with(place.at - strlen(text), text);
}

Sources sources_with(Sources *sources, Words files, const char *text, TextTest *test) {
    Sources found = {0};
    EACH(file, files) {
        Text contents = {0};
        if (is_system_header(file) || !try_read(file, &contents)) continue;
        const char *at = strstr(contents.chars, text);
        while (at && test && !test(contents.chars, at)) at = strstr(at + 1, text);
        Source *source = at ? open_source(sources, file) : NULL;
        if (source) PUSH(found, source);
        free(contents.chars);
    }
    return found;
}

SourcePlaces members_named(Sources sources, const char *class, const char *name) {
    SourcePlaces members = {0};
    EACH(source, sources) {
        for (const char *at = source->text.chars; *(at = skip_blanks(at));) {
            bool starts_class = is_word(at, "struct") || is_word(at, "class");
            at = skip_blanks(skip_token(at));
            if (!starts_class || !is_word(at, class)) continue;
            while (*at && !strchr(";{", *at)) at = skip_blanks(skip_group(at));
            if (*at != '{') continue;
            for (at++; *(at = skip_blanks(at)) && *at != '}'; at = skip_group(at))
                if (declares_function(at, name)) PUSH(members, (SourcePlace){source, at});
        }
    }
    return members;
}

bool is_class(const Scope *scope) {
    bool has_keyword = false, has_parameters = false;
    for (const char *at = scope->head; at < scope->brace;
         at = skip_blanks(skip_template_arguments(skip_group(at)))) {
        has_keyword |= is_word(at, "struct") || is_word(at, "class") || is_word(at, "union");
        // Parentheses that come before a class's name belong to an attribute.
        if (!is_word(at, "const") && !is_word(at, "noexcept")) has_parameters = *at == '(';
    }
    return has_keyword && !has_parameters;
}

bool is_function(const Scope *scope) {
    const char *last = scope->head;
    bool has_parameters = *scope->head == '[';
    for (const char *at = last; at < scope->brace; at = skip_blanks(skip_token(at))) {
        has_parameters |= *at == '(';
        last = at;
    }
    return has_parameters && *last != '=' && !is_class(scope);
}

typedef struct {
    const char *at, *previous; // tokens
    Surroundings now;
    VECTOR(Surroundings) conditions; // as they were at each open #if
} Reader;

static Reader reader_at(const char *at, const Scope *scope) {
    at = skip_blanks(at);
    return (Reader){.at = at, .previous = ";", .now = {at, scope}};
}

static void read_directive(Reader *reader) {
    const char *name = skip_blanks(reader->at + 1);
    size_t depth = reader->conditions.count;
    if (starts_with(name, "if")) PUSH(reader->conditions, reader->now);
    if (starts_with(name, "el") && depth) reader->now = reader->conditions.items[depth - 1];
    if (is_word(name, "endif") && depth) reader->conditions.count--;
    reader->at = skip_blanks(end_of_line(reader->at));
}

static bool starts_lambda(const Reader *reader) {
    return *reader->at == '[' && reader->at[1] != '[' &&
           (strchr("=(,;{}?:", *reader->previous) || is_word(reader->previous, "return"));
}

static void read_token(Reader *reader) {
    Surroundings *now = &reader->now;
    const char *at = reader->at, *next = skip_blanks(skip_token(at));
    if (starts_lambda(reader)) now->start = at;
    if (*at == '{') {
        Scope *scope = NEW(Scope, 1);
        *scope = (Scope){now->start, at, now->scope};
        now->scope = scope;
    }
    if (strchr(";{}", *at)) now->start = next;
    if (*at == '}' && now->scope) {
        // A class, or a braced value such as a member's initializer, is a part of a declaration.
        bool is_value = *next && strchr(",{)", *next) && *now->scope->head != '[';
        if (is_value || is_class(now->scope)) now->start = now->scope->head;
        now->scope = now->scope->outer;
    }
    reader->previous = at;
    reader->at = next;
}

Surroundings surroundings_of(SourcePlace place) {
    Reader reader = reader_at(place.source->text.chars, NULL);
    while (reader.at < place.at) {
        if (*reader.at != '#' || reader.now.is_in_macro) {
            read_token(&reader);
        } else if (end_of_line(reader.at) <= place.at) {
            read_directive(&reader);
        } else {
            const char *directive = skip_blanks(reader.at + 1);
            const char *body = skip_token(skip_blanks(skip_token(directive)));
            reader = reader_at(*body == '(' ? skip_group(body) : body, NULL);
            reader.now.is_in_macro = true;
        }
    }
    if (reader.now.start > place.at) reader.now.start = place.at;
    return reader.now;
}

const char *end_of_scope(Source *source, const Scope *scope) {
    if (surroundings_of((SourcePlace){source, scope->brace}).is_in_macro) {
        const char *end = skip_group(scope->brace) - 1;
        return end < end_of_line(scope->brace) ? end : source->text.chars + source->text.length;
    }
    Reader reader = reader_at(scope->brace + 1, scope);
    while (*reader.at && (*reader.at != '}' || reader.now.scope != scope)) {
        if (*reader.at == '#') {
            read_directive(&reader);
        } else {
            read_token(&reader);
        }
    }
    return reader.at;
}

const char *end_of_statement(SourcePlace place) {
    const char *limit = surroundings_of(place).is_in_macro
                            ? end_of_line(place.at)
                            : place.source->text.chars + place.source->text.length;
    const char *end = place.at;
    for (const char *at = end; at < limit; at = skip_blanks(end)) {
        if (*at == ';' || *at == '}') return at;
        end = skip_group(at);
    }
    return end;
}
