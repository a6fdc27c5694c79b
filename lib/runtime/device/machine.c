// Looks for GPUs in /dev and /sys, and through Vulkan (machine.h).
#include "runtime/device/machine.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "util/text.h"

static bool belongs_to(const char *node, const char *module) {
    char link[PATH_MAX], target[PATH_MAX] = "";
    snprintf(link, sizeof link, "/sys/class/drm/%s/device/driver", basename(node));
    return readlink(link, target, sizeof target - 1) > 0 && equal(basename(target), module);
}

bool machine_has_device(const char *pattern, const char *module) {
    glob_t files;
    if (glob(pattern, GLOB_NOSORT, NULL, &files) != 0) return false;
    bool has = !module;
    for (size_t i = 0; !has && i < files.gl_pathc; i++) has = belongs_to(files.gl_pathv[i], module);
    globfree(&files);
    return has;
}

// As much of Vulkan 1.0 as that takes, so that cocl builds without its headers.
enum { INSTANCE_CREATE_INFO = 1, INTEGRATED_GPU = 1, DISCRETE_GPU = 2, MOST_VULKAN_DEVICES = 16 };

typedef struct {
    int type;
    const void *next;
    uint32_t flags;
    const void *application;
    uint32_t layer_count;
    const void *layers;
    uint32_t extension_count;
    const void *extensions;
} InstanceCreateInfo;

typedef struct {
    uint32_t api_version, driver_version, vendor, device, type;
    uint64_t rest[128];
} PhysicalDeviceProperties;

// The library stays loaded, as drivers must.
bool machine_has_vulkan_gpu(void) {
    void *library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL), *instance;
    if (!library) return false;
    int (*create)(const InstanceCreateInfo *, const void *, void **) =
        dlsym(library, "vkCreateInstance");
    int (*list)(void *, uint32_t *, void **) = dlsym(library, "vkEnumeratePhysicalDevices");
    void (*describe)(void *, PhysicalDeviceProperties *) =
        dlsym(library, "vkGetPhysicalDeviceProperties");
    void (*destroy)(void *, const void *) = dlsym(library, "vkDestroyInstance");
    if (!create || !list || !describe || !destroy ||
        create(&(InstanceCreateInfo){.type = INSTANCE_CREATE_INFO}, NULL, &instance) != 0)
        return false;
    void *devices[MOST_VULKAN_DEVICES];
    uint32_t count = MOST_VULKAN_DEVICES;
    if (list(instance, &count, devices) < 0) count = 0;
    bool has_gpu = false;
    for (uint32_t i = 0; i < count; i++) {
        PhysicalDeviceProperties properties;
        describe(devices[i], &properties);
        has_gpu |= properties.type == INTEGRATED_GPU || properties.type == DISCRETE_GPU;
    }
    destroy(instance, NULL);
    return has_gpu;
}
