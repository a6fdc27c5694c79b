// Adds the test of the stop word to a kernel's source (stop_source.h). A kernel ignores what it
// wrote there itself, so all the threads of a launch take the same way, as they must if they are to
// meet at barriers.
#include "runtime/module/stop_source.h"

#include "image/abi.h"

#define STOP_OFFSET offsetof(Context, stop)

static bool write_start(FILE *text, const Variant *variant) {
    if (variant->can_fail)
        return fprintf(text,
                       "\n    , uint cocl_launch\n) {\n"
                       "    uint cocl_stop = *(global uint *)(cocl_context + %zu);\n"
                       "    if (cocl_stop && cocl_stop >> %d != cocl_launch) return;\n",
                       STOP_OFFSET, STOP_FAULT_BITS) > 0;
    // Told that the word can't change, a CPU's compiler tests it once for a whole work-group.
    const char *argument =
        variant->takes_context ? "" : "\n    , const global char *restrict cocl_context";
    return fprintf(text, "%s\n) {\n    if (*(const global uint *)(cocl_context + %zu)) return;\n",
                   argument, STOP_OFFSET) > 0;
}

// A thread that fails still comes to the kernel's end.
static bool write_end(FILE *text, uint64_t id) {
    return fprintf(
               text,
               "    uint cocl_fault = *(global uint *)(cocl_context + %zu);\n"
               "    if (cocl_fault) {\n"
               "        *(global uint *)(cocl_context + %zu) = cocl_launch << %d | cocl_fault;\n"
               "        *(global ulong *)(cocl_context + %zu) = %#llxul;\n"
               "    }\n",
               offsetof(Context, fault), STOP_OFFSET, STOP_FAULT_BITS,
               offsetof(Context, fault_kernel), (unsigned long long)id) > 0;
}

static const char opening[] = "\n) {\n";

const char *kernel_body(const char *source) {
    const char *kernel = strstr(source, "\nkernel void ");
    const char *open = kernel ? strstr(kernel, opening) : NULL;
    return open ? open + strlen(opening) : NULL;
}

bool stop_write_source(FILE *text, const char *source, const Variant *variant, uint64_t id) {
    const char *body = kernel_body(source);
    const char *close = body ? strrchr(body, '}') : NULL;
    if (!close) return false;
    const char *open = body - strlen(opening);
    return fprintf(text, "%.*s", (int)(open - source), source) >= 0 && write_start(text, variant) &&
           fprintf(text, "%.*s", (int)(close - body), body) >= 0 &&
           (!variant->can_fail || write_end(text, id)) && fputs(close, text) >= 0;
}
