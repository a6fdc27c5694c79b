// Turns a command line into a list of steps, such as compiling a file or linking. It sorts the
// inputs by language, names every output, and goes from the sources to the phase that was asked
// for. Nothing is compiled here.
#include "plan.h"

#include "files.h"
#include "link.h"
#include "process.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef enum { LANGUAGE_NONE, LANGUAGE_CUDA, LANGUAGE_C, LANGUAGE_CXX } Language;

static const struct {
    const char *extension;
    Language language;
} extensions[] = {
    {".cu", LANGUAGE_CUDA},     {".c", LANGUAGE_C},      {".cpp", LANGUAGE_CXX},
    {".cc", LANGUAGE_CXX},      {".cxx", LANGUAGE_CXX},  {".c++", LANGUAGE_CXX},
    {".C", LANGUAGE_CXX},       {".ii", LANGUAGE_CXX},   {".o", LANGUAGE_NONE},
    {".obj", LANGUAGE_NONE},    {".a", LANGUAGE_NONE},   {".lib", LANGUAGE_NONE},
    {".so", LANGUAGE_NONE},     {".ptx", LANGUAGE_NONE}, {".cubin", LANGUAGE_NONE},
    {".fatbin", LANGUAGE_NONE},
};

static const char *const phase_extensions[] = {[PHASE_OBJECT] = ".o",
                                               [PHASE_HOST_SOURCE] = ".cu.cpp.ii",
                                               [PHASE_PTX] = ".ptx",
                                               [PHASE_CUBIN] = ".cubin",
                                               [PHASE_FATBIN] = ".fatbin"};

bool writes_image(const Options *options) {
    return options->phase >= PHASE_PTX && options->phase <= PHASE_FATBIN;
}

bool announce(const Options *options, Words command) {
    if (options->verbose || options->dry_run) fprintf(stderr, "#$ %s\n", quote_words(command));
    return !options->dry_run;
}

// Objects and libraries under any name, such as libm.so.6.
static bool is_binary(const char *path) {
    char start[8] = {0};
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    bool whole = fread(start, sizeof start - 1, 1, file) == 1;
    fclose(file);
    return whole && (starts_with(start, "\177ELF") || starts_with(start, "!<arch>"));
}

void require_input(const Options *options, const char *path) {
    if (!options->dry_run && !options->clean && access(path, R_OK) != 0)
        die("can't read %s: %s", path, strerror(errno));
}

static Language language_of(const Options *options, const char *path) {
    if (is_folder(path)) die("%s is a folder, not a file to compile", path);
    if (options->run_time) return LANGUAGE_CUDA;
    size_t known = 0;
    while (known < COUNT_OF(extensions) && !equal(extensions[known].extension, extension_of(path)))
        known++;
    bool is_known = known < COUNT_OF(extensions);
    if (is_known ? extensions[known].language == LANGUAGE_NONE : is_binary(path))
        return LANGUAGE_NONE;
    if (options->language && equal(options->language, "cu")) return LANGUAGE_CUDA;
    if (options->language) return equal(options->language, "c") ? LANGUAGE_C : LANGUAGE_CXX;
    if (is_known) return extensions[known].language;
    require_input(options, path);
    die("can't tell the language of %s; name it with -x cu, -x c++ or -x c", path);
}

static const char *in_output_folder(const Options *options, const char *name) {
    if (!options->output_folder || *name == '/') return name;
    return format("%s/%s", options->output_folder, name);
}

static const char *final_output(const Options *options, const char *usual_name) {
    return options->output ? options->output : in_output_folder(options, usual_name);
}

// Where the intermediate files of one input go. Two inputs may have the same name.
static const char *stem_for(const BuildPlan *plan, const char *name) {
    const Options *options = plan->options;
    const char *folder = !options->keep         ? scratch_folder()
                         : options->keep_folder ? options->keep_folder
                                                : ".";
    const char *stem = format("%s/%s", folder, name);
    EACH(step, plan->steps)
        if (step.stem && equal(step.stem, stem)) return format("%s.%zu", stem, plan->steps.count);
    return stem;
}

// Whether each source's own output is an intermediate file.
static bool combines_inputs(const Options *options) {
    return options->phase < PHASE_OBJECT || options->device_link;
}

static void name_dependencies(const Options *options, BuildStep *step, const char *name) {
    if (!options->dependencies) return;
    const char *object = in_output_folder(options, format("%s.o", name));
    bool only = options->phase == PHASE_DEPENDENCIES;
    const char *target = options->output && !only ? options->output : object;
    step->dependency_target = options->dependency_target ? options->dependency_target : target;
    step->dependency_file = options->dependency_file;
    if (only && !step->dependency_file) step->dependency_file = step->output ? step->output : "-";
    if (!step->dependency_file) step->dependency_file = format("%s.d", without_extension(target));
    if (only) step->output = NULL;
}

static Words host_compile_command(const Options *options, const BuildStep *step,
                                  Language language) {
    if (writes_image(options) || options->phase == PHASE_HOST_SOURCE)
        die("%s has no device code; -x cu compiles it as CUDA", step->input);
    Words command = host_command(options, language == LANGUAGE_C);
    bool only_list = options->phase == PHASE_DEPENDENCIES;
    if (options->dependencies) {
        ADD(&command,
            format("-M%s%s", options->only_user_dependencies ? "M" : "", only_list ? "" : "D"),
            "-MF", step->dependency_file, options->dependency_target ? "-MT" : "-MQ",
            step->dependency_target);
        if (options->phony_dependencies) ADD(&command, "-MP");
    }
    if (!only_list) ADD(&command, options->phase == PHASE_PREPROCESS ? "-E" : "-c");
    ADD(&command, step->input);
    if (step->output) ADD(&command, "-o", step->output);
    return command;
}

