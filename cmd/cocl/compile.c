// Compiles a CUDA file. Clang makes one pass over it for the device and one for the host, at the
// same time, and each writes LLVM IR. The device pass then runs again for the other architectures,
// unless their source is the same. The two sides' symbols are paired and compared, the device code
// is translated to an image of OpenCL C, and Clang makes an object of the host's IR with the image
// in it. If a pass fails in a way that dialect/ can repair, all run again, and only the last
// attempt's messages are shown.
#include "compile.h"

#include "architectures.h"
#include "dependencies.h"
#include "device_link.h"
#include "dialect/dialect.h"
#include "asm_operands.h"
#include "files.h"
#include "host_source.h"
#include "installation.h"
#include "ir2cl/relocatable.h"
#include "layouts.h"
#include "overrides.h"
#include "precompile.h"
#include "run_time.h"
#include "statics.h"
#include "targets.h"
#include "warnings.h"
#include "util/hash.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

// One repair may uncover the need for another.
enum { MAX_ATTEMPTS = 40 };

typedef struct {
    const Options *options;
    const BuildStep *step;
    Pass passes[SIDE_COUNT];
    Precompiled preludes[SIDE_COUNT];
    Dialect dialect;
    bool keeps_variables; // the device pass emits even those that it sees no use of
    // Of the latest attempt:
    ArchTargets targets;
    Map pairs; // of each target's module with the host's
    Diagnostics diagnostics;
} Compilation;

// The path of an intermediate file. Here a target of NULL means the host pass.
static const char *file_of(const Compilation *compilation, const ArchTarget *target,
                           const char *extension) {
    const char *part = !target                                   ? ".host"
                       : target == compilation->targets.portable ? ""
                                                                 : format(".sm_%u", target->arch);
    return format("%s%s.%s", compilation->step->stem, part, extension);
}

static const char *dependencies_of(const Compilation *compilation, const ArchTarget *target) {
    return file_of(compilation, target, target ? "device.d" : "d");
}

static PassSide side_of(const ArchTarget *target) { return target ? SIDE_DEVICE : SIDE_HOST; }

// What tells this object from the others in a program.
static uint64_t identity_of(const Compilation *compilation) {
    Words parts = {0};
    ADD(&parts, absolute_path(compilation->step->input));
    add_all(&parts, compilation->passes[SIDE_HOST].common);
    add_all(&parts, compilation->passes[SIDE_HOST].specific);
    return short_hash(quote_words(parts));
}

static Words pass_command(const Compilation *compilation, const ArchTarget *target) {
    PassSide side = side_of(target);
    const Options *options = compilation->options;
    const BuildStep *step = compilation->step;
    const char *prelude = compilation->preludes[side].path;
    Words command = {0};
    add_all(&command, compilation->passes[side].common);
    ADD(&command, prelude ? "-include-pch" : "-include", prelude ? prelude : prelude_path());
    add_all(&command, compilation->passes[side].specific);
    if (target) add_architecture_macros(&command, options, target->arch);
    if (target && compilation->keeps_variables)
        ADD(&command, "-Xclang", "-fkeep-persistent-storage-variables");
    add_overlay_flags(&command, compilation->dialect.sources, step->stem, !target);
    add_lambda_macros(&command, &compilation->dialect.lambdas);
    if (isatty(STDERR_FILENO)) ADD(&command, "-fcolor-diagnostics");
    // Static names get this suffix, to stay distinct after a device link.
    if (options->relocatable == YES)
        ADD(&command, "-Xclang", format("-cuid=%" PRIx64, identity_of(compilation)));
    add_dependency_flags(&command, dependencies_of(compilation, target));
    add_inclusion_flags(&command, file_of(compilation, target, "included"));
    ADD(&command, step->input);
    return command;
}

static Words ir_command(const Compilation *compilation, const ArchTarget *target) {
    Words command = pass_command(compilation, target);
    // Clang registers nothing unless it has an image to embed.
    if (!target) ADD(&command, "-Xclang", "-fcuda-include-gpubinary", "-Xclang", "/dev/null");
    ADD(&command, "-emit-llvm", "-c", "-o", file_of(compilation, target, "bc"));
    return command;
}

