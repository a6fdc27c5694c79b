// Builds variants. The macros of docs/kernel-abi.md go at the top of the source rather than among
// the options, so that a dumped file is the whole of what was built.
#include "runtime/module/variant.h"

#include <stdio.h>

#include "runtime/base/settings.h"
#include "runtime/build/builtins.h"
#include "runtime/build/failure.h"
#include "runtime/build/loading.h"
#include "runtime/build/program.h"
#include "runtime/module/fused_source.h"
#include "runtime/module/instance.h"
#include "runtime/module/local_arrays.h"
#include "runtime/module/slice_source.h"
#include "runtime/module/stop_source.h"
#include "runtime/module/subgroups.h"

static bool is_pointer(const ImageArgument *argument) {
    return argument->kind == ARGUMENT_BUFFER || argument->kind == ARGUMENT_OFFSET;
}

// pointer_count if it isn't listed.
static size_t index_of_pointer(const Function *function, const ImageArgument *argument) {
    size_t i = 0;
    while (i < function->pointer_count && (function->pointers[i]->source != argument->source ||
                                           function->pointers[i]->index != argument->index))
        i++;
    return i;
}

Status function_list_pointers(Function *function) {
    const ImageKernel *kernel = function->kernel;
    if (function->pointers) return cudaSuccess;
    size_t most = 1;
    for (size_t i = 0; i < kernel->form_count; i++) most += kernel->forms[i].argument_count;
    function->pointers = (const ImageArgument **)calloc(most, sizeof(ImageArgument *));
    if (!function->pointers) return cudaErrorMemoryAllocation;
    for (const ImageForm *form = kernel->forms; form < kernel->forms + kernel->form_count; form++)
        for (size_t i = 0; i < form->argument_count; i++) {
            const ImageArgument *argument = &form->arguments[i];
            if (is_pointer(argument) &&
                index_of_pointer(function, argument) == function->pointer_count)
                function->pointers[function->pointer_count++] = argument;
        }
    return cudaSuccess;
}

static bool is_present(const ImageArgument *argument, const Device *device, const Recipe *recipe) {
    if (argument->kind == ARGUMENT_SLAB && argument->index && recipe->one_slot) return false;
    switch (argument->when) {
    case WHEN_GUARDED: return device->info.loop_limit || recipe->guarded;
    case WHEN_SHARED_IN_GLOBAL: return recipe->spill_bytes;
    case WHEN_SHARED_IN_LOCAL: return !recipe->spill_bytes;
    default: return true;
    }
}

static bool takes(const Recipe *recipe, const Device *device, ArgumentKind kind) {
    for (size_t i = 0; i < recipe->form->argument_count; i++) {
        const ImageArgument *argument = &recipe->form->arguments[i];
        if (argument->kind == kind && is_present(argument, device, recipe)) return true;
    }
    return false;
}

// On a CPU, a kernel tests the stored pointers that it follows.
bool recipe_can_fail(const Recipe *recipe, const Device *device) {
    bool has_guards =
        device->info.loop_limit ||
        (device->info.is_cpu && (recipe->guarded || takes(recipe, device, ARGUMENT_SLAB)));
    return (has_guards || !(recipe->form->flags & FORM_NEVER_FAILS)) &&
           takes(recipe, device, ARGUMENT_CONTEXT);
}

static void add_binding(Variant *variant, const ImageArgument *argument) {
    variant->bindings[variant->binding_count++].argument = argument;
    variant->takes_slabs |= argument->kind == ARGUMENT_SLAB;
    variant->takes_resources |=
        !image_argument_packs(argument) && argument->kind != ARGUMENT_SHARED &&
        argument->kind != ARGUMENT_SCRATCH && argument->kind != ARGUMENT_SLAB_BASE;
    variant->takes_context |= argument->kind == ARGUMENT_CONTEXT;
}

// What COCL_FAR adds to a form that has no slabs of its own.
static void add_far_bindings(Variant *variant) {
    static ImageArgument far[SLAB_COUNT + 1];
    for (uint32_t i = 0; i < COUNT_OF(far); i++) {
        far[i] = (ImageArgument){.kind = i < SLAB_COUNT ? ARGUMENT_SLAB : ARGUMENT_SLAB_BASE,
                                 .index = i,
                                 .flags = ARGUMENT_WRITTEN};
        if (is_present(&far[i], variant->device, &variant->recipe)) add_binding(variant, &far[i]);
    }
}

