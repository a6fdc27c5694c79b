// Needs the kernels' forms. Prints each with its list of arguments, and fills in the image.
#include "ir2cl/forms/forms.h"
#include "ir2cl/print/print.h"

#include <string.h>

static const char preamble[] = "#pragma OPENCL FP_CONTRACT OFF\n";

static const char merging_loop[] =
    "#ifdef COCL_MERGE\n#pragma unroll\n"
    "    for (uint cocl_merged = 0; cocl_merged < COCL_MERGE; cocl_merged++)\n#endif\n";

typedef VECTOR(Argument) Arguments;

typedef struct {
    Form *form;
    Usage usage;
    Arguments arguments;
    size_t packed_count; // of the arguments that COCL_PACKED replaces; 0 if it does nothing
    Text text;
} Page;

// The snippets that the image holds, each once.
typedef struct {
    Snippets texts;
    Map numbers;
} Shelf;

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
    if (argument->kind > ARGUMENT_ADDRESS) return UINT64_MAX;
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

static bool has_dynamic_arena(const Kernel *kernel) {
    return (kernel->info->flags & KERNEL_DYNAMIC_SHARED) != 0;
}

// Those that exist only in some builds come last, so that the others keep their positions.
static void list_arguments(Page *page) {
    const Form *form = page->form;
    const Kernel *kernel = form->kernel;
    list_parameters(page);
    bool reports = form->reports || kernel->info->flags & KERNEL_CHECKED;
    if (reports && !is_used(page, ARGUMENT_CONTEXT))
        add(page, ARGUMENT_CONTEXT, WHEN_ALWAYS, "global char *", "cocl_context");
    if (page->usage.uses_wide_atomics)
        add(page, ARGUMENT_LOCK, WHEN_ALWAYS, "global char *", "cocl_lock");
    for (uint32_t i = 0; page->usage.uses_slabs && i < SLAB_COUNT; i++) {
        add(page, ARGUMENT_SLAB, WHEN_ALWAYS, "global char *", format("cocl_slab%u", i));
        ImageArgument *slab = &page->arguments.items[page->arguments.count - 1].abi;
        slab->index = i;
        slab->flags = kernel->writes_slabs ? ARGUMENT_WRITTEN : 0;
    }
    // The list is never empty, so that the optional arguments can start with a comma.
    if (page->usage.uses_slabs || !page->arguments.count)
        add(page, ARGUMENT_SLAB_BASE, WHEN_ALWAYS, "ulong", "cocl_slab_base");
    if (form->info.scratch_bytes || form->info.scratch_warp_bytes)
        add(page, ARGUMENT_SCRATCH, WHEN_ALWAYS, "local uint4 *", "cocl_scratch");
    if (has_dynamic_arena(kernel))
        add(page, ARGUMENT_SHARED, WHEN_SHARED_IN_LOCAL, "local uint4 *", "cocl_dynamic");
    if (kernel->has_shared)
        add(page, ARGUMENT_SHARED_SPILL, WHEN_SHARED_IN_GLOBAL, "global char *", "cocl_spill");
    if (!is_used(page, ARGUMENT_CONTEXT))
        add(page, ARGUMENT_CONTEXT, WHEN_GUARDED, "global char *", "cocl_context");
}

static bool is_indexed_struct(const ImageArgument *argument) {
    return argument->kind == ARGUMENT_VALUE && equal(argument->name, "cocl_parameters");
}

// A struct that is indexed would have to be copied out of the packed one.
static size_t count_packed(const Page *page) {
    size_t count = 0;
    EACH(argument, page->arguments) {
        if (is_indexed_struct(&argument.abi)) return 0;
        count += image_argument_packs(&argument.abi);
    }
    return count > 2 ? count : 0;
}

