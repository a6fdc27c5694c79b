// Runs Clang's device and host passes over a CUDA file at the same time. The host pass embeds the
// device image, but reads it only after parsing, so it gets the image through a pipe. If a pass
// fails in a way that dialect.c can repair, both run again, and only the last attempt is heard.
#include "compile.h"

#include "dependencies.h"
#include "device_link.h"
#include "dialect.h"
#include "files.h"
#include "host_source.h"
#include "installation.h"
#include "ir2cl/relocatable.h"
#include "precompile.h"
#include "run_time.h"
#include "statics.h"
#include "warnings.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// Clang stops at 20 errors, so a large file may need several.
enum { MAX_ATTEMPTS = 40 };

typedef struct {
    const Options *options;
    const Step *step;
    const char *bitcode;
    Pass passes[SIDE_COUNT];
    Precompiled preludes[SIDE_COUNT];
    Sources sources;
    Text translated; // the bitcode that `image` was made from
    const char *image;
    Diagnostics diagnostics; // of the latest attempt
} Compilation;

static const char *side_dependencies(const Compilation *compilation, Side side) {
    return format("%s.%s.d", compilation->step->stem, side == SIDE_HOST ? "host" : "device");
}

// What tells this object from the others in a program.
static uint64_t identity_of(const Compilation *compilation) {
    Words parts = {0};
    ADD(&parts, absolute_path(compilation->step->input));
    add_all(&parts, compilation->passes[SIDE_HOST].common);
    add_all(&parts, compilation->passes[SIDE_HOST].specific);
    return hash_text(quote_words(parts));
}

static Words pass_command(const Compilation *compilation, Side side) {
    const Options *options = compilation->options;
    const Step *step = compilation->step;
    const char *prelude = compilation->preludes[side].path;
    Words command = {0};
    add_all(&command, compilation->passes[side].common);
    ADD(&command, prelude ? "-include-pch" : "-include", prelude ? prelude : prelude_path());
    add_all(&command, compilation->passes[side].specific);
    add_overlay_flags(&command, compilation->sources, step->stem);
    if (isatty(STDERR_FILENO)) ADD(&command, "-fcolor-diagnostics");
    // Static names get this suffix, to stay distinct after a device link.
    if (options->relocatable == YES)
        ADD(&command, "-Xclang", format("-cuid=%" PRIx64, identity_of(compilation)));
    add_dependency_flags(&command, side_dependencies(compilation, side));
    ADD(&command, step->input);
    return command;
}

static bool finish_pass(const Compilation *compilation, Side side, Process *process,
                        Diagnostics *diagnostics) {
    const char *messages = NULL;
    bool succeeded = finish_process(process, &messages);
    Words files = {0};
    read_dependencies(side_dependencies(compilation, side), &files);
    refuse_nvidia_headers(compilation->step, files);
    *diagnostics = parse_diagnostics(messages);
    return succeeded;
}

// Keeps a pass's diagnostics for printing. Returns false if they make it a failure.
static bool keep_diagnostics(Compilation *compilation, Side side, Diagnostics diagnostics) {
    bool allowed = sift_warnings(compilation->options, side, &compilation->sources, &diagnostics);
    EACH(diagnostic, diagnostics) PUSH(compilation->diagnostics, diagnostic);
    return allowed;
}

TranslateOptions translate_options(const Options *options) {
    return (TranslateOptions){
        .arch = chosen_architecture(options),
        .no_fusing = options->fuse == NO,
        .fast_divide = options->precise_divide == NO,
        .fast_sqrt = options->precise_sqrt == NO,
        .flush_denormals = options->flush_denormals == YES,
        .check = options->check,
    };
}

const char *image_text(const Image *image) {
    const char *text = image_write(image);
    if (!text) die("out of memory");
    return text;
}

static const char *make_image(Compilation *compilation) {
    // A repair to host code leaves the device code as it was.
    Text bitcode = read_whole(compilation->bitcode), previous = compilation->translated;
    if (compilation->image && bitcode.length == previous.length &&
        !memcmp(bitcode.chars, previous.chars, bitcode.length))
        return compilation->image;
    compilation->translated = bitcode;
    TranslateOptions options = translate_options(compilation->options);
    LLVMModuleRef module = ir2cl_read(compilation->bitcode);
    bool relocatable = compilation->options->relocatable == YES;
    if (writes_image(compilation->options) && !relocatable) expose_statics(module);
    if (compilation->options->run_time) report_names(module, compilation->step->output);
    compilation->image = image_text(relocatable ? ir2cl_relocatable(module, &options)
                                                : ir2cl_translate(module, &options));
    return compilation->image;
}

static bool preprocess(Compilation *compilation, Side side, const char *output) {
    Words command = pass_command(compilation, side);
    ADD(&command, "-E", "-o", output ? output : "-");
    if (has_word(compilation->options->host_flags, "-P")) ADD(&command, "-P");
    if (!announce(compilation->options, command)) return true;
    Process process = start_process(command, CAPTURE_ERRORS);
    Diagnostics diagnostics;
    bool succeeded = finish_pass(compilation, side, &process, &diagnostics);
    return keep_diagnostics(compilation, side, diagnostics) && succeeded;
}

static void find_preludes(Compilation *compilation) {
    const Options *options = compilation->options;
    if (options->no_precompiled_header || options->dry_run) return;
    Side end = writes_image(options) ? SIDE_HOST : SIDE_COUNT;
    for (Side side = SIDE_DEVICE; side < end; side++)
        compilation->preludes[side] = find_precompiled(compilation->passes[side].common);
    for (Side side = SIDE_DEVICE; side < end; side++)
        await_precompiled(&compilation->preludes[side]);
}

