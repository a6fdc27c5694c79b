// A command line is read or refused, and words survive being quoted. The input is the line, then a
// NUL and the text of every option file.
#include "target.h"

#include "../../../cmd/cocl/architectures.h"
#include "../../../cmd/cocl/files.h"
#include "../../../cmd/cocl/installation.h"
#include "../../../cmd/cocl/options.h"
#include "../../../cmd/cocl/process.h"
#include "util/tool/io.h"

#include <setjmp.h>
#include <string.h>

static jmp_buf refused;
static const char *option_file;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap fixes these names.
_Noreturn void __wrap_die(const char *pattern, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, pattern);
    append_list(&message, pattern, arguments);
    va_end(arguments);
    REQUIRE(message.length > 0);
    longjmp(refused, 1);
}
// NOLINTEND(bugprone-reserved-identifier)

bool exists(const char *path) { return starts_with(path, "/"); }

// With -arch=native, this leaves no program to ask.
const char *installed(const char *relative_path) { return relative_path; }

bool ask_process(Words command, const char **messages) {
    (void)command;
    *messages = "";
    return false;
}

bool try_read(const char *path, Text *contents) {
    *contents = read_whole(path);
    return true;
}

Text read_whole(const char *path) {
    (void)path;
    Text text = {0};
    append(&text, "%s", option_file);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *line = copy_text((const char *)data, size);
    option_file = strlen(line) < size ? line + strlen(line) + 1 : "";
    if (setjmp(refused)) return 0;
    Words words = split_words(format("cocl %s", line)), again = split_words(quote_words(words));
    REQUIRE(again.count == words.count);
    EACH(word, words) REQUIRE(equal(word, again.items[word_index]));
    Options options = parse_options((int)words.count, (char **)words.items);
    REQUIRE(portable_architecture(&options) >= 10);
    return 0;
}