// Data that threads pass to each other must not be restrict, whatever the user says: the OpenCL
// compiler would keep it in registers across a barrier.
static const char *parameter_text(const Page *page, Argument argument) {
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

static void write_arguments(Page *page) {
    Text *out = &page->text;
    if (page->packed_count)
        append(out,
               "\n#ifdef COCL_PACKED\n    global char *cocl_common, %s_packed cocl_packed\n#else",
               page->form->kernel->info->entry);
    EACH(argument, page->arguments) {
        const char *text = parameter_text(page, argument);
        if (argument.abi.when == WHEN_ALWAYS)
            append(out, "%s\n    %s", argument_index ? "," : "", text);
        else
            append(out, "\n#if %s\n    , %s\n#endif", condition_texts[argument.abi.when], text);
        if (argument_index + 1 == page->packed_count) append(out, "\n#endif\n");
    }
    append(out, "\n");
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

static void write_unpacking(Page *page) {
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
    if (argument->kind <= ARGUMENT_ADDRESS && argument->source == SOURCE_PARAMETER) {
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
    case ARGUMENT_SLAB: return format("slab %u, or null", argument->index);
    default: return "the address of slot 0; 8 bytes";
    }
}

static void write_comment(Page *page) {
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

static void write_fixed_arguments(Page *page) {
    EACH(argument, page->arguments) {
        if (argument.abi.flags & ARGUMENT_FIXABLE)
            append(&page->text,
                   "#ifdef COCL_ARGUMENT_%zu\n    %s = (%s)COCL_ARGUMENT_%zu;\n#endif\n",
                   argument_index, argument.abi.name, argument.abi.type, argument_index);
        if (argument.abi.kind == ARGUMENT_OFFSET) write_joins(page, argument_index);
    }
}

// The lanes form's regions, and the function that schedules them. Returns the kernel's own body,
// which calls that.
static const char *write_regions(Page *page, const char **bodies) {
    const Form *form = page->form;
    const char *entry = form->kernel->info->entry, *context = "COCL_GUARD_CONTEXT";
    Text parameters = {0}, names = {0}, *out = &page->text;
    EACH(argument, page->arguments) {
        if (argument.abi.when != WHEN_ALWAYS) continue;
        if (argument.abi.kind == ARGUMENT_CONTEXT) {
            context = argument.abi.name;
            continue;
        }
        append(&parameters, "%s, ", parameter_text(page, argument));
        append(&names, "%s, ", argument.abi.name);
    }
    if (form->kernel->has_shared) {
        append(&parameters, "COCL_SHARED_SPACE char *cocl_arena, ");
        append(&names, "cocl_arena, ");
    }
    append(
        out,
        "#undef COCL_PARAMETERS\n#undef COCL_ARGUMENTS\n"
        "#define COCL_PARAMETERS %sglobal char *cocl_context, uint4 cocl_block, uint4 cocl_grid\n"
        "#define COCL_ARGUMENTS %scocl_context, cocl_block, cocl_grid\n\n",
        text_of(&parameters), text_of(&names));
    EACH(region, form->regions) {
        append(out,
               "%s void %s(\n    COCL_PARAMETERS, COCL_THREAD_PARAMETERS(%s_saved, %s_same)) "
               "{\n%s}\n\n",
               form->is_large ? "COCL_APART" : "COCL_REGION", region.name, entry, entry,
               bodies[region_index]);
    }
    append(out, "COCL_APART COCL_WIDEST_VECTORS void %s_block(COCL_PARAMETERS) {\n", entry);
    write_fixed_arguments(page);
    append(out, "%s}\n\n", text_of(&form->opening));
    return format("    %s_block(%s%s, COCL_BLOCK_INDEX, COCL_GRID_SIZE);\n", entry, text_of(&names),
                  context);
}

static void write_kernel(Page *page, const char *body) {
    const Form *form = page->form;
    const Kernel *kernel = form->kernel;
    Text *out = &page->text;
    if (page->packed_count) write_packed_type(page);
    write_comment(page);
    append(out, "%s%s%s\nkernel void %s(",
           form->function ? "COCL_GROUP_IS_BLOCK" : "COCL_GROUP_IS_ITEMS",
           form->attribute ? " " : "", form->attribute ? form->attribute : "", kernel->info->entry);
    write_arguments(page);
    append(out, ") {\n");
    if (page->packed_count) write_unpacking(page);
    if (has_dynamic_arena(kernel))
        append(out, "    COCL_DYNAMIC_ARENA;\n");
    else if (kernel->has_shared)
        append(out, "    COCL_STATIC_ARENA(%u, %u);\n",
               kernel->info->shared_bytes ? kernel->info->shared_bytes : 1,
               kernel->shared_alignment > 16 ? kernel->shared_alignment : 16);
    if (form->function) {
        write_fixed_arguments(page);
        const char *frame = frame_declaration(kernel, "cocl_frame");
        if (frame) append(out, "    %s;\n", frame);
        append(out, "%s", text_of(&form->opening));
    }
    append(out, "    cocl_end_spare_lanes();\n");
    if (form->info.flags & FORM_MERGES) body = format("%s    {\n%s    }\n", merging_loop, body);
    append(out, "%s    cocl_check_loops(0x%llxul);\n}\n", body, kernel_id(kernel->info->name));
}

static void write_page(Page *page) {
    Form *form = page->form;
    const Kernel *kernel = form->kernel;
    page->usage =
        (Usage){.kernel = form->kernel, .uses_argument = NEW(bool, kernel->arguments.count)};
    const char **bodies = NEW(const char *, form->regions.count);
    EACH(region, form->regions) bodies[region_index] = print_body(&page->usage, region.function);
    const char *body = form->function ? print_body(&page->usage, form->function) : "";
    list_arguments(page);
    page->packed_count = count_packed(page);

    EACH(argument, page->arguments) {
        uint32_t word = kernel->indexed_alignment;
        if (is_indexed_struct(&argument.abi))
            append(&page->text, "typedef struct {\n    %s words[%u];\n} %s;\n\n",
                   type_name(LLVMIntType(8 * word)), argument.abi.size / word, argument.abi.type);
    }
    append(&page->text, "%s", text_of(&form->declarations));
    if (form->regions.count) body = write_regions(page, bodies);
    write_kernel(page, body);
}

static uint32_t shelve(Shelf *shelf, const char *snippet) {
    size_t *number = map_get_text(&shelf->numbers, snippet);
    if (!number) {
        number = NEW(size_t, 1);
        *number = shelf->texts.count;
        map_put_text(&shelf->numbers, snippet, number);
        PUSH(shelf->texts, format("%s\n", snippet));
    }
    return (uint32_t)*number;
}

static ImageForm print_form(Form *form, Shelf *shelf) {
    Page page = {.form = form};
    write_page(&page);
    Text typedefs = {0};
    Snippets types = {0};
    EACH(type, page.usage.accessed) {
        PUSH(types, format("typedef %s __attribute__((may_alias)) %s;", type_name(type),
                           any_type_name(type)));
        append(&typedefs, "%s\n", types.items[type_index]);
    }
    Snippets needed = snippets_for(format("%s%s", text_of(&typedefs), text_of(&page.text)));
    VECTOR(uint32_t) numbers = {0};
    PUSH(numbers, shelve(shelf, preamble));
    EACH(snippet, needed) PUSH(numbers, shelve(shelf, snippet));
    EACH(type, types) PUSH(numbers, shelve(shelf, type));

    ImageForm info = form->info;
    if (page.packed_count) info.flags |= FORM_PACKS;
    if (form->function)
        info.state_bytes = form->kernel->info->frame_bytes + (uint32_t)page.usage.array_bytes;
    info.snippets = numbers.items;
    info.snippet_count = numbers.count;
    info.text = format("\n%s", text_of(&page.text));
    info.arguments = NEW(ImageArgument, page.arguments.count);
    info.argument_count = page.arguments.count;
    EACH(argument, page.arguments) info.arguments[argument_index] = argument.abi;
    uint32_t *flags = &form->kernel->info->flags;
    if (page.usage.uses_doubles) *flags |= KERNEL_USES_FP64;
    if (page.usage.uses_wide_atomics) *flags |= KERNEL_USES_ATOMICS64;
    if (!page.usage.uses_slabs) *flags |= KERNEL_MAY_RESTRICT;
    return info;
}

void print_kernels(Translation *translation) {
    Shelf shelf = {0};
    for (size_t i = 0; i < translation->kernels.count; i++) {
        Kernel *kernel = &translation->details[i];
        kernel->info->forms = NEW(ImageForm, kernel->forms.count);
        kernel->info->form_count = kernel->forms.count;
        EACH(form, kernel->forms) kernel->info->forms[form_index] = print_form(form, &shelf);
    }
    translation->image->snippets = shelf.texts.items;
    translation->image->snippet_count = shelf.texts.count;
}
