// cocl, a compiler driver with nvcc's command line: options.c reads the flags, plan.c turns them
// into a list of steps, and this file runs the list.
#include "compile.h"
#include "device_link.h"
#include "files.h"
#include "nvvm.h"
#include "prebuild.h"
#include "process.h"
#include "queries.h"

#include <stdlib.h>
#include <unistd.h>

// Outputs such as /dev/null are not ours to remove.
static void remove_output(const char *path) {
    if (path && is_regular_file(path)) unlink(path);
}

static bool run_step(const Options *options, const BuildStep *step) {
    if (step->kind == STEP_CUDA) return compile_cuda(options, step);
    if (step->kind == STEP_DEVICE_LINK) return link_device_code(options, step);
    if (step->kind == STEP_NVVM) return compile_nvvm(options, step);
    if (!announce(options, step->command)) return true;
    remove_output(step->output); // ar would add to it
    Process process = start_process(step->command, 0);
    if (!finish_process(&process, NULL)) return false;
    if (step->input) require_input(options, step->input); // --version succeeds without it
    return true;
}

static void run_steps(void *context) {
    const BuildPlan *plan = context;
    EACH(step, plan->steps)
        if (!run_step(plan->options, &step)) exit(1);
}

static void remove_outputs(void *context) {
    const BuildPlan *plan = context;
    if (plan->options->dry_run) return;
    EACH(step, plan->steps) {
        remove_output(step.output);
        remove_output(step.dependency_file);
    }
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv);
    if (options.query != QUERY_NONE) {
        answer_query(options.query);
        return fflush(stdout) == 0 ? 0 : 1;
    }
    if (options.verbose || options.dry_run) print_settings(&options);
    BuildPlan plan = make_plan(&options);
    supervise(options.clean ? remove_outputs : run_steps, remove_outputs, &plan);
    if (plan.linked && !plan.program.count && !options.clean && !options.dry_run)
        prebuild_kernels(plan.linked);
    if (plan.program.count && !options.clean && announce(&options, plan.program))
        become_process(plan.program);
    return 0;
}