static Words files_read_by(const Compilation *compilation, const ArchTarget *target) {
    Words files = {0};
    read_dependencies(dependencies_of(compilation, target), &files);
    return files;
}

// Keeps a pass's diagnostics for printing. Returns false if they make it a failure.
static bool keep_diagnostics(Compilation *compilation, PassSide side, Diagnostics diagnostics) {
    bool allowed =
        sift_warnings(compilation->options, side, &compilation->dialect.sources, &diagnostics);
    EACH(diagnostic, diagnostics) PUSH(compilation->diagnostics, diagnostic);
    return allowed;
}

TranslateOptions translate_options(const Options *options) {
    return (TranslateOptions){
        .arch = portable_architecture(options),
        .no_fusing = options->fuse == NO,
        .fast_divide = options->precise_divide == NO,
        .fast_sqrt = options->precise_sqrt == NO,
        .flush_denormals = options->flush_denormals == YES,
        .check = options->check,
        .all_forms = options->all_forms,
    };
}

static bool preprocess(Compilation *compilation, const ArchTarget *target, const char *output) {
    Words command = pass_command(compilation, target);
    ADD(&command, "-E", "-o", output ? output : "-");
    if (has_word(compilation->options->host_flags, "-P")) ADD(&command, "-P");
    if (!announce(compilation->options, command)) return true;
    ChildJob job = {.command = command};
    run_jobs(&job, 1);
    refuse_nvidia_headers(compilation->step, file_of(compilation, target, "included"));
    return keep_diagnostics(compilation, side_of(target), parse_diagnostics(job.messages)) &&
           job.succeeded;
}

static void find_preludes(Compilation *compilation) {
    const Options *options = compilation->options;
    if (options->no_precompiled_header || options->dry_run) return;
    PassSide end = writes_image(options) ? SIDE_HOST : SIDE_COUNT;
    for (PassSide side = SIDE_DEVICE; side < end; side++)
        compilation->preludes[side] = find_precompiled(compilation->passes[side].common);
    for (PassSide side = SIDE_DEVICE; side < end; side++)
        await_precompiled(&compilation->preludes[side]);
}

typedef enum { SUCCEEDED, FAILED, REPAIRED } PassOutcome;

// A stale or damaged precompiled header gives an error about itself, or at no place in a source.
static bool blames_prelude(Diagnostics diagnostics) {
    bool any_placed = false;
    EACH(diagnostic, diagnostics) {
        if (strstr(diagnostic.main.message, ".pch'")) return true;
        any_placed |= diagnostic.is_error && diagnostic.main.line;
    }
    return !any_placed;
}

static bool repair(Compilation *compilation, const ArchTarget *target, Diagnostics diagnostics) {
    Dialect *dialect = &compilation->dialect;
    size_t known = dialect->flags.count;
    if (!diagnostics.count ||
        !repair_errors(dialect, side_of(target), pass_command(compilation, target),
                       files_read_by(compilation, target), diagnostics))
        return false;
    for (size_t i = known; i < dialect->flags.count; i++)
        for (PassSide side = SIDE_DEVICE; side < SIDE_COUNT; side++)
            ADD(&compilation->passes[side].common, dialect->flags.items[i]);
    if (dialect->flags.count > known) find_preludes(compilation);
    return true;
}

static PassOutcome judge_pass(Compilation *compilation, const ArchTarget *target, bool succeeded,
                              const char *messages) {
    PassSide side = side_of(target);
    refuse_nvidia_headers(compilation->step, file_of(compilation, target, "included"));
    Diagnostics diagnostics = parse_diagnostics(messages);
    if (!succeeded && compilation->preludes[side].path && blames_prelude(diagnostics)) {
        discard_precompiled(&compilation->preludes[side]);
        return REPAIRED;
    }
    // Before the repairs, which move what the diagnostics point at.
    succeeded &= keep_diagnostics(compilation, side, diagnostics);
    if (repair(compilation, target, diagnostics)) return REPAIRED;
    return succeeded ? SUCCEEDED : FAILED;
}

