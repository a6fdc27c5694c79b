// The string functions that Clang calls for built-ins such as __builtin_strlen, which
// std::string_view and std::char_traits use.
#include <stddef.h>

// They read the program's memory and not cocl's, which a section tells link_support.
#define OF_PROGRAM __attribute__((section("program")))

OF_PROGRAM size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

OF_PROGRAM int memcmp(const void *first, const void *second, size_t bytes) {
    const unsigned char *a = first, *b = second;
    for (size_t i = 0; i < bytes; i++)
        if (a[i] != b[i]) return a[i] - b[i];
    return 0;
}

OF_PROGRAM void *memchr(const void *memory, int byte, size_t bytes) {
    unsigned char *at = (unsigned char *)memory;
    for (size_t i = 0; i < bytes; i++)
        if (at[i] == (unsigned char)byte) return at + i;
    return NULL;
}
