// Writes the JSON of `ir-to-opencl --signature`. A translated kernel does not have the arguments of
// its CUDA source, so a program that launches it must be told what to pass for each, and how to
// fill the buffer of device variables. docs/kernel-abi.md describes the fields.
#include "signature.h"

#include "util/tool/tool.h"

#include <inttypes.h>

enum { SIGNATURE_VERSION = 1 };

static const char *separator(size_t index) { return index ? "," : ""; }

// Which CUDA parameter, and which byte of it, a place in the parameter block is.
static void write_place(Text *json, const ImageKernel *kernel, uint32_t offset) {
    size_t i = kernel->parameter_count - 1;
    while (i > 0 && kernel->parameters[i].offset > offset) i--;
    append(json, ", \"parameter\": %zu, \"field_offset\": %u", i,
           offset - kernel->parameters[i].offset);
}

static void write_argument(Text *json, const ImageKernel *kernel, const ImageForm *form,
                           const ImageArgument *argument) {
    append(json, "{\"name\": %s, \"type\": %s, \"kind\": \"%s\"", json_string(argument->name),
           json_string(argument->type), image_argument_name(argument->kind));
    switch (argument->kind) {
    case ARGUMENT_VALUE:
        write_place(json, kernel, argument->index);
        append(json, ", \"bytes\": %u", argument->size);
        break;
    case ARGUMENT_BUFFER:
    case ARGUMENT_OFFSET:
    case ARGUMENT_ADDRESS:
        append(json, ", \"source\": \"%s\"", image_source_name(argument->source));
        if (argument->source == SOURCE_PARAMETER) write_place(json, kernel, argument->index);
        if (argument->source == SOURCE_VARIABLE)
            append(json, ", \"variable\": %u", argument->index);
        if (argument->kind != ARGUMENT_BUFFER) append(json, ", \"bytes\": 8");
        break;
    case ARGUMENT_PARAMETERS: append(json, ", \"bytes\": %u", kernel->parameter_bytes); break;
    case ARGUMENT_SHARED: append(json, ", \"bytes\": %u", kernel->shared_bytes); break;
    case ARGUMENT_SCRATCH:
        append(json, ", \"bytes\": %u, \"bytes_per_warp\": %u", form->scratch_bytes,
               form->scratch_warp_bytes);
        break;
    case ARGUMENT_SLAB: append(json, ", \"slab\": %u", argument->index); break;
    case ARGUMENT_SLAB_BASE: append(json, ", \"bytes\": 8"); break;
    default: break;
    }
    append(json, "}");
}

static void write_kernel(Text *json, const ImageKernel *kernel, const ImageForm *form) {
    append(json, "\n    {\n      \"name\": %s,\n      \"entry\": %s,\n      \"form\": \"%s\",\n",
           json_string(kernel->name), json_string(kernel->entry), image_form_name(form->kind));
    append(json, "      \"parameters\": [");
    for (size_t i = 0; i < kernel->parameter_count; i++)
        append(json, "%s\n        {\"offset\": %u, \"bytes\": %u}", separator(i),
               kernel->parameters[i].offset, kernel->parameters[i].size);
    append(json, "\n      ],\n      \"arguments\": [");
    for (size_t i = 0; i < form->argument_count; i++) {
        const ImageArgument *argument = &form->arguments[i];
        // The others exist only in builds that define a macro.
        if (argument->when != WHEN_ALWAYS && argument->when != WHEN_SHARED_IN_LOCAL) continue;
        append(json, "%s\n        ", separator(i));
        write_argument(json, kernel, form, argument);
    }
    append(json, "\n      ]\n    }");
}

static void write_segment(Text *json, const Image *image) {
    append(json, "  \"segment\": {\n    \"bytes\": %" PRIu64 ",\n    \"variables\": [",
           image->segment_bytes);
    for (size_t i = 0; i < image->variable_count; i++)
        append(json, "%s\n      {\"name\": %s, \"offset\": %" PRIu64 ", \"bytes\": %" PRIu64 "}",
               separator(i), json_string(image->variables[i].name), image->variables[i].offset,
               image->variables[i].size);
    append(json, "],\n    \"data\": [");
    for (size_t i = 0; i < image->data_count; i++) {
        append(json, "%s\n      {\"offset\": %" PRIu64 ", \"hex\": \"", separator(i),
               image->data[i].offset);
        for (uint64_t at = 0; at < image->data[i].size; at++)
            append(json, "%02x", image->data[i].bytes[at]);
        append(json, "\"}");
    }
    append(json, "],\n    \"relocations\": [");
    for (size_t i = 0; i < image->relocation_count; i++) {
        const ImageRelocation *relocation = &image->relocations[i];
        append(json,
               "%s\n      {\"offset\": %" PRIu64 ", \"source\": \"%s\", \"variable\": %u, "
               "\"addend\": %" PRId64 "}",
               separator(i), relocation->offset, image_source_name(relocation->source),
               relocation->index, relocation->addend);
    }
    append(json, "]\n  }\n");
}

const char *signature_json(const Image *image, const ImageForm *const *forms) {
    Text json = {0};
    append(&json, "{\n  \"version\": %d,\n  \"kernels\": [", SIGNATURE_VERSION);
    for (size_t i = 0; i < image->kernel_count; i++) {
        append(&json, "%s", separator(i));
        write_kernel(&json, &image->kernels[i], forms[i]);
    }
    append(&json, "\n  ],\n");
    write_segment(&json, image);
    append(&json, "}\n");
    return text_of(&json);
}
