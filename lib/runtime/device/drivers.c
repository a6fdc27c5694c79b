// What is known of particular OpenCL drivers, as one table of rules. A rule sets one entry of a
// device's profile (profile_entries.h) for the devices of one driver, perhaps only for its CPUs or
// its older versions. A driver with no rules is taken to do what OpenCL 1.2 promises, and no more.
//
// A fault's rule holds for every version until one has been seen to be free of it.
#include <pthread.h>

#include "runtime/device/profile.h"
#include "util/text.h"

typedef enum { NVIDIA, POCL, RUSTICL, OCLGRIND, INTEL, ROCM, ARM, QUALCOMM, DRIVER_COUNT } Driver;

static const struct {
    const char *platform, *name, *image_1_macro;
} drivers[DRIVER_COUNT] = {
    [NVIDIA] = {"NVIDIA", "nvidia", "COCL_NVIDIA"},
    [POCL] = {"Portable Computing Language", "pocl", NULL},
    [RUSTICL] = {"rusticl", "rusticl", "COCL_RUSTICL"},
    [OCLGRIND] = {"Oclgrind", "oclgrind", NULL},
    [INTEL] = {"Intel", "intel", NULL},
    [ROCM] = {"AMD Accelerated Parallel Processing", "rocm", NULL},
    [ARM] = {"ARM Platform", "arm", NULL},
    [QUALCOMM] = {"QUALCOMM", "qualcomm", NULL},
};

// rusticl is a front end to Mesa's Gallium drivers, one for each kind of device. zink is the one
// for any device with a Vulkan driver, and has that device's name inside its own.
typedef enum { ANY_GALLIUM, ZINK, LLVMPIPE, RADEONSI, IRIS, ASAHI, PANFROST, FREEDRENO } Gallium;

static const struct {
    const char *name_start;
    Gallium driver;
} gallium_devices[] = {
    {"zink", ZINK},   {"llvmpipe", LLVMPIPE}, {"AMD", RADEONSI}, {"Mesa Intel", IRIS},
    {"Apple", ASAHI}, {"Mali", PANFROST},     {"FD", FREEDRENO}, {"Adreno", FREEDRENO},
};

static Gallium gallium_of(const DeviceInfo *info) {
    for (size_t i = 0; i < COUNT_OF(gallium_devices); i++)
        if (starts_with(info->name, gallium_devices[i].name_start))
            return gallium_devices[i].driver;
    // A card's name is whatever its maker chose.
    return strstr(info->name, "radeonsi") ? RADEONSI : ANY_GALLIUM;
}

typedef enum { ANY, CPUS, GPUS } Devices;

typedef struct {
    Driver driver;
    size_t offset, value;
    Devices devices;
    Gallium gallium;         // the only one of rusticl's drivers that it applies to, or 0
    unsigned before_version; // the first major version to which it doesn't apply, or 0
    const char *device_name; // part of the name of the devices that it applies to, or NULL
} Rule;

#define SET(field, number) .offset = offsetof(DeviceInfo, field), .value = (number)

static const Rule rules[] = {
    {NVIDIA, SET(has_ptx, true)},
    {NVIDIA, SET(has_capability, true)},
    {NVIDIA, SET(has_multiprocessors, true)},
    {NVIDIA, SET(hides_devices, true)},
    {NVIDIA, SET(loop_limit, 0)},
    // Its OpenCL C 3.0 adds nothing that kernels use.
    {NVIDIA, SET(language, 120)},
    {NVIDIA, SET(starts_unflushed, true)},
    // A queue that keeps times launches more slowly, and each buffer adds 0.35 µs to a launch.
    {NVIDIA, SET(times_on_demand, true)},
    {NVIDIA, SET(packs_arguments, true)},
    {NVIDIA, SET(has_quick_transfers, true)},
    // No other driver is known to build in parallel, and a CPU's cores are busy with the kernels.
    {NVIDIA, SET(builds_ahead, true)},
    // It answers 256 for every kernel.
    {NVIDIA, SET(understates_groups, true)},
    // A bad address is what ends a kernel early, whatever the error's code says.
    {NVIDIA, SET(fails_by_address, true)},
    // Seen with a kernel that spins. Barriers and transfers get past it, but barriers keep no
    // times.
    {NVIDIA, SET(waits_across_queues, true)},
    // Both seen in 580. Its assembler negates the 16-bit number -32768 to +32768, as nvcc's does.
    {NVIDIA, SET(mends_ptx, true)},
    {NVIDIA, SET(drops_copies, true)},

    {POCL, SET(loop_limit, 0)},
    // Kernels reach the CPU's own instructions through Clang.
    {POCL, SET(language, 120), .devices = CPUS},
    {POCL, SET(has_own_cache, true)},
    {POCL, SET(takes_hints, true)},
    {POCL, SET(links_at_launch, true), .devices = CPUS},
    {POCL, SET(asks_loader, true), .devices = CPUS},
    {POCL, SET(units_per_group, 1), .devices = CPUS},
    {POCL, SET(runs_in_caller, true), .device_name = "basic-"},
    {POCL, SET(runs_in_caller, true), .device_name = "cpu-minimal"},
    // Seen in 7.1.
    {POCL, SET(subgroups_wait, true)},
    // Seen in 3.1: it may give every work-item the first one's path, or abort.
    {POCL, SET(loses_skipped_barriers, true), .devices = CPUS},

    // It answers 32 on the CPU, and first enforces its answer in Mesa 26.
    {RUSTICL, SET(understates_groups, true), .before_version = 26},
    {RUSTICL, SET(asks_loader, true)},
    // Seen in 26.2. Clang inlines those with casts, which keep a variable out of registers.
    {RUSTICL, SET(spills_inlined, true), .devices = GPUS},
    // Its fma may round twice or crash, and its division may be a product with the reciprocal.
    {RUSTICL, SET(doubts_doubles, true)},
    // Zink 25.0 to 26.2 keeps the sizes of a kernel's first launch, or none if it states its group.
    {RUSTICL, SET(ignores_local_sizes, true), .device_name = "zink"},
    // These were seen in Mesa 22.3.
    {RUSTICL, SET(finish_needs_marker, true)},
    {RUSTICL, SET(polls_events, true)},
    {RUSTICL, SET(widens_wrongly, true)},
    {RUSTICL, SET(unrolls_lanes, true)},
    {RUSTICL, SET(may_limit_loops, true), .devices = CPUS},
    {RUSTICL, SET(fences_wait, true), .devices = CPUS},
    {RUSTICL, SET(runs_spare_lanes, true), .devices = CPUS},
    {RUSTICL, SET(loses_loop_values, true), .devices = CPUS},
    // LLVM 14 to 22 do this on AVX-512, and under rusticl a kernel can't tell that it has that.
    {RUSTICL, SET(merges_bits_wrongly, true), .devices = CPUS},

    {OCLGRIND, SET(loop_limit, 0)},
    {OCLGRIND, SET(has_gpu_maths, false)},
    {OCLGRIND, SET(language, 120)},
    // It would report the experiment itself as a fault.
    {OCLGRIND, SET(shares_mapped_buffers, false)},
    // It runs commands on whichever thread waits, and one at a time.
    {OCLGRIND, SET(single_queue, true)},
    {OCLGRIND, SET(runs_in_caller, true)},
    {OCLGRIND, SET(runs_when_waited, true)},
    // In 21.10 its optimiser makes intrinsics that it can't run, and breaks some switches.
    {OCLGRIND, SET(optimises, false)},

    // It counts each execution unit, and so many of them share local memory and barriers.
    {INTEL, SET(units_per_group, 16), .devices = GPUS},
};

