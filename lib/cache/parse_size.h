// Sizes as environment variables give them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A decimal number, perhaps followed by K, M or G. Sets `value` only if the text is one.
bool parse_size(const char *text, size_t *value);
