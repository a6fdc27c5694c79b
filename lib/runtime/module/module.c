// Loads and unloads modules. An image that a program registers is not read until one of its kernels
// or variables is used, and a kernel is not unpacked until it is used itself. So a program pays
// only for what it runs.
#include "runtime/build/queue.h"
#include "runtime/module/module.h"

#include "runtime/module/capability.h"
#include "runtime/module/variant.h"
#include "runtime/queue/stream.h"
#include "runtime/sharing/range.h"

#define DEFAULT_SHARED_LIMIT (48 * KIB)

List modules;

static Status explain(ImageStatus status) {
    switch (status) {
    case IMAGE_OK: return cudaSuccess;
    case IMAGE_NO_MEMORY: return cudaErrorMemoryAllocation;
    case IMAGE_FOREIGN:
        complain("this device code was built by nvcc; rebuild it with cocl");
        return cudaErrorNoKernelImageForDevice;
    case IMAGE_TOO_NEW:
        complain("this device code needs a newer libcocl than version " COCL_VERSION);
        return cudaErrorUnsupportedPtxVersion;
    default:
        complain("this device code is damaged; rebuild it");
        return cudaErrorInvalidKernelImage;
    }
}

// The allocator must know about checks before the program's first allocation, and the capability
// depends on the targets, long before the image is read.
static void read_summary(Module *module, const char *text, size_t limit) {
    ImageHeader header;
    if (!text || image_read_header(text, limit, &header) != IMAGE_OK) return;
    memory_is_checked |= header.is_checked;
    if (image_read_targets(text, limit, &module->portable_arch, &module->targets) != IMAGE_OK)
        module->targets.count = 0;
    capability_reconsider();
}

static Status list_managed(Image *image, void ***managed) {
    *managed = (void **)calloc(image->variable_count + 1, sizeof(void *));
    if (!*managed) image_release(image);
    return *managed ? cudaSuccess : cudaErrorMemoryAllocation;
}

static Status read_image(Module *module, const char *text, size_t limit) {
    TRY(explain(text ? image_read(text, limit, &module->image) : IMAGE_FOREIGN));
    return list_managed(&module->image, &module->managed);
}

static void release_managed(Module *module) {
    for (size_t i = 0; module->managed && i < module->image.variable_count; i++) {
        HostRange *range = host_find((Address)module->managed[i]);
        if (range) host_release(range);
        if (module->owns_managed) free(module->managed[i]);
        module->managed[i] = NULL;
    }
}

// Managed variables that were placed before main keep their places and values.
static Status take_alternative(Module *module, uint32_t code) {
    Image image;
    void **managed;
    TRY(explain(image_read_alternative(&module->image, code, &image)));
    TRY(list_managed(&image, &managed));
    for (size_t i = 0, same; i < module->image.variable_count; i++) {
        if (!module->managed[i] || !find_variable(&image, module->image.variables[i].name, &same))
            continue;
        managed[same] = module->managed[i];
        module->managed[i] = NULL;
    }
    release_managed(module);
    free((void *)module->managed);
    image_release(&module->image);
    module->image = image;
    module->managed = managed;
    return cudaSuccess;
}

static Status choose_code(Module *module) {
    const Image *image = &module->image;
    TRY(capability_choose_target(module));
    uint32_t code = module->target.code;
    if (code >= CODE_ALTERNATIVE) TRY(take_alternative(module, code));
    module->functions = calloc(image->kernel_count + 1, sizeof *module->functions);
    if (!module->functions) return cudaErrorMemoryAllocation;
    for (size_t i = 0; i < image->kernel_count; i++) {
        const ImageKernel *kernel = &image->kernels[i];
        Function *function = &module->functions[i];
        *function =
            (Function){.module = module,
                       .kernel = kernel,
                       .handle = handle_create(HANDLE_FUNCTION, function),
                       .max_dynamic_bytes = DEFAULT_SHARED_LIMIT -
                                            smaller(kernel->shared_bytes, DEFAULT_SHARED_LIMIT),
                       .carveout = cudaSharedmemCarveoutDefault};
        if (!function->handle) return cudaErrorMemoryAllocation;
    }
    return cudaSuccess;
}

Module *module_adopt(const char *text) {
    Module *module = calloc(1, sizeof *module);
    if (!module) return NULL;
    module->text = text;
    module->references = 1;
    read_summary(module, text, SIZE_MAX);
    list_append(&modules, &module->link);
    return module;
}

