// Links a program or shared library, with the host compiler. Our libraries come first on its search
// path, and the program gets their folder as a run path. The runtime is always linked as a shared
// library, even where nvcc would link it statically, so that all the modules of a process share
// one.
#include "link.h"

#include "device_link.h"
#include "files.h"
#include "host.h"
#include "installation.h"

#include <string.h>

// A link must not fall back on NVIDIA's copy of these, which can't work with our runtime.
static const char *const nvidia_libraries[] = {
    "cuda",  "cublas", "cufft", "curand", "cusolver", "cusparse", "cudnn",   "cutensor",
    "cupti", "cufile", "nccl",  "npp",    "nvrtc",    "nvjpeg",   "nvgraph", "nvJitLink",
};

static Words library_folders(const Options *options) {
    Words folders = {0};
    EACH(folder, options->library_folders)
        if (!is_nvidia_folder(folder)) ADD(&folders, folder);
    return folders;
}

static const char *find_library(Words folders, const char *name, const char *extension) {
    EACH(folder, folders) {
        const char *path = *name == ':' ? format("%s/%s", folder, name + 1)
                                        : format("%s/lib%s%s", folder, name, extension);
        if (exists(path)) return path;
    }
    return NULL;
}

static const char *library_flag(const Options *options, const char *name) {
    Words folders = {0};
    ADD(&folders, in_toolkit("lib64"));
    if (equal(name, "cudadevrt")) name = "cudart";
    if (ends_with(name, "_static")) {
        const char *shared = copy_text(name, strlen(name) - strlen("_static"));
        if (find_library(folders, shared, ".so")) name = shared;
    }
    add_all(&folders, library_folders(options));
    bool found = find_library(folders, name, ".so") || find_library(folders, name, ".a");
    for (size_t i = 0; !found && i < COUNT_OF(nvidia_libraries); i++)
        if (starts_with(name, nvidia_libraries[i]) &&
            strlen(name) <= strlen(nvidia_libraries[i]) + 4)
            die("-l%s names a CUDA library that cocl does not provide; remove it if the program "
                "does not call it. The libraries provided are in %s",
                name, folders.items[0]);
    return format("-l%s", name);
}

Words runtime_link_flags(void) {
    Words flags = {0};
    ADD(&flags, format("-L%s", in_toolkit("lib64")));
    return flags;
}

Words link_command(const Options *options, CommandInputs inputs, const char *output) {
    Words command = {0}, folders = library_folders(options);
    const char *compiler = host_compiler(options);
    ADD(&command, compiler);
    add_all(&command, runtime_link_flags());
    add_all(&command, options->host_flags);
    if (options->shared) ADD(&command, "-shared");
    EACH(folder, folders) ADD(&command, format("-L%s", folder));
    // nvcc takes libraries in any order.
    ADD(&command, "-Wl,--start-group");
    EACH(input, inputs) {
        if (input.kind == INPUT_LINKER_FLAG) ADD(&command, "-Xlinker");
        ADD(&command, input.kind == INPUT_LIBRARY ? library_flag(options, input.text) : input.text);
    }
    ADD(&command, "-Wl,--end-group", "-o", output);
    if (has_word(options->host_flags, "-r")) return command;
    const char *runtime = options->runtime ? options->runtime : "static";
    if (!equal(runtime, "none")) ADD(&command, "-lcudart", "-lcudadevrt");
    // Nothing is left for this to supply. CMake sees it here, and then links it by default, which
    // suits CMake's links because they have no run path.
    if (equal(runtime, "static")) ADD(&command, "-lcudart_static");
    // -ccbin may name a C compiler.
    ADD(&command, "-lstdc++", "-lm", "-lpthread", "-ldl", "-lrt", "-Xlinker", "-rpath", "-Xlinker",
        installed("lib"));
    return command;
}

static bool is_shared_library(const char *path) {
    return ends_with(path, ".so") || strstr(file_name(path), ".so.");
}

Words files_to_link(const Options *options, CommandInputs inputs) {
    Words files = {0}, folders = library_folders(options);
    EACH(input, inputs) {
        const char *path = input.text;
        if (input.kind == INPUT_LIBRARY) path = find_library(folders, input.text, ".a");
        if (input.kind == INPUT_LINKER_FLAG && !(ends_with(path, ".a") && exists(path))) continue;
        if (path && !is_shared_library(path) && !has_word(files, path)) ADD(&files, path);
    }
    return files;
}

bool needs_device_link(const Options *options, CommandInputs inputs) {
    return options->relocatable == YES || has_unlinked_device_code(files_to_link(options, inputs));
}
