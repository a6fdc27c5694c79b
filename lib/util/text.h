// Compares, reads and writes C strings. Text is taken as bytes, whatever its encoding.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

bool equal(const char *a, const char *b);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);

// A decimal number, perhaps followed by K, M or G. Sets `value` only if the text is one.
bool parse_size(const char *text, size_t *value);

// Writes the text as a JSON string, with its quotes.
void write_json_string(FILE *file, const char *text);
