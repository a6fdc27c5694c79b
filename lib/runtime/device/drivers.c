// What is known of particular OpenCL drivers, as one table of rules. A rule sets one entry of a
// device's profile (profile_entries.h) for the devices of one driver, perhaps only for its CPUs or
// its older versions. A driver with no rules is taken to do what OpenCL 1.2 promises, and no more.
//
// A fault's rule holds for every version until one has been seen to be free of it.
#include <pthread.h>

#include "runtime/device/machine.h"
#include "runtime/device/profile.h"
#include "util/os/objects.h"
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
    unsigned before_minor;   // and the first minor version of that
    unsigned from_version;   // the first major version to which it applies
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
    {NVIDIA, SET(caches_volatile, false)},
    {NVIDIA, SET(fences_keep_caches, false)},
    {NVIDIA, SET(fences_need_ptx, true)},
    {NVIDIA, SET(starts_unflushed, true)},
    // Its kernels match CUDA's without them.
    {NVIDIA, SET(real_pointers, 0)},
    {NVIDIA, SET(finish_needs_marker, false)},
    // Each buffer adds 0.35 µs to a launch.
    {NVIDIA, SET(packs_arguments, true)},
    {NVIDIA, SET(has_quick_transfers, true)},
    // A launch takes 3 to 5 µs, and a fused step of 128 blocks under 2.
    {NVIDIA, SET(fused_blocks, 256)},
    // No other driver is known to gain by it, and a CPU's cores are busy with the kernels.
    {NVIDIA, SET(builds_ahead, true)},
    // Eight threads of one process compile little faster than one.
    {NVIDIA, SET(builds_in_turn, true)},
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
    {POCL, SET(driver_rank, 1), .devices = GPUS},
    {POCL, SET(has_own_cache, true)},
    {POCL, SET(takes_hints, true)},
    {POCL, SET(links_at_launch, true), .devices = CPUS},
    {POCL, SET(asks_loader, true), .devices = CPUS},
    {POCL, SET(units_per_group, 1), .devices = CPUS},
    {POCL, SET(runs_in_caller, true), .device_name = "basic-"},
    {POCL, SET(runs_in_caller, true), .device_name = "cpu-minimal"},
    // Seen in 6.0, and not in 3.1.
    {POCL, SET(aborts_at_asm, true), .devices = CPUS, .from_version = 4},
    // Seen in 7.1.
    {POCL, SET(subgroups_wait, true)},
    // Seen in 3.1: it may give every work-item the first one's path, or abort.
    {POCL, SET(loses_skipped_barriers, true), .devices = CPUS},

    // It answers 32 on the CPU, and first enforces its answer in Mesa 26.
    {RUSTICL, SET(understates_groups, true), .devices = CPUS, .before_version = 26},
    {RUSTICL, SET(driver_rank, 2)},
    {RUSTICL, SET(driver_rank, 3), .gallium = ZINK},
    // Each flush is a submission to the kernel, and before Mesa 26 also a wait for the GPU.
    {RUSTICL, SET(batches_flushes, true), .devices = GPUS},
    {RUSTICL, SET(timing_stalls, true), .devices = GPUS},
    {RUSTICL, SET(states_blocks, true), .devices = GPUS},
    {RUSTICL, SET(unstated_group_size, 512), .gallium = RADEONSI},
    {RUSTICL, SET(compiles_at_launch, true), .gallium = ZINK},
    {RUSTICL, SET(compiles_at_launch, true), .gallium = LLVMPIPE},
    {RUSTICL, SET(hides_units, true), .gallium = ZINK},
    // Measured on an H100, where each buffer adds 2.5 µs to a launch.
    {RUSTICL, SET(packs_arguments, true), .gallium = ZINK},
    {RUSTICL, SET(ignores_restrict, true), .gallium = ZINK},
    {RUSTICL, SET(merges_blocks, true), .gallium = ZINK},
    {RUSTICL, SET(reads_by_copy, true), .gallium = ZINK},
    {RUSTICL, SET(fills_by_write, true), .gallium = ZINK},
    {RUSTICL, SET(copies_slowly, true), .gallium = ZINK},
    {RUSTICL, SET(asks_loader, true)},
    // Seen in 26.2. Clang inlines those with casts, which keep a variable out of registers.
    {RUSTICL, SET(spills_inlined, true), .devices = GPUS},
    // llvmpipe would make real calls of unmarked functions, and crashes in them.
    {RUSTICL, SET(inlines_late, true), .devices = CPUS, .from_version = 25},
    // Its fma may round twice or crash, and its division may be a product with the reciprocal.
    {RUSTICL, SET(doubts_doubles, true)},
    // zink leaves that to the Vulkan driver.
    {RUSTICL, SET(divides_slowly, true), .devices = GPUS},
    {RUSTICL, SET(divides_slowly, false), .gallium = ZINK},
    // It maps a copy of a buffer, but lets a GPU work in the host memory that one is made over.
    {RUSTICL, SET(imports_pinned, true)},
    // Seen in 26.2, for any launch but the first of a batch.
    {RUSTICL, SET(forgets_declared, true), .gallium = ZINK},
    // Zink 25.0 to 26.2 keeps the sizes of a kernel's first launch, or none if it states its group.
    {RUSTICL, SET(ignores_local_sizes, true), .gallium = ZINK},
    // Seen in 580's Vulkan driver, by generated kernels.
    {RUSTICL, SET(joins_wrongly, true), .gallium = ZINK, .device_name = "NVIDIA_PROPRIETARY"},
    // It depends on the Vulkan driver's VK_KHR_workgroup_memory_explicit_layout.
    {RUSTICL, SET(doubts_widths, true), .gallium = ZINK},
    // Of Mesa's compilers, AMD's heeds volatile. Intel's discards the cache at a fence, but in 25.0
    // doesn't skip it for any load.
    {RUSTICL, SET(caches_volatile, false), .gallium = RADEONSI},
    {RUSTICL, SET(fences_keep_caches, false), .gallium = IRIS},
    {RUSTICL, SET(caches_atomic_loads, true), .gallium = IRIS, .before_version = 26},
    // Seen in 26.2, and in the source of 25.0.
    {RUSTICL, SET(types_atomics, true), .gallium = ZINK},
    // It lists no 64-bit atomics, but passes them on to the compilers that it shares with Vulkan.
    {RUSTICL, SET(has_unlisted_atomics64, true), .gallium = RADEONSI},
    {RUSTICL, SET(has_unlisted_local_atomics64, true), .gallium = RADEONSI},
    {RUSTICL, SET(has_unlisted_atomics64, true), .gallium = LLVMPIPE},
    {RUSTICL, SET(has_unlisted_local_atomics64, true), .gallium = LLVMPIPE},
    {RUSTICL, SET(has_unlisted_atomics64, true), .gallium = ZINK, .device_name = "llvmpipe"},
    {RUSTICL, SET(has_unlisted_atomics64, true), .gallium = ZINK, .device_name = "NVIDIA"},
    // These were seen in Mesa 22.3, and are gone from 25.0.
    {RUSTICL, SET(finish_needs_marker, true), .before_version = 25},
    {RUSTICL, SET(polls_events, true), .before_version = 25},
    {RUSTICL, SET(may_limit_loops, true), .devices = CPUS, .before_version = 25},
    {RUSTICL, SET(fences_wait, true), .devices = CPUS, .before_version = 25},
    {RUSTICL, SET(runs_spare_lanes, true), .devices = CPUS, .before_version = 25},
    {RUSTICL, SET(loses_loop_values, true), .devices = CPUS, .before_version = 25},
    // Its pass nir_opt_phi_precision mistook chars and shorts until 26.1.4.
    {RUSTICL, SET(widens_wrongly, true), .before_version = 26, .before_minor = 2},
    {RUSTICL, SET(widens_ints, true), .from_version = 25},
    {RUSTICL, SET(folds_zeros, true), .before_version = 26, .before_minor = 2},
    // Seen in 26.2, which crashes with "Unhandled ALU op b2f64".
    {RUSTICL, SET(chooses_doubles, true), .gallium = PANFROST},
    {RUSTICL, SET(unrolls_lanes, true)},
    {RUSTICL, SET(merges_offsets, true)},
    // Seen on llvmpipe 22.3, and on zink 25.0 and 26.2.
    {RUSTICL, SET(drops_round_trips, true)},
    // Seen on zink, which has one Vulkan queue.
    {RUSTICL, SET(queues_take_turns, true)},
    {RUSTICL, SET(vectorises_items, true), .devices = CPUS},
    // Since 25.1, under zink too.
    {RUSTICL, SET(loads_eagerly, true), .device_name = "llvmpipe", .from_version = 25},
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
    {OCLGRIND, SET(has_watchdog, false)},
    // In 21.10 its optimiser makes intrinsics that it can't run, and breaks some switches.
    {OCLGRIND, SET(optimises, false)},

    // It counts each execution unit, and so many of them share local memory and barriers.
    {INTEL, SET(units_per_group, 16), .devices = GPUS},
    // Its compiler turns an argument plus an offset into an access that checks the buffer's size.
    {INTEL, SET(bounds_buffers, true), .devices = GPUS},
    {INTEL, SET(keeps_calls, true), .devices = GPUS},
    // In 2026.2, a blocking write returns too soon if its buffer is made over USM.
    {INTEL, SET(real_pointers, 3), .devices = CPUS},

    // A flush makes the queue's thread wait for the GPU.
    {ROCM, SET(batches_flushes, true)},
    {ROCM, SET(caches_volatile, false)},
    {ROCM, SET(hides_failures, true)},
    {ROCM, SET(has_watchdog, false)},
    {ROCM, SET(global_size, UINT32_MAX)},

    // Each flush is a submission to the kernel.
    {ARM, SET(batches_flushes, true)},
    {QUALCOMM, SET(batches_flushes, true)},
};

