// Chooses the compute capability that each device reports, and which of a module's targets (the
// architectures that it was built for) runs there. capability.h gives the rules.
#include "runtime/module/capability.h"

#include "runtime/base/settings.h"
#include "runtime/build/program.h"

static unsigned capabilities[MAX_DEVICES];
static bool is_current, is_reported;

static uint32_t code_at(const Module *module, unsigned capability) {
    const ImageTarget *target = image_select(&module->targets, capability);
    return target ? target->code : CODE_MISSING;
}

// How badly a capability suits the modules; 0 if it suits all. A module that never tests its
// architecture can run whatever the capability, so it counts for less than any that does.
static uint64_t misfit(unsigned capability) {
    uint64_t total = 0;
    FOR_EACH(Module, module, modules, link) {
        uint32_t code = code_at(module, capability), running = module->target.code;
        if (!module->targets.count || module->is_unloaded || module->status) continue;
        if (!module->targets.tests_arch)
            total += code == CODE_MISSING;
        else if (running && code != running)
            total += 1ULL << 42;
        else if (code == CODE_MISSING)
            total += 1ULL << 21;
    }
    return total;
}

// Any capability below the wanted one is nearer than those above, which claim too much.
static bool is_nearer(unsigned candidate, unsigned best, unsigned wanted) {
    if ((candidate <= wanted) != (best <= wanted)) return candidate <= wanted;
    return candidate <= wanted ? candidate > best : candidate < best;
}

static unsigned nearest_fit(unsigned wanted) {
    unsigned best = wanted;
    uint64_t least = misfit(wanted);
    if (!least) return wanted;
    // Each target is tried once, however many modules have it.
    for (unsigned tried = 0, next;; tried = next) {
        next = UINT_MAX;
        FOR_EACH(Module, module, modules, link) {
            for (size_t i = 0; i < module->targets.count; i++) {
                unsigned arch = module->targets.items[i].arch;
                if (arch > tried && arch < next) next = arch;
            }
        }
        if (next == UINT_MAX) return best;
        uint64_t score = misfit(next);
        if (score > least || (score == least && !is_nearer(next, best, wanted))) continue;
        best = next;
        least = score;
    }
}

static unsigned wanted_by(const Device *device) {
    unsigned wanted = device->info.capability;
    if (device->info.has_capability) return wanted;
    FOR_EACH(Module, module, modules, link)
        if (!module->is_unloaded && module->portable_arch > wanted) wanted = module->portable_arch;
    return wanted;
}

// A module that the program registered has one code for all devices.
static bool devices_agree(const Module *module) {
    for (int i = 1; module->text && module->targets.tests_arch && i < device_count; i++)
        if (code_at(module, capabilities[i]) != code_at(module, capabilities[0])) return false;
    return true;
}

static void settle(void) {
    if (is_current) return;
    is_current = true;
    unsigned forced = (unsigned)settings()->capability, lowest = UINT_MAX;
    for (int i = 0; i < device_count; i++) {
        capabilities[i] = forced ? forced : nearest_fit(wanted_by(&devices[i]));
        if (capabilities[i] < lowest) lowest = capabilities[i];
    }
    FOR_EACH(Module, module, modules, link) {
        if (devices_agree(module)) continue;
        for (int i = 0; i < device_count; i++) capabilities[i] = lowest;
    }
}

void capability_reconsider(void) { is_current &= is_reported; }

unsigned capability_of(const Device *device) {
    settle();
    return capabilities[device->ordinal];
}

void capability_report(const Device *device, struct cudaDeviceProp *properties) {
    unsigned capability = capability_of(device);
    is_reported = true;
    properties->major = (int)capability / 10;
    properties->minor = (int)capability % 10;
}

unsigned function_arch(const Function *function, const Device *device) {
    const Module *module = function->module;
    unsigned capability = capability_of(device), arch = 0;
    for (size_t i = 0; i < module->targets.count; i++) {
        const ImageTarget *target = &module->targets.items[i];
        if (target->arch <= capability && !(function->kernel->unlisted >> i & 1))
            arch = target->arch;
    }
    return arch ? arch : capability;
}

Status capability_choose_target(Module *module) {
    Device *device;
    TRY(device_get(this_thread.device, &device));
    unsigned capability = capability_of(device);
    const ImageTarget *target = image_select(&module->targets, capability);
    if (target && target->code && devices_agree(module)) {
        module->target = *target;
    } else if (!module->targets.tests_arch) {
        module->target = (ImageTarget){module->portable_arch, CODE_OWN};
    } else {
        complain("this device code was built for sm_%u, which doesn't suit the compute capability "
                 "%u.%u that the program already has; set COCL_CAPABILITY=%u, or build all its "
                 "parts with the same -arch",
                 module->portable_arch, capability / 10, capability % 10, module->portable_arch);
        return cudaErrorNoKernelImageForDevice;
    }
    return cudaSuccess;
}

Status device_attribute(Device *device, enum cudaDeviceAttr attribute, int *value) {
    struct cudaDeviceProp properties;
    REQUIRE(value);
    if (attribute == cudaDevAttrMultiProcessorCount) probe_units(device);
    device_properties(device, &properties);
    if (attribute == cudaDevAttrComputeCapabilityMajor ||
        attribute == cudaDevAttrComputeCapabilityMinor)
        capability_report(device, &properties);
    return properties_attribute(&properties, attribute, value);
}
