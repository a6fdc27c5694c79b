// cocl-info: lists the OpenCL devices, says which of them programs will use, and says what each
// lacks and what cocl does about it.
#include <stdio.h>

#include "prebuild.h"
#include "runtime/build/program.h"
#include "runtime/lifecycle/lifecycle.h"
#include "runtime/sharing/differences.h"
#include "self_test.h"

static const char usage[] =
    "usage: cocl-info [--profile] [--test [CHECK...]] [--help] [--version]\n"
    "       cocl-info --prebuild [--seconds N] [--block SIZE]... FILE...\n"
    "Lists the OpenCL devices that CUDA programs built with cocl can run on.\n"
    "COCL_DEVICE chooses among them, by number or by part of a name.\n"
    "--profile adds all that cocl knows of each device, as variables that can be overridden.\n"
    "--test checks the first device for about a minute, and writes cocl-report.txt.\n"
    "--prebuild fills the cache with the kernels of programs or libraries, for the first device.\n";

static const char driver_advice[] =
    "No OpenCL 1.2 device was found. Install a driver; on Debian and Ubuntu:\n"
    "  any CPU     apt install pocl-opencl-icd\n"
    "  Intel GPU   apt install intel-opencl-icd, or on Debian 13 mesa-opencl-icd\n"
    "  AMD GPU     apt install mesa-opencl-icd\n"
    "  NVIDIA GPU  apt install nvidia-opencl-icd\n"
    "Drivers announce themselves in /etc/OpenCL/vendors. A GPU may need you in the render group.\n"
    "The manual's vendors.md says more about each GPU.\n";

static bool shows_profile;

// Only the devices that programs use are opened for experiments.
static const DeviceInfo *probe(Device *device) {
    probe_units(device);
    if (!device_use(device) && !probe_loop_limit(device) && shows_profile &&
        !probe_host_sharing(device))
        differences_probe_mapping(device);
    return &device->info;
}

static void print_lacks(const DeviceInfo *info) {
    const struct {
        bool applies;
        const char *text;
    } lacks[] = {
        {!info->has_fp64, "double precision: doubles run in software, slowly"},
        {!info->has_atomics64 && !info->has_unlisted_atomics64,
         "64-bit atomics: they are emulated"},
        {!info->has_ptx && !(info->has_subgroups && info->subgroup_width >= WARP_SIZE),
         "warps of 32: warp operations are emulated"},
        {!info->has_fma, "fused multiply-add: results may differ from CUDA's in the last bit"},
        {!info->has_exact_divide, "exact division and square root: they are corrected in software"},
        {!info->has_denormals, "float denormals: they run in software, except under -ftz=true"},
        {info->group_size < MAX_BLOCK_THREADS,
         "work-groups of 1,024: larger blocks are folded to fit"},
        {info->local_bytes < 48 * KIB,
         "48 KiB of local memory: more shared memory goes in global memory"},
        {!info->has_timer, "a timer: events use the host's clock, and profiles show no times"},
        {info->loop_limit && info->loop_limit != UNPROBED,
         "unbounded loops: a thread that loops too long fails its launch"},
    };
    for (size_t i = 0; i < COUNT_OF(lacks); i++)
        if (lacks[i].applies) printf("   lacks %s\n", lacks[i].text);
}

static void print_device(size_t index, const DeviceInfo *info) {
    Device *device = NULL;
    for (int i = 0; i < device_count; i++)
        if (devices[i].info.id == info->id) device = &devices[i];
    printf("%zu: %s (%s)\n", index, device_title(info), info->is_gpu ? "GPU" : "CPU");
    if (device)
        printf("   CUDA device %d, compute capability %u.%u\n", device->ordinal,
               info->capability / 10, info->capability % 10);
    else
        printf("   not in use; choose it with COCL_DEVICE=%zu\n", index);
    if (device) info = probe(device);
    printf("   %s, %s, driver %s\n", info->platform_name, info->version, info->driver);
    printf("   %u compute units, work-groups of %zu, %zu KiB of local memory\n", info->units,
           info->group_size, info->local_bytes / KIB);
    printf("   %zu MiB of memory, at most %zu MiB in one allocation\n", info->memory_bytes / MIB,
           info->buffer_bytes / MIB);
    print_lacks(info);
    if (shows_profile) profile_print(info, stdout);
}

static Status print_devices(const DeviceInfo *found, size_t count) {
    Status status = devices_start();
    for (size_t i = 0; i < count; i++) print_device(i, &found[i]);
    if (!shows_profile) puts("cocl-info --profile shows the whole profile of each device.");
    if (status)
        puts("COCL_DEVICE, CL_GPUOFFSET or CUDA_VISIBLE_DEVICES leaves programs no device.");
    return status;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--version") == 0) return puts("cocl-info " COCL_VERSION) < 0;
    if (argc == 2 && strcmp(argv[1], "--help") == 0) return fputs(usage, stdout) < 0;
    if (argc >= 2 && strcmp(argv[1], "--test") == 0) return self_test(argv + 2);
    if (argc >= 2 && strcmp(argv[1], "--prebuild") == 0) return prebuild(argv + 2);
    shows_profile = argc == 2 && strcmp(argv[1], "--profile") == 0;
    if (argc > 1 && !shows_profile) {
        fputs(usage, stderr);
        return 2;
    }
    static DeviceInfo found[MAX_FOUND];
    size_t count = devices_find(found);
    if (count) return LOCKED(print_devices(found, count)) != cudaSuccess;
    fputs(driver_advice, stdout);
    return 1;
}
