// The half of the builder process (see main.c) that calls the OpenCL driver. It opens one device,
// and answers each of libcocl's requests in a thread of its own. On a GPU its context takes memory
// from the user's program, so it ends when it has been idle a while.
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "builder/builder.h"
#include "builder/log.h"

enum { IDLE_SECONDS = 10, MOST_FOUND = 64, KEPT_PROGRAMS = 8 };

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static bool has_own_cache;
static atomic_int requests_under_way;

// PoCL compiles one thing at a time anyway. The lock also guards `kept`: the last few programs,
// whose first launches are likely to be asked for next.
static pthread_mutex_t pocl_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    uint64_t id;
    cl_program program;
} kept[KEPT_PROGRAMS];

static void find_device(char **arguments) {
    cl_platform_id platforms[MOST_FOUND];
    cl_uint platform_count = 0;
    size_t index = strtoul(arguments[BUILDER_DEVICE_INDEX], NULL, 10);
    clGetPlatformIDs(MOST_FOUND, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < MOST_FOUND && !device; i++) {
        char name[1024] = "";
        cl_device_id devices[MOST_FOUND] = {0};
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
        if (strcmp(name, arguments[BUILDER_PLATFORM]) != 0) continue;
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_FOUND, devices, NULL);
        if (index >= MOST_FOUND || !devices[index]) continue;
        clGetDeviceInfo(devices[index], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
        if (strcmp(name, arguments[BUILDER_DEVICE]) != 0) continue;
        platform = platforms[i];
        device = devices[index];
    }
    has_own_cache = *arguments[BUILDER_OWN_CACHE] == '1';
}

// Not before the first request: a GPU that allows only one context must give it to the client.
static void open_device(void) {
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0};
    if (device) context = clCreateContext(properties, 1, &device, NULL, NULL, NULL);
    if (!context || !has_own_cache) return;
    queue = clCreateCommandQueue(context, device, 0, NULL);
    intercept_launches(platform);
}

static cl_program find_kept(uint64_t id) {
    return kept[id % KEPT_PROGRAMS].id == id ? kept[id % KEPT_PROGRAMS].program : NULL;
}

static void keep(uint64_t id, cl_program program) {
    cl_program former = kept[id % KEPT_PROGRAMS].program;
    // The client may be using the files that a release would delete.
    if (former && former != program && !driver_cache_is_off()) clReleaseProgram(former);
    kept[id % KEPT_PROGRAMS].id = id;
    kept[id % KEPT_PROGRAMS].program = program;
}

static Reply build(const Request *request) {
    char *log = NULL;
    cl_program program = has_own_cache ? find_kept(request->head.program_id) : NULL;
    if (!program)
        program = build_program(context, device, request->code, request->head.is_binary,
                                request->options.data, &log);
    if (!program) return (Reply){.outcome = OUTCOME_FAILED, .bytes = text_bytes(log)};
    Reply reply = {.outcome = OUTCOME_DONE, .registers = registers_in_log(log)};
    free(log);
    if (request->head.kind == REQUEST_BINARY) reply.bytes = program_binary(program);
    if (request->head.kind == REQUEST_FIRST_LAUNCH) reply = first_launch(queue, program, request);
    if (has_own_cache)
        keep(request->head.program_id, program);
    else
        clReleaseProgram(program);
    return reply;
}

static Reply answer(const Request *request) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_device);
    if (!context) return (Reply){.outcome = OUTCOME_UNAVAILABLE};
    if (request->head.kind == REQUEST_OPEN) return (Reply){.outcome = OUTCOME_DONE};
    if (has_own_cache) pthread_mutex_lock(&pocl_lock);
    Reply reply = build(request);
    if (has_own_cache) pthread_mutex_unlock(&pocl_lock);
    return reply;
}

static void *run_request(void *data) {
    int socket = (int)(intptr_t)data;
    Request request = {0};
    if (receive_request(socket, &request)) {
        Reply reply = answer(&request);
        send_reply(socket, &reply);
        free(reply.bytes.data);
    }
    free(request.code.data);
    free(request.options.data);
    free(request.kernel_name.data);
    close(socket);
    requests_under_way--;
    return NULL;
}

void serve(char **arguments) {
    find_device(arguments);
    for (int idle_seconds = 0; idle_seconds < IDLE_SECONDS;) {
        struct pollfd control = {STDIN_FILENO, POLLIN, 0};
        bool is_asked = poll(&control, 1, 1000) > 0;
        idle_seconds = is_asked || requests_under_way ? 0 : idle_seconds + 1;
        if (!is_asked) continue;
        intptr_t socket = receive_socket(STDIN_FILENO);
        if (socket < 0) return;
        pthread_t thread;
        requests_under_way++;
        if (pthread_create(&thread, NULL, run_request, (void *)socket) == 0)
            pthread_detach(thread);
        else
            run_request((void *)socket);
    }
}
