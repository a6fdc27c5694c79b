// Links device code while a program runs, by running the cocl command, so that no LLVM enters the
// program. The inputs are written to a private folder, where cocl links them as nvcc would.
#include "runtime/api/driver/linker.h"

#include <stdlib.h>
#include <string.h>

#include "rtc/compiler.h"
#include "rtc/results.h"

char *read_whole_file(const char *path, size_t *size) {
    Pool pool = {0};
    const char *bytes = pool_read(&pool, path, size);
    char *copy = bytes ? malloc(*size + 1) : NULL;
    if (copy) memcpy(copy, bytes, *size + 1);
    pool_release(&pool);
    return copy;
}

typedef struct {
    const LinkInput *items;
    size_t count;
} Inputs;

static Result link_in(Pool *pool, const char *folder, const void *data) {
    const Inputs *inputs = data;
    Result result = {OUTCOME_MISHAP, .log = "can't write the inputs to a temporary folder"};
    List arguments = {0};
    static const char *const options[] = {"-dlink", "-cubin", "-o", "linked.cubin"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        pool_add(pool, &arguments, options[i]);
    for (size_t i = 0; i < inputs->count; i++) {
        LinkInput input = inputs->items[i];
        const char *name = pool_format(pool, "input%zu.%s", i + 1, input.extension);
        if (!write_file(pool, pool_format(pool, "%s/%s", folder, name), input.bytes, input.size))
            return result;
        pool_add(pool, &arguments, name);
    }
    if (pool->failed) return result;
    if (!run_compiler(pool, folder, arguments, &result.log))
        result.outcome = OUTCOME_BAD_INPUT;
    else if ((result.image = pool_read(pool, pool_format(pool, "%s/linked.cubin", folder), NULL)))
        result.outcome = OUTCOME_DONE;
    return result;
}

char *link_inputs(const LinkInput *inputs, size_t count, char **log) {
    Hash key = HASH_START;
    for (size_t i = 0; i < count; i++) {
        key = hash_bytes(hash_text(key, inputs[i].extension), &inputs[i].size, sizeof(size_t));
        key = hash_bytes(key, inputs[i].bytes, inputs[i].size);
    }
    Pool pool = {0};
    Result result = obtain_result(&pool, "link", key, link_in, &(Inputs){inputs, count});
    char *image = result.outcome == OUTCOME_DONE && !pool.failed ? strdup(result.image) : NULL;
    *log = image ? NULL : strdup(result.log);
    pool_release(&pool);
    return image;
}
