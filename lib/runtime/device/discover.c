// Finds the OpenCL devices, and starts the profile of each from its answers to OpenCL's queries. A
// device that fails a query which OpenCL 1.2 requires it to answer is left out; a failed query of
// an extension only leaves its field zero.
#include "runtime/device/profile.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <stdio.h>

#include "image/abi.h"
#include "runtime/device/driver_settings.h"
#include "util/hash.h"
#include "util/text.h"

// Queries of extensions, which older headers lack.
enum {
    QUERY_SVM = 0x1053,
    QUERY_FENCES = 0x1064,
    QUERY_GROUP_MULTIPLE = 0x1067,
    QUERY_UUID = 0x106a,
    QUERY_FREE_KIB = 0x4039,
    QUERY_WAVEFRONT_WIDTH = 0x4043,
    QUERY_SUBGROUP_SIZES = 0x4108,
    QUERY_PCI_ADDRESS = 0x410f,
};

enum { MAX_PLATFORMS = 32, PORTABLE_CAPABILITY = 70 };

typedef struct {
    cl_device_id id;
    bool failed;
} Asker;

static void ask(Asker *asker, cl_device_info what, void *answer, size_t size) {
    if (clGetDeviceInfo(asker->id, what, size, answer, NULL) != CL_SUCCESS) asker->failed = true;
}

static cl_uint ask_uint(Asker *asker, cl_device_info what) {
    cl_uint answer = 0;
    ask(asker, what, &answer, sizeof answer);
    return answer;
}

// Also serves size_t and bit fields, which have the same width on the hosts that we support.
static cl_ulong ask_ulong(Asker *asker, cl_device_info what) {
    cl_ulong answer = 0;
    ask(asker, what, &answer, sizeof answer);
    return answer;
}

static void ask_text(Asker *asker, cl_device_info what, char *text, size_t size) {
    char answer[1024] = "";
    ask(asker, what, answer, sizeof answer - 1);
    snprintf(text, size, "%.*s", (int)size - 1, answer);
}

enum { MOST_SUBGROUP_SIZES = 4100 }; // a driver may list every size up to its largest work-group

static bool has_warp_sized_subgroups(Asker *asker) {
    size_t sizes[MOST_SUBGROUP_SIZES] = {0};
    ask(asker, QUERY_SUBGROUP_SIZES, sizes, sizeof sizes);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        if (sizes[i] == WARP_SIZE) return true;
    return false;
}

// Where the width is up to each build, the first is made for the one that the device prefers.
static void read_subgroups(DeviceInfo *info, const char *extensions) {
    Asker asker = {info->id, false};
    info->subgroups_take_turns = info->is_cpu;
    if (strstr(extensions, "cl_amd_device_attribute_query")) {
        info->subgroup_width = ask_uint(&asker, QUERY_WAVEFRONT_WIDTH);
    } else if (strstr(extensions, "cl_khr_subgroup_shuffle") ||
               strstr(extensions, "cl_intel_subgroups")) {
        info->lacks_ballots = !strstr(extensions, "cl_khr_subgroup_ballot");
        info->sets_subgroup_width = has_warp_sized_subgroups(&asker);
        // A driver that lists its widths without this extension may ignore a demand for one.
        info->subgroups_vary =
            !info->sets_subgroup_width || !strstr(extensions, "cl_intel_required_subgroup_size");
        size_t preferred = info->sets_subgroup_width ? 0 : ask_ulong(&asker, QUERY_GROUP_MULTIPLE);
        info->subgroup_width = preferred > 1 ? smaller(preferred, WARP_SIZE) : WARP_SIZE;
    }
    info->has_subgroups = info->subgroup_width;
    // Later the runtime's lock is held, and dlsym could wait for a thread that waits for that.
    if (info->has_subgroups) info->subgroup_query = dlsym(RTLD_DEFAULT, "clGetKernelSubGroupInfo");
}

