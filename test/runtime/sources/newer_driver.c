// Preloaded, it makes the OpenCL driver report another version.
#include <dlfcn.h>
#include <stdio.h>

enum { DRIVER_VERSION = 0x102d };

int clGetDeviceInfo(void *device, unsigned what, size_t size, void *answer, size_t *written) {
    __typeof__(clGetDeviceInfo) *real = dlsym(RTLD_NEXT, "clGetDeviceInfo");
    int error = real(device, what, size, answer, written);
    if (!error && what == DRIVER_VERSION && answer) snprintf(answer, size, "99");
    return error;
}
