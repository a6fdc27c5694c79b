// Options holds all that a cocl command line asks for. options.c fills it in, and the rest of the
// compiler reads it.
#pragma once

#include "words.h"

#include <stdio.h>

// The step after which to stop.
typedef enum {
    PHASE_LINK,
    PHASE_RUN,
    PHASE_ARCHIVE,
    PHASE_OBJECT,
    PHASE_HOST_SOURCE,
    PHASE_PTX, // this and the next two all write the image
    PHASE_CUBIN,
    PHASE_FATBIN,
    PHASE_PREPROCESS,
    PHASE_DEPENDENCIES,
} Phase;

// A question that is answered instead of compiling.
typedef enum {
    QUERY_NONE,
    QUERY_HELP,
    QUERY_VERSION,
    QUERY_TOOLKIT,
    QUERY_ENVIRONMENT,
    QUERY_VIRTUAL_ARCHITECTURES,
    QUERY_REAL_ARCHITECTURES,
} Query;

typedef enum { INPUT_FILE, INPUT_LIBRARY, INPUT_LINKER_FLAG } InputKind;

typedef struct {
    InputKind kind;
    const char *text;
} Input;
typedef VECTOR(Input) CommandInputs;

enum { DEFAULT_ARCHITECTURE = 70 };
typedef VECTOR(unsigned) Architectures;

typedef enum { UNSET, NO, YES } Switch;

typedef struct {
    Phase phase;
    Query query;
    CommandInputs inputs; // in the order given, which matters to the linker
    const char *output, *output_folder, *language, *standard, *optimisation;

    Words preprocessor; // -D, -U, -I, -isystem and -include, each followed by its value
    Words host_flags, archiver_flags, library_folders, run_arguments;
    const char *host_compiler, *archiver, *runtime;
    bool shared, device_link, no_device_link;

    bool dependencies, only_user_dependencies, phony_dependencies;
    const char *dependency_file, *dependency_target;

    Architectures architectures;
    Architectures specific_architectures; // those named with an a, as in sm_90a
    const char *default_stream;
    Switch relocatable, flush_denormals, precise_divide, precise_sqrt, fuse, own_instances;
    bool fast_math, device_debug, extended_lambda, relaxed_constexpr;
    bool run_time;  // compile as NVRTC does
    bool nvvm;      // the inputs are NVVM IR
    bool all_forms; // kernels also get the forms that only COCL_FORM would choose
    bool no_compress;
    bool check; // kernels check their accesses

    bool no_warnings, warnings_are_errors;
    bool forward_unknown, verbose, dry_run, keep, clean, no_precompiled_header;
    const char *keep_folder;
    int file_depth; // of the option files that are being read
} Options;

// Also reads NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS and NVCC_CCBIN.
Options parse_options(int count, char **arguments);
void print_options(FILE *file);
