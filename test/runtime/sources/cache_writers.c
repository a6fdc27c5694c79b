// Whatever happens to the processes that write the cache, a load gives a whole entry or none. Each
// check runs in a process of its own, in a folder named after it.
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../kernels/check.h"
#include "cache/cache.h"

enum { PROCESSES = 32, KEYS = 8, ENTRY_BYTES = 64 * 1024 };

static unsigned char contents[KEYS][ENTRY_BYTES];

static void store(unsigned key) { cache_store("k", (Hash){0, key}, contents[key], ENTRY_BYTES); }

static bool is_stored(unsigned key) {
    size_t size;
    unsigned char *bytes = cache_load("k", (Hash){0, key}, &size);
    if (!bytes) return false;
    CHECK(size == ENTRY_BYTES && memcmp(bytes, contents[key], size) == 0);
    free(bytes);
    return true;
}

static size_t count_files(void) {
    glob_t found = {0};
    glob("kernels/*", 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void await_success(void) {
    int status;
    CHECK(wait(&status) > 0 && status == 0);
}

// An entry that was once there stays there, even while it is being replaced.
static void killed_writers(void) {
    store(0);
    for (unsigned turn = 0; turn < PROCESSES; turn++) {
        int started[2];
        char byte = 0;
        CHECK(pipe(started) == 0);
        pid_t writer = fork();
        CHECK(writer >= 0);
        if (writer == 0) {
            CHECK(write(started[1], &byte, 1) == 1);
            for (unsigned i = 0;; i++) store(i % 2);
        }
        CHECK(read(started[0], &byte, 1) == 1);
        usleep(37 * turn);
        CHECK(kill(writer, SIGKILL) == 0 && wait(NULL) == writer);
        CHECK(is_stored(0));
        is_stored(1);
    }
}

static void crowd(bool evicts) {
    for (unsigned process = 0; process < PROCESSES; process++) {
        if (fork() != 0) continue;
        for (unsigned i = 0; i < 2 * KEYS; i++) {
            store((process + i) % KEYS);
            CHECK(is_stored((process + i) % KEYS) || evicts);
        }
        _exit(0);
    }
    for (unsigned process = 0; process < PROCESSES; process++) await_success();
}

static void many_processes(void) {
    crowd(false);
    CHECK_EQ(count_files(), KEYS);
}

static void many_processes_evicting(void) {
    setenv("COCL_CACHE_LIMIT", "200K", 1);
    crowd(true);
    store(0);
    CHECK(is_stored(0) && count_files() <= 3);
}

// A limit on a file's size cuts a write short, as a full disk does.
static void full_disk(void) {
    struct rlimit roomy, full;
    store(0);
    CHECK(getrlimit(RLIMIT_FSIZE, &roomy) == 0);
    full = (struct rlimit){ENTRY_BYTES / 2, roomy.rlim_max};
    CHECK(setrlimit(RLIMIT_FSIZE, &full) == 0);
    store(0);
    store(1);
    CHECK(setrlimit(RLIMIT_FSIZE, &roomy) == 0);
    CHECK(is_stored(0) && !is_stored(1) && count_files() == 1);
    store(1);
    CHECK(is_stored(1));
}

static void read_only(void) {
    store(0);
    CHECK(chmod("kernels", S_IRUSR | S_IXUSR) == 0);
    store(1);
    CHECK(chmod("kernels", S_IRWXU) == 0);
    CHECK(is_stored(0) && (!is_stored(1) || geteuid() == 0));
}

static void run(void (*check)(void), const char *folder) {
    if (fork() == 0) {
        CHECK(mkdir(folder, S_IRWXU) == 0 && chdir(folder) == 0);
        check();
        _exit(0);
    }
    await_success();
}
#define RUN(check) run(check, #check)

int main(void) {
    unsigned state = 1;
    for (size_t key = 0; key < KEYS; key++)
        for (size_t i = 0; i < ENTRY_BYTES; i++)
            contents[key][i] = (unsigned char)next_random(&state);
    setenv("COCL_CACHE_DIR", ".", 1);
    unsetenv("COCL_CACHE_LIMIT");
    RUN(killed_writers);
    RUN(many_processes);
    RUN(many_processes_evicting);
    RUN(full_disk);
    RUN(read_only);
    return pass();
}
