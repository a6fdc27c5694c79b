// Turns cocl's options into the flags of Clang and of the host compiler, such as g++. Clang is kept
// from looking for a CUDA toolkit, and always targets one GPU that it knows: -arch only sets
// macros.
#include "commands.h"

#include "architectures.h"
#include "host.h"
#include "installation.h"
#include "warnings.h"

#include <string.h>

static const char *standard_flag(const char *standard) {
    // Our headers need C++11, which takes nearly all older code as it is.

    if (equal(standard, "c++98") || equal(standard, "c++03")) standard = "c++11";
    return format("-std=%s", standard);
}

static void add_nvcc_macros(Words *words, const Options *options) {
    ADD(words, format("-D__CUDACC_VER_MAJOR__=%d", COCL_CUDA_MAJOR),
        format("-D__CUDACC_VER_MINOR__=%d", COCL_CUDA_MINOR), "-D__CUDACC_VER_BUILD__=0",
        format("-D__CUDA_API_VER_MAJOR__=%d", COCL_CUDA_MAJOR),
        format("-D__CUDA_API_VER_MINOR__=%d", COCL_CUDA_MINOR), "-D__COCL__",
        options->run_time ? "-D__CUDACC_RTC__" : "-D__NVCC__");
    // The numbers come later, so that one precompiled header serves every architecture.
    ADD(words, "-U__CUDA_ARCH_LIST__", "-D__CUDA_ARCH_LIST__=__COCL_ARCH_LIST__");
    if (options->default_stream && equal(options->default_stream, "per-thread"))
        ADD(words, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
}

static void add_architecture_list(Words *words, const Options *options) {
    Text list = {0};
    Architectures architectures = architectures_of(options);
    EACH(arch, architectures) append(&list, "%s%u0", arch_index ? "," : "", arch);
    ADD(words, format("-D__COCL_ARCH_LIST__=%s", list.chars));
}

static void add_cuda_macros(Words *words, const Options *options) {
    ADD(words, "-D__CUDACC__");
    if (options->relocatable == YES) ADD(words, "-D__CUDACC_RDC__");
    if (options->device_debug) ADD(words, "-D__CUDACC_DEBUG__");
    if (options->extended_lambda) ADD(words, "-D__CUDACC_EXTENDED_LAMBDA__");
    if (options->relaxed_constexpr) ADD(words, "-D__CUDACC_RELAXED_CONSTEXPR__");
    if (options->fast_math) ADD(words, "-D__COCL_FAST_MATH__");
}

// Whether the system's headers or ours might test this macro.
static bool is_configuration_macro(const char *definition) {
    return definition[0] == '_' || starts_with(definition, "NDEBUG") ||
           starts_with(definition, "CUDA") || starts_with(definition, "COCL");
}

// A makefile may name /usr/local/cuda/include; NVIDIA's headers must not mix with ours.
static bool names_nvidia_headers(const char *flag, const char *value) {
    return (equal(flag, "-I") || equal(flag, "-isystem")) && is_nvidia_folder(value);
}

static void add_preprocessor(Pass *pass, Words pairs) {
    for (size_t i = 0; i + 1 < pairs.count; i += 2) {
        const char *flag = pairs.items[i], *value = pairs.items[i + 1];
        if (names_nvidia_headers(flag, value)) continue;
        bool is_macro = equal(flag, "-D") || equal(flag, "-U");
        ADD(is_macro && is_configuration_macro(value) ? &pass->common : &pass->specific, flag,
            value);
    }
}

static void add_device_flags(Words *words, const Options *options) {
    ADD(words, "--cuda-device-only", "-Xclang", "-target-feature", "-Xclang", "+ptx75",
        "-U__CUDA_ARCH__", "-D__CUDA_ARCH__=__COCL_ARCH__");
    // The translator must see the code before any optimisation has moved it.
    ADD(words, "-O2", "-Xclang", "-disable-llvm-passes", "-gline-tables-only",
        "--cuda-noopt-device-debug", "-fno-discard-value-names", "-fno-strict-aliasing",
        options->fuse == YES ? "-ffp-contract=fast" : "-ffp-contract=off");
    // GCC's value. With a later one, Clang's omp.h needs the pragmas that this pass ignores.
    if (uses_openmp(options)) ADD(words, "-D_OPENMP=201511");
}

static void add_code_flags(Words *words, const Options *options) {
    // Position-independent code, since any object may end up in a shared library.
    ADD(words, "-fPIC", "-gdwarf-4", "-g0");
    if (options->optimisation) ADD(words, format("-O%s", options->optimisation));
    add_all(words, host_flags_for_clang(options)->code);
}

bool wants_debug_info(const Options *options) {
    static const char *const requests[] = {"-g1", "-g2", "-g3", "-ggdb", "-gdwarf", "-gline-"};
    bool wants = false;
    EACH(flag, host_flags_for_clang(options)->code) {
        if (equal(flag, "-g") || equal(flag, "-g0")) wants = equal(flag, "-g");
        for (size_t i = 0; i < COUNT_OF(requests); i++) wants |= starts_with(flag, requests[i]);
    }
    return wants;
}

static void add_host_flags(Words *words, const Options *options) {
    ADD(words, "--cuda-host-only", "-Xclang", "-disable-llvm-passes");
    // Like nvcc's, this pass does not check the calls in device code.
    ADD(words, "-fgpu-defer-diag");
    // Home-made random generators overflow, and give other numbers where Clang assumes they don't.
    ADD(words, "-fwrapv");
    add_code_flags(words, options);
}

Pass cuda_pass(const Options *options, PassSide side) {
    const HostFlags *host = host_flags_for_clang(options);
    Pass pass = {0};
    Words *common = &pass.common;
    ADD(common, clang_path(), "-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
        "--cuda-gpu-arch=sm_70", "--no-offload-new-driver", "-fuse-cuid=none", "-Xclang",
        "-fcuda-allow-variadic-functions", "-fno-strict-return", "-fno-temp-file",
        "-fno-crash-diagnostics", "-ftemplate-depth=1024",
        options->standard ? standard_flag(options->standard) : "-std=gnu++17");
    // This selects the calls that a launch makes. Clang takes a release that it doesn't know for
    // the oldest, so it is not the one that cocl reports.
    ADD(common, "-Xclang", "-target-sdk-version=12.4");
    // The repairs need to see every error, of which only the first are printed.
    ADD(common, "-ferror-limit=1000");
    // With C++20's modules on, Clang merges the host and device overloads of a precompiled header.
    ADD(common, "-Xclang", "-fno-cxx-modules");
    if (options->relocatable == YES) ADD(common, "-Xclang", "-fgpu-rdc");
    if (side == SIDE_DEVICE) add_device_flags(common, options);
    if (side == SIDE_HOST) add_host_flags(common, options);
    // The passes are compared through their debugging information.
    ADD(common, "-Xclang", "-debug-info-kind=limited");
    add_nvcc_macros(common, options);
    add_architecture_list(&pass.specific, options);
    add_cuda_macros(common, options);
    ADD(common, "-isystem", installed("include/cocl"));
    // These come before the program's folders, since they also wrap its own copy of a library.
    ADD(common, "-I", installed("include/cocl/detail/wrappers"));

    EACH(flag, host->language) {
        if (!starts_with(flag, "-std=")) ADD(common, flag);
        if (starts_with(flag, "-std=") && strstr(flag, "++"))
            ADD(common, standard_flag(flag + strlen("-std=")));
    }
    add_preprocessor(&pass, options->preprocessor);
    add_preprocessor(&pass, host->preprocessor);
    add_warning_flags(&pass.specific, options, side);
    return pass;
}

Words backend_command(const Options *options) {
    Words command = {0};
    ADD(&command, clang_path(), "-fno-temp-file", "-fno-crash-diagnostics", "-w");
    add_code_flags(&command, options);
    EACH(flag, host_flags_for_clang(options)->language)
        if (starts_with(flag, "-m") || strstr(flag, "-prefix-map=")) ADD(&command, flag);
    return command;
}

Words host_command(const Options *options, bool is_c) {
    Pass pass = {0};
    Words *words = &pass.common;
    ADD(words, host_compiler(options), "-x", is_c ? "c" : "c++", "-fPIC");
    if (options->standard && !is_c) ADD(words, format("-std=%s", options->standard));
    if (options->optimisation) ADD(words, format("-O%s", options->optimisation));
    if (options->no_warnings) ADD(words, "-w");
    add_nvcc_macros(words, options);
    add_architecture_list(words, options);
    ADD(words, "-isystem", installed("include/cocl"));
    add_preprocessor(&pass, options->preprocessor);
    add_all(words, pass.specific);
    add_all(words, options->host_flags);
    return *words;
}
