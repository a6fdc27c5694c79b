// Builds programs. The builder compiles the source and returns a binary, which this process loads
// and keeps in the disk cache. The cache's key covers all that can change a binary: the source, the
// options, the device, its driver and cocl's version. A dump's name depends on the source and
// options alone, so an edited dump keeps its name and COCL_LOAD_CL finds it again.
#include "runtime/build/program.h"

#include <search.h>
#include <stdio.h>
#include <unistd.h>

#include "builder/log.h"
#include "builder/programs.h"
#include "cache/cache.h"
#include "runtime/base/settings.h"
#include "runtime/base/shield.h"
#include "runtime/base/trace.h"
#include "runtime/build/builder.h"
#include "runtime/build/driver_cache.h"
#include "runtime/build/failure.h"
#include "runtime/build/first_launch.h"
#include "runtime/build/loading.h"
#include "runtime/build/mend_ptx.h"
#include "util/files.h"

// In place of a binary, this entry says that the builder has compiled the source.
#define COMPILES "compiles"

typedef struct {
    const Device *device;
    cl_context context;
    const char *name, *source;
    uint64_t id;
    uint32_t lock_number;
    char *options, *replacement; // these, the binary and the log are owned
    char stem[NAME_MAX];
    Hash key;
    Bytes binary; // empty unless the program was loaded from it
    char *log;
    BuildCost cost;
    bool is_given_up; // see loading.h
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

static char *load_replacement(const Build *build) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.cl", dump_folder(settings()->load_dir), build->stem);
    char *text = read_file(path, NULL);
    if (text) complain("building %s from %s", build->name, path);
    return text;
}

static Request request_for(const Build *build, RequestKind kind) {
    bool is_binary = build->binary.size;
    return (Request){{.kind = kind, .is_binary = is_binary, .program_id = build->id},
                     .code = is_binary ? build->binary : text_bytes(build->source),
                     .options = text_bytes(build->options)};
}

static void set_binary(Build *build, Bytes binary) {
    free(build->binary.data);
    build->binary = binary;
}

static void set_log(Build *build, char *log) {
    free(build->log);
    build->log = log;
}

// Makes the program in this process: from the binary if there is one, and else from the source.
static cl_program load_now(Build *build) {
    const DeviceInfo *info = &build->device->info;
    Request request = request_for(build, REQUEST_BUILD);
    if (info->has_own_cache && !request.head.is_binary &&
        !driver_cache_has_room(DRIVER_WORKING_BYTES)) {
        set_log(build, strdup(DRIVER_NO_ROOM));
        return NULL;
    }
    char *log = NULL;
    Shield shield;
    shield_raise(&shield);
    shield_admit_default_actions(&shield);
    cl_program program = build_program(build->context, info->id, request.code,
                                       request.head.is_binary, build->options, &log);
    shield_lower(&shield);
    set_log(build, log);
    if (registers_in_log(log)) build->cost.registers = registers_in_log(log);
    if (!program) set_binary(build, (Bytes){0});
    return program;
}

// What a background thread loads is optional.
static cl_program load(Build *build) {
    if (!this_thread.is_background) return load_now(build);
    runtime_lock();
    build->is_given_up = build->is_given_up || !loading_begin(build->device);
    runtime_unlock();
    if (build->is_given_up) return NULL;
    cl_program program = load_now(build);
    runtime_lock();
    loading_end(build->device);
    runtime_unlock();
    return program;
}

// To give a binary, a driver that has_own_cache compiles the kernel once more. Its own cache can
// carry the program from the builder instead, which costs less unless the binary is small and will
// be used again.
static bool wants_binary(const Build *build) {
    enum { MOST_SOURCE = 64 << 10 };
    return !build->device->info.has_own_cache || driver_cache_is_off() ||
           (strlen(build->source) <= MOST_SOURCE && cache_is_writable());
}

static cl_program from_cache(Build *build) {
    size_t size;
    char *entry = (char *)cache_load(build->name, build->key, &size);
    if (!entry) return NULL;
    if (size != sizeof COMPILES || memcmp(entry, COMPILES, size) != 0) {
        set_binary(build, (Bytes){entry, size});
        return load(build);
    }
    free(entry);
    return wants_binary(build) ? NULL : load(build);
}

static void to_cache(const Build *build) {
    Bytes entry = build->binary.size ? build->binary : (Bytes){COMPILES, sizeof COMPILES};
    cache_store(build->name, build->key, (const unsigned char *)entry.data, entry.size);
}

// Replaces PTX that the driver's assembler may get wrong. False if it should have, and could not.
static bool mend(Build *build, bool *is_changed) {
    const char *ptx = build->binary.size ? build->binary.data : NULL;
    *is_changed = build->device->info.mends_ptx && (!ptx || ptx_needs_mending(ptx));
    if (!*is_changed) return true;
    char *mended = ptx ? mended_ptx(ptx) : NULL;
    set_binary(build, (Bytes){mended, mended ? strlen(mended) + 1 : 0});
    if (!mended) set_log(build, strdup("the driver gave no PTX"));
    return mended;
}

static cl_program compile_here(Build *build) {
    cl_program program = load(build);
    if (!program) return NULL;
    const DeviceInfo *info = &build->device->info;
    if (info->mends_ptx || (!info->has_own_cache && cache_is_writable()))
        set_binary(build, program_binary(program));
    bool is_changed, is_sound = mend(build, &is_changed);
    if (!is_changed) return program;
    clReleaseProgram(program);
    return is_sound ? load(build) : NULL;
}

