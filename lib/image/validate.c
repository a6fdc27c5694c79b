// An image (image.h) comes from a file, and may be damaged. This checks the cross-references of one
// that has just been read, so that the runtime can follow its tables without checking them again.
#include "image/abi.h"
#include "image/codec.h"

static bool within(uint64_t offset, uint64_t size, uint64_t total) {
    return offset <= total && size <= total - offset;
}

static bool source_is_valid(const Image *image, PointerSource source, uint32_t index,
                            uint32_t parameter_bytes) {
    if (source == SOURCE_PARAMETER) return within(index, sizeof(uint64_t), parameter_bytes);
    if (source == SOURCE_SEGMENT) return true;
    return index < image->variable_count && image->variables[index].flags & VARIABLE_MANAGED;
}

static bool argument_is_valid(const Image *image, const ImageKernel *kernel,
                              const ImageArgument *argument) {
    switch (argument->kind) {
    case ARGUMENT_VALUE: return within(argument->index, argument->size, kernel->parameter_bytes);
    case ARGUMENT_BUFFER:
    case ARGUMENT_OFFSET:
    case ARGUMENT_ADDRESS:
        return source_is_valid(image, argument->source, argument->index, kernel->parameter_bytes);
    case ARGUMENT_SLAB: return argument->index < SLAB_COUNT;
    default: return true;
    }
}

static bool stride_is_valid(const Image *image, const ImageStride *stride, uint32_t bytes) {
    return stride->size && stride->size <= sizeof(uint64_t) &&
           (stride->base_index == STRIDE_UNKNOWN ||
            within(stride->base_index, stride->size, bytes)) &&
           stride->factor_size <= sizeof(uint64_t) &&
           within(stride->factor_index, stride->factor_size, bytes) &&
           (stride->index == STRIDE_UNKNOWN || within(stride->index, stride->size, bytes)) &&
           (stride->pointer == STRIDE_UNKNOWN ||
            source_is_valid(image, stride->source, stride->pointer, bytes));
}

bool kernel_is_valid(const Image *image, const ImageKernel *kernel) {
    if (kernel->parameter_bytes > IMAGE_MAX_PARAMETER_BYTES) return false;
    if (kernel->is_packed && kernel->pack >= image->pack_count) return false;
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const ImageParameter *parameter = &kernel->parameters[i];
        if (!within(parameter->offset, parameter->size, kernel->parameter_bytes)) return false;
    }
    for (size_t i = 0; i < kernel->stride_count; i++)
        if (!stride_is_valid(image, &kernel->strides[i], kernel->parameter_bytes)) return false;
    for (size_t f = 0; f < kernel->form_count; f++) {
        const ImageForm *form = &kernel->forms[f];
        for (size_t i = 0; i < form->argument_count; i++)
            if (!argument_is_valid(image, kernel, &form->arguments[i])) return false;
        for (size_t i = 0; i < form->snippet_count; i++)
            if (form->snippets[i] >= image->snippet_count) return false;
    }
    return true;
}

bool image_is_valid(const Image *image) {
    uint64_t segment = image->segment_bytes;
    for (size_t i = 0; i < image->targets.count; i++)
        if (image->targets.items[i].code >= CODE_ALTERNATIVE + image->alternative_count)
            return false;
    for (size_t i = 0; i < image->data_count; i++)
        if (!within(image->data[i].offset, image->data[i].size, segment)) return false;
    for (size_t i = 0; i < image->variable_count; i++)
        if (!within(image->variables[i].offset, image->variables[i].size, segment)) return false;
    for (size_t i = 0; i < image->relocation_count; i++) {
        const ImageRelocation *relocation = &image->relocations[i];
        if (!within(relocation->offset, sizeof(uint64_t), segment) ||
            !source_is_valid(image, relocation->source, relocation->index, 0))
            return false;
    }
    for (size_t i = 0; i < image->kernel_count; i++)
        if (!kernel_is_valid(image, &image->kernels[i])) return false;
    return true;
}