static void read_extensions(DeviceInfo *info, const char *extensions) {
    Asker asker = {info->id, false};
    info->extensions_hash = short_hash(extensions);
    info->has_fp64 = strstr(extensions, "cl_khr_fp64");
    info->has_atomics64 = strstr(extensions, "cl_khr_int64_base_atomics");
    read_subgroups(info, extensions);
    info->has_buffer_addresses = strstr(extensions, "cl_ext_buffer_device_address");
    info->has_usm = strstr(extensions, "cl_intel_unified_shared_memory");
    info->has_svm = !starts_with(info->version, "OpenCL 1.") && ask_ulong(&asker, QUERY_SVM);
    info->tells_free_memory = strstr(extensions, "cl_amd_device_attribute_query");
    info->forces_host_memory = strstr(extensions, "cl_intel_mem_force_host_memory");
    // That clock's rate is not given, but drivers read the one by which they time commands.
    if (strstr(extensions, "cl_khr_kernel_clock"))
        info->tick_cycles = larger(
            (ask_ulong(&asker, CL_DEVICE_PROFILING_TIMER_RESOLUTION) * info->megahertz + 500) /
                1000,
            1);
    if (strstr(extensions, "cl_khr_device_uuid"))
        ask(&asker, QUERY_UUID, info->uuid, sizeof info->uuid);
    if (strstr(extensions, "cl_khr_pci_bus_info")) {
        cl_uint address[4] = {0};
        ask(&asker, QUERY_PCI_ADDRESS, address, sizeof address);
        info->pci_domain = address[0];
        info->pci_bus = address[1];
        info->pci_device = address[2];
    }
}

// The answer's second number is the largest free block.
size_t profile_free_bytes(const DeviceInfo *info) {
    Asker asker = {info->id, !info->tells_free_memory};
    size_t kib[2];
    if (!asker.failed) ask(&asker, QUERY_FREE_KIB, kib, sizeof kib);
    return asker.failed ? SIZE_MAX : kib[0] * KIB;
}

// OpenCL 2 requires them, and in OpenCL 3 they are optional.
static bool has_device_fences(const DeviceInfo *info) {
    enum { SCOPE_DEVICE = 1 << 5 };
    if (info->language < 300) return info->language >= 200;
    return ask_ulong(&(Asker){info->id, false}, QUERY_FENCES) & SCOPE_DEVICE;
}

// What holds unless the table of drivers or an experiment says otherwise.
static void set_defaults(DeviceInfo *info) {
    info->capability = PORTABLE_CAPABILITY;
    info->private_bytes = SIZE_MAX;
    profile_clear_probed(info);
    // A CPU's compiler vectorises the portable code, but that needs fma to be quick.
    info->has_gpu_maths = info->is_gpu || !info->has_fma;
    info->pins = info->optimises = true;
    info->units_per_group = info->is_gpu;
    info->unstated_group_size = SIZE_MAX;
    info->global_size = info->address_bits < 64 ? UINT32_MAX : SIZE_MAX;
    info->finish_needs_marker = info->times_on_demand = info->has_watchdog = info->is_gpu;
    info->caches_volatile = info->is_gpu;
    info->fences_keep_caches = info->is_gpu && !has_device_fences(info);
}

static bool is_recent_enough(const char *version) {
    return strncmp(version, "OpenCL 1.0", 10) != 0 && strncmp(version, "OpenCL 1.1", 10) != 0;
}

// A device of OpenCL 3 has OpenCL C 3.0, but answers this query with an older version.
static size_t newest_language(Asker *asker, const char *version) {
    char language[64];
    ask_text(asker, CL_DEVICE_OPENCL_C_VERSION, language, sizeof language);
    if (starts_with(version, "OpenCL 3.")) return 300;
    return starts_with(language, "OpenCL C 2.") ? 200 : 120;
}

