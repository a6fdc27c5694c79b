// Makes, releases and declares addressed buffers (addressed.h). Each is an ordinary cl_mem to
// transfers and libraries, whichever way it was made.
#include "runtime/memory/addressed.h"

// OpenCL 1.2's headers lack these, and so may the loader. All but the first came together.
#define OPTIONAL __attribute__((weak, visibility("default")))
OPTIONAL cl_mem clCreateBufferWithProperties(cl_context, const cl_ulong *, cl_mem_flags, size_t,
                                             void *, cl_int *);
OPTIONAL void *clSVMAlloc(cl_context, cl_bitfield, size_t, cl_uint);
OPTIONAL void clSVMFree(cl_context, void *);
OPTIONAL cl_int clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void *);
OPTIONAL cl_int clSetKernelExecInfo(cl_kernel, cl_uint, size_t, const void *);

enum { PROPERTY_HAS_ADDRESS = 0x5000, QUERY_ADDRESS = 0x5001, USES_DEVICE_USM = 0x4201 };
static const cl_uint declarations[ADDRESSING_COUNT] = {
    [ADDRESSING_BUFFERS] = 0x5002, // CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT
    [ADDRESSING_USM] = 0x4203,     // CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL
    [ADDRESSING_SVM] = 0x11b6,     // CL_KERNEL_EXEC_INFO_SVM_PTRS
};

// Joined slabs must be a multiple of 256 bytes apart. A driver may refuse so much alignment.
enum { WANTED_ALIGNMENT = 4096 };

typedef struct {
    bool is_found;
    cl_int(CL_API_CALL *pass_address)(cl_kernel, cl_uint, cl_ulong);
    void *(CL_API_CALL *allocate_usm)(cl_context, cl_device_id, const cl_ulong *, size_t, cl_uint,
                                      cl_int *);
    cl_int(CL_API_CALL *free_usm)(cl_context, void *);
    cl_int(CL_API_CALL *pass_usm)(cl_kernel, cl_uint, const void *);
} Extensions;

static const Extensions *extensions_of(const Device *device) {
    static Extensions all[MAX_DEVICES];
    Extensions *own = &all[device->ordinal];
    if (own->is_found) return own;
    own->is_found = true;
#define FIND(field, name)                                                                          \
    *(void **)&own->field = clGetExtensionFunctionAddressForPlatform(device->info.platform, name)
    FIND(pass_address, "clSetKernelArgDevicePointerEXT");
    FIND(allocate_usm, "clDeviceMemAllocINTEL");
    FIND(free_usm, "clMemFreeINTEL");
    FIND(pass_usm, "clSetKernelArgMemPointerINTEL");
    return own;
}

bool addressing_is_offered(const Device *device, Addressing way) {
    const DeviceInfo *info = &device->info;
    if (!clSetKernelExecInfo || info->address_bits < 64) return false;
    if (way == ADDRESSING_SVM) return info->has_svm;
    if (way == ADDRESSING_BUFFERS)
        return info->has_buffer_addresses && clCreateBufferWithProperties &&
               extensions_of(device)->pass_address;
    const Extensions *usm = info->has_usm ? extensions_of(device) : NULL;
    return usm && usm->allocate_usm && usm->free_usm && usm->pass_usm;
}

static void *allocate_shared(const Device *device, Addressing way, size_t size, cl_uint alignment) {
    if (way == ADDRESSING_SVM)
        return clSVMAlloc(device->context, CL_MEM_READ_WRITE, size, alignment);
    return extensions_of(device)->allocate_usm(device->context, device->info.id, NULL, size,
                                               alignment, NULL);
}

static void create_over_shared(Device *device, Addressing way, size_t size, AddressedBuffer *made) {
    void *shared = allocate_shared(device, way, size, WANTED_ALIGNMENT);
    if (!shared) shared = allocate_shared(device, way, size, 0);
    made->address = (uintptr_t)shared;
    if (shared) device_create_buffer(device, CL_MEM_USE_HOST_PTR, size, shared, &made->buffer);
}

static void create_with_address(Device *device, size_t size, AddressedBuffer *made) {
    static const cl_ulong properties[] = {PROPERTY_HAS_ADDRESS, CL_TRUE, 0};
    device->buffers_version++;
    made->buffer = clCreateBufferWithProperties(device->context, properties, CL_MEM_READ_WRITE,
                                                size, NULL, NULL);
    if (made->buffer)
        clGetMemObjectInfo(made->buffer, QUERY_ADDRESS, sizeof made->address, &made->address, NULL);
}

Status addressed_create(Device *device, Addressing way, size_t size, AddressedBuffer *made) {
    *made = (AddressedBuffer){0};
    if (way == ADDRESSING_BUFFERS)
        create_with_address(device, size, made);
    else
        create_over_shared(device, way, size, made);
    if (made->buffer && made->address) return cudaSuccess;
    addressed_release(device, way, *made);
    *made = (AddressedBuffer){0};
    return cudaErrorMemoryAllocation;
}

void addressed_release(const Device *device, Addressing way, AddressedBuffer buffer) {
    void *shared = (void *)(uintptr_t)buffer.address;
    if (buffer.buffer) clReleaseMemObject(buffer.buffer);
    if (shared && way == ADDRESSING_USM) extensions_of(device)->free_usm(device->context, shared);
    if (shared && way == ADDRESSING_SVM) clSVMFree(device->context, shared);
}

Status addressed_pass(const Device *device, Addressing way, cl_kernel kernel, cl_uint position,
                      uint64_t address) {
    if (way == ADDRESSING_BUFFERS)
        return status_of(extensions_of(device)->pass_address(kernel, position, address));
    const void *shared = (void *)(uintptr_t)address;
    return status_of(way == ADDRESSING_SVM
                         ? clSetKernelArgSVMPointer(kernel, position, shared)
                         : extensions_of(device)->pass_usm(kernel, position, shared));
}

Status addressed_declare(cl_kernel kernel, Addressing way, const AddressedBuffer *buffers,
                         size_t count) {
    uint64_t addresses[MOST_DECLARED];
    for (size_t i = 0; i < count; i++) addresses[i] = buffers[i].address;
    const cl_bool yes = CL_TRUE;
    if (way == ADDRESSING_USM)
        TRY(status_of(clSetKernelExecInfo(kernel, USES_DEVICE_USM, sizeof yes, &yes)));
    return status_of(
        clSetKernelExecInfo(kernel, declarations[way], count * sizeof *addresses, addresses));
}