static PassOutcome finish_pass(Compilation *compilation, const ArchTarget *target,
                               Process *process) {
    const char *messages = NULL;
    bool succeeded = finish_process(process, &messages);
    return judge_pass(compilation, target, succeeded, messages);
}

static void reset_targets(Compilation *compilation) {
    const Options *options = compilation->options;
    compilation->targets = make_targets(options, architectures_of(options),
                                        portable_architecture(options), compilation->step->input);
}

// The contents of a file, as a string even if they have NULs.
static const char *identity_of_file(const char *path) {
    Text contents = read_whole(path);
    if (strlen(contents.chars) == contents.length) return contents.chars;
    Text escaped = {0};
    for (size_t i = 0; i < contents.length; i++) {
        unsigned char byte = (unsigned char)contents.chars[i];
        append_bytes(&escaped,
                     byte > 1 ? &contents.chars[i]
                     : byte   ? "\1b"
                              : "\1a",
                     1 + (byte < 2));
    }
    return escaped.chars;
}

// Preprocessing takes a tenth of the time of a pass.
static void share_equal_sources(Compilation *compilation) {
    ArchTargets *targets = &compilation->targets;
    targets->tests_arch =
        tests_architecture(compilation->options, files_read_by(compilation, targets->portable));
    for (size_t i = 0; i < targets->all.count; i++) {
        ArchTarget *target = targets->all.items[i];
        if (!targets->tests_arch && target != targets->portable) target->shares = targets->portable;
        // Only an NVIDIA device from before the default would select these. It runs the next.
        target->is_missing = targets->tests_arch && i + 1 < targets->all.count &&
                             targets->all.items[i + 1]->arch <= DEFAULT_ARCHITECTURE;
    }
    TargetList distinct = distinct_targets(targets);
    if (distinct.count == 1) return;
    ChildJob *jobs = NEW(ChildJob, distinct.count);
    EACH(target, distinct) {
        Words *command = &jobs[target_index].command;
        *command = pass_command(compilation, target);
        ADD(command, "-E", "-P", "-w", "-o", file_of(compilation, target, "ii"));
        announce(compilation->options, *command);
    }
    run_jobs(jobs, distinct.count);
    EACH(target, distinct)
        if (jobs[target_index].succeeded)
            target->identity = identity_of_file(file_of(compilation, target, "ii"));
    share_code(targets);
}

static PassOutcome compile_other_targets(Compilation *compilation) {
    ArchTargets *targets = &compilation->targets;
    share_equal_sources(compilation);
    TargetList distinct = distinct_targets(targets);
    if (distinct.count == 1) return SUCCEEDED;
    ChildJob *jobs = NEW(ChildJob, distinct.count);
    for (size_t i = 1; i < distinct.count; i++) {
        jobs[i].command = ir_command(compilation, distinct.items[i]);
        announce(compilation->options, jobs[i].command);
    }
    run_jobs(jobs + 1, distinct.count - 1);
    for (size_t i = 1; i < distinct.count; i++) {
        size_t heard = compilation->diagnostics.count;
        PassOutcome outcome =
            judge_pass(compilation, distinct.items[i], jobs[i].succeeded, jobs[i].messages);
        if (outcome == REPAIRED) return REPAIRED;
        if (outcome == SUCCEEDED) continue;
        compilation->diagnostics.count = heard;
        drop_target(targets, distinct.items[i], jobs[i].messages);
    }
    EACH(target, distinct)
        if (!target->is_missing)
            target->identity = identity_of_file(file_of(compilation, target, "bc"));
    share_code(targets);
    return SUCCEEDED;
}

static PassOutcome check_overrides(Compilation *compilation, const ArchTarget *target,
                                   LLVMModuleRef module) {
    Diagnostics missed = find_missed_overrides(module);
    keep_diagnostics(compilation, side_of(target), missed);
    if (!missed.count) return SUCCEEDED;
    return repair(compilation, target, missed) ? REPAIRED : FAILED;
}