Status module_read_early(Module *module) {
    if (!module->is_read) module->status = read_image(module, module->text, SIZE_MAX);
    module->is_read = true;
    return module->status;
}

Status module_read(Module *module) {
    TRY(module_read_early(module));
    if (!module->is_chosen) module->status = choose_code(module);
    module->is_chosen = true;
    return module->status;
}

static Status allocate_managed(Module *module) {
    module->owns_managed = true;
    for (size_t i = 0; i < module->image.variable_count; i++) {
        const ImageVariable *variable = &module->image.variables[i];
        if (!(variable->flags & VARIABLE_MANAGED)) continue;
        void *host;
        if (posix_memalign(&host, ALLOCATION_ALIGNMENT, larger(variable->size, 1)) != 0)
            return cudaErrorMemoryAllocation;
        Status status = module_place_managed(module, i, host);
        if (status) {
            free(host);
            return status;
        }
    }
    module_link_managed(module);
    return cudaSuccess;
}

Status module_load(const char *text, size_t limit, Module **module) {
    REQUIRE(text);
    Module *made = module_adopt(NULL);
    if (!made) return cudaErrorMemoryAllocation;
    made->is_read = true;
    read_summary(made, text, limit);
    made->status = read_image(made, text, limit);
    Status status = module_read(made);
    if (!status) status = allocate_managed(made);
    if (status)
        module_unload(made);
    else
        *module = made;
    return status;
}

static void close_on(Module *module, Device *device) {
    for (size_t i = 0; module->functions && i < module->image.kernel_count; i++)
        variants_close(&module->functions[i], device);
    Allocation **segment = &module->segments[device->ordinal];
    if (*segment) memory_release(*segment);
    *segment = NULL;
}

void modules_close(Device *device) {
    FOR_EACH(Module, module, modules, link) close_on(module, device);
}

void module_unload(Module *module) {
    const Image *image = &module->image;
    module->text = NULL;
    module->is_unloaded = true;
    build_queue_cancel(module);
    for (int i = 0; module->is_read && i < device_count; i++) {
        streams_drain(&devices[i]);
        close_on(module, &devices[i]);
    }
    for (size_t i = 0; module->functions && i < image->kernel_count; i++)
        handle_destroy(module->functions[i].handle);
    release_managed(module);
    module_release(module);
}

// Unloading can't wait for a build or a preload, which may need the lock that dlclose holds.
void module_release(Module *module) {
    if (--module->references) return;
    for (int i = 0; module->is_read && i < device_count; i++) close_on(module, &devices[i]);
    list_remove(&module->link);
    size_t kernel_count = module->image.kernel_count;
    image_release(&module->image);
    for (size_t i = 0; module->functions && i < kernel_count; i++) {
        free((void *)module->functions[i].pointers);
        free(module->functions[i].prepared);
    }
    free(module->functions);
    free((void *)module->managed);
    free(module);
}

Status function_unpack(Function *function) {
    Module *module = function->module;
    return explain(
        image_unpack(&module->image, &module->image.kernels[function - module->functions]));
}

Status module_function(Module *module, const char *name, Function **function) {
    TRY(module_read(module));
    for (size_t i = 0; i < module->image.kernel_count; i++) {
        if (strcmp(module->image.kernels[i].name, name) != 0) continue;
        TRY(function_unpack(&module->functions[i]));
        *function = &module->functions[i];
        return cudaSuccess;
    }
    return cudaErrorSymbolNotFound;
}

bool find_variable(const Image *image, const char *name, size_t *index) {
    for (*index = 0; *index < image->variable_count; ++*index)
        if (strcmp(image->variables[*index].name, name) == 0) return true;
    return false;
}

Status module_variable(Module *module, const char *name, size_t *index) {
    TRY(module_read(module));
    return find_variable(&module->image, name, index) ? cudaSuccess : cudaErrorSymbolNotFound;
}

Status function_resolve(cudaFunction_t handle, Function **function) {
    *function = handle_object(HANDLE_FUNCTION, handle);
    return *function ? function_unpack(*function) : cudaErrorInvalidDeviceFunction;
}

const char *kernel_name_of_id(uint64_t id) {
    FOR_EACH(Module, module, modules, link) {
        for (size_t i = 0; i < module->image.kernel_count; i++)
            if (kernel_id(module->image.kernels[i].name) == id)
                return module->image.kernels[i].name;
    }
    return NULL;
}
