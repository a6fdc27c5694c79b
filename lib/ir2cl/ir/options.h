// What a caller may ask of one translation. Most of these are flags of the compiler.
#pragma once

#include <stdbool.h>

typedef struct {
    unsigned arch;           // 70 for sm_70; 0 takes it from the IR
    bool no_fusing;          // -fmad=false
    bool fast_divide;        // -prec-div=false
    bool fast_sqrt;          // -prec-sqrt=false
    bool flush_denormals;    // -ftz=true
    bool check;              // --check
    bool all_forms;          // --all-forms
    const char *kernel;      // translate only this one, or NULL
    const char *print_after; // a pass whose result goes to stderr, or NULL
} TranslateOptions;
