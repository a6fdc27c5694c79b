// Lists of words, and the rules by which nvcc and the shell cut text into them.
#pragma once

#include "util/tool/tool.h"

#define ADD(words, ...) add_words(words, (const char *[]){__VA_ARGS__, NULL})
void add_words(Words *words, const char *const *list);
void add_all(Words *words, Words more);
bool has_word(Words words, const char *word);

// Cuts at white space. Quotes and backslashes work as in the shell; nothing is expanded.
Words split_words(const char *text);
// Cuts at commas, except those inside quotes or brackets, or after a backslash.
Words split_commas(const char *text);
Words split_lines(const char *text);

// Text that a shell reads back as the same words.
const char *quote_word(const char *word);
const char *quote_words(Words words);