static cl_program compile(Build *build) {
    Request request = request_for(build, wants_binary(build) ? REQUEST_BINARY : REQUEST_BUILD);
    Reply reply = builder_ask(build->device, &request);
    if (reply.outcome == OUTCOME_FAILED) {
        set_log(build, reply.bytes.data);
        return NULL;
    }
    set_binary(build, reply.bytes);
    build->cost.registers = reply.registers;
    bool is_changed;
    cl_program program = reply.bytes.size && mend(build, &is_changed) ? load(build) : NULL;
    // The compiler has survived this source, unless there is no builder.
    return program ? program : compile_here(build);
}

static Hash hash_source(const char *source, const char *options) {
    return hash_text(hash_text(HASH_START, source), options);
}

Hash program_key(const Device *device, const char *source, const char *options) {
    const DeviceInfo *info = &device->info;
    const char *identity[] = {info->platform_name, info->name, info->version, info->driver,
                              COCL_VERSION};
    Hash key = hash_source(source, options);
    for (size_t i = 0; i < COUNT_OF(identity); i++) key = hash_text(key, identity[i]);
    return hash_bytes(key, &info->extensions_hash, sizeof info->extensions_hash);
}

static void find_key(Build *build) {
    file_stem(build->name, hash_source(build->source, build->options), build->stem);
    if (settings()->load_dir && (build->replacement = load_replacement(build))) {
        build->source = build->replacement;
    } else if (settings()->dump_dir &&
               !save_text(dump_folder(settings()->dump_dir), build->stem, ".cl", build->source)) {
        complain("COCL_DUMP_CL: can't write in %s", dump_folder(settings()->dump_dir));
    }
    build->key = program_key(build->device, build->source, build->options);
}

static cl_program build_unlocked(Build *build) {
    bool has_own_cache = build->device->info.has_own_cache;
    find_key(build);
    if (has_own_cache) build->lock_number = driver_cache_lock_number(build->name, build->source);
    int lock = has_own_cache ? driver_cache_lock(build->lock_number) : -1;
    trace_host('B', "load", build->name, 0);
    cl_program program = from_cache(build);
    trace_host('E', "load", build->name, 0);
    if (!program && !this_thread.only_loads && !build->is_given_up) {
        trace_host('B', "build", build->name, 0);
        uint64_t start = host_clock();
        program = compile(build);
        if (program || (build->is_given_up && build->binary.size)) to_cache(build);
        build->cost.compile_time = host_clock() - start;
        trace_host('E', "build", build->name, 0);
    }
    driver_cache_unlock(lock);
    // Its release would delete files that other processes have unpacked from the same binary.
    if (program && has_own_cache && driver_cache_is_off() && cache_is_writable())
        clRetainProgram(program);
    return program;
}

// A driver's release may wait for a build in another thread, and that build for the loader's lock,
// which dlclose holds while it unloads a module.
void program_release(cl_program program, cl_kernel kernel) {
    if (program) {
        first_launch_remove_program(program);
        clReleaseProgram(program); // the kernel still holds it
    }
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

// Unlocks.
static Status run_build(Build *build, const char *options, cl_program *program) {
    static uint64_t builds_begun;
    const Device *device = build->device;
    const char *extra = settings()->build_options;
    // Some drivers print the number of warnings on the program's stderr.
    if (asprintf(&build->options, "-w %s %s", options, extra ? extra : "") < 0)
        return cudaErrorMemoryAllocation;
    uint64_t context_id = device->context_id;
    build->context = device->context;
    build->id = ++builds_begun;
    builds_under_way++;
    runtime_unlock();
    *program = build_unlocked(build);
    runtime_lock();
    end_build();
    // The driver's compiler has just made objects whose destructors would run before our handler.
    lifecycle->drain_first_at_exit();

    Status status = cudaSuccess;
    if (!*program) {
        status = this_thread.only_loads || build->is_given_up
                     ? cudaErrorNotReady
                     : build_failure_note(device, build->name, build->source, build->log);
    } else if (device->context_id != context_id) {
        clReleaseProgram(*program);
        status = cudaErrorContextIsDestroyed;
    } else if (device->info.links_at_launch) {
        Request built = request_for(build, REQUEST_BUILD);
        first_launch_add_program(*program, build->name, &built, build->key, build->lock_number);
    }
    free(build->options);
    free(build->replacement);
    free(build->binary.data);
    free(build->log);
    return status;
}

Status program_build(Device *device, const char *name, const char *source, const char *options,
                     cl_program *program, BuildCost *cost) {
    Build build = {.device = device, .name = name, .source = source};
    Status status = run_build(&build, options, program);
    *cost = build.cost;
    return status;
}

static int compare_keys(const void *a, const void *b) { return memcmp(a, b, sizeof(Hash)); }

static void release_shared(void *shared) {
    first_launch_remove_program(((Shared *)shared)->program);
    clReleaseProgram(((Shared *)shared)->program);
    free(shared);
}

Status program_shared(Device *device, const char *name, const char *source, const char *options,
                      cl_program *program) {
    Hash key = hash_source(source, options);
    Shared **found = (Shared **)tfind(&key, &device->programs, compare_keys);
    if (!found) {
        Shared *shared = malloc(sizeof *shared);
        Build build = {.device = device, .name = name, .source = source};
        Status status = shared ? build_failure_report(run_build(&build, options, &shared->program))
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
