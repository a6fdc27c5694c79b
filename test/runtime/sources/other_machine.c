// Preloaded, this makes the machine seem to have other hardware.
//
// $DEVICES replaces the OpenCL devices, which can then be listed but not opened. It is a list of
// PLATFORM,NAME,KIND,PCI_BUS; with KIND one of cpu, discrete, integrated and accelerator. What that
// does not say is answered by the first real device. $GPU_MODULE adds a render node of that driver.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

enum { PCI_ADDRESS = 0x410f, AMD_LARGEST_GROUP = 0x4031, AMD_TOPOLOGY = 0x4037, AMD_BOARD };

// Each is a platform and its one device.
typedef struct {
    void *functions;
    char platform[64], name[64], kind[16];
    cl_uint bus;
} Fake;

static Fake fakes[16];
static cl_device_id real_device;

static cl_int give(const void *bytes, size_t size, size_t room, void *answer) {
    if (size > room) return CL_INVALID_VALUE;
    memcpy(answer, bytes, size);
    return CL_SUCCESS;
}
#define GIVE(type, ...) give(&(type){__VA_ARGS__}, sizeof(type), room, answer)
#define GIVE_TEXT(text) give(text, strlen(text) + 1, room, answer)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    const char *list = getenv("DEVICES");
    cl_int error = REAL(clGetPlatformIDs)(room, platforms, count);
    if (error || !list) return error;
    REAL(clGetDeviceIDs)(*platforms, CL_DEVICE_TYPE_ALL, 1, &real_device, NULL);
    int length;
    *count = 0;
    // NOLINTNEXTLINE(cert-err34-c): a mistake in the list fails the test
    for (Fake *fake = fakes; sscanf(list, " %63[^,],%63[^,],%15[^,],%u;%n", fake->platform,
                                    fake->name, fake->kind, &fake->bus, &length) == 4;
         list += length)
        platforms[(*count)++] = (cl_platform_id)fake++;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info what, size_t room, void *answer,
                         size_t *size) {
    if (!real_device) return REAL(clGetPlatformInfo)(platform, what, room, answer, size);
    return GIVE_TEXT(((Fake *)platform)->platform);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id *devices, cl_uint *count) {
    if (!real_device) return REAL(clGetDeviceIDs)(platform, type, room, devices, count);
    *devices = (cl_device_id)platform;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void *answer,
                       size_t *size) {
    if (!real_device) return REAL(clGetDeviceInfo)(device, what, room, answer, size);
    const Fake *fake = (Fake *)device;
    int is_rocm = strstr(fake->platform, "AMD") != NULL;
    unsigned char topology[24] = {1, [21] = (unsigned char)fake->bus};
    switch (what) {
    case CL_DEVICE_NAME: return GIVE_TEXT(fake->name);
    case CL_DEVICE_TYPE:
        return GIVE(cl_device_type, *fake->kind == 'c'   ? CL_DEVICE_TYPE_CPU
                                    : *fake->kind == 'a' ? CL_DEVICE_TYPE_ACCELERATOR
                                                         : CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return GIVE(cl_uint, *fake->kind != 'd');
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return GIVE(size_t, 256);
    case CL_DEVICE_EXTENSIONS:
        return GIVE_TEXT(is_rocm ? "cl_amd_device_attribute_query"
                                 : "cl_khr_pci_bus_info cl_nv_device_attribute_query");
    case PCI_ADDRESS: return GIVE(cl_uint4, {0, fake->bus});
    case AMD_LARGEST_GROUP: return GIVE(size_t, 1024);
    case AMD_TOPOLOGY: return give(topology, sizeof topology, room, answer);
    case AMD_BOARD: return GIVE_TEXT("Radeon");
    default: return REAL(clGetDeviceInfo)(real_device, what, room, answer, size);
    }
}

int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *files) {
    if (strncmp(pattern, "/dev/", strlen("/dev/")) != 0)
        return REAL(glob)(pattern, flags, on_error, files);
    if (!getenv("GPU_MODULE") || !strstr(pattern, "renderD")) return GLOB_NOMATCH;
    return REAL(glob)("/dev/dri/renderD200", GLOB_NOCHECK, NULL, files);
}

ssize_t readlink(const char *path, char *target, size_t room) {
    if (strcmp(path, "/sys/class/drm/renderD200/device/driver") != 0)
        return REAL(readlink)(path, target, room);
    return snprintf(target, room, "../../bus/pci/drivers/%s", getenv("GPU_MODULE"));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
