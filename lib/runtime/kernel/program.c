// Builds programs. The cache's key covers all that can change a binary: the source, the options,
// the device and its driver. A dump's name depends on the source and options alone, so an edited
// dump keeps its name and COCL_LOAD_CL finds it again.
#include "runtime/kernel/program.h"

#include <fcntl.h>
#include <search.h>
#include <stdio.h>
#include <unistd.h>

#include "runtime/core/settings.h"
#include "runtime/core/trace.h"
#include "runtime/kernel/mend_ptx.h"
#include "cache/cache.h"

typedef struct {
    const DeviceInfo *info;
    cl_context context;
    const char *name, *source;
    char *options;
    char stem[NAME_MAX];
    uint64_t compile_time;
} Build;

typedef struct {
    Hash key;
    cl_program program;
} Shared;

typedef struct {
    Link link;
    cl_kernel kernel;
} Unreleased;

static size_t builds_under_way;
static List unreleased;

// Coriander's users set these variables to 1.
static const char *dump_folder(const char *setting) {
    return strcmp(setting, "1") == 0 ? "cocl-cl" : setting;
}

static bool write_text(const char *folder, const char *stem, const char *suffix, const char *text) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s%s", folder, stem, suffix) >= (int)sizeof path)
        return false;
    FILE *file = make_folders(folder) ? fopen(path, "we") : NULL;
    if (!file) return false;
    bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

static char *load_replacement(const Build *build) {
    char path[PATH_MAX];
    size_t size;
    snprintf(path, sizeof path, "%s/%s.cl", dump_folder(settings()->load_dir), build->stem);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char *text = file < 0 ? NULL : read_and_close(file, &size);
    if (text) complain("building %s from %s", build->name, path);
    return text;
}