// From cl_nv_device_attribute_query and cl_nv_create_buffer.
enum { QUERY_MAJOR = 0x4000, QUERY_MINOR, QUERY_WATCHDOG = 0x4005 };
enum { QUERY_BUS = 0x4008, QUERY_SLOT, QUERY_DOMAIN };
enum { LOCATION_HOST = 1 };

static cl_uint ask(const DeviceInfo *info, cl_device_info what) {
    cl_uint answer = 0;
    clGetDeviceInfo(info->id, what, sizeof answer, &answer, NULL);
    return answer;
}

static void complete_nvidia(DeviceInfo *info, const char *extensions) {
    info->capability = 10 * ask(info, QUERY_MAJOR) + ask(info, QUERY_MINOR);
    info->has_watchdog = ask(info, QUERY_WATCHDOG);
    info->has_host_buffers = strstr(extensions, "cl_nv_create_buffer") && info->address_bits == 64;
    info->has_host_addresses = info->has_host_buffers;
    if (strstr(extensions, "cl_khr_pci_bus_info")) return;
    info->pci_domain = ask(info, QUERY_DOMAIN);
    info->pci_bus = ask(info, QUERY_BUS);
    info->pci_device = ask(info, QUERY_SLOT) >> 3;
}

// From cl_amd_device_attribute_query.
enum { QUERY_LARGEST_GROUP = 0x4031, QUERY_TOPOLOGY = 0x4037, QUERY_BOARD };
enum { TOPOLOGY_PCI = 1 };

