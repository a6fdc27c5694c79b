// Clang compiles a CUDA file once for the host and once for the device, and a type may come out
// differently: a member or a lambda's capture may depend on __CUDA_ARCH__, and a long double is a
// double on the device. This compares the types of kernels' parameters and of device variables, and
// the program's own types that those point to.
#include "layouts.h"

#include "debug_info.h"
#include "host.h"

#include <stdlib.h>

typedef struct {
    Value symbol;    // the kernel or variable, in the device pass
    DebugNode place; // the innermost declaration so far that is the program's own
    Map *compared;
} Comparison;

static _Noreturn void refuse(Comparison comparison, const char *difference) {
    Position position = node_position(comparison.place);
    bool is_function = LLVMIsAFunction(comparison.symbol);
    fprintf(stderr,
            "%s:%u: error: host and device code disagree: %s\n  in %s %s\n  note: what they share "
            "can't depend on __CUDA_ARCH__, or hold a long double\n",
            position.file, position.line, difference, is_function ? "kernel" : "variable",
            node_name(declaration_of(comparison.symbol)));
    exit(1);
}

static bool is_lambda(DebugNode type) { return type_tag(type) == TAG_CLASS && !*node_name(type); }

static const char *title_of(DebugNode type) {
    if (*node_name(type)) return format("'%s'", node_name(type));
    return is_lambda(type) ? "the lambda" : type_tag(type) == TAG_ARRAY ? "an array" : "a type";
}

static const char *member_name(DebugNode member) {
    return node_name(type_tag(member) == TAG_INHERITANCE ? inner_type(member) : member);
}

// Removes and returns the first with this name: unnamed unions and captured packs repeat names.
static DebugNode take_member(Values *members, const char *name) {
    while (members->count && !members->items[0]) members->items++, members->count--;
    EACH(member, *members) {
        if (!member || !equal(member_name(member), name)) continue;
        members->items[member_index] = NULL;
        return member;
    }
    return NULL;
}

static void compare(Comparison comparison, DebugNode host, DebugNode device, bool may_end_early);

static void compare_members(Comparison comparison, DebugNode host, DebugNode device,
                            bool may_end_early) {
    Values host_members = members_of(host), members = members_of(device);
    EACH(member, members) {
        const char *name = member_name(member);
        DebugNode partner = take_member(&host_members, name);
        if (!partner && is_lambda(device))
            refuse(comparison, format("only on the device does the lambda capture '%s'", name));
        if (!partner) continue;
        if (bit_offset_of(partner) != bit_offset_of(member))
            refuse(comparison, format("'%s' has another offset in %s", name, title_of(device)));
        compare(comparison, inner_type(partner), inner_type(member), may_end_early);
        if (!is_record(inner_type(member)) && size_in_bits(partner) != size_in_bits(member))
            refuse(comparison, format("'%s' has another width in %s", name, title_of(device)));
    }
}

static bool is_pointer_type(DebugNode type) {
    return type_tag(type) == TAG_POINTER || type_tag(type) == TAG_REFERENCE;
}

static bool is_float(DebugNode type) {
    return equal(node_name(type), "float") || equal(node_name(type), "double");
}

// A kernel's argument may have more members at its end on the host: they are not copied.
static void compare(Comparison comparison, DebugNode host, DebugNode device, bool may_end_early) {
    if (!is_complete(host) || !is_complete(device)) return;
    if (is_pointer_type(host) && is_pointer_type(device)) {
        DebugNode target = inner_type(device);
        if (!is_system_header(node_position(target).file))
            compare(comparison, inner_type(host), target, false);
        return;
    }
    if (node_position(device).line && !is_system_header(node_position(device).file))
        comparison.place = device;
    bool are_records = is_record(host) && is_record(device);
    if (are_records) {
        Map *compared = &comparison.compared[may_end_early];
        if (map_get(compared, device) == host) return;
        map_put(compared, device, host);
        compare_members(comparison, host, device, may_end_early);
    } else if (type_tag(host) == TAG_ARRAY && type_tag(device) == TAG_ARRAY) {
        compare(comparison, inner_type(host), inner_type(device), false);
    }
    uint64_t host_bits = size_in_bits(host), bits = size_in_bits(device);
    if (bits > host_bits || (bits < host_bits && !(are_records && may_end_early)))
        refuse(comparison, format("%s has %llu bytes on the host and %llu on the device",
                                  title_of(device), host_bits / 8ULL, bits / 8ULL));
    if (type_tag(host) == TAG_BASE_TYPE && type_tag(device) == TAG_BASE_TYPE &&
        is_float(host) != is_float(device))
        refuse(comparison,
               format("%s on the host is %s on the device", title_of(host), title_of(device)));
}

void check_layouts(Pairs pairs) {
    Map compared[2] = {0};
    EACH(pair, pairs) {
        DebugNode host = declaration_of(pair.host), device = declaration_of(pair.device);
        Comparison comparison = {pair.device, device, compared};
        if (!LLVMIsAFunction(pair.device)) {
            compare(comparison, inner_type(host), inner_type(device), false);
            continue;
        }
        Values host_types = parameter_types(host), types = parameter_types(device);
        for (size_t i = 0; i < types.count && i < host_types.count; i++)
            compare(comparison, host_types.items[i], types.items[i], true);
    }
}

void keep_only_lines(LLVMModuleRef module) {
    run_llvm_passes(module, "strip-nonlinetable-debuginfo");
}
