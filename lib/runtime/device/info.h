// Finding OpenCL devices and learning what each can do. This part holds no state, and cocl-info
// uses it too.
#pragma once

#include "runtime/base/core.h"

// With the limits that the environment imposes already applied.
typedef struct {
    cl_platform_id platform;
    cl_device_id id;
    unsigned index; // among its platform's devices
    char name[256], platform_name[128], version[128], driver[128];
    unsigned char uuid[16];
    bool is_gpu, is_cpu, is_nvidia, is_pocl, is_rusticl, is_oclgrind;
    bool has_fp64, has_atomics64, has_ptx, has_subgroups, has_fma, has_exact_divide, has_denormals;
    bool runs_in_caller; // kernels run in a thread of the program
    bool has_timer, has_unified_memory, has_ecc;
    bool has_host_addresses; // kernels can use locked host memory by the host's own pointers
    unsigned capability;     // 70 for compute capability 7.0
    unsigned units, megahertz, address_bits, pci_domain, pci_bus, pci_device;
    size_t memory_bytes, buffer_bytes, local_bytes, cache_bytes, argument_bytes;
    size_t group_size, group_extent[3];
    size_t
        private_bytes; // for a whole work-group, or SIZE_MAX where the driver keeps its own count
} DeviceInfo;

enum { MAX_FOUND = 64 };

// Every OpenCL 1.2 device that can build kernels, in the loader's order. Returns how many.
size_t devices_find(DeviceInfo found[MAX_FOUND]);

// The positions in `found` of the CUDA devices, in order. Returns how many.
size_t devices_choose(const DeviceInfo *found, size_t count, size_t chosen[MAX_DEVICES]);
