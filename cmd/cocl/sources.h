// Edited copies of source files, which Clang reads in place of the originals.
#pragma once

#include "words.h"

typedef struct {
    size_t offset, removed;
    const char *inserted;
    size_t number; // edits at one offset are applied in the order in which they were made
} Edit;

typedef struct {
    const char *path;
    Text text;
    VECTOR(Edit) edits; // not yet applied
    bool changed;
} Source;

typedef VECTOR(Source *) Sources;

// NULL when the file can't be read.
Source *open_source(Sources *sources, const char *path);
// NULL when there is no such place.
const char *source_at(const Source *source, unsigned line, unsigned column);
// An edit keeps the file's line breaks, so that diagnostics keep their lines.
void edit_source(Source *source, const char *at, size_t removed, const char *inserted);
// Leaves the text from `start` up to `end` out of the host pass's copy. `before` goes in front.
void keep_for_device(Source *source, const char *start, const char *end, const char *before);
// Shows both passes `instead` in place of that text, until it is brought back.
void set_aside(Source *source, const char *start, const char *end, const char *instead);
// Whether such a text starts here.
bool is_aside(const char *at);
void bring_back(Sources sources);

// Returns whether there were any.
bool apply_edits(Sources sources);
// Writes the changed files, as STEM.N.NAME or STEM.host.N.NAME, and adds the flags that make Clang
// read them.
void add_overlay_flags(Words *command, Sources sources, const char *stem, bool for_host);
