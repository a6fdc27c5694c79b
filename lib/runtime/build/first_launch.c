// The disk cache keeps the builder's reply for each kernel and size, so that a later run has only
// to open the object that it names.
#include "runtime/build/first_launch.h"

#include <search.h>

#include "runtime/base/trace.h"
#include "runtime/build/builder.h"
#include "runtime/build/driver_cache.h"
#include "runtime/build/failure.h"
#include "runtime/device/driver_loader.h"
#include "runtime/queue/worker.h"

#define ENTRY_NAME "linked"

enum {
    LARGE_GRID = 65535,        // work-items along an axis, from which other code is compiled
    BINARY_HEADER_BYTES = 128, // these name the program's folder in the driver's cache
};

typedef struct Ready {
    struct Ready *next;
    LaunchSize size;
    char kernel_name[];
} Ready;

typedef struct {
    cl_program program;
    size_t references;
    char *name;
    Request request;
    Hash key;
    uint32_t lock_number;
    Ready *ready;
} Program;

static void *programs;

static int compare_programs(const void *left, const void *right) {
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static Program *find_program(cl_program program) {
    Program **found = (Program **)tfind((const void *)&program, &programs, compare_programs);
    return found ? *found : NULL;
}

static void release(Program *program) {
    if (--program->references) return;
    for (Ready *ready = program->ready, *next; ready; ready = next) {
        next = ready->next;
        free(ready);
    }
    free(program->name);
    free(program->request.code.data);
    free(program->request.options.data);
    free(program);
}

static Bytes copy_of(Bytes bytes) {
    char *data = calloc(1, bytes.size + 1);
    return (Bytes){data ? memcpy(data, bytes.data, bytes.size) : NULL, bytes.size};
}

void first_launch_add_program(cl_program program, const char *name, const Request *built, Hash key,
                              uint32_t lock_number) {
    first_launch_remove_program(program);
    Program *added = malloc(sizeof *added);
    if (!added) return;
    if (built->head.is_binary)
        key = hash_bytes(key, built->code.data, smaller(built->code.size, BINARY_HEADER_BYTES));
    *added = (Program){
        .program = program,
        .references = 1,
        .name = strdup(name),
        .request = {built->head, .code = copy_of(built->code), .options = copy_of(built->options)},
        .key = hash_driver_settings(key),
        .lock_number = lock_number};
    if (!added->name || !added->request.code.data || !added->request.options.data ||
        !tsearch(added, &programs, compare_programs))
        release(added);
}

void first_launch_remove_program(cl_program program) {
    Program *found = find_program(program);
    if (!found) return;
    tdelete(found, &programs, compare_programs);
    release(found);
}

// The smallest launch for which the driver compiles the same code.
static LaunchSize smallest_alike(const LaunchSize *size) {
    LaunchSize alike = *size;
    memcpy(alike.global, size->local, sizeof alike.global);
    if (larger(size->global[0], larger(size->global[1], size->global[2])) >= LARGE_GRID)
        alike.global[0] = round_up(LARGE_GRID, size->local[0]);
    return alike;
}

static bool is_ready(const Program *program, const char *kernel_name, const LaunchSize *size) {
    for (const Ready *ready = program->ready; ready; ready = ready->next)
        if (memcmp(&ready->size, size, sizeof *size) == 0 &&
            strcmp(ready->kernel_name, kernel_name) == 0)
            return true;
    return false;
}

static void note_ready(Program *program, const char *kernel_name, const LaunchSize *size) {
    Ready *ready = malloc(sizeof *ready + strlen(kernel_name) + 1);
    if (!ready) return;
    *ready = (Ready){program->ready, *size};
    stpcpy(ready->kernel_name, kernel_name);
    program->ready = ready;
}

static bool open_object(Bytes reply) {
    size_t path_size = reply.data ? strnlen(reply.data, reply.size) + 1 : 0;
    return path_size && path_size < reply.size && !reply.data[reply.size - 1] &&
           driver_loader_open(reply.data, reply.data + path_size, in_queuing_step());
}

static bool open_cached(Hash key) {
    Bytes entry = {0};
    entry.data = (char *)cache_load(ENTRY_NAME, key, &entry.size);
    bool is_open = open_object(entry);
    free(entry.data);
    return is_open;
}

// With no builder, the driver does the work itself at the launch.
static Reply link_unlocked(const Device *device, const Program *program, const char *kernel_name,
                           const LaunchSize *size) {
    Hash key = hash_bytes(hash_text(program->key, kernel_name), size, sizeof *size);
    if (open_cached(key)) return (Reply){.outcome = OUTCOME_DONE};
    Request request = program->request;
    request.head.kind = REQUEST_FIRST_LAUNCH;
    request.head.launch = *size;
    request.kernel_name = text_bytes(kernel_name);
    trace_host('B', "link", program->name, 0);
    int lock = driver_cache_lock(program->lock_number);
    Reply reply = builder_ask(device, &request);
    driver_cache_unlock(lock);
    trace_host('E', "link", program->name, 0);
    if (reply.outcome == OUTCOME_DONE && open_object(reply.bytes))
        cache_store(ENTRY_NAME, key, (const unsigned char *)reply.bytes.data, reply.bytes.size);
    if (reply.outcome == OUTCOME_UNAVAILABLE && !driver_cache_has_room(DRIVER_WORKING_BYTES))
        reply = (Reply){.outcome = OUTCOME_FAILED, .bytes = text_bytes(strdup(DRIVER_NO_ROOM))};
    return reply;
}

Status first_launch_prepare(const Device *device, cl_kernel kernel, const char *kernel_name,
                            const LaunchSize *size) {
    if (!device->info.links_at_launch) return cudaSuccess;
    cl_program owner = NULL;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&owner, NULL);
    Program *program = find_program(owner);
    LaunchSize alike = smallest_alike(size);
    if (!program || is_ready(program, kernel_name, &alike)) return cudaSuccess;

    uint64_t context_id = device->context_id;
    program->references++;
    runtime_unlock();
    Reply reply = link_unlocked(device, program, kernel_name, &alike);
    runtime_lock();
    Status status = cudaSuccess;
    if (device->context_id != context_id) {
        status = cudaErrorContextIsDestroyed;
    } else if (reply.outcome == OUTCOME_FAILED) {
        const Request *built = &program->request;
        status =
            build_failure_note(device, program->name,
                               built->head.is_binary ? NULL : built->code.data, reply.bytes.data);
    } else {
        note_ready(program, kernel_name, &alike);
    }
    free(reply.bytes.data);
    release(program);
    return status;
}

Status first_launch_prepare_any_grid(const Device *device, cl_kernel kernel,
                                     const char *kernel_name, size_t group_size) {
    LaunchSize small = {{group_size, 1, 1}, {group_size, 1, 1}}, large = small;
    large.global[0] = round_up(LARGE_GRID, group_size);
    Status status = first_launch_prepare(device, kernel, kernel_name, &small);
    if (!status) status = first_launch_prepare(device, kernel, kernel_name, &large);
    return build_failure_report(status);
}
