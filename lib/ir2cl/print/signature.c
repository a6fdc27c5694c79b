// Prints the arguments of an OpenCL kernel. It names those that the passes asked for, lists the
// ones that a form uses, and adds those that the form itself needs. It also writes the comment that
// describes them, and the code by which a build may pack them into one struct or fix one as a
// constant. docs/kernel-abi.md gives the rules.
#include "ir2cl/print/page.h"

static bool is_indexed_struct(const Argument *argument) {
    return argument->abi.kind == ARGUMENT_VALUE && argument->type == pointer_type(SPACE_GENERIC);
}

// The arguments that passes ask for. Those that are about a CUDA name have that before their own.
static const struct {
    const char *name, *type;
} spellings[] = {
    [ARGUMENT_VALUE] = {"value", NULL},
    [ARGUMENT_BUFFER] = {"buffer", "global char *"},
    [ARGUMENT_OFFSET] = {"offset", "long"},
    [ARGUMENT_ADDRESS] = {"address", "ulong"},
    [ARGUMENT_PARAMETERS] = {"cocl_parameters", "global char *"},
    [ARGUMENT_CONTEXT] = {"cocl_context", "global char *"},
};

static void spell_argument(const Kernel *kernel, Argument *argument) {
    ImageArgument *abi = &argument->abi;
    if (is_indexed_struct(argument)) {
        abi->name = spellings[ARGUMENT_PARAMETERS].name;
        abi->type = format("%s_parameters", kernel->info->entry);
        return;
    }
    const char *name = spellings[abi->kind].name;
    abi->name = argument->about ? format("%s_%s", identifier(argument->about), name) : name;
    abi->type = argument->type ? type_name(argument->type) : spellings[abi->kind].type;
}

void name_arguments(Kernel *kernel) {
    Map taken = {0};
    for (size_t i = 0; i < kernel->arguments.count; i++) {
        ImageArgument *abi = &kernel->arguments.items[i].abi;
        spell_argument(kernel, &kernel->arguments.items[i]);
        if (map_get_text(&taken, abi->name)) abi->name = format("%s%zu", abi->name, i);
        map_put_text(&taken, abi->name, abi);
    }
}

static void add(Page *page, ArgumentKind kind, ArgumentCondition when, const char *type,
                const char *name) {
    PUSH(page->arguments,
         (Argument){.abi = {.kind = kind, .when = when, .name = name, .type = type}});
}

static bool is_used(const Page *page, ArgumentKind kind) {
    EACH(argument, page->arguments)
        if (argument.abi.kind == kind) return true;
    return false;
}

static uint64_t argument_rank(const ImageArgument *argument) {
    if (!image_argument_packs(argument)) return UINT64_MAX;
    return (uint64_t)argument->source << 48 | (uint64_t)argument->index << 8 | argument->kind;
}

static void list_parameters(Page *page) {
    const Kernel *kernel = page->form->kernel;
    EACH(argument, kernel->arguments) {
        if (page->usage.uses_argument[argument_index]) PUSH(page->arguments, argument);
    }
    // In the order of the CUDA parameters, then the module's variables, then our own.
    for (size_t i = 1; i < page->arguments.count; i++) {
        for (Argument *at = &page->arguments.items[i]; at > page->arguments.items; at--) {
            if (argument_rank(&at[-1].abi) <= argument_rank(&at->abi)) break;
            Argument later = at[-1];
            at[-1] = *at;
            *at = later;
        }
    }
}

bool has_dynamic_arena(const Kernel *kernel) {
    return (kernel->info->flags & KERNEL_DYNAMIC_SHARED) != 0;
}

// A struct that is indexed would have to be copied out of the packed one.
static size_t count_packed(const Page *page) {
    size_t count = 0;
    EACH(argument, page->arguments) {
        if (is_indexed_struct(&argument)) return 0;
        count += image_argument_packs(&argument.abi);
    }
    return count > 2 ? count : 0;
}

