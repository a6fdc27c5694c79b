// Finds the place in a source file that one of Clang's remarks is about, and what surrounds it.
#pragma once

#include "diagnostics.h"
#include "sources.h"

typedef struct {
    Source *source; // NULL if the place can't be edited
    const char *at;
} SourcePlace;

typedef VECTOR(SourcePlace) SourcePlaces;

// The first name that a message quotes.
const char *quoted_name(const char *message);
// The first of an error's notes that has this text, or NULL.
const Remark *note_about(const Diagnostic *error, const char *text);

SourcePlace place_in_any_file(Sources *sources, const Remark *remark);
// The same, but the system's headers and ours have no places.
SourcePlace place_of(Sources *sources, const Remark *remark);
// Where the token that an error or one of its notes points at is written: in the innermost of the
// user's macros that it comes from.
SourcePlace spelling_of(Sources *sources, const Diagnostic *error, const Remark *remark);

// Whether a function with this name is declared here, however its name is spaced.
bool declares_function(const char *at, const char *name);
// From the last part of a name such as Box<T>::get, goes back to its first.
const char *start_of_qualified_name(SourcePlace name);
// Whether this text ends at the place.
bool follows(SourcePlace place, const char *text);

// Opens those of these files that are the user's and have this text, in a place that passes the
// test if there is one.
typedef bool TextTest(const char *contents, const char *at);
Sources sources_with(Sources *sources, Words files, const char *text, TextTest *test);
// Where a class with the first name declares functions with the second.
SourcePlaces members_named(Sources sources, const char *class, const char *name);

// A pair of braces. Its head is what leads up to them, such as a function's declaration.
typedef struct Scope {
    const char *head, *brace;
    const struct Scope *outer;
} Scope;

typedef struct {
    const char *start;  // of the statement, declaration or lambda
    const Scope *scope; // the innermost, or NULL
    bool is_in_macro;   // in a #define, outside which nothing counts
} Surroundings;

Surroundings surroundings_of(SourcePlace place);
bool is_class(const Scope *scope);
bool is_function(const Scope *scope);
// The closing brace, or the end of the text.
const char *end_of_scope(Source *source, const Scope *scope);
// The semicolon that ends the statement, or else the end of the #define or the text.
const char *end_of_statement(SourcePlace place);