// OpenCL's own query gives only the size that a kernel gets if it states none.
static void complete_rocm(DeviceInfo *info) {
    size_t largest = 0;
    struct {
        cl_uint type;
        cl_uchar unused[17], bus, device, function;
    } topology = {0};
    clGetDeviceInfo(info->id, QUERY_LARGEST_GROUP, sizeof largest, &largest, NULL);
    clGetDeviceInfo(info->id, QUERY_BOARD, sizeof info->board - 1, info->board, NULL);
    clGetDeviceInfo(info->id, QUERY_TOPOLOGY, sizeof topology, &topology, NULL);
    info->unstated_group_size = info->group_size;
    info->group_size = larger(info->group_size, largest);
    if (topology.type != TOPOLOGY_PCI || has_pci_address(info)) return;
    info->pci_bus = topology.bus;
    info->pci_device = topology.device;
}

// rusticl offers doubles on all its devices or on none. Where they were cocl's idea, they are kept
// only on GPUs that have them in hardware. llvmpipe's crash its compiler, under zink too.
static void complete_rusticl(DeviceInfo *info) {
    cl_device_fp_config doubles = 0;
    clGetDeviceInfo(info->id, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
    if (!getenv("RUSTICL_FEATURES") &&
        (strstr(info->name, "llvmpipe") || doubles & CL_FP_SOFT_FLOAT))
        info->has_fp64 = false;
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

static bool has_version(const Rule *rule, const DeviceInfo *info) {
    char *end;
    unsigned long major = strtoul(info->driver, &end, 10);
    unsigned long minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    return major >= rule->from_version &&
           (!rule->before_version || major < rule->before_version ||
            (major == rule->before_version && minor < rule->before_minor));
}

static bool applies(const Rule *rule, const DeviceInfo *info) {
    return rule->devices != (info->is_cpu ? GPUS : CPUS) &&
           (!rule->gallium || rule->gallium == gallium_of(info)) && has_version(rule, info) &&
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
    if (driver == ROCM) complete_rocm(info);
    if (driver == RUSTICL) complete_rusticl(info);
    // Older versions emulate fma on the chips whose mad rounds twice.
    if (driver == RUSTICL && gallium_of(info) == RADEONSI)
        info->has_fma_instruction = strverscmp(info->driver, "26.2") >= 0;
    if (driver == POCL && info->is_cpu) complete_pocl_cpu(info);
}

const char report_registers_option[] = " -cl-nv-verbose";
const char limit_registers_option[] = " -cl-nv-maxrregcount=";
const char unbounded_buffers_option[] = " -cl-intel-greater-than-4GB-buffer-required";

bool driver_is_preloaded(const char *file_name) { return strstr(file_name, "oclgrind"); }

#define RENDER_NODES "/dev/dri/renderD*"
#define NATIVE_GALLIUM "radeonsi,iris,asahi,panfrost,freedreno"
#define INSTALL_MESA "Install Mesa's (mesa-opencl-icd on Debian), and be in the render group"

// The GPUs that cocl can tell a user about, by their device files.
static const struct {
    const char *files, *module, *advice;
} gpus[] = {
    {"/dev/nvidia[0-9]*", NULL, "Install NVIDIA's (nvidia-opencl-icd on Debian)"},
    {RENDER_NODES, "amdgpu", INSTALL_MESA},
    {RENDER_NODES, "i915", INSTALL_MESA},
    {RENDER_NODES, "xe", INSTALL_MESA},
    {RENDER_NODES, "nouveau", INSTALL_MESA},
    {RENDER_NODES, "asahi", INSTALL_MESA},
    {RENDER_NODES, "panfrost", INSTALL_MESA},
    {RENDER_NODES, "panthor", INSTALL_MESA},
    {RENDER_NODES, "msm_dpu", INSTALL_MESA},
    {RENDER_NODES, "adreno", INSTALL_MESA},
    {"/dev/mali[0-9]*", NULL, "Install the libmali of your board's maker"},
    {"/dev/kgsl-3d*", NULL, "Install Qualcomm's"},
};

const char *driver_advice_for_gpu(void) {
    const char *enabled = getenv("RUSTICL_ENABLE");
    if (enabled && (equal(enabled, "llvmpipe") || equal(enabled, "lp"))) return NULL;
    for (size_t i = 0; i < COUNT_OF(gpus); i++)
        if (machine_has_device(gpus[i].files, gpus[i].module))
            return enabled ? "Try without RUSTICL_ENABLE" : gpus[i].advice;
    return NULL;
}

bool driver_needs_variables(const char *path) { return strstr(path, "Rusticl"); }

static bool is_loaded(const char *library) {
    Object object;
    return object_named(library, &object);
}

// rusticl lists only the Gallium drivers that it is told to. Two are slow to start, and so are
// asked for only where nothing better is installed: zink for NVIDIA's GPUs, and llvmpipe. With no
// Vulkan driver, zink hangs in Mesa 25.0.
static const char *gallium_to_enable(void) {
    static const char *enabled;
    if (enabled) return enabled;
    if (is_loaded("libnvidia-opencl")) return enabled = NATIVE_GALLIUM;
    if ((machine_has_device("/dev/nvidia[0-9]*", NULL) ||
         machine_has_device(RENDER_NODES, "nouveau")) &&
        machine_has_vulkan_gpu())
        return enabled = NATIVE_GALLIUM ",zink";
    bool has_cpu_driver = is_loaded("libpocl") || is_loaded("libintelocl");
    return enabled = has_cpu_driver ? NATIVE_GALLIUM : NATIVE_GALLIUM ",llvmpipe";
}

// With doubles on, a constant such as 0.5 is one even on a device that must not use them. Most of
// Intel's GPUs have none, and rusticl lacks the software that would stand in.
static bool wants_doubles(void) {
    const char *enabled = getenv("RUSTICL_ENABLE");
    if (enabled) return strstr(enabled, "radeonsi") || strstr(enabled, "zink");
    return machine_has_device(RENDER_NODES, "amdgpu") || strstr(gallium_to_enable(), "zink") ||
           !(machine_has_device(RENDER_NODES, "i915") || machine_has_device(RENDER_NODES, "xe"));
}

// Left to itself, PoCL 7 repeats a load after a barrier instead of keeping its value.
#define POCL_REPEATS_LOADS "POCL_PREGION_VALUE_REMAT"

const char *driver_late_variable(void) { return is_loaded("libpocl") ? POCL_REPEATS_LOADS : NULL; }

const char *driver_default_variable(const char *name) {
    if (equal(name, POCL_REPEATS_LOADS)) return "0";
    if (equal(name, "RUSTICL_ENABLE")) return gallium_to_enable();
    return equal(name, "RUSTICL_FEATURES") && wants_doubles() ? "fp64" : NULL;
}

// A second Oclgrind would empty the log of the first.
bool driver_needs_variable_alone(const char *entry) { return starts_with(entry, "OCLGRIND_LOG="); }

// NVIDIA's kernels would work on a copy of a CL_MEM_ALLOC_HOST_PTR buffer.
cl_mem driver_create_host_buffer(const DeviceInfo *info, cl_context context, size_t size) {
    cl_mem(CL_API_CALL * create)(cl_context, cl_mem_flags, cl_bitfield, size_t, void *, cl_int *);
    *(void **)&create =
        clGetExtensionFunctionAddressForPlatform(info->platform, "clCreateBufferNV");
    return create ? create(context, CL_MEM_READ_WRITE, LOCATION_HOST, size, NULL, NULL) : NULL;
}