typedef enum { SUCCEEDED, FAILED, REPAIRED } Outcome;

// A stale or damaged precompiled header gives an error about itself, or at no place in a source.
static bool blames_prelude(Diagnostics diagnostics) {
    bool any_placed = false;
    EACH(diagnostic, diagnostics) {
        if (strstr(diagnostic.main.message, ".pch'")) return true;
        any_placed |= diagnostic.is_error && diagnostic.main.line;
    }
    return !any_placed;
}

static bool add_repairing_macro(Compilation *compilation, Diagnostics diagnostics) {
    const char *flag = repairing_macro(diagnostics);
    if (!flag || has_word(compilation->passes[SIDE_DEVICE].common, flag)) return false;
    for (Side side = SIDE_DEVICE; side < SIDE_COUNT; side++)
        ADD(&compilation->passes[side].common, flag);
    find_preludes(compilation);
    return true;
}

static Outcome judge_pass(Compilation *compilation, Side side, Process *process) {
    Diagnostics diagnostics;
    bool succeeded = finish_pass(compilation, side, process, &diagnostics);
    if (!succeeded && compilation->preludes[side].path && blames_prelude(diagnostics)) {
        discard_precompiled(&compilation->preludes[side]);
        return REPAIRED;
    }
    // Before the repairs, which move what the diagnostics point at.
    succeeded &= keep_diagnostics(compilation, side, diagnostics);
    if (add_repairing_macro(compilation, diagnostics) ||
        repair_errors(&compilation->sources, diagnostics))
        return REPAIRED;
    return succeeded ? SUCCEEDED : FAILED;
}

static Outcome attempt(Compilation *compilation) {
    const Options *options = compilation->options;
    const Step *step = compilation->step;
    bool with_host = !writes_image(options);
    const char *image_path = with_host ? format("%s.image", step->stem) : step->output;
    const char *assembly = options->phase == PHASE_HOST_SOURCE ? format("%s.s", step->stem) : NULL;
    Words device = pass_command(compilation, SIDE_DEVICE), translation = {0}, host = {0};
    ADD(&device, "-emit-llvm", "-c", "-o", compilation->bitcode);
    ADD(&translation, ":", "translate", compilation->bitcode, "to", image_path);
    announce(options, device);
    announce(options, translation);
    if (with_host) {
        host = pass_command(compilation, SIDE_HOST);
        ADD(&host, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/stdin",
            assembly ? "-S" : "-c", "-o", assembly ? assembly : step->output);
        if (assembly) add_assembly_flags(&host);
        announce(options, host);
    }
    if (options->dry_run) return SUCCEEDED;

    compilation->diagnostics.count = 0;
    Process device_pass = start_process(device, CAPTURE_ERRORS), host_pass = {0};
    if (with_host) host_pass = start_process(host, CAPTURE_ERRORS | PIPE_INPUT);
    Outcome outcome = judge_pass(compilation, SIDE_DEVICE, &device_pass);
    if (outcome != SUCCEEDED) {
        if (with_host) stop_process(&host_pass);
        return outcome;
    }
    const char *image = make_image(compilation);
    if (!with_host || options->keep) write_text(image_path, image);
    if (!with_host) return SUCCEEDED;
    feed_process(&host_pass, image);
    outcome = judge_pass(compilation, SIDE_HOST, &host_pass);
    if (outcome == SUCCEEDED && options->relocatable == YES)
        rename_relocatable(step->output, identity_of(compilation));
    if (outcome == SUCCEEDED && assembly) write_host_source(assembly, step->output);
    return outcome;
}

static bool compile(Compilation *compilation) {
    find_preludes(compilation);
    if (!compilation->options->dry_run)
        repair_spelling(&compilation->sources, compilation->step->input);
    Outcome outcome = REPAIRED;
    for (int i = 0; i < MAX_ATTEMPTS && outcome == REPAIRED; i++) outcome = attempt(compilation);
    return outcome == SUCCEEDED;
}

static bool run_passes(Compilation *compilation) {
    switch (compilation->options->phase) {
    case PHASE_PREPROCESS: return preprocess(compilation, SIDE_DEVICE, compilation->step->output);
    case PHASE_DEPENDENCIES:
        return preprocess(compilation, SIDE_DEVICE, "/dev/null") &&
               preprocess(compilation, SIDE_HOST, "/dev/null");
    default: return compile(compilation);
    }
}

bool compile_cuda(const Options *options, const Step *step) {
    Compilation compilation = {
        .options = options,
        .step = step,
        .bitcode = format("%s.bc", step->stem),
        .passes = {cuda_pass(options, SIDE_DEVICE), cuda_pass(options, SIDE_HOST)},
    };
    bool succeeded = run_passes(&compilation);
    print_diagnostics(compilation.diagnostics);
    if (!succeeded || options->dry_run) return succeeded;
    Words files = {0};
    add_all(&files, compilation.preludes[SIDE_DEVICE].headers);
    for (Side side = SIDE_DEVICE; side < SIDE_COUNT; side++)
        read_dependencies(side_dependencies(&compilation, side), &files);
    if (options->dependencies) write_dependencies(options, step, files);
    if (options->run_time) report_headers(files, step->output);
    return true;
}
