// The assembler negates a 16-bit number in a 32-bit register, and takes the result to be extended
// by its sign already, so that -32768 becomes +32768 and not itself. That affects `neg`, `abs`, and
// a `sub` from what it finds to be zero. It multiplies by -1 correctly.
//
// OpenCL C can't avoid these instructions: the driver's optimiser makes them from many others.
#include "runtime/build/mend_ptx.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPERAND " %63[^,;]"

bool ptx_needs_mending(const char *ptx) {
    return strstr(ptx, "neg.s16") || strstr(ptx, "abs.s16") || strstr(ptx, "sub.s16");
}

static void write_line(FILE *out, const char *line) {
    char to[64], a[64], b[64];
    if (sscanf(line, " neg.s16" OPERAND "," OPERAND, to, a) == 2)
        fprintf(out, "\tmul.lo.s16 %s, %s, -1;\n", to, a);
    else if (sscanf(line, " abs.s16" OPERAND "," OPERAND, to, a) == 2)
        fprintf(out, "\t{ .reg .b16 minus; mul.lo.s16 minus, %s, -1; max.s16 %s, %s, minus; }\n", a,
                to, a);
    else if (sscanf(line, " sub.s16" OPERAND "," OPERAND "," OPERAND, to, a, b) == 3)
        fprintf(out, "\tmad.lo.s16 %s, %s, -1, %s;\n", to, b, a);
    else
        fprintf(out, "%s\n", line);
}

char *mended_ptx(const char *ptx) {
    char *lines = strdup(ptx), *mended = NULL;
    size_t size;
    FILE *out = lines ? open_memstream(&mended, &size) : NULL;
    for (char *rest = lines; out && rest && *rest;) write_line(out, strsep(&rest, "\n"));
    free(lines);
    if (!out) return NULL;
    bool is_whole = !ferror(out);
    if (fclose(out) == 0 && is_whole) return mended;
    free(mended);
    return NULL;
}
