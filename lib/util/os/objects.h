// The shared objects that are loaded in this process. Unlike dladdr and dlsym, nothing here takes
// the dynamic loader's lock, which dlopen and dlclose hold while constructors and destructors run.
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *path; // empty for the main program
    ElfW(Addr) base;
    const ElfW(Phdr) * segments;
    size_t segment_count;
    size_t position; // in the order of loading
} Object;

// Any function: cast to this type and back.
typedef void (*AnyFunction)(void);

size_t object_count(void);
bool object_holding(AnyFunction function, Object *object);
// Finds the first whose file's name starts with this.
bool object_named(const char *name, Object *object);
// Makes the object's own calls of an imported function go to another. False if it makes none.
bool object_redirect(const Object *object, const char *name, AnyFunction replacement);
