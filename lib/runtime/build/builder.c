// The builder's executable is an array in this library, and is run from a file in memory. One
// builder serves all threads at once, unless its driver builds_in_turn and threads keep waiting for
// each other there. When one crashes, nobody knows whose request was at fault, so each that shared
// it, or came after others, is tried again in a builder of its own.
#include "runtime/build/builder.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cache/cache.h"
#include "runtime/base/settings.h"
#include "runtime/device/driver_settings.h"
#include "util/files.h"
#include "util/os/objects.h"
#include "util/os/spawn.h"
#include "util/text.h"

extern const unsigned char builder_program[];
extern const size_t builder_program_size;

enum { EPITAPH_MILLISECONDS = 5000 };
// A builder takes the device's memory, and as long to start as several builds.
enum { MOST_BUILDERS = 4, WAITS_PER_BUILDER = 4 };

typedef struct {
    int control;
    ino_t inode; // of `control`, in case the program closes descriptors that it did not open
    size_t references, requests;
} BuilderProcess;

// A place for one of a device's builders.
typedef struct {
    BuilderProcess *current;
    size_t awaited; // the requests there that the program is waiting for
} Slot;

typedef struct {
    Slot slots[MOST_BUILDERS];
    size_t waits;     // how often such a request has found another before it
    bool has_no_room; // for more builders than the first
} Builders;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Builders builders[MAX_DEVICES];
static _Atomic bool is_unavailable[MAX_DEVICES];
static const char *no_variables[1], **environment = no_variables;

// The program may have found the OpenCL loader by a run path of its own.
static char *library_path(void) {
    Object loader;
    const char *slash =
        object_holding((AnyFunction)clGetPlatformIDs, &loader) ? strrchr(loader.path, '/') : NULL;
    const char *given = getenv("LD_LIBRARY_PATH");
    char *variable;
    return asprintf(&variable, "LD_LIBRARY_PATH=%s%s%.*s", given ? given : "",
                    given && *given && slash ? ":" : "", slash ? (int)(slash - loader.path) : 0,
                    slash ? loader.path : "") < 0
               ? NULL
               : variable;
}

void builders_note_environment(void) {
    size_t count = 0, kept = 0;
    while (environ && environ[count]) count++;
    const char **copy = (const char **)calloc(count + MOST_DRIVER_SETTINGS + 2, sizeof *copy);
    if (!copy) return;
    for (size_t i = 0; i < count; i++)
        if (!starts_with(environ[i], "LD_LIBRARY_PATH=") &&
            !driver_needs_variable_alone(environ[i]) && (copy[kept] = strdup(environ[i])))
            kept++;
    copy[kept] = library_path();
    environment = copy;
}

void builders_note_driver_settings(void) {
    if (environment == no_variables) return;
    const char **end = environment;
    while (*end) end++;
    for (size_t i = 0; driver_setting(i); i++) end[i] = driver_setting(i);
}

const char *const *builders_environment(void) { return environment; }

static int open_executable(void) {
    int file =
        file_size_is_allowed(builder_program_size) ? memfd_create("cocl-builder", MFD_CLOEXEC) : -1;
    if (file < 0 || write_all(file, builder_program, builder_program_size)) return file;
    close(file);
    return -1;
}

static bool spawn_builder(const DeviceInfo *info, int control) {
    char index[24], limit[24], client[24];
    snprintf(index, sizeof index, "%u", info->index);
    snprintf(limit, sizeof limit, "%zu", settings()->build_memory);
    snprintf(client, sizeof client, "%d", getpid());
    const char *arguments[BUILDER_ARGUMENT_COUNT + 1] = {"cocl-builder",
                                                         [BUILDER_PLATFORM] = info->platform_name,
                                                         [BUILDER_DEVICE] = info->name,
                                                         [BUILDER_DEVICE_INDEX] = index,
                                                         [BUILDER_MEMORY_LIMIT] = limit,
                                                         [BUILDER_OWN_CACHE] =
                                                             info->has_own_cache ? "1" : "0",
                                                         [BUILDER_CLIENT] = client};
    int executable = open_executable();
    if (executable < 0) return false;
    int error = spawn_detached(&(Spawn){.path = "/proc/self/fd/3",
                                        .arguments = arguments,
                                        .environment = environment,
                                        .files = {control, -1, -1, executable}});
    close(executable);
    return !error;
}

static ssize_t read_control(int control, char *text, size_t size, int flags) {
    ssize_t count;
    // A builder that ends with a request unread causes one ECONNRESET.
    do count = recv(control, text, size, flags);
    while (count < 0 && (errno == EINTR || errno == ECONNRESET));
    return count;
}

