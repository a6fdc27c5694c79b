// Runs Clang's device and host passes over a CUDA file at the same time. The host pass embeds the
// device image, but reads it only after parsing, so it gets the image through a pipe.
#include "compile.h"

#include "dependencies.h"
#include "diagnostics.h"
#include "files.h"
#include "ir2cl/relocatable.h"
#include "process.h"

#include <unistd.h>

typedef struct {
    const Options *options;
    const Step *step;
    const char *bitcode;
    Diagnostics diagnostics;
} Compilation;

static const char *const side_names[] = {[SIDE_DEVICE] = "device", [SIDE_HOST] = "host"};

static const char *side_dependencies(const Compilation *compilation, Side side) {
    return format("%s.%s.d", compilation->step->stem, side_names[side]);
}

static Words pass_command(const Compilation *compilation, Side side) {
    const Options *options = compilation->options;
    const Step *step = compilation->step;
    Pass pass = cuda_pass(options, side);
    Words command = pass.common;
    ADD(&command, "-include", prelude_path());
    add_all(&command, pass.specific);
    if (isatty(STDERR_FILENO)) ADD(&command, "-fcolor-diagnostics");
    // Static names get this suffix, to stay distinct after a device link.
    if (options->relocatable == YES) {
        const char *identity =
            format("%s %s", absolute_path(step->input), quote_words(options->preprocessor));
        ADD(&command, "-Xclang", format("-cuid=%llx", (unsigned long long)hash_text(identity)));
    }
    if (options->dependencies)
        add_dependency_flags(&command, options->only_user_dependencies,
                             side_dependencies(compilation, side));
    ADD(&command, step->input);
    return command;
}

static bool finish_pass(Compilation *compilation, Process *process) {
    const char *messages = NULL;
    bool succeeded = finish_process(process, &messages);
    Diagnostics diagnostics = parse_diagnostics(messages);
    EACH(diagnostic, diagnostics) PUSH(compilation->diagnostics, diagnostic);
    return succeeded;
}

TranslateOptions translate_options(const Options *options) {
    return (TranslateOptions){
        .arch = chosen_architecture(options),
        .no_fusing = options->fuse == NO,
        .fast_divide = options->precise_divide == NO,
        .fast_sqrt = options->precise_sqrt == NO,
        .flush_denormals = options->flush_denormals == YES,
    };
}

const char *image_text(const Image *image) {
    const char *text = image_write(image);
    if (!text) die("out of memory");
    return text;
}

static const char *make_image(const Compilation *compilation) {
    TranslateOptions options = translate_options(compilation->options);
    LLVMModuleRef module = ir2cl_read(compilation->bitcode);
    bool relocatable = compilation->options->relocatable == YES;
    return image_text(relocatable ? ir2cl_relocatable(module, &options)
                                  : ir2cl_translate(module, &options));
}

static bool preprocess(Compilation *compilation, Side side, const char *output) {
    Words command = pass_command(compilation, side);
    ADD(&command, "-E", "-o", output ? output : "-");
    if (has_word(compilation->options->host_flags, "-P")) ADD(&command, "-P");
    if (!announce(compilation->options, command)) return true;
    Process process = start_process(command, CAPTURE_ERRORS);
    return finish_pass(compilation, &process);
}

static bool compile(Compilation *compilation) {
    const Options *options = compilation->options;
    const Step *step = compilation->step;
    bool with_host = !writes_image(options);
    const char *image_path = with_host ? format("%s.image", step->stem) : step->output;
    Words device = pass_command(compilation, SIDE_DEVICE), translation = {0}, host = {0};
    ADD(&device, "-emit-llvm", "-c", "-o", compilation->bitcode);
    ADD(&translation, ":", "translate", compilation->bitcode, "to", image_path);
    announce(options, device);
    announce(options, translation);
    if (with_host) {
        host = pass_command(compilation, SIDE_HOST);
        ADD(&host, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/stdin", "-c", "-o",
            step->output);
        announce(options, host);
    }
    if (options->dry_run) return true;

    Process device_pass = start_process(device, CAPTURE_ERRORS), host_pass = {0};
    if (with_host) host_pass = start_process(host, CAPTURE_ERRORS | PIPE_INPUT);
    if (!finish_pass(compilation, &device_pass)) {
        if (with_host) stop_process(&host_pass);
        return false;
    }
    const char *image = make_image(compilation);
    if (!with_host || options->keep) write_text(image_path, image);
    if (!with_host) return true;
    feed_process(&host_pass, image);
    return finish_pass(compilation, &host_pass);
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
        .options = options, .step = step, .bitcode = format("%s.bc", step->stem)};
    bool succeeded = run_passes(&compilation);
    print_diagnostics(compilation.diagnostics);
    if (!succeeded || !options->dependencies || options->dry_run) return succeeded;
    Words files = {0};
    for (Side side = SIDE_DEVICE; side <= SIDE_HOST; side++)
        if (exists(side_dependencies(&compilation, side)))
            read_dependencies(side_dependencies(&compilation, side), &files);
    write_dependencies(options, step, files);
    return true;
}
