// The rows of the table that describes each of cocl's command-line flags. flags.c fills it in, and
// options.c reads a command line by it.
#pragma once

#include "options.h"

typedef enum {
    VALUE_NONE,
    VALUE_ONE,   // -name value, or -name=value
    VALUE_LIST,  // the same, cut at commas
    VALUE_PATHS, // a list, unless the whole value names a file
} ValueKind;

typedef struct Flag Flag;
struct Flag {
    const char *name, *short_name; // after two dashes, and after one
    ValueKind value;
    void (*apply)(Options *options, const Flag *flag, const char *value);
    size_t field;        // an offset in Options, or a constant, as `apply` takes it
    const char *choices; // the values allowed, between bars, or NULL for any
    const char *help;    // NULL leaves the flag out of --help
};

extern const Flag flags[];
extern const size_t flag_count;

// Parses the contents of an option file. Defined in options.c.
void read_option_file(Options *options, const Flag *flag, const char *path);
