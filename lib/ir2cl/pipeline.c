// The translator, which turns the LLVM IR of CUDA device code into an image: OpenCL C for each
// kernel, and what the runtime needs to launch it. It is the list of passes below, run in order
// over one module, in eight steps that each have a folder. A folder includes only those before it,
// and ir/ and analysis/, which all share. A large module takes most of them in batches (batches.c).
// With COCL_VERIFY_IR set, the IR is checked after every pass.
#include "ir2cl/ir2cl.h"

#include "ir2cl/batches.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/denormals/passes.h"
#include "ir2cl/dialects/passes.h"
#include "ir2cl/forms/passes.h"
#include "ir2cl/kernels/passes.h"
#include "ir2cl/legalise/passes.h"
#include "ir2cl/pointers/passes.h"
#include "ir2cl/print/passes.h"
#include "ir2cl/print/print.h"

#include <llvm-c/Analysis.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

// While the image still has every kernel, since their names must differ.
static void name_kernels(Translation *translation) { name_entries(translation->image); }

static const struct {
    const char *name;
    void (*run)(Translation *);
} passes[] = {
    // dialects/: from CUDA's dialects to plain IR and a few primitives.
    {"find-kernels", find_kernels},
    {"name-kernels", name_kernels},
    {"lower-inline-ptx", lower_inline_ptx},
    {"lower-nvvm", lower_nvvm},
    {"lower-printf", lower_printf},
    {"lower-library-calls", lower_library_calls},
    {"lower-shared-tables", lower_shared_tables},
    {"lower-launches", lower_launches},
    {"link-support", link_support},
    {"protect-arithmetic", protect_arithmetic},
    // calls/: to one function for each kernel.
    {"lower-indirect-calls", lower_indirect_calls},
    {"split-for-optimising", split_for_optimising},
    {"mark-recursion", mark_recursion},
    {"keep-functions", keep_functions},
    {"check-size", check_size},
    {"inline-calls", inline_calls},
    {"lower-recursion", lower_recursion},
    {"share-functions", share_functions},
    // kernels/: what must see a whole kernel, before and after it is optimised.
    {"place-thread-state", place_thread_state},
    {"lower-index-variables", lower_index_variables},
    {"keep-lockstep", keep_lockstep},
    {"check-accesses", check_accesses},
    {"place-block-state", place_block_state},
    {"optimise", optimise},
    {"report-unsupported", report_unsupported},
    {"fold-maths", fold_maths},
    {"note-needs", note_needs},
    {"lower-grid-sync", lower_grid_sync},
    // legalise/: to the types and operations that OpenCL C has.
    {"flatten-parameters", flatten_parameters},
    {"lower-orderings", lower_orderings},
    {"unfold-clamp-tests", unfold_clamp_tests},
    {"lower-intrinsics", lower_intrinsics},
    {"legalise-types", legalise_types},
    {"lower-arithmetic", lower_arithmetic},
    // pointers/: to OpenCL's buffers and address spaces.
    {"split-for-printing", split_for_printing},
    {"place-variables", place_variables},
    {"bind-parameters", bind_parameters},
    {"expose-integers", expose_integers},
    {"lower-pointers", lower_pointers},
    {"note-host-use", note_host_use},
    {"note-widths", note_widths},
    {"note-sharing", note_sharing},
    // forms/: to OpenCL's work-items and barriers.
    {"lower-indices", lower_indices},
    {"lower-exits", lower_exits},
    {"choose-forms", choose_forms},
    // denormals/: to few tests, where a device flushes them.
    {"guard-arithmetic", guard_arithmetic},
    // print/: to OpenCL C.
    {"print", print_kernels},
};

static void check_pass_name(const char *name) {
    Text names = {0};
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (equal(passes[i].name, name)) return;
        append(&names, " %s", passes[i].name);
    }
    die("no pass is named '%s'; the passes are:%s", name, text_of(&names));
}

static void *run_passes(void *argument) {
    Translation *translation = argument;
    const char *print_after = translation->options.print_after;
    bool verifies = getenv("COCL_VERIFY_IR") != NULL;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        passes[i].run(translation);
        if (!translation->module) break; // its batches have run the rest
        if (print_after && equal(print_after, passes[i].name))
            fputs(LLVMPrintModuleToString(translation->module), stderr);
        char *problem = NULL;
        if (verifies && LLVMVerifyModule(translation->module, LLVMReturnStatusAction, &problem))
            die("the pass %s left IR that is not valid:\n%s", passes[i].name, problem);
    }
    finish_batch(translation);
    return NULL;
}

// Our passes and LLVM's recurse along chains of values or blocks, which are as long as a kernel may
// be. So they get a stack to match, or the largest that a limit on address space allows.
static void run_on_large_stack(Translation *translation) {
    enum { MOST_STACK_MIB = 2048, USUAL_STACK_MIB = 8 };
    mallopt(M_ARENA_MAX, 1); // so that the thread reuses the memory of the IR that it deletes
    struct rlimit space;
    size_t mib = MOST_STACK_MIB;
    if (!getrlimit(RLIMIT_AS, &space) && (space.rlim_cur >> 20) / 16 < mib)
        mib = (space.rlim_cur >> 20) / 16;
    for (; mib > USUAL_STACK_MIB; mib /= 2) {
        pthread_attr_t attributes;
        pthread_t thread;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, mib << 20);
        int error = pthread_create(&thread, &attributes, run_passes, translation);
        pthread_attr_destroy(&attributes);
        if (error) continue;
        pthread_join(thread, NULL);
        return;
    }
    run_passes(translation);
}

Image *ir2cl_translate(LLVMModuleRef module, const TranslateOptions *options) {
    Translation translation = {.module = module, .options = *options, .image = NEW(Image, 1)};
    if (options->print_after) check_pass_name(options->print_after);
    begin_reports();
    run_on_large_stack(&translation);
    exit_if_reported();
    return translation.image;
}

const char **ir2cl_kernel_names(LLVMModuleRef module) {
    Values kernels = kernels_of(module);
    const char **names = NEW(const char *, kernels.count + 1);
    EACH(kernel, kernels) names[kernel_index] = name_of(kernel);
    return names;
}
