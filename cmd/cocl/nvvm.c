// Compiles NVVM IR for libnvvm. NVVM IR is LLVM IR as NVIDIA's own, older LLVM reads it, and
// languages such as Numba write it. Each input is a module. This joins them, makes the result look
// like Clang's, and writes it as a relocatable image. An input whose name ends in .lazy gives only
// the definitions that the others use.
#include "nvvm.h"

#include "architectures.h"
#include "compile.h"
#include "files.h"
#include "ir2cl/relocatable.h"
#include "layouts.h"
#include "nvvm_calls.h"
#include "targets.h"

#include <llvm-c/Linker.h>

static bool is_lazy(const char *path) { return ends_with(path, ".lazy"); }

static Values definitions_of(LLVMModuleRef module) {
    Values definitions = functions_of(module), globals = globals_of(module);
    EACH(global, globals)
        if (!LLVMIsDeclaration(global)) PUSH(definitions, global);
    return definitions;
}

// The translator has libdevice's functions, even if the caller brings NVIDIA's.
static void offer_lazily(Value definition) {
    if (starts_with(name_of(definition), "__nv_")) {
        LLVMSetLinkage(definition, LLVMInternalLinkage);
        set_name(definition, "unused");
    } else if (LLVMGetLinkage(definition) == LLVMExternalLinkage) {
        LLVMSetLinkage(definition, LLVMLinkOnceAnyLinkage);
    }
}

// LLVM's linker would drop a link-once definition that only a later module uses. So those are weak
// for now, and `optional` gets their names.
static void join(LLVMModuleRef program, const char *path, Words *optional) {
    LLVMModuleRef module = ir2cl_read(path);
    LLVMSetTarget(module, TRIPLE);
    LLVMSetModuleDataLayout(module, data_layout());
    Values definitions = definitions_of(module);
    EACH(definition, definitions) {
        if (is_lazy(path)) offer_lazily(definition);
        LLVMLinkage linkage = LLVMGetLinkage(definition);
        if (linkage != LLVMLinkOnceODRLinkage && linkage != LLVMLinkOnceAnyLinkage) continue;
        LLVMSetLinkage(definition, LLVMWeakODRLinkage);
        ADD(optional, format("%s", name_of(definition)));
    }
    if (LLVMLinkModules2(program, module)) die("can't link %s", path);
}

static void drop_unused(LLVMModuleRef program, Words optional) {
    EACH(name, optional) {
        Value definition = LLVMGetNamedFunction(program, name);
        if (!definition) definition = LLVMGetNamedGlobal(program, name);
        if (definition && LLVMGetLinkage(definition) == LLVMWeakODRLinkage)
            LLVMSetLinkage(definition, LLVMLinkOnceODRLinkage);
    }
    run_llvm_passes(program, "globaldce");
}

static LLVMModuleRef read_program(Words inputs) {
    LLVMModuleRef program = LLVMModuleCreateWithName("NVVM IR");
    LLVMSetTarget(program, TRIPLE);
    LLVMSetModuleDataLayout(program, data_layout());
    Words optional = {0};
    EACH(path, inputs) join(program, path, &optional);
    drop_unused(program, optional);
    keep_only_lines(program);
    Values functions = functions_of(program);
    EACH(function, functions) {
        // NVVM takes it that any function may hold a barrier.
        add_attribute(function, "convergent");
        add_attribute(function, "nounwind");
        remove_attribute(function, "optnone");
    }
    rewrite_nvvm_calls(program);
    return program;
}

// Numba searches PTX for the functions that it must link. An image states its own length, so its
// readers ignore these lines after it.
static const char *declarations_of(LLVMModuleRef module) {
    Text lines = {0};
    for (Value function = LLVMGetFirstFunction(module); function;
         function = LLVMGetNextFunction(function)) {
        const char *name = name_of(function);
        if (starts_with(name, "llvm.") || starts_with(name, "__nv_")) continue;
        append(&lines, "// %s .func %s();\n", LLVMIsDeclaration(function) ? ".extern" : ".visible",
               name);
    }
    return text_of(&lines);
}

static Image *make_image(const ArchTarget *target, void *options) {
    TranslateOptions translation = translate_options(options);
    return ir2cl_relocatable(target->module, &translation);
}

bool compile_nvvm(const Options *options, const BuildStep *step) {
    if (options->dry_run) return true;
    Architectures architectures = {0};
    insert_architecture(&architectures, portable_architecture(options));
    ArchTargets targets = make_targets(options, architectures, architectures.items[0], "NVVM IR");
    targets.portable->module = read_program(step->inputs);
    const char *declarations = declarations_of(targets.portable->module);
    const char *image = bundle_targets(&targets, make_image, (void *)options);
    write_text(step->output, format("%s%s", image, declarations));
    return true;
}