static Variant *create(const Function *function, Device *device, const Recipe *recipe) {
    const ImageForm *form = recipe->form;
    size_t bindings = form->argument_count + (recipe->far ? SLAB_COUNT + 1 : 0);
    Variant *variant = calloc(1, sizeof(Variant) + bindings * sizeof(Binding));
    if (!variant) return NULL;
    variant->recipe = *recipe;
    variant->device = device;
    variant->can_fail = recipe_can_fail(recipe, device);
    variant->refused_threads = SIZE_MAX;
    for (size_t i = 0; i < form->argument_count; i++) {
        const ImageArgument *argument = &form->arguments[i];
        if (!is_present(argument, device, recipe)) continue;
        if (image_argument_packs(argument) && variant->parameter_bindings == i)
            variant->parameter_bindings++;
        if (is_pointer(argument))
            variant->bindings[variant->binding_count].pointer =
                index_of_pointer(function, argument);
        add_binding(variant, argument);
    }
    if (recipe->far && !variant->takes_slabs) add_far_bindings(variant);
    variant->can_fuse = variant_can_fuse(function, variant);
    return variant;
}

static bool write_fixed_arguments(FILE *text, const Recipe *recipe) {
    for (size_t i = 0, number = 0; i < recipe->form->argument_count && number < MOST_FIXED; i++) {
        if (!is_fixable(&recipe->form->arguments[i])) continue;
        if (recipe->fixed >> number & 1 && fprintf(text, "#define COCL_ARGUMENT_%zu %lluul\n", i,
                                                   (unsigned long long)recipe->values[number]) < 0)
            return false;
        number++;
    }
    return true;
}

static char *whole_source(const Function *function, const Variant *variant, bool may_flush) {
    const Device *device = variant->device;
    const DeviceInfo *info = &device->info;
    const Recipe *recipe = &variant->recipe;
    const struct {
        const char *name;
        unsigned value; // 0 leaves it undefined
    } macros[] = {
        {"COCL_PTX", info->has_ptx ? info->capability : 0},
        {"COCL_CPU", info->is_cpu},
        {"COCL_SOFT_DENORMALS", !info->has_denormals && !may_flush},
        {"COCL_SLOT_BITS", variant->takes_slabs ? device->memory->slot_bits : 0},
        {"COCL_LOCK_BITS", takes(recipe, device, ARGUMENT_LOCK) ? LOCK_BITS : 0},
        {"COCL_BLOCK_X", recipe->block[0]},
        {"COCL_BLOCK_Y", recipe->block[1]},
        {"COCL_BLOCK_Z", recipe->block[2]},
        {"COCL_WORK_ITEMS", recipe->work_items},
        {"COCL_SUBGROUP_WIDTH", recipe->subgroup_width},
        {"COCL_PARTIAL_WARP", recipe->partial_warp},
        {"COCL_SPLIT_BLOCKS", recipe->split},
        {"COCL_SHARED_IN_GLOBAL", recipe->spill_bytes},
        {"COCL_LOOP_LIMIT", (unsigned)device->info.loop_limit},
        {"COCL_SMALL_GRID", recipe->small_grid},
        {"COCL_GUARD_NULL", recipe->guarded},
        {"COCL_STACK_BYTES", recipe->stack_bytes},
        {"COCL_GRID_X", recipe->grid[0]},
        {"COCL_GRID_Y", recipe->grid[1]},
        {"COCL_GRID_Z", recipe->grid[2]},
        {"COCL_MERGE", recipe->merge},
        {"COCL_NO_ALIAS", recipe->no_alias},
        {"COCL_ALIGNED", recipe->aligned},
        {"COCL_TRIMMED", recipe->trimmed},
        {"COCL_FAR", recipe->far},
        {"COCL_ONE_SLOT", recipe->one_slot},
        {"COCL_NO_OFFSETS", recipe->no_offsets},
        {"COCL_CAN_FAIL", variant->can_fail},
        {"COCL_PACKED", recipe->packed},
    };
    char *source = NULL;
    char *body =
        local_arrays_declare(image_form_source(&function->module->image, recipe->form), recipe);
    body = slices_rewrite(body, recipe);
    size_t size;
    FILE *text = body ? open_memstream(&source, &size) : NULL;
    bool written = text && profile_write_macros(info, body, text);
    for (size_t i = 0; written && i < COUNT_OF(macros); i++)
        if (macros[i].value)
            written = fprintf(text, "#define %s %u\n", macros[i].name, macros[i].value) > 0;
    written = written && write_fixed_arguments(text, recipe) &&
              (recipe->stoppable
                   ? stop_write_source(text, body, variant, kernel_id(function->kernel->name))
                   : fputs(body, text) >= 0);
    if (text && (fclose(text) != 0 || !written)) {
        free(source);
        source = NULL;
    }
    free(body);
    return source;
}

static Status read_group_limit(Variant *variant) {
    const DeviceInfo *info = &variant->device->info;
    variant->group_limit = info->group_size;
    if (info->understates_groups) return cudaSuccess;
    size_t limit;
    TRY(status_of(clGetKernelWorkGroupInfo(variant->kernel, info->id, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof limit, &limit, NULL)));
    variant->group_limit = smaller(limit, info->group_size);
    return cudaSuccess;
}

