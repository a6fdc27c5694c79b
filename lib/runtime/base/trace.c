// Writes the Trace Event Format, a JSON array that Perfetto opens, as things happen. Host threads
// are rows of the process; each device is a process of its own with a row for each stream.
#include "runtime/base/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "runtime/base/settings.h"
#include "util/text.h"

enum { NAME_BYTES = 512, FIRST_DEVICE_PID = 1 << 23 };

typedef struct {
    uint64_t calls, nanoseconds;
    char name[NAME_BYTES];
} Total;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool recording;
static FILE *file;
static pid_t owner;
static bool named_devices[MAX_DEVICES];
static Total **totals;
static size_t total_count;
static void *totals_by_name;

uint64_t host_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

// "%p" in the path stands for the process id, which keeps the ranks of an MPI job apart.
static void open_file(const char *pattern) {
    char path[PATH_MAX];
    const char *mark = strstr(pattern, "%p");
    if (mark)
        snprintf(path, sizeof path, "%.*s%d%s", (int)(mark - pattern), pattern, owner, mark + 2);
    else
        snprintf(path, sizeof path, "%s", pattern);
    file = fopen(path, "we");
    if (!file) {
        complain("can't write the trace to %s: %s", path, strerror(errno));
        return;
    }
    fprintf(file,
            "[{\"ph\":\"M\",\"pid\":%d,\"name\":\"process_name\",\"args\":{\"name\":\"Host\"}}",
            owner);
    fflush(file);
}

static void start(void) {
    owner = getpid();
    if (settings()->trace_file) open_file(settings()->trace_file);
    recording = file || settings()->profile;
}

bool trace_is_recording(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    return recording;
}

void trace_set_recording(bool on) {
    trace_is_recording();
    recording = on && (settings()->trace_file || settings()->profile);
}

static void open_record(char phase, const char *category, const char *name, int pid, uint64_t row,
                        uint64_t time) {
    fprintf(file, ",\n{\"ph\":\"%c\",\"pid\":%d,\"tid\":%" PRIu64, phase, pid, row);
    fprintf(file, ",\"ts\":%" PRIu64 ".%03" PRIu64 ",\"cat\":", time / 1000, time % 1000);
    write_json_string(file, category);
    fputs(",\"name\":", file);
    write_json_string(file, name);
}

// Each record is flushed, so that a forked child has none to write again and a crash loses none.
static void close_record(void) {
    fputc('}', file);
    fflush(file);
}

void trace_host(char phase, const char *category, const char *name, uint64_t id) {
    if (!trace_is_recording() || getpid() != owner) return;
    pthread_mutex_lock(&lock);
    if (file) {
        open_record(phase, category, name, owner, (uint64_t)gettid(), host_clock());
        if (id) fprintf(file, ",\"id\":%" PRIu64, id);
        close_record();
    }
    pthread_mutex_unlock(&lock);
}

static void write_name(const char *what, int pid, uint64_t row, const char *name) {
    open_record('M', "", what, pid, row, 0);
    fputs(",\"args\":{\"name\":", file);
    write_json_string(file, name);
    fputc('}', file);
    close_record();
}

void trace_name_row(int ordinal, uint64_t row, const char *name) {
    trace_is_recording();
    if (!name || getpid() != owner) return;
    pthread_mutex_lock(&lock);
    if (file)
        write_name("thread_name", ordinal >= 0 ? FIRST_DEVICE_PID + ordinal : owner, row, name);
    pthread_mutex_unlock(&lock);
}

static void write_span(int ordinal, const char *device_name, uint64_t row, const char *category,
                       const char *name, const char *details, uint64_t begin, uint64_t duration) {
    if (!named_devices[ordinal])
        write_name("process_name", FIRST_DEVICE_PID + ordinal, 0, device_name);
    named_devices[ordinal] = true;
    open_record('X', category, name, FIRST_DEVICE_PID + ordinal, row, begin);
    fprintf(file, ",\"dur\":%" PRIu64 ".%03" PRIu64, duration / 1000, duration % 1000);
    if (*details) fprintf(file, ",\"args\":{%s}", details);
    close_record();
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Total *)a)->name, ((const Total *)b)->name);
}

static Total *total_like(const Total *key) {
    Total **found = (Total **)tfind(key, &totals_by_name, compare_names);
    if (found) return *found;
    Total **grown = (Total **)realloc((void *)totals, (total_count + 1) * sizeof(Total *));
    if (!grown) return NULL;
    totals = grown;
    Total *total = malloc(sizeof *total);
    if (!total) return NULL;
    *total = *key;
    tsearch(total, &totals_by_name, compare_names);
    return totals[total_count++] = total;
}

void trace_span(int ordinal, const char *device_name, uint64_t row, const char *category,
                const char *name, const char *details, uint64_t begin, uint64_t duration) {
    Total key = {0};
    readable_name(name, key.name, sizeof key.name);
    pthread_mutex_lock(&lock);
    if (file) write_span(ordinal, device_name, row, category, key.name, details, begin, duration);
    Total *total = settings()->profile ? total_like(&key) : NULL;
    if (total) {
        total->calls++;
        total->nanoseconds += duration;
    }
    pthread_mutex_unlock(&lock);
}

static int longest_first(const void *a, const void *b) {
    uint64_t x = (*(Total *const *)a)->nanoseconds, y = (*(Total *const *)b)->nanoseconds;
    return (x < y) - (x > y);
}

static void print_profile(void) {
    uint64_t sum = 1;
    for (size_t i = 0; i < total_count; i++) sum += totals[i]->nanoseconds;
    qsort((void *)totals, total_count, sizeof(Total *), longest_first);
    fprintf(stderr, "%6s %12s %9s %12s  %s\n", "share", "total ms", "calls", "mean us", "name");
    for (size_t i = 0; i < total_count; i++) {
        const Total *total = totals[i];
        double time = (double)total->nanoseconds;
        fprintf(stderr, "%5.1f%% %12.3f %9" PRIu64 " %12.2f  %s\n", 100 * time / (double)sum,
                time / 1e6, total->calls, time / 1e3 / (double)total->calls, total->name);
    }
}

// A destructor runs after every exit handler, and so after the runtime's last wait.
__attribute__((destructor)) static void finish(void) {
    if (getpid() != owner) return;
    pthread_mutex_lock(&lock);
    if (file) {
        fputs("]\n", file);
        if (fclose(file) != 0) complain("can't finish the trace: %s", strerror(errno));
        file = NULL;
    }
    if (total_count) print_profile();
    pthread_mutex_unlock(&lock);
}
