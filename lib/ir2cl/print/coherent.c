// Prints the loads and stores by which threads pass data, for which some devices need more than an
// ordinary access. A coherent access gets past the cache of its own compute unit
// (lib/device/coherent.cl). A whole one is of 8 or 16 bytes, and other threads must not see half of
// it (lock.cl). Each is a macro that falls back on the ordinary access.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/print/print.h"

#include <string.h>

static const char *bits_name(uint64_t size) {
    return size == 16 ? "ulong2" : type_name(LLVMIntType(8 * (unsigned)size));
}

// The function that makes a value of a type from its bits.
static const char *from_bits(Type type) {
    const char *name = type_name(type);
    return starts_with(name, "cocl_") ? format("cocl_as_%s", name + strlen("cocl_"))
                                      : format("as_%s", name);
}

static bool may_follow_fence(const Kernel *kernel, Value load) {
    return kernel->fences_device && !LLVMGetMetadata(load, unfenced_mark());
}

// Many volatile accesses only mean to skip a cache. Those that can meet another thread's are atomic
// loads and stores, or stand in a kernel that polls or that has atomics of their size.
static bool must_be_whole(const Usage *usage, Value access, uint64_t size) {
    const Kernel *kernel = usage->kernel;
    unsigned space = space_of(address_of(access));
    // With PTX it is whole anyway, and the locks would be one more argument in each launch.
    if (is_plain_access(access) || size < 8 || usage->form->info.flags & FORM_NEEDS_PTX)
        return false;
    if (space == SPACE_SHARED) return size == 8 && kernel->updates_wide_shared;
    if (space != SPACE_GLOBAL) return false;
    if (kernel->info->flags & KERNEL_WAITS) return true;
    return size == 8 && (kernel->updates_wide_global || LLVMGetOrdering(access));
}

static const char *whole_text(Printer *printer, Value access, const char *value,
                              const char *otherwise) {
    Type type = accessed_type(access);
    bool is_global = space_of(address_of(access)) == SPACE_GLOBAL;
    const char *at = value_text(printer, address_of(access)), *text;
    if (is_global) at = format("cocl_checked(%s)", at);
    printer->usage->uses_wide_atomics = true;
    if (size_of(type) == 16) {
        text = value ? format("cocl_store_whole(cocl_lock, %s, as_ulong2(%s))", at, value)
                     : format("%s(cocl_load_whole(cocl_lock, %s))", from_bits(type), at);
        return format("COCL_IF_VECTORS_TEAR(%s, %s)", text, otherwise);
    }
    const char *space = is_global ? "global" : "shared";
    text = value ? format("(void)COCL_ATOMIC(cocl_atomic_xchg_ulong, %s, cocl_lock, %s, "
                          "as_ulong(%s))",
                          space, at, value)
                 : format("%s(COCL_ATOMIC(cocl_atomic_read_ulong, %s, cocl_lock, %s, 0))",
                          from_bits(type), space, at);
    return format("COCL_IF_LOCKS(%s, %s, %s)", is_global ? "global" : "local", text, otherwise);
}

const char *coherent_text(Printer *printer, Value access, const char *value, const char *ordinary) {
    Type type = accessed_type(access);
    Value pointer = address_of(access);
    unsigned size = (unsigned)size_of(type);
    bool is_plain = is_plain_access(access);
    const char *text = ordinary;
    if (space_of(pointer) == SPACE_GLOBAL && value && !is_plain)
        text = format("COCL_STORE_VOLATILE(%s, %s, %s, as_%s, cocl_store_%u)", any_type_name(type),
                      value_text(printer, pointer), value, bits_name(size), size);
    else if (space_of(pointer) == SPACE_GLOBAL && !value &&
             (!is_plain || may_follow_fence(printer->usage->kernel, access)))
        text = format("COCL_LOAD_%s(%s, %s, %s, cocl_load_%u)", is_plain ? "FENCED" : "VOLATILE",
                      any_type_name(type), value_text(printer, pointer), from_bits(type), size);
    return must_be_whole(printer->usage, access, size) ? whole_text(printer, access, value, text)
                                                       : text;
}