// Only a source that asks gets a newer language than 1.2, so older images never do. Such a language
// would allow a smaller last work-group, at a cost in every kernel.
static const char *language_options(const DeviceInfo *info, const char *source) {
    bool asks = strstr(source, "COCL_NEWER_C") || strstr(source, "#define COCL_SUBGROUP_WIDTH ");
    if (info->language < 200 || !asks) return "-cl-std=CL1.2";
    return info->language < 300 ? "-cl-std=CL2.0 -cl-uniform-work-group-size"
                                : "-cl-std=CL3.0 -cl-uniform-work-group-size";
}

static Status probe_for(const Function *function, const Variant *variant) {
    char *body = image_form_source(&function->module->image, variant->recipe.form);
    Status status = body ? probe_builtins(variant->device, body) : cudaErrorMemoryAllocation;
    free(body);
    return status;
}

static Status build(const Function *function, Variant *variant) {
    Device *device = variant->device;
    TRY(probe_for(function, variant));
    // CUDA flushes only floats. A CPU would flush doubles with them, so there it flushes neither.
    uint32_t flags = function->kernel->flags;
    bool may_flush = flags & KERNEL_FLUSHES || settings()->flush_denormals;
    bool flushes = may_flush && (device->info.is_gpu || !(flags & KERNEL_USES_FP64));
    char *source = whole_source(function, variant, may_flush);
    if (!source) return cudaErrorMemoryAllocation;
    char options[256];
    int length =
        snprintf(options, sizeof options, "%s%s%s%s%s%s%s", language_options(&device->info, source),
                 variant->recipe.unbounded ? unbounded_buffers_option : "",
                 device->info.has_multiprocessors ? report_registers_option : "",
                 device->info.optimises ? "" : " -cl-opt-disable",
                 device->info.optimises && !device->info.spills_inlined ? "" : " -Dalways_inline=",
                 flushes ? " -cl-denorms-are-zero -DCOCL_FLUSH_DENORMALS=1" : "",
                 device->info.has_exact_divide ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
    if (variant->recipe.max_registers)
        snprintf(options + length, sizeof options - (size_t)length, "%s%u", limit_registers_option,
                 variant->recipe.max_registers);
    variant->key =
        hash_text(hash_text(hash_text(HASH_START, source), device->info.name), device->info.driver);
    cl_program program;
    BuildCost cost;
    Status status = program_build(device, function->kernel->name, source, options, &program, &cost);
    free(source);
    variant->compile_time = cost.compile_time;
    variant->registers = cost.registers;
    TRY(status);
    // The driver finishes the load here. The lock keeps other launches out until it has.
    if (this_thread.is_background) {
        if (!loading_begin(device)) {
            clReleaseProgram(program);
            return cudaErrorNotReady;
        }
        loading_end(device);
    }
    cl_int error;
    variant->kernel = clCreateKernel(program, function->kernel->entry, &error);
    if (variant->kernel)
        variant->program = program;
    else
        clReleaseProgram(program);
    // Some drivers make their machine code only now, and another form may suit them.
    if (error && error != CL_OUT_OF_HOST_MEMORY)
        return build_failure_note(device, function->kernel->name, NULL,
                                  "the driver refused the kernel that it had built");
    TRY(status_of(error));
    return subgroups_check(variant) ? read_group_limit(variant) : cudaSuccess;
}

static void destroy(Function *function, Variant *variant) {
    Variant **place = &function->variants;
    while (*place != variant) place = &(*place)->next;
    *place = variant->next;
    function->plans_version++;
    if (variant->specialiser) variant->close_specialiser(variant->specialiser);
    instances_close(variant);
    if (variant->kernel) program_release(variant->program, variant->kernel);
    free(variant);
}

static Variant *find(const Function *function, const Device *device, const Recipe *recipe) {
    Variant *variant = function->variants;
    while (variant &&
           (variant->device != device || memcmp(&variant->recipe, recipe, sizeof *recipe) != 0))
        variant = variant->next;
    return variant;
}

Status variant_get(Function *function, Device *device, const Recipe *recipe, Variant **variant) {
    while ((*variant = find(function, device, recipe)) && (*variant)->is_building) runtime_await();
    if (*variant) return (*variant)->status;
    TRY(function_list_pointers(function));
    Variant *made = create(function, device, recipe);
    if (!made) return cudaErrorMemoryAllocation;
    made->next = function->variants;
    function->variants = made;
    made->is_building = true;
    Status status = made->status = build(function, made);
    made->is_building = false;
    runtime_announce();
    // Source that does not compile would fail again, but any other failure may pass.
    if (status && status != cudaErrorInvalidKernelImage)
        destroy(function, made);
    else
        *variant = made;
    return status;
}

void variants_close(Function *function, const Device *device) {
    for (Variant *variant = function->variants, *next; variant; variant = next) {
        next = variant->next;
        if (variant->device == device && !variant->is_building) destroy(function, variant);
    }
}