// Returns the output.
static const char *plan_source(BuildPlan *plan, const char *path, Language language) {
    const Options *options = plan->options;
    const char *name = without_extension(file_name(path));
    BuildStep step = {.kind = STEP_CUDA, .input = path, .stem = stem_for(plan, name)};
    if (options->phase >= PHASE_PREPROCESS) {
        step.output = options->output;
    } else if (combines_inputs(options)) {
        step.output = format("%s%s", step.stem, writes_image(options) ? ".image" : ".o");
    } else {
        step.output = final_output(options, format("%s%s", name, phase_extensions[options->phase]));
    }
    name_dependencies(options, &step, name);
    if (language != LANGUAGE_CUDA) {
        step.kind = STEP_COMMAND;
        step.command = host_compile_command(options, &step, language);
    }
    PUSH(plan->steps, step);
    return step.output;
}

static void plan_archive(BuildPlan *plan, CommandInputs inputs) {
    const Options *options = plan->options;
    BuildStep step = {.output = final_output(options, "a.a")};
    ADD(&step.command, options->archiver ? options->archiver : "ar", "qcs");
    add_all(&step.command, options->archiver_flags);
    ADD(&step.command, step.output);
    EACH(input, inputs)
        if (input.kind == INPUT_FILE) ADD(&step.command, input.text);
    PUSH(plan->steps, step);
}

// Returns the output; without --device-link, that is an intermediate object.
static const char *plan_device_link(BuildPlan *plan, CommandInputs inputs) {
    const Options *options = plan->options;
    BuildStep step = {.kind = STEP_DEVICE_LINK, .stem = stem_for(plan, "a_dlink")};
    step.inputs = files_to_link(options, inputs);
    const char *extension = writes_image(options) ? phase_extensions[options->phase] : ".o";
    step.output = options->device_link && options->phase != PHASE_ARCHIVE
                      ? final_output(options, format("a_dlink%s", extension))
                      : format("%s.o", step.stem);
    PUSH(plan->steps, step);
    return step.output;
}

static void plan_link(BuildPlan *plan, CommandInputs inputs) {
    const Options *options = plan->options;
    if (!options->no_device_link && needs_device_link(options, inputs)) {
        const char *object = plan_device_link(plan, inputs);
        PUSH(inputs, (Input){INPUT_FILE, object});
    }
    BuildStep step = {.output = final_output(options, "a.out")};
    step.command = link_command(options, inputs, step.output);
    PUSH(plan->steps, step);
    plan->linked = step.output;
    if (options->phase != PHASE_RUN) return;
    ADD(&plan->program, absolute_path(step.output));
    add_all(&plan->program, options->run_arguments);
}

static void check_outputs(const BuildPlan *plan) {
    const Options *options = plan->options;
    EACH(step, plan->steps) {
        if (!step.output || options->dry_run) continue;
        EACH(input, options->inputs)
            if (input.kind == INPUT_FILE && same_file(input.text, step.output) &&
                !equal(input.text, "/dev/null"))
                die("the output %s is also an input", step.output);
        if (is_folder(step.output)) die("can't write %s: it is a folder", step.output);
        if (access(exists(step.output) ? step.output : folder_of(step.output), W_OK) != 0)
            die("can't write %s: %s", step.output, strerror(errno));
    }
}

static BuildPlan plan_nvvm(const Options *options) {
    BuildPlan plan = {.options = options};
    BuildStep step = {.kind = STEP_NVVM, .output = final_output(options, "a.ptx")};
    EACH(input, options->inputs) ADD(&step.inputs, input.text);
    PUSH(plan.steps, step);
    check_outputs(&plan);
    return plan;
}

BuildPlan make_plan(const Options *options) {
    if (options->nvvm) return plan_nvvm(options);
    BuildPlan plan = {.options = options};
    if (options->phase == PHASE_HOST_SOURCE &&
        (options->relocatable == YES || options->device_link))
        die("-cuda can't be used with relocatable device code; compile to an object with -dc");
    if (options->keep && options->keep_folder && !options->dry_run)
        make_folders(options->keep_folder, 0777);
    CommandInputs inputs = {0};
    size_t files = 0;
    EACH(input, options->inputs) {
        Language language = LANGUAGE_NONE;
        if (input.kind == INPUT_FILE) language = language_of(options, input.text);
        // Builds ask the host compiler for its version by naming a C file that does not exist.
        if (input.kind == INPUT_FILE && language != LANGUAGE_C && language != LANGUAGE_CXX)
            require_input(options, input.text);
        if (language != LANGUAGE_NONE) input.text = plan_source(&plan, input.text, language);
        files += input.kind != INPUT_LINKER_FLAG;
        PUSH(inputs, input);
    }
    if (!files) die("no input files; see --help");

    if (!combines_inputs(options) || options->phase >= PHASE_PREPROCESS) {
        if (!plan.steps.count) die("none of the inputs is a source file");
        if (options->output && plan.steps.count > 1)
            die("-o names one output, but there are %zu sources to compile", plan.steps.count);
    } else if (options->device_link) {
        const char *object = plan_device_link(&plan, inputs);
        PUSH(inputs, (Input){INPUT_FILE, object});
    } else if (options->phase != PHASE_ARCHIVE) {
        plan_link(&plan, inputs);
    }
    if (options->phase == PHASE_ARCHIVE) plan_archive(&plan, inputs);
    check_outputs(&plan);
    return plan;
}
