// Tells the user that the driver could not compile a kernel. The source and the log are long, so
// they go to files in a temporary folder if they can.
#include "runtime/build/failure.h"

#include <stdio.h>

#include "cache/cache.h"
#include "util/files.h"

static struct {
    const Device *device;
    char *name, *source, *log;
} last;

bool save_text(const char *folder, const char *stem, const char *suffix, const char *text) {
    char path[PATH_MAX];
    return snprintf(path, sizeof path, "%s/%s%s", folder, stem, suffix) < (int)sizeof path &&
           make_folders(folder, S_IRWXU) && write_file(path, text, strlen(text));
}

static void replace(char **text, const char *with) {
    free(*text);
    *text = with ? strdup(with) : NULL;
}

Status build_failure_note(const Device *device, const char *name, const char *source,
                          const char *log) {
    last.device = device;
    replace(&last.name, name);
    replace(&last.source, source);
    replace(&last.log, log && *log ? log : "the driver gave no reason");
    return cudaErrorInvalidKernelImage;
}

static bool save(char folder[PATH_MAX], char stem[NAME_MAX]) {
    file_stem(last.name, hash_text(HASH_START, last.source), stem);
    return make_temporary_folder(folder) && save_text(folder, stem, ".cl", last.source) &&
           save_text(folder, stem, ".log", last.log);
}

Status build_failure_report(Status status) {
    if (status != cudaErrorInvalidKernelImage || !last.name || !last.log) return status;
    char folder[PATH_MAX], stem[NAME_MAX], name[512];
    readable_name(last.name, name, sizeof name);
    complain("%s could not build %s: %.*s", last.device->info.name, name,
             (int)strcspn(last.log, "\n"), last.log);
    if (last.source && save(folder, stem))
        complain("its source and log are %s/%s.cl and .log", folder, stem);
    else
        complain("the whole log is:\n%s", last.log);
    return build_failure_note(NULL, NULL, NULL, NULL);
}
