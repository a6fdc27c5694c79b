// A device's profile is all that cocl knows of it: who it is, what it can do, and which faults of
// its driver must be worked round. The rest of the runtime, and the OpenCL C in lib/device, ask the
// profile for a named capability or quirk, and never for a vendor.
//
// An entry (profile_entries.h) gets its value from OpenCL's queries (discover.c), then from the
// table of drivers (drivers.c), and last from the environment (profile.c). One that is still
// UNPROBED is filled in by an experiment when it is first needed.
#pragma once

#include <stdio.h>

#include "runtime/base/core.h"

#define UNPROBED SIZE_MAX

typedef struct {
    cl_platform_id platform;
    cl_device_id id;
    unsigned index; // among its platform's devices
    char name[256], platform_name[128], version[128], driver[128];
    char board[128];           // the product's name, if `name` is only the chip's
    const char *driver_name;   // short, or NULL if the table lacks the driver
    const char *image_1_macro; // by which kernels in images of format 1 know the driver, or NULL
    uint64_t extensions_hash;  // a driver's own variables may turn some on or off
    void *subgroup_query;      // the loader's clGetKernelSubGroupInfo, or NULL
    unsigned char uuid[16];
    bool is_gpu, is_cpu, has_ecc;
    bool is_accelerator; // it is treated as a GPU, but used only if it is asked for
    unsigned capability; // 70 for compute capability 7.0
    unsigned units, megahertz, address_bits, pci_domain, pci_bus, pci_device;
    size_t tick_cycles; // in each tick of the clock of cl_khr_kernel_clock, or 0
    size_t cache_bytes, argument_bytes, group_extent[3];
#define ENTRY(type, field, variable, how, meaning) type field;
#include "runtime/device/profile_entries.h"
#undef ENTRY
} DeviceInfo;

static inline const char *device_title(const DeviceInfo *info) {
    return *info->board ? info->board : info->name;
}
static inline bool has_pci_address(const DeviceInfo *info) {
    return info->pci_domain || info->pci_bus || info->pci_device;
}

enum { MAX_FOUND = 64 };

// Every OpenCL 1.2 device that can build kernels, in the loader's order. Returns how many.
size_t devices_find(DeviceInfo found[MAX_FOUND]);
// The positions in `found` of the CUDA devices, in order. Returns how many.
size_t devices_choose(const DeviceInfo *found, size_t count, size_t chosen[MAX_DEVICES]);

// The last two steps in making a profile.
void profile_apply_driver(DeviceInfo *info, const char *extensions);
void profile_apply_environment(DeviceInfo *info);
// Sets the entry at that offset, for the table of drivers.
void profile_set(DeviceInfo *info, size_t offset, size_t value);
// Makes every entry that an experiment can fill in UNPROBED.
void profile_clear_probed(DeviceInfo *info);
// Whether the entry at that offset is UNPROBED, and the source mentions its macro.
bool profile_is_needed(const DeviceInfo *info, size_t offset, const char *source);

// How much of the device's memory no process is using now, or SIZE_MAX if the driver doesn't tell.
size_t profile_free_bytes(const DeviceInfo *info);

// Defines the macros by which a kernel's source knows the profile. False if writing failed.
bool profile_write_macros(const DeviceInfo *info, const char *source, FILE *text);
// Prints each entry as the setting of its variable, with what that means.
void profile_print(const DeviceInfo *info, FILE *out);

// Build options for a device that has_multiprocessors. The first makes the log say how many
// registers a kernel takes, and the second is followed by a number.
extern const char report_registers_option[], limit_registers_option[];
// For a device that bounds_buffers.
extern const char unbounded_buffers_option[];

// Whether a library of this name is a driver's, though it was loaded with the program.
bool driver_is_preloaded(const char *file_name);
// Whether an entry of the environment must be kept from a second process that uses the driver.
bool driver_needs_variable_alone(const char *entry);
// Whether the driver in that library may need variables (driver_settings.h), and the value for one
// that the user has not set, or NULL.
bool driver_needs_variables(const char *path);
const char *driver_default_variable(const char *name);
// One that a loaded driver will read only when it compiles, or NULL.
const char *driver_late_variable(void);
// If the machine has a GPU and the user has not turned it off, how to get its driver. Else NULL.
const char *driver_advice_for_gpu(void);
// For a device that has_host_buffers. NULL if that failed.
cl_mem driver_create_host_buffer(const DeviceInfo *info, cl_context context, size_t size);
