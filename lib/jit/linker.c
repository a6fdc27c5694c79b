// Links device code while a program runs, by running the cocl command, so that no LLVM enters the
// program. The inputs are written to a private folder, where cocl links them as nvcc would.
#include "jit/linker.h"

#include <stdlib.h>
#include <string.h>

#include "jit/compiler.h"
#include "jit/results.h"
#include "util/files.h"

typedef struct {
    const LinkInput *items;
    size_t count;
} LinkInputs;

static Result link_in(Arena *arena, const char *folder, const void *data) {
    const LinkInputs *inputs = data;
    Result result = {OUTCOME_MISHAP, .log = "can't write the inputs to a temporary folder"};
    Strings arguments = {0};
    static const char *const options[] = {"-dlink", "-cubin", "-o", "linked.cubin"};
    for (size_t i = 0; i < COUNT_OF(options); i++) arena_add(arena, &arguments, options[i]);
    for (size_t i = 0; i < inputs->count; i++) {
        LinkInput input = inputs->items[i];
        const char *name = arena_format(arena, "input%zu.%s", i + 1, input.extension);
        if (!write_file(arena_format(arena, "%s/%s", folder, name), input.bytes, input.size))
            return result;
        arena_add(arena, &arguments, name);
    }
    if (arena->failed) return result;
    if (!run_compiler(arena, folder, arguments, &result.log))
        result.outcome = OUTCOME_BAD_INPUT;
    else if ((result.image =
                  arena_read(arena, arena_format(arena, "%s/linked.cubin", folder), NULL)))
        result.outcome = OUTCOME_DONE;
    return result;
}

char *link_inputs(const LinkInput *inputs, size_t count, char **log) {
    Hash key = HASH_START;
    for (size_t i = 0; i < count; i++) {
        key = hash_bytes(hash_text(key, inputs[i].extension), &inputs[i].size, sizeof(size_t));
        key = hash_bytes(key, inputs[i].bytes, inputs[i].size);
    }
    Arena arena = {0};
    Result result = obtain_result(&arena, "link", key, link_in, &(LinkInputs){inputs, count});
    char *image = result.outcome == OUTCOME_DONE && !arena.failed ? strdup(result.image) : NULL;
    *log = image ? NULL : strdup(result.log);
    arena_release(&arena);
    return image;
}