// Those that exist only in some builds come last, so that the others keep their positions.
void list_arguments(Page *page) {
    const Form *form = page->form;
    const Kernel *kernel = form->kernel;
    list_parameters(page);
    bool reports = page->usage.reports || kernel->info->flags & KERNEL_CHECKED;
    if (reports && !is_used(page, ARGUMENT_CONTEXT))
        add(page, ARGUMENT_CONTEXT, WHEN_ALWAYS, "global char *", "cocl_context");
    if (page->usage.uses_wide_atomics)
        add(page, ARGUMENT_LOCK, WHEN_ALWAYS, "global char *", "cocl_lock");
    for (uint32_t i = 0; page->usage.uses_slabs && i < SLAB_COUNT; i++) {
        add(page, ARGUMENT_SLAB, WHEN_ALWAYS, "global char *", format("cocl_slab%u", i));
        ImageArgument *slab = &page->arguments.items[page->arguments.count - 1].abi;
        slab->index = i;
        slab->flags = kernel->slab_flags | ARGUMENT_MARKS;
    }
    // The list is never empty, so that the optional arguments can start with a comma.
    if (page->usage.uses_slabs || !page->arguments.count)
        add(page, ARGUMENT_SLAB_BASE, WHEN_ALWAYS, "ulong", "cocl_slab_base");
    if (form->info.scratch_bytes || form->info.scratch_warp_bytes)
        add(page, ARGUMENT_SCRATCH, WHEN_ALWAYS, "local uint4 *", "cocl_scratch");
    if (form->info.kind == FORM_LANES && kernel->info->flags & KERNEL_WAITS) {
        add(page, ARGUMENT_PAUSES, WHEN_ALWAYS, "global char *", "cocl_pauses");
        add(page, ARGUMENT_PAUSES_OFFSET, WHEN_ALWAYS, "long", "cocl_pauses_offset");
    }
    if (has_dynamic_arena(kernel))
        add(page, ARGUMENT_SHARED, WHEN_SHARED_IN_LOCAL, "local uint4 *", "cocl_dynamic");
    if (kernel->has_shared)
        add(page, ARGUMENT_SHARED_SPILL, WHEN_SHARED_IN_GLOBAL, "global char *", "cocl_spill");
    if (!is_used(page, ARGUMENT_CONTEXT))
        add(page, ARGUMENT_CONTEXT, WHEN_GUARDED, "global char *", "cocl_context");
    page->packed_count = count_packed(page);
    kernel->info->flags |= KERNEL_KNOWS_ONE_SLOT;
}

// Data that threads pass to each other must not be restrict, whatever the user says: the OpenCL
// compiler would keep it in registers across a barrier.
const char *parameter_text(const Page *page, Argument argument) {
    const ImageArgument *abi = &argument.abi;
    if (abi->kind != ARGUMENT_BUFFER && abi->kind != ARGUMENT_PARAMETERS)
        return format("%s%s%s", abi->type, ends_with(abi->type, "*") ? "" : " ", abi->name);
    const char *qualifier = abi->flags & ARGUMENT_WRITTEN && page->form->kernel->communicates ? ""
                            : argument.is_restrict ? "restrict "
                                                   : "COCL_RESTRICT ";
    return format("%s%s%s COCL_BUFFER", abi->type, qualifier, abi->name);
}

static const char *const condition_texts[] = {
    [WHEN_GUARDED] = "defined(COCL_LOOP_LIMIT) || defined(COCL_GUARD_NULL)",
    [WHEN_SHARED_IN_GLOBAL] = "defined(COCL_SHARED_IN_GLOBAL)",
    [WHEN_SHARED_IN_LOCAL] = "!defined(COCL_SHARED_IN_GLOBAL)",
};

bool may_go_far(const Page *page) {
    return page->form->kernel->info->stride_count && !page->usage.uses_slabs;
}

// What comes before an argument, so that a build with COCL_ONE_SLOT takes only the first slab.
static const char *slab_directive(const Page *page, const ImageArgument *argument) {
    if (argument->kind == ARGUMENT_SLAB && argument->index == 1) return "\n#ifndef COCL_ONE_SLOT";
    return argument->kind == ARGUMENT_SLAB_BASE && page->usage.uses_slabs ? "\n#endif" : "";
}

void write_arguments(Page *page) {
    Text *out = &page->text;
    if (page->packed_count)
        append(out,
               "\n#ifdef COCL_PACKED\n    global char *cocl_common, %s_packed cocl_packed\n#else",
               page->form->kernel->info->entry);
    EACH(argument, page->arguments) {
        const char *text = parameter_text(page, argument);
        if (argument.abi.when == WHEN_ALWAYS)
            append(out, "%s%s\n    %s", argument_index ? "," : "",
                   slab_directive(page, &argument.abi), text);
        else
            append(out, "\n#if %s\n    , %s\n#endif", condition_texts[argument.abi.when], text);
        if (argument_index + 1 == page->packed_count) append(out, "\n#endif\n");
    }
    append(out, "%s\n", may_go_far(page) ? "\n    COCL_FAR_PARAMETERS" : "");
}

static void write_packed_type(Page *page) {
    append(&page->text, "#ifdef COCL_PACKED\ntypedef struct {\n");
    for (size_t i = 0; i < page->packed_count; i++) {
        const ImageArgument *argument = &page->arguments.items[i].abi;
        if (argument->kind != ARGUMENT_BUFFER)
            append(&page->text, "    %s %s __attribute__((aligned(8)));\n", argument->type,
                   argument->name);
    }
    append(&page->text, "} %s_packed;\n#endif\n\n", page->form->kernel->info->entry);
}

void write_argument_types(Page *page) {
    const Kernel *kernel = page->form->kernel;
    EACH(argument, page->arguments) {
        uint32_t word = kernel->indexed_alignment;
        if (is_indexed_struct(&argument))
            append(&page->text, "typedef struct {\n    %s words[%u];\n} %s;\n\n",
                   type_name(LLVMIntType(8 * word)), argument.abi.size / word, argument.abi.type);
    }
    if (page->packed_count) write_packed_type(page);
}

