// The edges of lib/util and of cache eviction that whole programs seldom reach. It works in a
// temporary folder of its own.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "cache/folder.h"
#include "image/abi.h"
#include "util/files.h"
#include "util/hash.h"
#include "util/text.h"

static int failures;

static void check(bool holds, int line, const char *condition) {
    if (!holds) fprintf(stderr, "line %d: %s\n", line, condition);
    failures += !holds;
}
#define CHECK(condition) check(condition, __LINE__, #condition)

static bool holds_text(char *contents, const char *text) {
    bool is_same = contents && equal(contents, text);
    free(contents);
    return is_same;
}

static void check_reading(void) {
    static char text[4000];
    memset(text, 'x', sizeof text - 1);
    int ends[2] = {-1, -1};
    CHECK(pipe2(ends, O_CLOEXEC) == 0 && write_all(ends[1], text, strlen(text)) &&
          close(ends[1]) == 0);
    CHECK(holds_text(read_and_close(ends[0], NULL), text));
    CHECK(holds_text(read_file("/dev/zero", NULL), ""));
    CHECK(!read_file(".", NULL) && errno == EISDIR);
    CHECK(!read_file("absent", NULL) && errno == ENOENT);
}

static void check_writing(void) {
    CHECK(make_folders("a/b", S_IRWXU) && write_file("a/b/file", "text", 4));
    CHECK(holds_text(read_file("a/b/file", NULL), "text"));
    CHECK(!make_folders("a/b/file", S_IRWXU));
    // To write past the limit would raise SIGXFSZ.
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, before.rlim_max});
    bool is_refused = !write_file("large", "text", 4) && errno == EFBIG;
    setrlimit(RLIMIT_FSIZE, &before);
    CHECK(is_refused && !exists("large"));
}

static void check_eviction(void) {
    const char *names[] = {"other", "old.bin", "middle.bin", "new.bin"};
    for (int i = 0; i < 4; i++)
        CHECK(write_file(names[i], "0123456789", 10) &&
              utimensat(AT_FDCWD, names[i], (struct timespec[]){{i, 0}, {i, 0}}, 0) == 0);
    evict_oldest(".", "*.bin", SIZE_MAX, 2);
    CHECK(!exists("old.bin") && exists("middle.bin"));
    evict_oldest(".", "*.bin", 19, SIZE_MAX);
    CHECK(!exists("middle.bin") && exists("new.bin") && exists("other"));
}

static uint64_t hash_of_pair(const char *a, const char *b) {
    return hash_text(hash_text(HASH_START, a), b).low;
}

static void check_hashes(void) {
    CHECK(hash_of_pair("ab", "c") != hash_of_pair("a", "bc"));
    CHECK(hash_of_pair("a", "") != hash_of_pair("", "a"));
    CHECK(kernel_id("a") == 0xaf63dc4c8601ec8c); // released images hold these
}

int main(void) {
    char folder[PATH_MAX];
    if (!make_temporary_folder(folder) || chdir(folder) != 0) return 1;
    check_reading();
    check_writing();
    check_eviction();
    check_hashes();
    remove_tree(folder);
    CHECK(!exists(folder));
    return failures != 0;
}
