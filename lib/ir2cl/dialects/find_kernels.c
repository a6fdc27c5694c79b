// The first pass: it lists the module's kernels, or the one that was asked for, and drops the code
// that none of them uses.
//
// Needs a module as Clang leaves it, optimised or not. Leaves the kernels, and the variables that
// the host can name, as its only external definitions.
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/kernel.h"
#include "ir2cl/ir/llvm_versions.h"

#include <llvm-c/Comdat.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ARCH = 70, MOST_SUGGESTIONS = 5 };

// "step" for "void sim::step<float>(Grid)".
static const char *bare_name(const char *mangled) {
    const char *name = demangle(mangled), *end = name + strcspn(name, "<("), *start = end;
    while (start > name && !strchr(" :", start[-1])) start--;
    return copy_text(start, (size_t)(end - start));
}

static size_t distance_to(Value kernel, const char *wanted) {
    size_t whole = edit_distance(name_of(kernel), wanted);
    size_t bare = edit_distance(bare_name(name_of(kernel)), bare_name(wanted));
    return whole < bare ? whole : bare;
}

// A kernel is named by its mangled name, or by its plain one if no other shares it.
static Value choose(Values kernels, const char *wanted) {
    Values plain = {0};
    size_t best = SIZE_MAX;
    EACH(kernel, kernels) {
        if (equal(name_of(kernel), wanted)) return kernel;
        if (equal(bare_name(name_of(kernel)), wanted)) PUSH(plain, kernel);
        if (distance_to(kernel, wanted) < best) best = distance_to(kernel, wanted);
    }
    if (plain.count == 1) return plain.items[0];
    Text near = {0};
    size_t listed = 0;
    EACH(kernel, kernels) {
        if (distance_to(kernel, wanted) <= best + 1 && listed++ < MOST_SUGGESTIONS)
            append(&near, "%s%s", near.length ? ", " : "", name_of(kernel));
    }
    die("%s kernel is named '%s'; %s%s", plain.count ? "more than one" : "no", wanted,
        listed ? "the nearest: " : "the file has none", text_of(&near));
}

static void set_visible(Value global, bool visible) {
    LLVMSetComdat(global, NULL);
    LLVMSetVisibility(global, LLVMDefaultVisibility);
    LLVMSetLinkage(global, visible ? LLVMExternalLinkage : LLVMInternalLinkage);
}

static void note_managed(Translation *translation, Value annotations) {
    for (unsigned i = 0; i < operand_count(annotations); i++) {
        uint64_t offset = 0;
        Value entry = operand(annotations, i);
        const char *text = constant_string(operand(entry, 1));
        if (text && equal(text, "managed"))
            map_put_text(&translation->managed,
                         format("%s", name_of(strip_offsets(operand(entry, 0), &offset))), text);
    }
}

static void sort_variables(Translation *translation) {
    Values globals = globals_of(translation->module);
    EACH(global, globals) {
        if (equal(name_of(global), "llvm.global.annotations"))
            note_managed(translation, LLVMGetInitializer(global));
        if (equal(name_of(global), "llvm.global_ctors") &&
            operand_count(LLVMGetInitializer(global)))
            die("device variables can't have constructors that run code");
        if (starts_with(name_of(global), "llvm.")) {
            LLVMDeleteGlobal(global);
        } else if (!LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMPrivateLinkage) {
            if (is_texture_reference(global)) LLVMSetExternallyInitialized(global, true);
            bool is_visible = LLVMIsExternallyInitialized(global) ||
                              LLVMGetLinkage(global) == LLVMExternalLinkage;
            set_visible(global, is_visible && space_of(global) != SPACE_SHARED);
        }
    }
}

static unsigned arch_of(Values kernels) {
    const char *cpu = kernels.count ? string_attribute(kernels.items[0], "target-cpu") : "";
    return starts_with(cpu, "sm_") ? (unsigned)strtoul(cpu + 3, NULL, 10) : DEFAULT_ARCH;
}

void find_kernels(Translation *translation) {
    LLVMSetTarget(translation->module, TRIPLE);
    LLVMSetModuleDataLayout(translation->module, data_layout());
    Values kernels = kernels_of(translation->module), functions = functions_of(translation->module);
    if (!translation->options.arch) translation->options.arch = arch_of(kernels);
    if (translation->options.kernel) {
        Value chosen = choose(kernels, translation->options.kernel);
        kernels.items[0] = chosen;
        kernels.count = 1;
    }
    EACH(function, functions) set_visible(function, false);

    Image *image = translation->image;
    image->arch = translation->options.arch;
    image->kernels = NEW(ImageKernel, kernels.count);
    image->kernel_count = kernels.count;
    translation->kernels = kernels;
    translation->details = NEW(Kernel, kernels.count);
    EACH(function, kernels) {
        set_visible(function, true);
        ImageKernel *info = &image->kernels[function_index];
        info->name = format("%s", name_of(function));
        info->max_threads = most_threads(function);
        translation->details[function_index] = (Kernel){.function = function, .info = info};
    }
    sort_variables(translation);
    run_llvm_passes(translation->module, "globaldce");
}
