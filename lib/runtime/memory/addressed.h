// An addressed buffer is an OpenCL buffer whose address on the device is fixed, and known to the
// host. A kernel may reach one without taking it as an argument, if it has been declared to that
// kernel. OpenCL 1.2 has no such buffers, but two extensions and OpenCL 2.0 each offer a way.
#pragma once

#include "runtime/device/device.h"

// In order of preference. The numbers are those of the profile's real_pointers.
typedef enum {
    ADDRESSING_NONE,
    ADDRESSING_BUFFERS, // cl_ext_buffer_device_address
    ADDRESSING_USM,     // a buffer over unified shared memory that belongs to the device
    ADDRESSING_SVM,     // a buffer over coarse-grained shared virtual memory
    ADDRESSING_COUNT,
} Addressing;

enum { MOST_DECLARED = 256 };

typedef struct {
    cl_mem buffer;
    uint64_t address;
} AddressedBuffer;

// Whether the driver says that it has that way.
bool addressing_is_offered(const Device *device, Addressing way);

Status addressed_create(Device *device, Addressing way, size_t size, AddressedBuffer *made);
// No queued kernel may still have it declared, since a driver doesn't keep it alive for those.
void addressed_release(const Device *device, Addressing way, AddressedBuffer buffer);
// Sets a kernel's buffer argument to an address within such a buffer.
Status addressed_pass(const Device *device, Addressing way, cl_kernel kernel, cl_uint position,
                      uint64_t address);
// Makes the driver keep these buffers in place for the kernel's launches, until the next call.
Status addressed_declare(cl_kernel kernel, Addressing way, const AddressedBuffer *buffers,
                         size_t count);