// The lanes form passes every slab on to its functions, whether the build takes it or not.
static void write_absent_slabs(Page *page) {
    append(&page->text, "#ifdef COCL_ONE_SLOT\n    global char");
    for (uint32_t i = 1; i < SLAB_COUNT; i++)
        append(&page->text, " *cocl_slab%u = 0%s", i, i + 1 < SLAB_COUNT ? "," : ";\n#endif\n");
}

void write_unpacking(Page *page) {
    if (page->usage.uses_slabs && page->form->info.kind == FORM_LANES) write_absent_slabs(page);
    if (!page->packed_count) return;
    append(&page->text, "#ifdef COCL_PACKED\n");
    for (size_t i = 0; i < page->packed_count; i++) {
        const char *name = page->arguments.items[i].abi.name,
                   *type = page->arguments.items[i].abi.type;
        if (page->arguments.items[i].abi.kind == ARGUMENT_BUFFER)
            append(&page->text, "    %s%s = cocl_common;\n", type, name);
        else
            append(&page->text, "    %s %s = cocl_packed.%s;\n", type, name, name);
    }
    append(&page->text, "#endif\n");
}

static const char *describe_argument(const Form *form, const ImageArgument *argument) {
    const Kernel *kernel = form->kernel;
    const char *what =
        argument->source == SOURCE_SEGMENT ? "the module's segment" : "a managed variable";
    if (image_argument_packs(argument) && argument->source == SOURCE_PARAMETER) {
        size_t number = parameter_at(kernel, argument->index);
        ImageParameter place = kernel->info->parameters[number];
        what = kernel->parameters[number].name;
        if (place.size != (argument->size ? argument->size : 8))
            what = format("the field at byte %u of %s", argument->index - place.offset, what);
    }
    switch (argument->kind) {
    case ARGUMENT_VALUE: return format("%s, %u bytes", what, argument->size);
    case ARGUMENT_BUFFER: return format("the buffer that %s points into", what);
    case ARGUMENT_OFFSET: return format("where in its buffer %s points, in bytes; 8 bytes", what);
    case ARGUMENT_ADDRESS: return format("%s as a CUDA address; 8 bytes", what);
    case ARGUMENT_PARAMETERS: return "a buffer with all the parameters, laid out as in CUDA";
    case ARGUMENT_SHARED:
        return format("local memory, %u bytes plus the dynamic shared memory",
                      kernel->info->shared_bytes);
    case ARGUMENT_SCRATCH:
        return format("local memory, %u bytes plus %u for each warp", form->info.scratch_bytes,
                      form->info.scratch_warp_bytes);
    case ARGUMENT_CONTEXT: return "the context buffer";
    case ARGUMENT_LOCK: return "a buffer of 4 zero bytes";
    case ARGUMENT_PAUSES: return "null, or the buffer in which blocks that wait can pause";
    case ARGUMENT_PAUSES_OFFSET: return "where in that buffer, in bytes; 8 bytes";
    case ARGUMENT_SLAB: return format("slab %u, or null", argument->index);
    default: return "the address of slot 0; 8 bytes";
    }
}

void write_comment(Page *page) {
    const Kernel *kernel = page->form->kernel;
    append(&page->text, "// %s\n// in its %s form. The arguments are:\n",
           demangle(kernel->info->name), image_form_name(page->form->info.kind));
    EACH(argument, page->arguments) {
        if (argument.abi.when == WHEN_ALWAYS || argument.abi.when == WHEN_SHARED_IN_LOCAL)
            append(&page->text, "//   %zu: %s %s: %s\n", argument_index, argument.abi.type,
                   argument.abi.name, describe_argument(page->form, &argument.abi));
    }
}

// An offset follows its buffers. The segment's has two, for variables and for constants.
static void write_joins(Page *page, size_t number) {
    const ImageArgument *offset = &page->arguments.items[number].abi;
    EACH(buffer, page->arguments) {
        if (buffer.abi.kind != ARGUMENT_BUFFER || buffer.abi.source != offset->source ||
            buffer.abi.index != offset->index)
            continue;
        if (buffer_index + 1 == number)
            append(&page->text, "    cocl_join(%s, %s);\n", buffer.abi.name, offset->name);
        else
            append(&page->text, "    { long cocl_copy = %s; cocl_join(%s, cocl_copy); }\n",
                   offset->name, buffer.abi.name);
    }
}

void write_fixed_arguments(Page *page) {
    EACH(argument, page->arguments) {
        if (argument.abi.flags & ARGUMENT_FIXABLE)
            append(&page->text,
                   "#ifdef COCL_ARGUMENT_%zu\n    %s = (%s)COCL_ARGUMENT_%zu;\n#endif\n",
                   argument_index, argument.abi.name, argument.abi.type, argument_index);
        if (argument.abi.kind == ARGUMENT_OFFSET) write_joins(page, argument_index);
    }
}
