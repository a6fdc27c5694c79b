// The table of command-line flags: nvcc's, and cocl's own. A row names a flag's long and short
// spellings, how its value is written and the function that records it in Options.
#include "flags.h"

#include "architectures.h"

#include <string.h>

static void *field_of(Options *options, const Flag *flag) { return (char *)options + flag->field; }

static void set_true(Options *options, const Flag *flag, const char *value) {
    (void)value;
    *(bool *)field_of(options, flag) = true;
}

static void set_text(Options *options, const Flag *flag, const char *value) {
    *(const char **)field_of(options, flag) = value;
}

static void set_choice(Options *options, const Flag *flag, const char *value) {
    *(Switch *)field_of(options, flag) = equal(value, "true") ? YES : NO;
}

static void add_value(Options *options, const Flag *flag, const char *value) {
    ADD((Words *)field_of(options, flag), value);
}

// nvcc hands these values to a shell, which cuts them again.
static void add_shell_words(Options *options, const Flag *flag, const char *value) {
    add_all(field_of(options, flag), split_words(value));
}

static void set_phase(Options *options, const Flag *flag, const char *value) {
    (void)value;
    // The earliest phase wins: build tools add -E or -M to a command that already has -c.
    if (flag->field > options->phase) options->phase = (Phase)flag->field;
}

// nvcc's other modes trade size for speed, and cocl has one way to compress.
static void set_compression(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    if (equal(value, "none")) options->no_compress = true;
}

static void set_query(Options *options, const Flag *flag, const char *value) {
    (void)value;
    options->query = (Query)flag->field;
}

static void compile_object(Options *options, const Flag *flag, const char *value) {
    set_phase(options, &(Flag){.field = PHASE_OBJECT}, value);
    options->relocatable = (Switch)flag->field;
}

// -M, -MM, -MD and -MMD.
static void list_dependencies(Options *options, const Flag *flag, const char *value) {
    set_phase(options, flag, value);
    options->dependencies = true;
    options->only_user_dependencies = starts_with(flag->short_name, "MM");
}

static void to_preprocessor(Options *options, const Flag *flag, const char *value) {
    ADD(&options->preprocessor, format("-%s", flag->short_name), value);
}

// NAME;FILE: Clang reads FILE in place of NAME, which need not exist.
static void remap_file(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    ADD(&options->preprocessor, "-Xclang", "-remap-file", "-Xclang", value);
}

// For the flags that a host compiler spells the same way.
static void to_host(Options *options, const Flag *flag, const char *value) {
    ADD(&options->host_flags,
        format("-%s%s%s", flag->short_name, value ? "=" : "", value ? value : ""));
}

static void no_exceptions(Options *options, const Flag *flag, const char *value) {
    (void)flag, (void)value;
    ADD(&options->host_flags, "-fno-exceptions");
}

static void add_library(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    PUSH(options->inputs, (Input){INPUT_LIBRARY, value});
}

static void to_linker(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    // "-z now" is two words, but the folder in "-rpath,my libraries" is one.
    Words words = {0};
    if (*value == '-' || *value == '"' || *value == ' ') {
        words = split_words(value);
    } else {
        ADD(&words, value);
    }
    EACH(word, words) PUSH(options->inputs, (Input){INPUT_LINKER_FLAG, word});
}

static void set_optimisation(Options *options, const Flag *flag, const char *value) {
    if (!value[0] || (value[strspn(value, "0123456789")] && !equal(value, "s") &&
                      !equal(value, "g") && !equal(value, "fast")))
        die("'%s' is not a level for -%s; use 0, 1, 2 or 3", value, flag->short_name);
    options->optimisation = value;
}

static void set_warning_error(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    if (equal(value, "all-warnings")) options->warnings_are_errors = true;
    if (equal(value, "reorder") || equal(value, "deprecated-declarations"))
        ADD(&options->host_flags, format("-Werror=%s", value));
}

static void name_architecture(Options *options, const Flag *flag, const char *value) {
    (void)flag;
    add_architecture(options, value);
}

// "arch=compute_70,code=[sm_70,compute_70]". Only `arch` sets __CUDA_ARCH__.
static void add_generated_code(Options *options, const Flag *flag, const char *value) {
    const char *name = strstr(value, "arch=");
    if (!name) die("-gencode needs a value like arch=compute_70,code=sm_70, not '%s'", value);
    name += strlen("arch=");
    name += strspn(name, "\\\"'");
    name_architecture(options, flag, copy_text(name, strcspn(name, ",\\\"' ")));
}

