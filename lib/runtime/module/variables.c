// A module's variables. Those on the device share one allocation, the segment, which is made from
// the image's data and relocations. Managed ones live in host memory, and take their first values
// from the same data without any device being started.
#include "runtime/module/module.h"
#include "runtime/transfer/transfer.h"

// Copies the first contents of part of the segment, before relocation.
static void read_data(const Image *image, uint64_t offset, size_t size, unsigned char *to) {
    for (size_t i = 0; i < image->data_count; i++) {
        const ImageData *run = &image->data[i];
        size_t first = larger(run->offset, offset),
               end = smaller(run->offset + run->size, offset + size);
        if (first < end)
            memcpy(to + (first - offset), run->bytes + (first - run->offset), end - first);
    }
}

Status module_place_managed(Module *module, size_t index, void *host) {
    const ImageVariable *variable = &module->image.variables[index];
    if (module->managed[index] || !variable->size) return cudaSuccess;
    TRY(host_register(RANGE_VARIABLE, host, variable->size, cudaMemAttachGlobal));
    module->managed[index] = host;
    memset(host, 0, variable->size);
    read_data(&module->image, variable->offset, variable->size, host);
    return cudaSuccess;
}

static Address relocated(const Module *module, const ImageRelocation *relocation, Address segment) {
    Address base = relocation->source == SOURCE_SEGMENT
                       ? segment
                       : (Address)module->managed[relocation->index];
    return base + (Address)relocation->addend;
}

// A pointer to the segment gets its value when the first segment is made. By then the program may
// have stored something else there, which stays.
static void relocate_managed(Module *module, PointerSource source, Address segment) {
    const Image *image = &module->image;
    for (size_t v = 0; v < image->variable_count; v++) {
        const ImageVariable *variable = &image->variables[v];
        for (size_t r = 0; module->managed[v] && r < image->relocation_count; r++) {
            const ImageRelocation *relocation = &image->relocations[r];
            if (relocation->source != source ||
                !range_contains(variable->offset, variable->size, relocation->offset,
                                sizeof(Address)))
                continue;
            char *slot = (char *)module->managed[v] + (relocation->offset - variable->offset);
            Address value = relocated(module, relocation, segment), unset = 0;
            if (memcmp(slot, &unset, sizeof unset) == 0) memcpy(slot, &value, sizeof value);
        }
    }
}

void module_link_managed(Module *module) { relocate_managed(module, SOURCE_VARIABLE, 0); }

static size_t initialised_bytes(const Image *image) {
    size_t end = 0;
    for (size_t i = 0; i < image->data_count; i++)
        end = larger(end, image->data[i].offset + image->data[i].size);
    for (size_t i = 0; i < image->relocation_count; i++)
        end = larger(end, image->relocations[i].offset + sizeof(Address));
    return end;
}

static Status initialise(const Module *module, const Allocation *segment) {
    const Image *image = &module->image;
    size_t size = initialised_bytes(image);
    if (size < segment->size) TRY(fill_zero_now(segment));
    if (size == 0) return cudaSuccess;
    unsigned char *bytes = calloc(1, size);
    if (!bytes) return cudaErrorMemoryAllocation;
    read_data(image, 0, size, bytes);
    for (size_t i = 0; i < image->relocation_count; i++) {
        Address value = relocated(module, &image->relocations[i], segment->address);
        memcpy(bytes + image->relocations[i].offset, &value, sizeof value);
    }
    cl_command_queue queue = segment->device->utility;
    Place to = place_in(segment->slab, segment->address);
    Status status = status_of(
        clEnqueueWriteBuffer(queue, to.buffer, CL_TRUE, to.offset, size, bytes, 0, NULL, NULL));
    free(bytes);
    return status ? status : device_waited(segment->device, clFinish(queue));
}

Status module_segment(Module *module, Device *device, Address *address) {
    Allocation **segment = &module->segments[device->ordinal];
    if (!*segment) {
        Allocation *made;
        TRY(memory_allocate(device, module->image.segment_bytes, ALLOCATION_INTERNAL, &made));
        Status status = initialise(module, made);
        if (status) {
            memory_release(made);
            return status;
        }
        *segment = made;
        relocate_managed(module, SOURCE_SEGMENT, made->address);
    }
    *address = (*segment)->address;
    return cudaSuccess;
}

Status module_variable_address(Module *module, Device *device, size_t index, Address *address) {
    TRY(module_segment(module, device, address));
    *address = module->managed[index] ? (Address)module->managed[index]
                                      : *address + module->image.variables[index].offset;
    return cudaSuccess;
}