// Returns false if a kernel reaches host code that it may not.
static bool leave_only_device_code(Compilation *compilation, const char *path) {
    const Options *options = compilation->options;
    if (!compilation->dialect.host_calls.count) return true;
    Diagnostics found =
        settle_host_calls(compilation->dialect.host_calls, path, options->relocatable == YES);
    bool allowed = true;
    EACH(diagnostic, found) {
        if (diagnostic.is_error || !options->no_warnings)
            PUSH(compilation->diagnostics, diagnostic);
        allowed &= !diagnostic.is_error;
    }
    return allowed;
}

static PassOutcome read_device_code(Compilation *compilation) {
    const ArchTarget *portable = compilation->targets.portable;
    TargetList distinct = distinct_targets(&compilation->targets);
    EACH(target, distinct) {
        const char *path = file_of(compilation, target, "bc");
        if (!leave_only_device_code(compilation, path)) return FAILED;
        if (repair_guides(&compilation->dialect, pass_command(compilation, target),
                          files_read_by(compilation, target), path))
            return REPAIRED;
        target->module = ir2cl_read(path);
        join_renamed_statics(target->module);
        if (compilation->options->relaxed_constexpr) trap_throws(target->module);
        if (repair_asm_operands(&compilation->dialect.sources, target->module,
                                files_read_by(compilation, target)))
            return REPAIRED;
    }
    return check_overrides(compilation, portable, portable->module);
}

static PassOutcome pair_with_host(Compilation *compilation, HostModule *host) {
    const char *suffix = compilation->options->relocatable == YES
                             ? format("%" PRIx64, identity_of(compilation))
                             : NULL;
    *host = read_host_module(file_of(compilation, NULL, "bc"),
                             compilation->targets.portable->module, suffix);
    if (!suffix && compilation->options->own_instances != NO) prefer_own_instances(host);
    TargetList distinct = distinct_targets(&compilation->targets);
    EACH(target, distinct) {
        Pairs *pairs = NEW(Pairs, 1);
        *pairs = pair_symbols(host, target->module);
        map_put(&compilation->pairs, target, pairs);
        if (compilation->keeps_variables) {
            drop_unused_variables(target->module);
        } else if (lacks_variable(host, target->module)) {
            compilation->keeps_variables = true;
            return REPAIRED;
        }
    }
    return check_overrides(compilation, NULL, host->module);
}

static Image *make_image(const ArchTarget *target, void *context) {
    const Compilation *compilation = context;
    const Pairs *pairs = map_get(&compilation->pairs, target);
    if (pairs) check_layouts(*pairs);
    LLVMModuleRef module = target->module;
    keep_only_lines(module);
    TranslateOptions options = translate_options(compilation->options);
    options.arch = target->arch;
    bool relocatable = compilation->options->relocatable == YES;
    if (writes_image(compilation->options) && !relocatable) expose_statics(module);
    if (compilation->options->run_time) report_names(module, compilation->step->output);
    return relocatable ? ir2cl_relocatable(module, &options) : ir2cl_translate(module, &options);
}

static const char *image_path(const Compilation *compilation) {
    const BuildStep *step = compilation->step;
    return writes_image(compilation->options) ? step->output : format("%s.image", step->stem);
}

static void announce_translation(const Compilation *compilation) {
    Words words = {0};
    ADD(&words, ":", "translate", file_of(compilation, compilation->targets.portable, "bc"), "to",
        image_path(compilation));
    announce(compilation->options, words);
}

static bool make_object(Compilation *compilation) {
    const Options *options = compilation->options;
    const BuildStep *step = compilation->step;
    const char *assembly = options->phase == PHASE_HOST_SOURCE ? format("%s.s", step->stem) : NULL;
    ChildJob job = {.command = backend_command(options)};
    ADD(&job.command, "-x", "ir", file_of(compilation, NULL, "bc"), assembly ? "-S" : "-c", "-o",
        assembly ? assembly : step->output);
    if (assembly) add_assembly_flags(&job.command);
    if (!announce(options, job.command)) return true;
    run_jobs(&job, 1);
    if (!keep_diagnostics(compilation, SIDE_HOST, parse_diagnostics(job.messages)) ||
        !job.succeeded)
        return false;
    if (options->relocatable == YES) rename_relocatable(step->output, identity_of(compilation));
    if (assembly) write_host_source(assembly, step->output);
    return true;
}

