// Writes the source of a fused kernel (fused_source.h). Each member's text becomes a function,
// which takes its block's place in the grid as arguments.
#include "runtime/module/fused_source.h"

#include <stdio.h>

#define ENTRY "cocl_fused"

static const char kernel_start[] = "\nCOCL_GROUP_IS_BLOCK\nkernel void ";

// What a build knows of the fused kernel's arguments and grid does not hold for a member's. A
// shared function that asked for the block's place would get a wrong answer, so it must fail to
// link.
static const char before_snippets[] = "#undef COCL_ALIGNED\n"
                                      "#undef COCL_GRID_X\n"
                                      "#undef COCL_NO_ALIAS\n"
                                      "#undef COCL_NO_OFFSETS\n"
                                      "#define restrict\n"
                                      "size_t cocl_unknown_when_fused(uint axis);\n"
                                      "#define get_group_id cocl_unknown_when_fused\n"
                                      "#define get_num_groups cocl_unknown_when_fused\n"
                                      "#define get_global_id cocl_unknown_when_fused\n"
                                      "#define get_global_size cocl_unknown_when_fused\n";

static const char before_members[] =
    "#undef get_group_id\n"
    "#undef get_num_groups\n"
    "#undef COCL_STATIC_ARENA\n"
    "#define COCL_PART(size, axis) ((axis) == 0 ? size.x : (axis) == 1 ? size.y : size.z)\n"
    "#define get_group_id(axis) COCL_PART(cocl_fused_block, axis)\n"
    "#define get_num_groups(axis) COCL_PART(cocl_fused_grid, axis)\n"
    "#define COCL_STATIC_ARENA(bytes, alignment) local char *cocl_arena = (local char *)cocl_all\n";

_Static_assert(offsetof(BlockCounts, ended) == 128 && sizeof(BlockCounts) == 256,
               "the source below has these numbers");

