// Gives a kernel arrays in place of its `local` pointer arguments (local_arrays.h).
#include "runtime/module/local_arrays.h"

#include "runtime/module/stop_source.h"

enum { ELEMENT_BYTES = 16 };

static const char *argument_name(const ImageForm *form, ArgumentKind kind) {
    for (size_t i = 0; i < form->argument_count; i++)
        if (form->arguments[i].kind == kind) return form->arguments[i].name;
    return NULL;
}

// Four sizes to each doubling keep the builds few when the dynamic size varies.
static size_t next_size(size_t bytes) {
    size_t step = KIB;
    while (8 * step < bytes) step *= 2;
    return round_up(larger(bytes, 1), step);
}

void local_arrays_size(Recipe *recipe, const DeviceInfo *info, size_t shared_bytes,
                       size_t scratch_bytes) {
    if (!info->ignores_local_sizes) return;
    recipe->scratch_array_bytes = (uint32_t)round_up(scratch_bytes, ELEMENT_BYTES);
    if (recipe->spill_bytes || !argument_name(recipe->form, ARGUMENT_SHARED)) return;
    size_t room = info->local_bytes - smaller(recipe->scratch_array_bytes, info->local_bytes);
    recipe->shared_array_bytes =
        (uint32_t)larger(smaller(next_size(shared_bytes), room), ELEMENT_BYTES);
}

static bool write_array(FILE *text, const ImageForm *form, ArgumentKind kind, uint32_t bytes) {
    const char *name = argument_name(form, kind);
    return !bytes || fprintf(text, "    local uint4 %s_array[%u];\n    %s = %s_array;\n", name,
                             bytes / ELEMENT_BYTES, name, name) > 0;
}

char *local_arrays_declare(char *source, const Recipe *recipe) {
    if (!source || !(recipe->shared_array_bytes || recipe->scratch_array_bytes)) return source;
    const char *body = kernel_body(source);
    char *result = NULL;
    size_t size;
    FILE *text = body ? open_memstream(&result, &size) : NULL;
    bool written = text && fprintf(text, "%.*s", (int)(body - source), source) >= 0 &&
                   write_array(text, recipe->form, ARGUMENT_SHARED, recipe->shared_array_bytes) &&
                   write_array(text, recipe->form, ARGUMENT_SCRATCH, recipe->scratch_array_bytes) &&
                   fputs(body, text) >= 0;
    if (text && (fclose(text) != 0 || !written)) {
        free(result);
        result = NULL;
    }
    free(source);
    return result;
}
