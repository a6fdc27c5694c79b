// Makes and links relocatable images, which hold a file's device code until -rdc links it with that
// of others. One carries Clang's bitcode untouched, but for a mark for each of the translator's
// options. The linked program takes a liberty, such as fast division, only if every part allows it.
// It has the oldest architecture among them, whose rules for warps are the strictest.
#include "ir2cl/relocatable.h"

#include "ir2cl/ir/ir.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Linker.h>
#include <string.h>

static const struct {
    const char *name;
    size_t option;
    bool needs_all; // else one part is enough to set it
} marks[] = {
    {"cocl.no_fusing", offsetof(TranslateOptions, no_fusing), false},
    {"cocl.fast_divide", offsetof(TranslateOptions, fast_divide), true},
    {"cocl.fast_sqrt", offsetof(TranslateOptions, fast_sqrt), true},
    {"cocl.flush_denormals", offsetof(TranslateOptions, flush_denormals), true},
    {"cocl.check", offsetof(TranslateOptions, check), false},
    {"cocl.all_forms", offsetof(TranslateOptions, all_forms), false},
};

Image *ir2cl_relocatable(LLVMModuleRef module, const TranslateOptions *options) {
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (*(const bool *)((const char *)options + marks[i].option))
            LLVMGetOrInsertNamedMetadata(module, marks[i].name, strlen(marks[i].name));
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
    Image *image = NEW(Image, 1);
    image->arch = options->arch;
    image->bitcode = (const unsigned char *)LLVMGetBufferStart(bitcode);
    image->bitcode_size = LLVMGetBufferSize(bitcode);
    return image;
}

static void report_problem(LLVMDiagnosticInfoRef problem, void *origin) {
    if (LLVMGetDiagInfoSeverity(problem) == LLVMDSError)
        die("can't link the device code of %s: %s", (const char *)origin,
            LLVMGetDiagInfoDescription(problem));
}

static LLVMModuleRef read_part(const Relocatable *part) {
    LLVMContextSetDiagnosticHandler(LLVMGetGlobalContext(), report_problem, (void *)part->origin);
    LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRangeCopy(
        (const char *)part->image->bitcode, part->image->bitcode_size, part->origin);
    LLVMModuleRef module = NULL;
    if (LLVMParseBitcode2(bitcode, &module)) die("the device code of %s is damaged", part->origin);
    LLVMDisposeMemoryBuffer(bitcode);
    return module;
}

static void merge_options(TranslateOptions *options, LLVMModuleRef module, unsigned arch,
                          bool is_first) {
    bool checks = options->check; // The link's own command line may ask for it too.
    if (is_first || arch < options->arch) options->arch = arch;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        bool *option = (bool *)((char *)options + marks[i].option);
        bool marked = LLVMGetNamedMetadata(module, marks[i].name, strlen(marks[i].name)) != NULL;
        if (is_first || marked != marks[i].needs_all) *option = marked;
    }
    options->check |= checks;
}

// `definers` maps each name to the part that defines it.
static void claim_definitions(Values values, const Relocatable *part, Map *definers) {
    EACH(value, values) {
        if (LLVMIsDeclaration(value) || LLVMGetLinkage(value) != LLVMExternalLinkage) continue;
        const char *name = name_of(value);
        const Relocatable *other = map_get_text(definers, name);
        if (part->from_archive) {
            LLVMSetLinkage(value, LLVMWeakODRLinkage);
        } else if (other) {
            die("the device code of both %s and %s defines %s", other->origin, part->origin,
                demangle(name));
        } else {
            map_put_text(definers, copy_text(name, strlen(name)), part);
        }
    }
}

LLVMModuleRef ir2cl_link(Relocatables parts, TranslateOptions *options, Map *homes) {
    LLVMModuleRef program = LLVMModuleCreateWithName("linked");
    LLVMSetTarget(program, TRIPLE);
    LLVMSetModuleDataLayout(program, data_layout());
    Map definers = {0};
    for (size_t i = 0; i < parts.count; i++) {
        const Relocatable *part = &parts.items[i];
        LLVMModuleRef module = read_part(part);
        merge_options(options, module, part->image->arch, i == 0);
        claim_definitions(functions_of(module), part, &definers);
        claim_definitions(globals_of(module), part, &definers);
        for (const char **name = ir2cl_kernel_names(module); *name; name++)
            if (!map_get_text(homes, *name)) map_put_text(homes, format("%s", *name), part);
        if (LLVMLinkModules2(program, module))
            die("can't link the device code of %s", part->origin);
    }
    LLVMContextSetDiagnosticHandler(LLVMGetGlobalContext(), NULL, NULL);
    return program;
}
