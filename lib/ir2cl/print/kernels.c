// The last pass, which prints every form of every kernel as an OpenCL kernel, and finds the
// snippets of lib/device that each needs.
//
// Needs the kernels' forms. Leaves the image complete, with each snippet in it once.
#include "ir2cl/print/page.h"
#include "ir2cl/print/passes.h"

#include <stdlib.h>

static const char preamble[] = "#pragma OPENCL FP_CONTRACT OFF\n";

static const char merging_loop[] =
    "#ifdef COCL_MERGE\n#pragma unroll\n"
    "    for (uint cocl_merged = 0; cocl_merged < COCL_MERGE; cocl_merged++)\n#endif\n";

// The snippets that the image holds, each once.
typedef struct {
    Snippets texts;
    Map numbers;
} SnippetTable;

static void write_kernel(Page *page, const char *body) {
    const Form *form = page->form;
    const Kernel *kernel = form->kernel;
    Text *out = &page->text;
    write_comment(page);
    append(out, "%s", form->function ? "COCL_GROUP_IS_BLOCK" : "COCL_GROUP_IS_ITEMS");
    if (form->info.flags & FORM_TAKES_SUBGROUPS) append(out, " COCL_SUBGROUPS_ARE_SIZED");
    append(out, "\nkernel void %s(", kernel->info->entry);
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
        write_thread_state(page);
    }
    append(out, "    cocl_end_spare_lanes();\n");
    if (form->info.flags & FORM_MERGES) body = format("%s    {\n%s    }\n", merging_loop, body);
    append(out, "%s    cocl_check_loops(0x%llxul);\n}\n", body, kernel_id(kernel->info->name));
}

static void write_page(Page *page) {
    Form *form = page->form;
    const Kernel *kernel = form->kernel;
    page->usage = (Usage){
        .form = form, .kernel = form->kernel, .uses_argument = NEW(bool, kernel->arguments.count)};
    const char **bodies = NEW(const char *, form->regions.count);
    EACH(region, form->regions) bodies[region_index] = print_body(&page->usage, region.function);
    char *body = form->function ? print_body(&page->usage, form->function) : NULL;
    // That scheduler reports a deadlock.
    page->usage.reports |= form->info.kind == FORM_LANES && !form->is_in_step;
    list_arguments(page);

    write_argument_types(page);
    if (form->has_point_tables) write_point_tables(page, kernel->info->entry);
    write_kernel(page, form->info.kind == FORM_LANES ? write_lanes(page, bodies) : body);
    for (size_t i = 0; i < form->regions.count; i++) free((void *)bodies[i]);
    free(body);
}

static uint32_t snippet_number(SnippetTable *table, const char *snippet) {
    size_t *number = map_get_text(&table->numbers, snippet);
    if (!number) {
        number = NEW(size_t, 1);
        *number = table->texts.count;
        map_put_text(&table->numbers, snippet, number);
        PUSH(table->texts, snippet);
    }
    return (uint32_t)*number;
}

static ImageForm print_form(Form *form, SnippetTable *table) {
    Page page = {.form = form};
    write_page(&page);
    TEMPORARY Text whole = {0}; // the types, and then the page
    Snippets types = {0};
    EACH(type, page.usage.accessed) {
        PUSH(types, format("typedef %s __attribute__((may_alias)) %s;", type_name(type),
                           any_type_name(type)));
        append(&whole, "%s\n", types.items[type_index]);
    }
    append_bytes(&whole, page.text.chars, page.text.length);
    Snippets needed = snippets_for(whole.chars);
    VECTOR(uint32_t) numbers = {0};
    PUSH(numbers, snippet_number(table, format("%s\n", preamble)));
    EACH(snippet, needed) PUSH(numbers, snippet_number(table, format("%s\n", snippet)));
    EACH(type, types) PUSH(numbers, snippet_number(table, format("%s\n", type)));

    ImageForm info = form->info;
    if (page.packed_count) info.flags |= FORM_PACKS;
    if (!page.usage.reports && !(form->kernel->info->flags & KERNEL_CHECKED))
        info.flags |= FORM_NEVER_FAILS;
    if (form->function)
        info.state_bytes = form->kernel->info->frame_bytes + (uint32_t)page.usage.array_bytes;
    info.snippets = numbers.items;
    info.snippet_count = numbers.count;
    info.text = format("\n%s", text_of(&page.text));
    release_items(&page.text);
    info.arguments = NEW(ImageArgument, page.arguments.count);
    info.argument_count = page.arguments.count;
    EACH(argument, page.arguments) info.arguments[argument_index] = argument.abi;
    uint32_t *flags = &form->kernel->info->flags;
    if (page.usage.uses_doubles) *flags |= KERNEL_USES_FP64;
    if (page.usage.uses_wide_atomics) *flags |= KERNEL_USES_ATOMICS64;
    if (!page.usage.uses_slabs) *flags |= KERNEL_MAY_RESTRICT;
    return info;
}

// The text of the next form then takes over their memory.
static void delete_functions(Form *form) {
    EACH(region, form->regions) LLVMDeleteFunction(region.function);
    if (form->function) LLVMDeleteFunction(form->function);
    form->regions.count = 0;
    form->function = NULL;
}

void print_kernels(Translation *translation) {
    SnippetTable table = {0};
    for (size_t i = 0; i < translation->image->snippet_count; i++) // from earlier batches
        snippet_number(&table, translation->image->snippets[i]);
    for (size_t i = 0; i < translation->kernels.count; i++) {
        Kernel *kernel = &translation->details[i];
        name_arguments(kernel);
        kernel->info->forms = NEW(ImageForm, kernel->forms.count);
        kernel->info->form_count = kernel->forms.count;
        EACH(form, kernel->forms) {
            kernel->info->forms[form_index] = print_form(form, &table);
            delete_functions(form);
        }
    }
    translation->image->snippets = table.texts.items;
    translation->image->snippet_count = table.texts.count;
}
