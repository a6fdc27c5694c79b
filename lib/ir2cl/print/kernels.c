// Needs the kernels' forms. Prints each, and fills in the image.
#include "ir2cl/print/page.h"

#include <string.h>

static const char preamble[] = "#pragma OPENCL FP_CONTRACT OFF\n";

static const char merging_loop[] =
    "#ifdef COCL_MERGE\n#pragma unroll\n"
    "    for (uint cocl_merged = 0; cocl_merged < COCL_MERGE; cocl_merged++)\n#endif\n";

// The snippets that the image holds, each once.
typedef struct {
    Snippets texts;
    Map numbers;
} Shelf;

// The lanes form's regions, and the function that schedules them. Returns the kernel's own body,
// which calls that.
static const char *write_regions(Page *page, const char **bodies) {
    const Form *form = page->form;
    const char *entry = helper_prefix(form->kernel), *context = "COCL_GUARD_CONTEXT";
    const char *far = may_go_far(page) ? " COCL_FAR_ARGUMENTS" : "";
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
        "#define COCL_PARAMETERS %sglobal char *cocl_context, uint4 cocl_block, uint4 cocl_grid%s\n"
        "#define COCL_ARGUMENTS %scocl_context, cocl_block, cocl_grid%s\n\n",
        text_of(&parameters), may_go_far(page) ? " COCL_FAR_PARAMETERS" : "", text_of(&names), far);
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
    return format("    %s_block(%s%s, COCL_BLOCK_INDEX, COCL_GRID_SIZE%s);\n", entry,
                  text_of(&names), context, far);
}

static void write_kernel(Page *page, const char *body) {
    const Form *form = page->form;
    const Kernel *kernel = form->kernel;
    Text *out = &page->text;
    write_comment(page);
    append(out, "%s%s%s\nkernel void %s(",
           form->function ? "COCL_GROUP_IS_BLOCK" : "COCL_GROUP_IS_ITEMS",
           form->attribute ? " " : "", form->attribute ? form->attribute : "", kernel->info->entry);
    write_arguments(page);
    append(out, ") {\n");
    write_unpacking(page);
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

    write_argument_types(page);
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
    if (!form->reports && !strstr(text_of(&page.text), "cocl_report(") &&
        !(form->kernel->info->flags & KERNEL_CHECKED))
        info.flags |= FORM_NEVER_FAILS;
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