char *program_log(const DeviceInfo *info, cl_program program) {
    size_t size = 0;
    clGetProgramBuildInfo(program, info->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(1, size + 1);
    if (log) clGetProgramBuildInfo(program, info->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

static void report_failure(const Build *build, cl_program program) {
    char *log = program_log(build->info, program);
    if (!log) return;
    const char *temporary = getenv("TMPDIR");
    char folder[PATH_MAX], name[512];
    snprintf(folder, sizeof folder, "%s/cocl-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    readable_name(build->name, name, sizeof name);
    complain("%s could not build %s", build->info->name, name);
    if (mkdtemp(folder) && write_text(folder, build->stem, ".cl", build->source) &&
        write_text(folder, build->stem, ".log", log))
        complain("its source and log are %s/%s.cl and .log", folder, build->stem);
    else
        complain("its source could not be saved; the log is:\n%s", log);
    free(log);
}

static cl_program from_binary(const Build *build, const void *binary, size_t size) {
    cl_program program = clCreateProgramWithBinary(build->context, 1, &build->info->id, &size,
                                                   (const unsigned char **)&binary, NULL, NULL);
    if (!program ||
        clBuildProgram(program, 1, &build->info->id, build->options, NULL, NULL) == CL_SUCCESS)
        return program;
    clReleaseProgram(program);
    return NULL;
}

// For the caller to free, with a zero byte after it. NULL if the driver gives none.
static void *binary_of(cl_program program, size_t *size) {
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof *size, size, NULL) !=
            CL_SUCCESS ||
        !*size)
        return NULL;
    char *binary = calloc(1, *size + 1);
    if (binary && clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary,
                                   NULL) == CL_SUCCESS)
        return binary;
    free(binary);
    return NULL;
}

static cl_program from_cache(const Build *build, Hash key) {
    size_t size;
    unsigned char *binary = cache_load(build->name, key, &size);
    cl_program program = binary ? from_binary(build, binary, size) : NULL;
    free(binary);
    return program;
}

// To give a binary, PoCL compiles the kernel once more, and it has a cache of its own. For a large
// kernel that costs far more than the binary would ever save.
static bool is_worth_caching(const Build *build) {
    enum { MOST_POCL_SOURCE = 64 << 10 };
    return !build->info->is_pocl || strlen(build->source) <= MOST_POCL_SOURCE;
}

static void to_cache(const Build *build, Hash key, cl_program program) {
    if (!is_worth_caching(build) || !cache_is_writable()) return;
    size_t size;
    unsigned char *binary = binary_of(program, &size);
    if (binary) cache_store(build->name, key, binary, size);
    free(binary);
}

// Replaces a program that NVIDIA's assembler may have got wrong. It is released on failure.
static Status mend(const Build *build, cl_program *program) {
    size_t size;
    char *ptx = binary_of(*program, &size);
    if (!ptx || ptx_needs_mending(ptx)) {
        char *mended = ptx ? mended_ptx(ptx) : NULL;
        clReleaseProgram(*program);
        *program = mended ? from_binary(build, mended, strlen(mended) + 1) : NULL;
        free(mended);
    }
    free(ptx);
    if (*program) return cudaSuccess;
    complain("%s could not build %s from its PTX", build->info->name, build->name);
    return status_of(CL_BUILD_PROGRAM_FAILURE);
}

static Status from_source(const Build *build, cl_program *program) {
    cl_int error;
    const char *source = build->source;
    *program = clCreateProgramWithSource(build->context, 1, &source, NULL, &error);
    TRY(status_of(error));
    error = clBuildProgram(*program, 1, &build->info->id, build->options, NULL, NULL);
    if (error == CL_SUCCESS) return cudaSuccess;
    report_failure(build, *program);
    clReleaseProgram(*program);
    *program = NULL;
    return status_of(error == CL_OUT_OF_HOST_MEMORY ? error : CL_BUILD_PROGRAM_FAILURE);
}

static Hash hash_source(const char *source, const char *options) {
    return hash_text(hash_text(HASH_START, source), options);
}

static Status build_unlocked(Build *build, cl_program *program) {
    const DeviceInfo *info = build->info;
    Hash key = hash_source(build->source, build->options);
    file_stem(build->name, key, build->stem);
    char *replacement = settings()->load_dir ? load_replacement(build) : NULL;
    if (replacement) {
        build->source = replacement;
        key = hash_source(replacement, build->options);
    } else if (settings()->dump_dir &&
               !write_text(dump_folder(settings()->dump_dir), build->stem, ".cl", build->source)) {
        complain("COCL_DUMP_CL: can't write in %s", dump_folder(settings()->dump_dir));
    }
    const char *identity[] = {info->platform_name, info->name, info->version, info->driver};
    for (size_t i = 0; i < COUNT_OF(identity); i++) key = hash_text(key, identity[i]);

    Status status = cudaSuccess;
    trace_host('B', "load", build->name, 0);
    *program = from_cache(build, key);
    trace_host('E', "load", build->name, 0);
    if (!*program && this_thread.only_loads) {
        status = cudaErrorNotReady;
    } else if (!*program) {
        trace_host('B', "build", build->name, 0);
        uint64_t start = host_clock();
        status = from_source(build, program);
        if (!status && info->is_nvidia) status = mend(build, program);
        if (!status) to_cache(build, key, *program);
        build->compile_time = host_clock() - start;
        trace_host('E', "build", build->name, 0);
    }
    free(replacement);
    return status;
}

// A driver's release may wait for a build in another thread, and that build for the loader's lock,
// which dlclose holds while it unloads a module.
void program_release_kernel(cl_kernel kernel) {
    Unreleased *entry = builds_under_way ? malloc(sizeof *entry) : NULL;
    if (!entry) {
        clReleaseKernel(kernel);
        return;
    }
    *entry = (Unreleased){.kernel = kernel};
    list_append(&unreleased, &entry->link);
}

static void end_build(void) {
    if (--builds_under_way) return;
    for (Unreleased *entry; (entry = POP(unreleased, Unreleased, link)); free(entry))
        clReleaseKernel(entry->kernel);
}

Status program_build(Device *device, const char *name, const char *source, const char *options,
                     cl_program *program, uint64_t *compile_time) {
    Build build = {
        .info = &device->info, .context = device->context, .name = name, .source = source};
    const char *extra = settings()->build_options;
    // Some drivers print the number of warnings on the program's stderr.
    if (asprintf(&build.options, "-w %s %s", options, extra ? extra : "") < 0)
        return cudaErrorMemoryAllocation;
    uint64_t context_id = device->context_id;
    builds_under_way++;
    runtime_unlock();
    Status status = build_unlocked(&build, program);
    runtime_lock();
    end_build();
    free(build.options);
    if (compile_time) *compile_time = build.compile_time;
    // The driver's compiler has just made objects whose destructors would run before our handler.
    runtime_drain_first();
    if (status || device->context_id == context_id) return status;
    clReleaseProgram(*program);
    return cudaErrorContextIsDestroyed;
}

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(Hash)); }

static void release_shared(void *shared) {
    clReleaseProgram(((Shared *)shared)->program);
    free(shared);
}

Status program_shared(Device *device, const char *name, const char *source, const char *options,
                      cl_program *program) {
    Hash key = hash_source(source, options);
    Shared **found = (Shared **)tfind(&key, &device->programs, compare_keys);
    if (!found) {
        Shared *shared = malloc(sizeof *shared);
        Status status = shared
                            ? program_build(device, name, source, options, &shared->program, NULL)
                            : cudaErrorMemoryAllocation;
        if (status) {
            free(shared);
            return status;
        }
        shared->key = key;
        // Another thread may have built the same program meanwhile.
        found = (Shared **)tsearch(shared, &device->programs, compare_keys);
        if (!found || *found != shared) release_shared(shared);
        if (!found) return cudaErrorMemoryAllocation;
    }
    *program = (*found)->program;
    return cudaSuccess;
}

Status program_kernel(Device *device, const char *name, const char *source, cl_kernel *kernel) {
    cl_program program;
    cl_int error;
    TRY(program_shared(device, name, source, "", &program));
    *kernel = clCreateKernel(program, name, &error);
    return status_of(error);
}

void programs_close(Device *device) {
    tdestroy(device->programs, release_shared);
    device->programs = NULL;
}