static ino_t inode_of(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

// NULL if it can't be started.
static BuilderProcess *start(const Device *device) {
    int ends[2];
    if (settings()->build_in_process || is_unavailable[device->ordinal] ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return NULL;
    bool is_spawned = spawn_builder(&device->info, ends[1]);
    close(ends[1]);
    char greeting;
    BuilderProcess *builder =
        is_spawned && read_control(ends[0], &greeting, 1, 0) == 1 ? malloc(sizeof *builder) : NULL;
    if (builder)
        *builder =
            (BuilderProcess){.control = ends[0], .inode = inode_of(ends[0]), .references = 1};
    else
        close(ends[0]);
    return builder;
}

static bool is_connected(const BuilderProcess *builder) {
    return inode_of(builder->control) == builder->inode;
}

// These two need `lock`. A builder ends when its control socket closes.
static void release(BuilderProcess *builder) {
    if (--builder->references) return;
    if (is_connected(builder)) {
        shutdown(builder->control, SHUT_RDWR);
        close(builder->control);
    }
    free(builder);
}

static void vacate(Slot *slot) {
    if (slot->current) release(slot->current);
    slot->current = NULL;
}

static Slot *first_slot(const Device *device) { return builders[device->ordinal].slots; }

// Returns the socket on which the reply will come, or -1.
static int post(const BuilderProcess *builder, const Request *request) {
    int ends[2];
    if (!is_connected(builder) || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    bool is_passed = send_socket(builder->control, ends[1]);
    close(ends[1]);
    if (is_passed && send_request(ends[0], request)) return ends[0];
    close(ends[0]);
    return -1;
}

// A child that the program forked at the wrong moment would keep the reply's socket from closing.
static bool await_reply(const BuilderProcess *builder, int socket) {
    struct pollfd files[] = {{socket, POLLIN, 0}, {builder->control, POLLIN, 0}};
    while (poll(files, COUNT_OF(files), -1) < 0 && errno == EINTR) {
    }
    return files[0].revents;
}

// False if the builder has gone.
static bool exchange(const BuilderProcess *builder, const Request *request, Reply *reply) {
    int socket = post(builder, request);
    bool is_answered = socket >= 0 && await_reply(builder, socket) && receive_reply(socket, reply);
    if (socket >= 0) close(socket);
    if (is_answered) return true;
    char epitaph[EPITAPH_BYTES + 1] = "";
    // Unless the builder has ended, nothing would come.
    struct pollfd control = {builder->control, POLLIN, 0};
    if (is_connected(builder) && poll(&control, 1, EPITAPH_MILLISECONDS) > 0)
        read_control(builder->control, epitaph, EPITAPH_BYTES, MSG_PEEK);
    *reply = (Reply){
        .outcome = OUTCOME_FAILED,
        .bytes = text_bytes(strdup(*epitaph ? epitaph : "the driver's compiler was ended\n"))};
    return false;
}

void builder_start(const Device *device) {
    pthread_mutex_lock(&lock);
    if (!first_slot(device)->current) first_slot(device)->current = start(device);
    pthread_mutex_unlock(&lock);
}

void builder_open_device(const Device *device) {
    pthread_mutex_lock(&lock);
    const BuilderProcess *builder = first_slot(device)->current;
    int socket = builder ? post(builder, &(Request){.head.kind = REQUEST_OPEN}) : -1;
    if (socket >= 0) close(socket);
    pthread_mutex_unlock(&lock);
}

// False if the builder ended, and perhaps not through this request.
static bool ask_current(const Device *device, Slot *slot, const Request *request, Reply *reply) {
    pthread_mutex_lock(&lock);
    bool is_new = !slot->current;
    if (is_new) slot->current = start(device);
    BuilderProcess *builder = slot->current;
    if (builder) builder->references++, builder->requests++;
    pthread_mutex_unlock(&lock);
    if (!builder) return true;

    bool is_answered = exchange(builder, request, reply);
    pthread_mutex_lock(&lock);
    bool was_alone = is_new && builder->requests == 1;
    bool is_finished = !is_answered || reply->outcome == OUTCOME_UNAVAILABLE;
    if (is_finished && slot->current == builder) vacate(slot);
    release(builder);
    pthread_mutex_unlock(&lock);
    return is_answered || was_alone;
}

// A builder that survives becomes the current one.
static void ask_alone(const Device *device, Slot *slot, const Request *request, Reply *reply) {
    BuilderProcess *builder = start(device);
    if (!builder) return;
    free(reply->bytes.data);
    builder->requests++;
    bool is_answered = exchange(builder, request, reply);
    pthread_mutex_lock(&lock);
    if (is_answered && !slot->current)
        slot->current = builder;
    else
        release(builder);
    pthread_mutex_unlock(&lock);
}

static Reply ask_in(const Device *device, Slot *slot, const Request *request) {
    Reply reply = {.outcome = OUTCOME_UNAVAILABLE};
    if (!ask_current(device, slot, request, &reply)) ask_alone(device, slot, request, &reply);
    return reply;
}

// Gives a request that the program waits for to the builder that has fewest of those.
static Reply ask_least_busy(const Device *device, const Request *request) {
    Builders *own = &builders[device->ordinal];
    pthread_mutex_lock(&lock);
    size_t count =
        own->has_no_room ? 1 : smaller(1 + own->waits / WAITS_PER_BUILDER, MOST_BUILDERS);
    Slot *slot = own->slots;
    for (size_t i = 1; i < count; i++)
        if (own->slots[i].awaited < slot->awaited) slot = &own->slots[i];
    own->waits += slot->awaited++ > 0;
    pthread_mutex_unlock(&lock);
    Reply reply = ask_in(device, slot, request);
    bool has_no_room = reply.outcome == OUTCOME_UNAVAILABLE && slot != own->slots;
    pthread_mutex_lock(&lock);
    slot->awaited--;
    own->has_no_room |= has_no_room;
    pthread_mutex_unlock(&lock);
    if (!has_no_room) return reply;
    free(reply.bytes.data);
    return ask_in(device, own->slots, request);
}

Reply builder_ask(const Device *device, const Request *request) {
    Reply reply = device->info.builds_in_turn && !this_thread.is_background
                      ? ask_least_busy(device, request)
                      : ask_in(device, first_slot(device), request);
    if (reply.outcome == OUTCOME_UNAVAILABLE) is_unavailable[device->ordinal] = true;
    return reply;
}

void builder_close(const Device *device) {
    Builders *own = &builders[device->ordinal];
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < MOST_BUILDERS; i++) vacate(&own->slots[i]);
    own->waits = 0;
    own->has_no_room = false;
    is_unavailable[device->ordinal] = false;
    pthread_mutex_unlock(&lock);
}
