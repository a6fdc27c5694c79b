// The ir-to-opencl command, which runs the translator (lib/ir2cl) by itself. It reads CUDA device
// code as LLVM IR and writes self-contained OpenCL C 1.2, with one form of each kernel, for
// programs that launch kernels through OpenCL without libcocl. It can also list the kernels,
// describe their arguments, or show the IR after any pass.
#include "signature.h"

#include "util/tool/io.h"
#include "ir2cl/ir2cl.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "usage: ir-to-opencl --inputfile FILE --outputfile FILE [--kernelname NAME] [options]\n"
    "Translates CUDA device code, as LLVM IR (.ll or .bc), to OpenCL C 1.2.\n"
    "\n"
    "  --inputfile FILE    the IR\n"
    "  --outputfile FILE   where to write the OpenCL C; - is standard output\n"
    "  --kernelname NAME   only this kernel, by its mangled or its plain name\n"
    "  --list              print the kernels' names\n"
    "  --signature         print each kernel's OpenCL arguments, as JSON\n"
    "  --form FORM         direct, native, resumable or lanes, for the kernels that have it;\n"
    "                      the default is the cheapest that runs on any device\n"
    "  --check             check every access; only libcocl can launch the result\n"
    "  --print-after PASS  print the IR to standard error after this pass\n"
    "  --help, --version\n";

typedef struct {
    const char *input, *output, *form;
    bool lists, signs;
    TranslateOptions translation;
} CommandLine;

static const struct option flags[] = {
    {"inputfile", required_argument, NULL, 'i'},
    {"outputfile", required_argument, NULL, 'o'},
    {"kernelname", required_argument, NULL, 'k'},
    {"form", required_argument, NULL, 'f'},
    {"print-after", required_argument, NULL, 'p'},
    {"list", no_argument, NULL, 'l'},
    {"signature", no_argument, NULL, 's'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {"check", no_argument, NULL, 'c'},
    {0},
};

static bool is_form(const char *name) {
    for (FormKind kind = FORM_DIRECT; kind <= FORM_LANES; kind++)
        if (equal(name, image_form_name(kind))) return true;
    return false;
}

static CommandLine read_flags(int count, char **words) {
    CommandLine request = {0};
    for (int flag; (flag = getopt_long(count, words, ":", flags, NULL)) != -1;) {
        switch (flag) {
        case 'i': request.input = optarg; break;
        case 'o': request.output = optarg; break;
        case 'k': request.translation.kernel = optarg; break;
        case 'f':
            request.form = optarg;
            request.translation.all_forms = true;
            break;
        case 'p': request.translation.print_after = optarg; break;
        case 'c': request.translation.check = true; break;
        case 'l': request.lists = true; break;
        case 's': request.signs = true; break;
        case 'h': fputs(help, stdout); exit(0);
        case 'v': puts("ir-to-opencl " COCL_VERSION); exit(0);
        case ':': die("%s needs a value", words[optind - 1]);
        default: die("unknown flag '%s'; see --help", words[optind - 1]);
        }
    }
    if (optind < count) die("unexpected '%s'; see --help", words[optind]);
    if (!request.input) die("--inputfile is missing; see --help");
    if (!request.output && !request.lists && !request.signs && !request.translation.print_after)
        die("--outputfile is missing; see --help");
    if (request.form && !is_form(request.form))
        die("no form is named '%s'; the forms are direct, native, resumable and lanes",
            request.form);
    return request;
}

static const ImageForm *choose_form(const ImageKernel *kernel, const char *wanted) {
    for (size_t i = 0; wanted && i < kernel->form_count; i++)
        if (equal(image_form_name(kernel->forms[i].kind), wanted)) return &kernel->forms[i];
    const ImageForm *form = kernel->forms;
    uint32_t needs = FORM_NEEDS_PTX | FORM_NEEDS_REAL_WARPS | FORM_NEEDS_ROW_WARPS | FORM_SUITS_CPU;
    while (form->kind == FORM_LANES || form->flags & needs) form++;
    return form;
}

static const char *join_source(const Image *image, const ImageForm *const *forms) {
    Text source = {0};
    bool *is_written = NEW(bool, image->snippet_count);
    for (size_t k = 0; k < image->kernel_count; k++) {
        for (size_t i = 0; i < forms[k]->snippet_count; i++) {
            uint32_t snippet = forms[k]->snippets[i];
            if (!is_written[snippet]) append(&source, "%s", image->snippets[snippet]);
            is_written[snippet] = true;
        }
    }
    for (size_t k = 0; k < image->kernel_count; k++) append(&source, "%s", forms[k]->text);
    return text_of(&source);
}

int main(int count, char **words) {
    CommandLine request = read_flags(count, words);
    LLVMModuleRef module = ir2cl_read(request.input);
    for (const char **name = ir2cl_kernel_names(module); request.lists && *name; name++)
        write_text("-", format("%s\n", *name));
    if (!request.output && !request.signs && !request.translation.print_after) return 0;

    Image *image = ir2cl_translate(module, &request.translation);
    if (image_unpack_all(image) != IMAGE_OK) die("out of memory");
    if (!image->kernel_count && !request.translation.print_after)
        die("%s has no kernel", request.input);
    const ImageForm **forms = NEW(const ImageForm *, image->kernel_count);
    for (size_t i = 0; i < image->kernel_count; i++)
        forms[i] = choose_form(&image->kernels[i], request.form);
    if (request.output) write_text(request.output, join_source(image, forms));
    if (request.signs) write_text("-", signature_json(image, forms));
    return 0;
}
