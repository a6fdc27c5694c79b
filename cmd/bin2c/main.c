// bin2c prints a file as a C array. CUDA's toolkit has such a program, and builds use it to put
// a compiled module into their own program. This one takes the same options.
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "util/tool/io.h"

static const char usage[] =
    "usage: bin2c [OPTIONS] FILE\n"
    "Prints the file as a C array.\n\n"
    "  -n, --name NAME       the array's name; imageBytes by default\n"
    "  -t, --type TYPE       char (the default), short, int or longlong\n"
    "  -c, --const           make it const\n"
    "  -st, --static         make it static\n"
    "  -p, --padd BYTE,...   add these bytes at the end\n"
    "  -l, --length          also define NAMELength, its count of elements\n"
    "  -a, --alignment N     align it to N bytes\n"
    "  -s, --section NAME    put it in this section\n"
    "  --stdint              call a longlong uint64_t\n";

typedef struct {
    const char *name, *spelling;
    size_t size;
} ElementType;

static const ElementType types[] = {
    {"char", "unsigned char", 1},
    {"short", "unsigned short", 2},
    {"int", "unsigned int", 4},
    {"longlong", "unsigned long long", 8},
};

typedef struct {
    const char *name, *path;
    ElementType type;
    Text padding, attributes;
    bool is_const, is_static, has_length, uses_stdint;
} Request;

static ElementType type_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0) return types[i];
    die("'%s' is not char, short, int or longlong", name);
}

static unsigned long number(const char *text, unsigned long most) {
    char *end;
    unsigned long value = strtoul(text, &end, 0);
    if (end == text || *end || value > most) die("'%s' is not a number up to %lu", text, most);
    return value;
}

static void add_padding(Text *padding, char *list) {
    for (const char *item; (item = strsep(&list, ","));)
        append_bytes(padding, &(char){(char)number(item, UINT8_MAX)}, 1);
}

static Request read_options(int count, char **words) {
    static const struct option options[] = {
        {"name", 1, NULL, 'n'},
        {"type", 1, NULL, 't'},
        {"const", 0, NULL, 'c'},
        {"static", 0, NULL, 'S'},
        {"st", 0, NULL, 'S'},
        {"padd", 1, NULL, 'p'},
        {"length", 0, NULL, 'l'},
        {"alignment", 1, NULL, 'a'},
        {"section", 1, NULL, 's'},
        {"stdint", 0, NULL, 'I'},
        {"help", 0, NULL, 'h'},
        {"version", 0, NULL, 'V'},
        {0},
    };
    Request request = {.name = "imageBytes", .type = types[0]};
    for (int letter;
         (letter = getopt_long_only(count, words, "n:t:cp:la:s:hV", options, NULL)) != -1;) {
        switch (letter) {
        case 'n': request.name = optarg; break;
        case 't': request.type = type_named(optarg); break;
        case 'c': request.is_const = true; break;
        case 'S': request.is_static = true; break;
        case 'p': add_padding(&request.padding, optarg); break;
        case 'l': request.has_length = true; break;
        case 'I': request.uses_stdint = true; break;
        case 'a':
            append(&request.attributes, " __attribute__((aligned(%lu)))", number(optarg, 1 << 28));
            break;
        case 's':
            append(&request.attributes, " __attribute__((section(%s)))", json_string(optarg));
            break;
        case 'h': write_text(NULL, usage); exit(0);
        case 'V': write_text(NULL, "bin2c of cocl " COCL_VERSION "\n"); exit(0);
        default: die("bin2c --help lists the options");
        }
    }
    if (optind != count - 1) die("name one file; bin2c --help says more");
    request.path = words[optind];
    if (request.uses_stdint && request.type.size == 8) request.type.spelling = "uint64_t";
    return request;
}

// Elements are little-endian, and zeros complete the last.
static void print_elements(Text bytes, size_t size) {
    for (size_t at = 0; at < bytes.length; at += size) {
        uint64_t element = 0;
        for (size_t i = 0; i < size && at + i < bytes.length; i++)
            element |= (uint64_t)(unsigned char)bytes.chars[at + i] << 8 * i;
        bool is_last = at + size >= bytes.length;
        printf("0x%0*" PRIx64 "%s%s", 2 * (int)size, element, size == 8 ? "ULL" : "",
               is_last                 ? "\n"
               : (at + size) % 16 == 0 ? ",\n"
                                       : ",");
    }
}

int main(int count, char **words) {
    Request request = read_options(count, words);
    Text bytes = read_whole(request.path);
    append_bytes(&bytes, text_of(&request.padding), request.padding.length);
    size_t size = request.type.size;

    if (request.has_length || request.uses_stdint) printf("#include <stdint.h>\n\n");
    printf("#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    printf("%s%s%s %s[]%s = {\n", request.is_static ? "static " : "",
           request.is_const ? "const " : "", request.type.spelling, request.name,
           text_of(&request.attributes));
    print_elements(bytes, size);
    printf("};\n\n");
    if (request.has_length)
        printf("uint32_t %sLength = %zu;\n\n", request.name, round_up(bytes.length, size) / size);
    printf("#ifdef __cplusplus\n}\n#endif\n");
    if (fflush(stdout) != 0 || ferror(stdout)) die("can't write the array");
    return 0;
}
