// Finds cocl's headers and libraries, and the Clang that it runs. Everything of ours is found from
// the running program's own path, so an install can be moved.
#include "installation.h"

#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *prefix(void) {
    static const char *folder;
    if (folder) return folder;
    const char *program = realpath("/proc/self/exe", NULL);
    if (!program) die("can't find my own path: %s", strerror(errno));
    folder = folder_of(folder_of(program));
    if (equal(folder, "/")) folder = "";
    return folder;
}

const char *installed(const char *relative_path) {
    const char *path = format("%s/%s", prefix(), relative_path);
    if (!exists(path))
        die("%s is missing; reinstall cocl, and keep its bin, include and lib folders together",
            path);
    return path;
}

const char *toolkit_folder(void) { return installed(COCL_TOOLKIT); }

const char *in_toolkit(const char *relative_path) {
    return installed(format("%s/%s", COCL_TOOLKIT, relative_path));
}

const char *prelude_path(void) { return installed("include/cocl/detail/prelude.h"); }

// The translator reads the bitcode of its own LLVM, so a plain `clang` on the path won't do.
const char *clang_path(void) {
    static const char *path;
    if (path) return path;
    const char *home = getenv("CLANG_HOME");
    if (home && *home) {
        path = find_program(format("%s/bin/clang", home));
        if (!path)
            die("CLANG_HOME is %s, which has no bin/clang; unset it, or point it at Clang %s", home,
                COCL_LLVM_MAJOR);
        return path;
    }
    path = find_program(format("%s/lib/cocl/clang/bin/clang", prefix())); // an archive's own
    if (!path) path = find_program(COCL_CLANG);
    if (!path) path = find_program("clang-" COCL_LLVM_MAJOR);
    if (!path)
        die("Clang %s is missing; install it (on Debian: apt install clang-%s), or set CLANG_HOME "
            "to the folder above its bin",
            COCL_LLVM_MAJOR, COCL_LLVM_MAJOR);
    return path;
}

bool is_nvidia_folder(const char *path) {
    if (equal(file_name(path), "stubs") || equal(file_name(path), "cccl")) path = folder_of(path);
    return exists(format("%s/crt/device_functions.hpp", path)) ||
           exists(format("%s/libnvptxcompiler_static.a", path));
}
