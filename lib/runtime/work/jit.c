// Checks and links the images that a program loads while it runs, and writes their logs (jit.h).
#include "runtime/work/jit.h"

#include <stdio.h>

#include "image/refusals.h"
#include "util/files.h"

// The other options tune the CUDA toolkit's compiler.
Status jit_read_options(JitArguments given, JitOptions *jit) {
    const unsigned count = given.count;
    const enum cudaJitOption *options = given.options;
    void **values = given.values;
    REQUIRE(!count || (options && values));
    *jit = (JitOptions){0};
    for (unsigned i = 0; i < count; i++) {
        JitLog *log = options[i] < cudaJitErrorLogBuffer ? &jit->info : &jit->error;
        switch (options[i]) {
        case cudaJitInfoLogBuffer:
        case cudaJitErrorLogBuffer: log->text = values[i]; break;
        case cudaJitInfoLogBufferSizeBytes:
        case cudaJitErrorLogBufferSizeBytes:
            log->capacity = (unsigned)(uintptr_t)values[i];
            log->length = &values[i];
            break;
        default: REQUIRE((unsigned)options[i] <= cudaJitOverrideDirectiveValues);
        }
    }
    return cudaSuccess;
}

// The option that gave the log's capacity is given its length.
static void write_log(JitLog log, const char *text) {
    if (!log.text || !log.capacity) return;
    snprintf(log.text, log.capacity, "%s", text);
    *log.length = (void *)strlen(log.text);
}

// Without a log to take it, an error is printed.
static void report(const JitOptions *jit, const char *error) {
    write_log(jit->info, "");
    write_log(jit->error, error ? error : "");
    if (error && !jit->error.text) complain("%s", error);
}

// Unlocks, since an image may be large.
Status jit_inspect(const char *text, size_t limit, const JitOptions *jit, bool *is_relocatable) {
    Image image;
    runtime_unlock();
    ImageStatus status = image_read(text, limit, &image);
    runtime_lock();
    *is_relocatable = status == IMAGE_OK && image.bitcode;
    if (status == IMAGE_OK) image_release(&image);
    if (status == IMAGE_NO_MEMORY) return cudaErrorMemoryAllocation;
    report(jit, status == IMAGE_OK ? NULL : image_refusal(status));
    if (status == IMAGE_OK) return cudaSuccess;
    if (status == IMAGE_TOO_NEW) return cudaErrorUnsupportedPtxVersion;
    if (status == IMAGE_DAMAGED) return cudaErrorInvalidKernelImage;
    size_t length = strnlen(text, limit);
    if (memmem(text, length, ".version", 8)) return cudaErrorInvalidPtx;
    bool is_binary =
        length >= 4 && (!memcmp(text, "\177ELF", 4) || !memcmp(text, "\x50\xed\x55\xba", 4));
    return is_binary ? cudaErrorNoKernelImageForDevice : cudaErrorInvalidKernelImage;
}

Status jit_link(const LinkInput *inputs, size_t count, const JitOptions *jit, char **linked) {
    char *log;
    runtime_unlock();
    *linked = link_inputs(inputs, count, &log);
    runtime_lock();
    report(jit, log);
    free(log);
    return *linked ? cudaSuccess : cudaErrorInvalidPtx;
}

Status jit_finish_image(const char *image, size_t limit, const JitOptions *jit, char **linked) {
    bool is_relocatable;
    *linked = NULL;
    TRY(jit_inspect(image, limit, jit, &is_relocatable));
    if (!is_relocatable) return cudaSuccess;
    return jit_link(&(LinkInput){(char *)image, strnlen(image, limit), "ptx"}, 1, jit, linked);
}

char *jit_read_file(const char *path, size_t *size) {
    runtime_unlock();
    char *contents = read_file(path, size);
    runtime_lock();
    return contents;
}
