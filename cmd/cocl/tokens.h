// Just enough of C++'s lexical rules to move about in a source file.
#pragma once

#include <stdbool.h>

bool is_name_character(char c);
// Whether the text starts with this whole word.
bool is_word(const char *at, const char *word);
// Skips white space, comments and line continuations.
const char *skip_blanks(const char *at);
// Skips one name, number, literal or punctuation character.
const char *skip_token(const char *at);
// The same, but a bracket is skipped with all up to its partner.
const char *skip_group(const char *at);
// If a list of template arguments comes next, skips it.
const char *skip_template_arguments(const char *at);
// The line break that ends a directive, past any line continuations and comments.
const char *end_of_line(const char *at);
// A copy of one token.
const char *token_at(const char *at);