// From cl_nv_device_attribute_query and cl_nv_create_buffer.
enum { QUERY_MAJOR = 0x4000, QUERY_MINOR, QUERY_BUS = 0x4008, QUERY_SLOT, QUERY_DOMAIN };
enum { LOCATION_HOST = 1 };

static cl_uint ask(const DeviceInfo *info, cl_device_info what) {
    cl_uint answer = 0;
    clGetDeviceInfo(info->id, what, sizeof answer, &answer, NULL);
    return answer;
}

static void complete_nvidia(DeviceInfo *info, const char *extensions) {
    info->capability = 10 * ask(info, QUERY_MAJOR) + ask(info, QUERY_MINOR);
    info->has_host_buffers = strstr(extensions, "cl_nv_create_buffer") && info->address_bits == 64;
    info->has_host_addresses = info->has_host_buffers;
    if (strstr(extensions, "cl_khr_pci_bus_info")) return;
    info->pci_domain = ask(info, QUERY_DOMAIN);
    info->pci_bus = ask(info, QUERY_BUS);
    info->pci_device = ask(info, QUERY_SLOT) >> 3;
}

// PoCL runs a CPU's kernels in this process, and keeps a work-group's private memory on the stack
// of a thread of the default size. A part is left for the driver, and for what its compiler saves.
static void complete_pocl_cpu(DeviceInfo *info) {
    pthread_attr_t defaults;
    info->has_host_addresses = info->has_unified_memory;
    if (pthread_attr_init(&defaults) != 0) return;
    pthread_attr_getstacksize(&defaults, &info->private_bytes);
    pthread_attr_destroy(&defaults);
    info->private_bytes -= info->private_bytes / 8;
}

static bool applies(const Rule *rule, const DeviceInfo *info) {
    return rule->devices != (info->is_cpu ? GPUS : CPUS) &&
           (!rule->gallium || rule->gallium == gallium_of(info)) &&
           (!rule->before_version || strtoul(info->driver, NULL, 10) < rule->before_version) &&
           (!rule->device_name || strstr(info->name, rule->device_name));
}

void profile_apply_driver(DeviceInfo *info, const char *extensions) {
    Driver driver = 0;
    while (driver < DRIVER_COUNT && !strstr(info->platform_name, drivers[driver].platform))
        driver++;
    if (driver == DRIVER_COUNT ||
        (driver == NVIDIA && !strstr(extensions, "cl_nv_device_attribute_query")))
        return;
    info->driver_name = drivers[driver].name;
    info->image_1_macro = drivers[driver].image_1_macro;
    for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        if (rule->driver == driver && applies(rule, info))
            profile_set(info, rule->offset, rule->value);
    if (driver == NVIDIA) complete_nvidia(info, extensions);
    if (driver == POCL && info->is_cpu) complete_pocl_cpu(info);
}

const char report_registers_option[] = " -cl-nv-verbose";
const char limit_registers_option[] = " -cl-nv-maxrregcount=";

bool driver_is_preloaded(const char *file_name) { return strstr(file_name, "oclgrind"); }

// A second Oclgrind would empty the log of the first.
bool driver_needs_variable_alone(const char *entry) { return starts_with(entry, "OCLGRIND_LOG="); }

// NVIDIA's kernels would work on a copy of a CL_MEM_ALLOC_HOST_PTR buffer.
cl_mem driver_create_host_buffer(const DeviceInfo *info, cl_context context, size_t size) {
    cl_mem(CL_API_CALL * create)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *);
    *(void **)&create =
        clGetExtensionFunctionAddressForPlatform(info->platform, "clCreateBufferNV");
    return create ? create(context, CL_MEM_READ_WRITE, LOCATION_HOST, size, NULL, NULL) : NULL;
}
