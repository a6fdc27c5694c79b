// Prints cocl's answers to flags such as --version, which build tools parse. CMake finds the
// toolkit's folders and the default architecture in the output of --verbose, and the vendor in that
// of --version. Theano wants the release on the last line of the version.
#include "queries.h"

#include "architectures.h"
#include "image/architectures.h"
#include "installation.h"
#include "link.h"

#include <stdlib.h>

static void print_help(void) {
    puts("Usage: cocl [options] files...\n\n"
         "Compiles and links CUDA, C++ and C for OpenCL 1.2 devices. It takes nvcc's options.\n"
         "Those that only tune NVIDIA's tools are accepted, have no effect and are not listed.\n");
    print_options(stdout);
}

static void print_version(void) {
    printf("cocl %s, with LLVM %s, standing in for\n"
           "nvcc: NVIDIA (R) Cuda compiler driver\n"
           "Cuda compilation tools, release %d.%d, V%d.%d.0\n",
           COCL_VERSION, COCL_LLVM_MAJOR, COCL_CUDA_MAJOR, COCL_CUDA_MINOR, COCL_CUDA_MAJOR,
           COCL_CUDA_MINOR);
}

static void print_environment(void) {
    static const char *const search_paths[][2] = {
        {"PATH", "bin"}, {"LD_LIBRARY_PATH", "lib64"}, {"LIBRARY_PATH", "lib64"}};
    static const char *const roots[] = {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT"};
    for (size_t i = 0; i < COUNT_OF(search_paths); i++) {
        const char *name = search_paths[i][0];
        printf("export %s=%s\"${%s:+:$%s}\";\n", name, quote_word(in_toolkit(search_paths[i][1])),
               name, name);
    }
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        printf("export %s=%s;\n", roots[i], quote_word(toolkit_folder()));
    printf("export CUDACXX=%s;\n", quote_word(in_toolkit("bin/nvcc")));
}

static void print_architectures(const char *prefix) {
    for (size_t i = 0; i < COUNT_OF(listed_architectures); i++)
        printf("%s_%d\n", prefix, listed_architectures[i]);
}

void answer_query(Query query) {
    switch (query) {
    case QUERY_NONE: break;
    case QUERY_HELP: print_help(); break;
    case QUERY_VERSION: print_version(); break;
    case QUERY_TOOLKIT: puts(toolkit_folder()); break;
    case QUERY_ENVIRONMENT: print_environment(); break;
    case QUERY_VIRTUAL_ARCHITECTURES: print_architectures("compute"); break;
    case QUERY_REAL_ARCHITECTURES: print_architectures("sm"); break;
    }
}

void print_settings(const Options *options) {
    const char *path = getenv("PATH");
    fprintf(stderr,
            "#$ _HERE_=%s\n#$ TOP=%s\n#$ PATH=%s\n#$ INCLUDES=\"-I%s\"\n#$ LIBRARIES=%s\n"
            "#$ TARGET=\"-arch compute_%u\"\n",
            in_toolkit("bin"), toolkit_folder(), path ? path : "", in_toolkit("include"),
            quote_words(runtime_link_flags()), portable_architecture(options));
}
