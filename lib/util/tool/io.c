// Turns the results of util/files.h's readers and writers into what the command-line tools want:
// contents as a Text, and a failure as a message and an exit.
#include "util/tool/io.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool try_read(const char *path, Text *contents) {
    size_t size = 0;
    char *bytes = read_file(path, &size);
    if (bytes) *contents = (Text){bytes, size, size + 1};
    return bytes;
}

Text read_whole(const char *path) {
    Text contents = {0};
    if (!try_read(path, &contents)) die("can't read %s: %s", path, strerror(errno));
    return contents;
}

void write_whole(const char *path, const char *bytes, size_t length) {
    if (path && !equal(path, "-")) {
        if (!write_file(path, bytes, length)) die("can't write %s: %s", path, strerror(errno));
    } else if (fflush(stdout) != 0 || !write_all(STDOUT_FILENO, bytes, length)) {
        die("can't write the output: %s", strerror(errno));
    }
}

void write_text(const char *path, const char *text) { write_whole(path, text, strlen(text)); }
