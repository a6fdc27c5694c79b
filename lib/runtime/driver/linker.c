// See linker.h. The inputs are written to a private folder, where cocl links them as nvcc would.
#include "runtime/driver/linker.h"

#include <stdlib.h>
#include <string.h>

#include "rtc/compiler.h"

char *read_whole_file(const char *path, size_t *size) {
    Pool pool = {0};
    const char *bytes = pool_read(&pool, path, size);
    char *copy = bytes ? malloc(*size + 1) : NULL;
    if (copy) memcpy(copy, bytes, *size + 1);
    pool_release(&pool);
    return copy;
}

static char *link_in(Pool *pool, const char *folder, const LinkInput *inputs, size_t count,
                     const char **log) {
    List arguments = {0};
    static const char *const options[] = {"-dlink", "-cubin", "-o", "linked.cubin"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        pool_add(pool, &arguments, options[i]);
    for (size_t i = 0; i < count; i++) {
        const char *name = pool_format(pool, "input%zu.%s", i + 1, inputs[i].extension);
        if (!write_file(pool, pool_format(pool, "%s/%s", folder, name), inputs[i].bytes,
                        inputs[i].size))
            return NULL;
        pool_add(pool, &arguments, name);
    }
    size_t size;
    if (pool->failed || !run_compiler(pool, folder, arguments, log)) return NULL;
    return read_whole_file(pool_format(pool, "%s/linked.cubin", folder), &size);
}

char *link_inputs(const LinkInput *inputs, size_t count, char **log) {
    Pool pool = {0};
    const char *complaint = "can't write the inputs to a temporary folder";
    const char *folder = make_work_folder(&pool);
    char *image = folder ? link_in(&pool, folder, inputs, count, &complaint) : NULL;
    *log = image ? NULL : strdup(complaint);
    if (folder) remove_work_folder(folder);
    pool_release(&pool);
    return image;
}