// `info` arrives with its platform, the platform's name, its id and a stand-in for its UUID.
static bool read_device(DeviceInfo *info) {
    Asker asker = {info->id, false};
    ask_text(&asker, CL_DEVICE_NAME, info->name, sizeof info->name);
    ask_text(&asker, CL_DEVICE_VERSION, info->version, sizeof info->version);
    ask_text(&asker, CL_DRIVER_VERSION, info->driver, sizeof info->driver);
    info->language = newest_language(&asker, info->version);
    cl_device_type type = ask_ulong(&asker, CL_DEVICE_TYPE);
    info->is_gpu = type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR);
    info->is_accelerator = info->is_gpu && !(type & CL_DEVICE_TYPE_GPU);
    info->is_cpu = !info->is_gpu;
    cl_device_fp_config floats = ask_ulong(&asker, CL_DEVICE_SINGLE_FP_CONFIG);
    info->has_fma = floats & CL_FP_FMA;
    info->has_exact_divide = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    info->has_denormals = floats & CL_FP_DENORM;
    info->has_timer = ask_ulong(&asker, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    info->has_unified_memory = ask_uint(&asker, CL_DEVICE_HOST_UNIFIED_MEMORY);
    info->has_ecc = ask_uint(&asker, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
    info->units = (unsigned)larger(ask_uint(&asker, CL_DEVICE_MAX_COMPUTE_UNITS), 1);
    info->megahertz = ask_uint(&asker, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    info->address_bits = ask_uint(&asker, CL_DEVICE_ADDRESS_BITS);
    info->memory_bytes = ask_ulong(&asker, CL_DEVICE_GLOBAL_MEM_SIZE);
    info->buffer_bytes = ask_ulong(&asker, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    info->local_bytes = ask_ulong(&asker, CL_DEVICE_LOCAL_MEM_SIZE);
    info->cache_bytes = ask_ulong(&asker, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    info->argument_bytes = ask_ulong(&asker, CL_DEVICE_MAX_PARAMETER_SIZE);
    info->group_size = ask_ulong(&asker, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    size_t extents[8] = {0};
    ask(&asker, CL_DEVICE_MAX_WORK_ITEM_SIZES, extents, sizeof extents);
    memcpy(info->group_extent, extents, sizeof info->group_extent);
    char extensions[16 * KIB] = "";
    ask(&asker, CL_DEVICE_EXTENSIONS, extensions, sizeof extensions - 1);
    bool usable = ask_uint(&asker, CL_DEVICE_AVAILABLE) &&
                  ask_uint(&asker, CL_DEVICE_COMPILER_AVAILABLE) &&
                  ask_uint(&asker, CL_DEVICE_ENDIAN_LITTLE) && is_recent_enough(info->version);
    if (asker.failed || !usable) return false;

    uint64_t name_hash = kernel_id(info->name);
    memcpy(info->uuid, &name_hash, sizeof name_hash);
    read_extensions(info, extensions);
    set_defaults(info);
    profile_apply_driver(info, extensions);
    profile_apply_environment(info);
    return true;
}

static size_t read_platforms(DeviceInfo found[MAX_FOUND]) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS) return 0;
    size_t count = 0;
    for (size_t p = 0; p < smaller(platform_count, MAX_PLATFORMS); p++) {
        DeviceInfo common = {.platform = platforms[p]};
        cl_device_id ids[MAX_FOUND];
        cl_uint id_count = 0;
        if (clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof common.platform_name - 1,
                              common.platform_name, NULL) != CL_SUCCESS ||
            clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_FOUND, ids, &id_count) !=
                CL_SUCCESS)
            continue;
        for (size_t i = 0; i < smaller(id_count, MAX_FOUND) && count < MAX_FOUND; i++) {
            found[count] = common;
            found[count].id = ids[i];
            found[count].index = (unsigned)i;
            found[count].uuid[sizeof common.uuid - 1] = (unsigned char)count;
            if (read_device(&found[count])) count++;
        }
    }
    return count;
}

size_t devices_find(DeviceInfo found[MAX_FOUND]) {
    driver_settings_begin();
    size_t count = read_platforms(found);
    driver_settings_end();
    return count;
}