// Each group ends on a number that is past the blocks. The one with the last such number knows that
// no other will look at the counts again.
static const char before_cases[] =
    "\n"
    "typedef struct {\n"
    "    uint end;\n"
    "    ushort member, words, grid[4];\n"
    "} cocl_step;\n"
    "#ifdef COCL_PTX\n"
    "#define cocl_fused_fence() asm volatile(\"membar.gl;\" ::: \"memory\")\n"
    "#elif COCL_NATIVE_CPU\n"
    "#define cocl_fused_fence() __sync_synchronize()\n"
    "#else\n"
    "#define cocl_fused_fence() mem_fence(CLK_GLOBAL_MEM_FENCE)\n"
    "#endif\n"
    "\n"
    "COCL_GROUP_IS_BLOCK\n"
    "kernel void " ENTRY "(\n"
    "    global char *common, long common_offset, global char *table, long table_offset,\n"
    "    uint blocks, uint groups, local uint4 *shared\n"
    ") {\n"
    "    volatile global uint *taken = (volatile global uint *)(table + table_offset);\n"
    "    volatile global uint *ended = taken + 32;\n"
    "    global ulong *words = (global ulong *)(table + table_offset + 256);\n"
    "    local uint ticket;\n"
    "    bool has_run = false;\n"
    "    bool leads = groups > 1 && !(get_local_id(0) | get_local_id(1) | get_local_id(2));\n"
    "    for (uint number = 0, first = 0;; number++) {\n"
    "        if (leads) {\n"
    "            if (has_run) {\n"
    "                cocl_fused_fence();\n"
    "                atomic_inc(ended);\n"
    "            }\n"
    "            ticket = atomic_inc(taken);\n"
    "        }\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        if (groups > 1) number = ticket;\n"
    "        if (number >= blocks) {\n"
    "            if (leads && number == blocks + groups - 1) {\n"
    "                while (*ended < blocks) {}\n"
    "                *taken = *ended = 0;\n"
    "            }\n"
    "            break;\n"
    "        }\n"
    "        global cocl_step *step = (global cocl_step *)words;\n"
    "        for (; number >= step->end; step = (global cocl_step *)words) {\n"
    "            first = step->end;\n"
    "            words += step->words;\n"
    "        }\n"
    "        uint4 grid = (uint4)(step->grid[0], step->grid[1], step->grid[2], 0);\n"
    "        uint index = number - first, member = step->member;\n"
    "        uint4 block = (uint4)(index % grid.x, index / grid.x % grid.y, index / grid.x / "
    "grid.y, 0);\n"
    "        if (leads) {\n"
    "            while (*ended < first) {}\n"
    "            cocl_fused_fence();\n"
    "        }\n"
    "        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "        switch (member) {\n";

static const char after_cases[] = "        }\n"
                                  "        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
                                  "        has_run = true;\n"
                                  "    }\n"
                                  "}\n";

// Local memory that comes as an argument is aligned to 16 bytes.
static bool text_can_fuse(const char *text) {
    const char *arena = strstr(text, "COCL_STATIC_ARENA(");
    return strstr(text, kernel_start) &&
           (!arena || !strncmp(arena + strcspn(arena, ","), ", 16)", 5));
}

// In the direct form every work-item comes to each of the kernel's barriers, so none can meet the
// next step's too soon. A form that exchanges within warps may count on threads that have ended.
bool variant_can_fuse(const Function *function, const Variant *variant) {
    const Recipe *recipe = &variant->recipe;
    const ImageForm *form = recipe->form;
    uint32_t flags = function->kernel->flags;
    if (form->kind != FORM_DIRECT || form->scratch_bytes || form->scratch_warp_bytes ||
        form->flags & FORM_TAKES_SUBGROUPS || variant->takes_resources || recipe->guarded ||
        recipe->split || recipe->sliced || recipe->stack_bytes ||
        flags & (KERNEL_SYNCS_GRID | KERNEL_LAUNCHES | KERNEL_WAITS) ||
        !(flags & KERNEL_KNOWS_ONE_SLOT))
        return false;
    for (size_t i = 0; i < variant->parameter_bindings; i++)
        if (variant->bindings[i].argument->size > sizeof(uint64_t)) return false;
    return !variant->device->info.loses_skipped_barriers && text_can_fuse(form->text);
}

// A form lists each snippet after those that it needs, and leaving out repeats keeps that so.
static bool write_snippets(FILE *text, const Image *image, const Members *members) {
    bool *is_written = calloc(image->snippet_count + 1, sizeof(bool));
    if (!is_written) return false;
    for (size_t i = 0; i < members->count; i++) {
        const ImageForm *form = members->items[i].form;
        for (size_t j = 0; j < form->snippet_count; j++) {
            uint32_t number = form->snippets[j];
            if (!is_written[number]) fprintf(text, "%s\n", image->snippets[number]);
            is_written[number] = true;
        }
    }
    free(is_written);
    return true;
}

static void write_member(FILE *text, size_t number, const ImageForm *form) {
    const char *start = strstr(form->text, kernel_start);
    fprintf(text,
            "%.*s\nstatic inline __attribute__((always_inline)) void cocl_member%zu(\n"
            "    uint4 cocl_fused_block, uint4 cocl_fused_grid, local uint4 *cocl_all,%s\n",
            (int)(start - form->text), form->text, number, start + strcspn(start, "(") + 1);
}

static void write_case(FILE *text, size_t number, const ImageForm *form) {
    size_t word = sizeof(StepHead) / sizeof(uint64_t);
    fprintf(text, "        case %zu: cocl_member%zu(block, grid, shared", number, number);
    for (size_t i = 0; i < form->argument_count; i++) {
        const ImageArgument *argument = &form->arguments[i];
        switch (argument->kind) {
        case ARGUMENT_BUFFER: fputs(", common", text); break;
        case ARGUMENT_OFFSET: fprintf(text, ", common_offset + (long)words[%zu]", word++); break;
        case ARGUMENT_ADDRESS:
        case ARGUMENT_VALUE:
            fprintf(text, ", *(global %s *)(words + %zu)", argument->type, word++);
            break;
        case ARGUMENT_SHARED: fputs(", shared", text); break;
        case ARGUMENT_SLAB_BASE: fputs(", 0", text); break; // it fills a list that would be empty
        default: break;
        }
    }
    fputs("); break;\n", text);
}

// To be freed; NULL when memory runs out.
static char *write_source(const Image *image, const Members *members) {
    char *source = NULL;
    size_t size;
    FILE *text = open_memstream(&source, &size);
    if (!text) return NULL;
    fputs(before_snippets, text);
    bool is_whole = write_snippets(text, image, members);
    fputs(before_members, text);
    for (size_t i = 0; i < members->count; i++) write_member(text, i, members->items[i].form);
    fputs(before_cases, text);
    for (size_t i = 0; i < members->count; i++) write_case(text, i, members->items[i].form);
    fputs(after_cases, text);
    is_whole &= !ferror(text);
    if (fclose(text) == 0 && is_whole) return source;
    free(source);
    return NULL;
}

static ImageArgument argument_at(ArgumentKind kind, size_t index, uint32_t size, uint32_t flags) {
    return (ImageArgument){.kind = kind,
                           .index = (uint32_t)index,
                           .size = size,
                           .flags = flags,
                           .name = kind == ARGUMENT_SHARED ? "shared" : "",
                           .type = ""};
}

// To be freed; NULL when memory runs out.
static char *write_image(const char *source, uint32_t arch, uint32_t flags) {
    ImageArgument arguments[] = {
        argument_at(ARGUMENT_BUFFER, offsetof(FusedParameters, common), 0, ARGUMENT_WRITTEN),
        argument_at(ARGUMENT_OFFSET, offsetof(FusedParameters, common), 0, 0),
        argument_at(ARGUMENT_BUFFER, offsetof(FusedParameters, table), 0, ARGUMENT_WRITTEN),
        argument_at(ARGUMENT_OFFSET, offsetof(FusedParameters, table), 0, 0),
        argument_at(ARGUMENT_VALUE, offsetof(FusedParameters, blocks), sizeof(uint32_t), 0),
        argument_at(ARGUMENT_VALUE, offsetof(FusedParameters, groups), sizeof(uint32_t), 0),
        argument_at(ARGUMENT_SHARED, 0, 0, 0),
    };
    ImageForm form = {.kind = FORM_DIRECT,
                      .flags = FORM_NEVER_FAILS | FORM_SKIPS_BARRIERS,
                      .arguments = arguments,
                      .argument_count = COUNT_OF(arguments),
                      .text = source};
    ImageKernel kernel = {.name = ENTRY,
                          .entry = ENTRY,
                          .flags = flags | KERNEL_DYNAMIC_SHARED,
                          .parameter_bytes = sizeof(FusedParameters),
                          .forms = &form,
                          .form_count = 1};
    return image_write(&(Image){.arch = arch, .kernels = &kernel, .kernel_count = 1});
}

Status fused_create(const Members *members, Function **fused) {
    Function *member;
    TRY(function_resolve(members->items[0].function, &member));
    const Module *origin = member->module;
    // No member reads what another left in shared memory, so each may have a width of its own
    // there.
    uint32_t flags = KERNEL_SHARES_WORDS;
    for (size_t i = 0; i < members->count; i++) {
        TRY(function_resolve(members->items[i].function, &member));
        flags |= member->kernel->flags & (KERNEL_FLUSHES | KERNEL_USES_FP64);
    }
    char *source = write_source(&origin->image, members);
    char *image = source ? write_image(source, origin->portable_arch, flags) : NULL;
    Module *module;
    Status status = image ? module_load(image, SIZE_MAX, &module) : cudaErrorMemoryAllocation;
    free(source);
    free(image);
    return status ? status : module_function(module, ENTRY, fused);
}
