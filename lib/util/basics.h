// The macros and arithmetic that every part of cocl uses.
//
// This folder is cocl's utility toolkit. Nothing in it exits or prints: a function that can fail
// says so in its result, so the libraries that run inside users' programs can call it. The one
// exception is tool/, the layer for the command-line tools.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t larger(size_t a, size_t b) { return a > b ? a : b; }
static inline size_t round_up(size_t value, size_t unit) {
    return (value + unit - 1) / unit * unit;
}