static void ignore(Options *options, const Flag *flag, const char *value) {
    (void)options, (void)flag, (void)value;
}

static void refuse(Options *options, const Flag *flag, const char *value) {
    (void)options, (void)value;
    die("-%s asks for one of NVIDIA's intermediate formats, which cocl does not produce",
        flag->short_name);
}

// The middle columns of a row.
#define SWITCH(member) VALUE_NONE, set_true, offsetof(Options, member), NULL
#define TEXT(member, choices) VALUE_ONE, set_text, offsetof(Options, member), choices
#define CHOICE(member) VALUE_ONE, set_choice, offsetof(Options, member), "true|false"
#define SHELL_WORDS(member) VALUE_LIST, add_shell_words, offsetof(Options, member), NULL
#define WITH(apply, constant) VALUE_NONE, apply, constant, NULL
#define CALL(value, apply) value, apply, 0, NULL
#define IGNORED(value) value, ignore, 0, NULL, NULL

const Flag flags[] = {
    {"compile", "c", WITH(set_phase, PHASE_OBJECT), "Compile each source to an object"},
    {"device-c", "dc", WITH(compile_object, YES), "The same as -c -rdc=true"},
    {"device-w", "dw", WITH(compile_object, NO), "The same as -c -rdc=false"},
    {"device-link", "dlink", SWITCH(device_link), "Link relocatable device code into an object"},
    {"link", "link", WITH(set_phase, PHASE_LINK), "Compile and link; the default"},
    {"lib", "lib", WITH(set_phase, PHASE_ARCHIVE), "Compile into a static library"},
    {"run", "run", WITH(set_phase, PHASE_RUN), "Compile, link and run"},
    {"cuda", "cuda", WITH(set_phase, PHASE_HOST_SOURCE),
     "Write NAME.cu.cpp.ii for a host compiler"},
    {"ptx", "ptx", WITH(set_phase, PHASE_PTX), "Write the device image, as NAME.ptx"},
    {"cubin", "cubin", WITH(set_phase, PHASE_CUBIN), "Write the device image, as NAME.cubin"},
    {"fatbin", "fatbin", WITH(set_phase, PHASE_FATBIN), "Write the device image, as NAME.fatbin"},
    {"preprocess", "E", WITH(set_phase, PHASE_PREPROCESS), "Only preprocess"},
    {"generate-dependencies", "M", WITH(list_dependencies, PHASE_DEPENDENCIES),
     "Only list the included files, for make"},
    {"generate-nonsystem-dependencies", "MM", WITH(list_dependencies, PHASE_DEPENDENCIES),
     "The same, without system headers"},
    {"generate-dependencies-with-compile", "MD", WITH(list_dependencies, PHASE_LINK),
     "List the included files while compiling"},
    {"generate-nonsystem-dependencies-with-compile", "MMD", WITH(list_dependencies, PHASE_LINK),
     "The same, without system headers"},
    {"dependency-output", "MF", TEXT(dependency_file, NULL), "Write that list to this file"},
    {"dependency-target-name", "MT", TEXT(dependency_target, NULL), "Name the list's target"},
    {"generate-dependency-targets", "MP", SWITCH(phony_dependencies),
     "Add an empty rule for each header"},

    {"output-file", "o", TEXT(output, NULL), "Name the output"},
    {"output-directory", "odir", TEXT(output_folder, NULL), "Put outputs in this folder"},
    {"x", "x", TEXT(language, "c|c++|cu"), "Take every source to be in this language"},
    {"std", "std",
     TEXT(standard, "c++98|c++03|c++11|c++14|c++17|c++20|c++23|c++0x|c++1y|c++1z|c++2a|gnu++11|"
                    "gnu++14|gnu++17|gnu++20|gnu++23"),
     "Choose the C++ standard; c++17 by default"},
    {"define-macro", "D", CALL(VALUE_LIST, to_preprocessor), "Define macros"},
    {"undefine-macro", "U", CALL(VALUE_LIST, to_preprocessor), "Undefine macros"},
    {"include-path", "I", CALL(VALUE_PATHS, to_preprocessor), "Search these folders for headers"},
    {"system-include", "isystem", CALL(VALUE_PATHS, to_preprocessor),
     "Search these folders for system headers"},
    {"pre-include", "include", CALL(VALUE_PATHS, to_preprocessor), "Include these files first"},
    {"optimize", "O", CALL(VALUE_ONE, set_optimisation),
     "Optimise host code; device code always is"},
    {"debug", "g", CALL(VALUE_NONE, to_host), "Add debug information to host code"},
    {"device-debug", "G", SWITCH(device_debug), "Like -g, and define __CUDACC_DEBUG__"},
    {"profile", "pg", CALL(VALUE_NONE, to_host), "Instrument host code for gprof"},
    {"no-exceptions", "noeh", CALL(VALUE_NONE, no_exceptions), "Turn off C++ exceptions"},
    {"ftemplate-depth", "ftemplate-depth", CALL(VALUE_ONE, to_host), NULL},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", CALL(VALUE_ONE, to_host), NULL},
    {"extended-lambda", "extended-lambda", SWITCH(extended_lambda), NULL},
    {"expt-extended-lambda", "expt-extended-lambda", SWITCH(extended_lambda), NULL},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", SWITCH(relaxed_constexpr), NULL},
    {"disable-warnings", "w", SWITCH(no_warnings), "Print no warnings"},
    {"Werror", "Werror", VALUE_LIST, set_warning_error, 0,
     "all-warnings|cross-execution-space-call|reorder|default-stream-launch|missing-launch-bounds|"
     "ext-lambda-captures-this|deprecated-declarations",
     "Make these warnings errors, such as all-warnings"},
    {"Wreorder", "Wreorder", CALL(VALUE_NONE, to_host), NULL},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", CALL(VALUE_NONE, to_host), NULL},

    {"gpu-architecture", "arch", CALL(VALUE_LIST, name_architecture),
     "Set __CUDA_ARCH__; sm_70 by default"},
    {"generate-code", "gencode", CALL(VALUE_ONE, add_generated_code),
     "The same, as arch=compute_70,code=sm_70"},
    {"relocatable-device-code", "rdc", CHOICE(relocatable), "Let device code span files"},
    {"static-global-template-stub", "static-global-template-stub", CHOICE(own_instances),
     "Launch this file's own instance of a kernel template"},
    {"use_fast_math", "use_fast_math", SWITCH(fast_math), "Use fast, less exact float maths"},
    {"ftz", "ftz", CHOICE(flush_denormals), "Flush float denormals to zero"},
    {"prec-div", "prec-div", CHOICE(precise_divide), "Round float division correctly"},
    {"prec-sqrt", "prec-sqrt", CHOICE(precise_sqrt), "Round float square roots correctly"},
    {"fmad", "fmad", CHOICE(fuse), "Fuse multiplications with additions"},
    {"default-stream", "default-stream", TEXT(default_stream, "legacy|null|per-thread"),
     "Choose what stream 0 means"},

    {"library", "l", CALL(VALUE_LIST, add_library), "Link these libraries"},
    {"library-path", "L", VALUE_PATHS, add_value, offsetof(Options, library_folders), NULL,
     "Search these folders for libraries"},
    {"shared", "shared", SWITCH(shared), "Link a shared library"},
    {"cudart", "cudart", TEXT(runtime, "none|shared|static|hybrid"),
     "With none, leave the runtime out of the link"},
    {"no-device-link", "nodlink", SWITCH(no_device_link), "Skip the device link"},
    {"relocatable-link", "r", CALL(VALUE_NONE, to_host), NULL},
    {"compiler-bindir", "ccbin", TEXT(host_compiler, NULL),
     "Name the host compiler, or its folder"},
    {"archiver-binary", "arbin", TEXT(archiver, NULL), "Name the archiver"},
    {"compiler-options", "Xcompiler", SHELL_WORDS(host_flags), "Pass flags to the host compiler"},
    {"linker-options", "Xlinker", CALL(VALUE_LIST, to_linker), "Pass flags to the linker"},
    {"archive-options", "Xarchive", SHELL_WORDS(archiver_flags), "Pass flags to the archiver"},
    {"run-args", "run-args", SHELL_WORDS(run_arguments), "Pass arguments to the program of -run"},
    {"no-compress", "no-compress", SWITCH(no_compress), "Leave device code as plain text"},
    {"compress-mode", "compress-mode", CALL(VALUE_ONE, set_compression), NULL},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler",
     SWITCH(forward_unknown), "Pass unknown flags to the host compiler"},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", SWITCH(forward_unknown),
     NULL},
    {"forward-unknown-opts", "forward-unknown-opts", SWITCH(forward_unknown), NULL},

    {"options-file", "optf", CALL(VALUE_PATHS, read_option_file), "Read flags from these files"},
    {"verbose", "v", SWITCH(verbose), "Print the commands"},
    {"dryrun", "dryrun", SWITCH(dry_run), "Print the commands and run none"},
    {"keep", "keep", SWITCH(keep), "Keep the intermediate files"},
    {"save-temps", "save-temps", SWITCH(keep), NULL},
    {"keep-dir", "keep-dir", TEXT(keep_folder, NULL), "Keep them in this folder"},
    {"clean-targets", "clean", SWITCH(clean), "Delete what this command would write"},
    {"help", "h", WITH(set_query, QUERY_HELP), "Print this text"},
    {"version", "V", WITH(set_query, QUERY_VERSION), "Print the version"},
    {"list-gpu-arch", "arch-ls", WITH(set_query, QUERY_VIRTUAL_ARCHITECTURES), NULL},
    {"list-gpu-code", "code-ls", WITH(set_query, QUERY_REAL_ARCHITECTURES), NULL},

    // cocl's own.
    {"check", "check", SWITCH(check), "Make kernels report bad accesses to memory"},
    {"all-forms", "all-forms", SWITCH(all_forms), "Add the forms that only COCL_FORM would choose"},
    {"print-toolkit", "print-toolkit", WITH(set_query, QUERY_TOOLKIT),
     "Print the folder that stands in for a CUDA toolkit"},
    {"env", "env", WITH(set_query, QUERY_ENVIRONMENT),
     "Print shell commands that make builds use that folder"},
    {"no-precompiled-header", "no-pch", SWITCH(no_precompiled_header),
     "Parse CUDA's headers afresh, and cache nothing"},
    {"nvrtc", "nvrtc", SWITCH(run_time), "Compile device code in NVRTC's dialect"},
    {"nvvm", "nvvm", SWITCH(nvvm), NULL},                            // for libnvvm
    {"remap-file", "remap-file", CALL(VALUE_ONE, remap_file), NULL}, // for libnvrtc

    // Host flags that makefiles written for Clang or Coriander pass without -Xcompiler.
    {"fPIC", "fPIC", CALL(VALUE_NONE, to_host), NULL},
    {"fopenmp", "fopenmp", CALL(VALUE_NONE, to_host), NULL},
    {"pthread", "pthread", CALL(VALUE_NONE, to_host), NULL},
    {"Wall", "Wall", CALL(VALUE_NONE, to_host), NULL},
    {"Wextra", "Wextra", CALL(VALUE_NONE, to_host), NULL},

    {"optix-ir", "optix-ir", CALL(VALUE_NONE, refuse), NULL},
    {"ltoir", "ltoir", CALL(VALUE_NONE, refuse), NULL},

    // These tune NVIDIA's tools, or serve other platforms.
    {"machine", "m", VALUE_ONE, ignore, 0, "64", NULL},
    {"m64", "m64", IGNORED(VALUE_NONE)},
    {"gpu-code", "code", IGNORED(VALUE_ONE)},
    {"ptxas-options", "Xptxas", IGNORED(VALUE_ONE)},
    {"nvlink-options", "Xnvlink", IGNORED(VALUE_ONE)},
    {"fatbin-options", "Xfatbin", IGNORED(VALUE_ONE)},
    {"cudafe-options", "Xcudafe", IGNORED(VALUE_ONE)},
    {"cicc-options", "Xcicc", IGNORED(VALUE_ONE)},
    {"opencc-options", "Xopencc", IGNORED(VALUE_ONE)},
    {"maxrregcount", "maxrregcount", IGNORED(VALUE_ONE)},
    {"entries", "e", IGNORED(VALUE_ONE)},
    {"cudadevrt", "cudadevrt", IGNORED(VALUE_ONE)},
    {"libdevice-directory", "ldir", IGNORED(VALUE_ONE)},
    {"target-directory", "target-dir", IGNORED(VALUE_ONE)},
    {"optimization-info", "opt-info", IGNORED(VALUE_ONE)},
    {"Ofast-compile", "Ofc", IGNORED(VALUE_ONE)},
    {"dopt", "dopt", IGNORED(VALUE_ONE)},
    {"threads", "t", IGNORED(VALUE_ONE)},
    {"split-compile", "split-compile", IGNORED(VALUE_ONE)},
    {"split-compile-extended", "split-compile-extended", IGNORED(VALUE_ONE)},
    {"fdevice-time-trace", "fdevice-time-trace", IGNORED(VALUE_ONE)},
    {"time", "time", IGNORED(VALUE_ONE)},
    {"input-drive-prefix", "idp", IGNORED(VALUE_ONE)},
    {"dependency-drive-prefix", "ddp", IGNORED(VALUE_ONE)},
    {"drive-prefix", "dp", IGNORED(VALUE_ONE)},
    {"qpp-config", "qpp-config", IGNORED(VALUE_ONE)},
    {"diag-error", "diag-error", IGNORED(VALUE_ONE)},
    {"diag-suppress", "diag-suppress", IGNORED(VALUE_ONE)},
    {"diag-warn", "diag-warn", IGNORED(VALUE_ONE)},
    {"host-linker-script", "hls", IGNORED(VALUE_ONE)},
    {"brief-diagnostics", "brief-diag", IGNORED(VALUE_ONE)},
    {"jump-table-density", "jtd", IGNORED(VALUE_ONE)},
    {"device-stack-protector", "device-stack-protector", IGNORED(VALUE_ONE)},
    {"frandom-seed", "frandom-seed", IGNORED(VALUE_ONE)},
    {"sanitize", "sanitize", IGNORED(VALUE_ONE)},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility",
     IGNORED(VALUE_ONE)},
    {"generate-line-info", "lineinfo", IGNORED(VALUE_NONE)},
    {"dlink-time-opt", "dlto", IGNORED(VALUE_NONE)},
    {"lto", "lto", IGNORED(VALUE_NONE)},
    {"gen-opt-lto", "gen-opt-lto", IGNORED(VALUE_NONE)},
    {"objdir-as-tempdir", "objtemp", IGNORED(VALUE_NONE)},
    {"allow-unsupported-compiler", "allow-unsupported-compiler", IGNORED(VALUE_NONE)},
    {"use-local-env", "use-local-env", IGNORED(VALUE_NONE)},
    {"force-cl-env-setup", "force-cl-env-setup", IGNORED(VALUE_NONE)},
    {"no-host-device-initializer-list", "nohdinitlist", IGNORED(VALUE_NONE)},
    {"no-host-device-move-forward", "nohdmoveforward", IGNORED(VALUE_NONE)},
    {"dont-use-profile", "noprof", IGNORED(VALUE_NONE)},
    {"fdevice-syntax-only", "fdevice-syntax-only", IGNORED(VALUE_NONE)},
    {"no-align-double", "no-align-double", IGNORED(VALUE_NONE)},
    {"extra-device-vectorization", "extra-device-vectorization", IGNORED(VALUE_NONE)},
    {"keep-device-functions", "keep-device-functions", IGNORED(VALUE_NONE)},
    {"source-in-ptx", "src-in-ptx", IGNORED(VALUE_NONE)},
    {"restrict", "restrict", IGNORED(VALUE_NONE)},
    {"Wdefault-stream-launch", "Wdefault-stream-launch", IGNORED(VALUE_NONE)},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds", IGNORED(VALUE_NONE)},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this", IGNORED(VALUE_NONE)},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets", IGNORED(VALUE_NONE)},
    {"resource-usage", "res-usage", IGNORED(VALUE_NONE)},
    {"extensible-whole-program", "ewp", IGNORED(VALUE_NONE)},
    {"compile-as-tools-patch", "astoolspatch", IGNORED(VALUE_NONE)},
    {"display-error-number", "err-no", IGNORED(VALUE_NONE)},
    {"no-display-error-number", "no-err-no", IGNORED(VALUE_NONE)},
    {"augment-host-linker-script", "aug-hls", IGNORED(VALUE_NONE)},
    {"relocatable-ptx", "reloc-ptx", IGNORED(VALUE_NONE)},
    {"jobserver", "jobserver", IGNORED(VALUE_NONE)},
};
const size_t flag_count = COUNT_OF(flags);