// Leaves the IR of both passes, with their symbols paired.
static PassOutcome run_front_ends(Compilation *compilation, HostModule *host) {
    const Options *options = compilation->options;
    bool with_host = !writes_image(options);
    const ArchTarget *portable = compilation->targets.portable;
    Words device_command = ir_command(compilation, portable);
    Words host_command = with_host ? ir_command(compilation, NULL) : (Words){0};
    announce(options, device_command);
    if (with_host) announce(options, host_command);
    if (options->dry_run) return SUCCEEDED;

    Process device_pass = start_process(device_command, CAPTURE_ERRORS), host_pass = {0};
    if (with_host) host_pass = start_process(host_command, CAPTURE_ERRORS);
    PassOutcome outcome = finish_pass(compilation, portable, &device_pass);
    if (with_host && outcome != SUCCEEDED) stop_process(&host_pass);
    if (with_host && outcome == SUCCEEDED) outcome = finish_pass(compilation, NULL, &host_pass);
    if (outcome == SUCCEEDED) outcome = compile_other_targets(compilation);
    if (outcome == SUCCEEDED) outcome = read_device_code(compilation);
    if (outcome == SUCCEEDED && with_host) outcome = pair_with_host(compilation, host);
    return outcome;
}

static PassOutcome attempt(Compilation *compilation) {
    const Options *options = compilation->options;
    compilation->diagnostics.count = 0;
    reset_targets(compilation);
    HostModule host = {0};
    PassOutcome outcome = run_front_ends(compilation, &host);
    if (outcome != SUCCEEDED) return outcome;
    announce_translation(compilation);
    if (!options->dry_run) {
        const char *image = bundle_targets(&compilation->targets, make_image, compilation);
        if (!host.module || options->keep) write_text(image_path(compilation), image);
        bool debugs = wants_debug_info(options) && options->phase != PHASE_HOST_SOURCE;
        if (host.module) write_host_module(&host, image, debugs, file_of(compilation, NULL, "bc"));
    }
    return writes_image(options) || make_object(compilation) ? SUCCEEDED : FAILED;
}

static bool compile(Compilation *compilation) {
    find_preludes(compilation);
    if (!compilation->options->dry_run)
        repair_spelling(&compilation->dialect, compilation->step->input);
    PassOutcome outcome = REPAIRED;
    for (int i = 0; i < MAX_ATTEMPTS && outcome == REPAIRED; i++) outcome = attempt(compilation);
    if (outcome == SUCCEEDED && compilation->dialect.warning.text &&
        !compilation->options->no_warnings)
        PUSH(compilation->diagnostics, compilation->dialect.warning);
    return outcome == SUCCEEDED;
}

static bool run_passes(Compilation *compilation) {
    reset_targets(compilation);
    const ArchTarget *portable = compilation->targets.portable;
    switch (compilation->options->phase) {
    case PHASE_PREPROCESS: return preprocess(compilation, portable, compilation->step->output);
    case PHASE_DEPENDENCIES:
        if (!preprocess(compilation, portable, "/dev/null")) return false;
        if (!compilation->options->dry_run) share_equal_sources(compilation);
        return preprocess(compilation, NULL, "/dev/null");
    default: return compile(compilation);
    }
}

bool compile_cuda(const Options *options, const BuildStep *step) {
    Compilation compilation = {
        .options = options,
        .step = step,
        .passes = {cuda_pass(options, SIDE_DEVICE), cuda_pass(options, SIDE_HOST)},
    };
    bool succeeded = run_passes(&compilation);
    print_diagnostics(compilation.diagnostics);
    if (!succeeded || options->dry_run) return succeeded;
    Words files = {0};
    add_all(&files, compilation.preludes[SIDE_DEVICE].headers);
    EACH(target, compilation.targets.all)
        read_dependencies(dependencies_of(&compilation, target), &files);
    read_dependencies(dependencies_of(&compilation, NULL), &files);
    if (options->dependencies) write_dependencies(options, step, files);
    if (options->run_time) report_headers(files, step->output);
    return true;
}
