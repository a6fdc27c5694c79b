// To Clang a function overrides another only if their execution spaces agree, so a virtual call may
// silently reach the base class's. It warns of that, but not for operators, after a using
// declaration or in a folder of -isystem. This finds those in the classes' debugging information.
#include "overrides.h"

#include "debug_info.h"
#include "host.h"

#include <string.h>

// "::area(int) const", which is the same for a function and its override.
static const char *signature_of(DebugNode method) {
    const char *text = strstr(demangle(linkage_name(method)), format("::%s(", node_name(method)));
    return text ? text : linkage_name(method);
}

// An override shares its base's slot in the table, if the two classes share their table.
static void check_method(DebugNode record, DebugNode virtual, bool shares_table,
                         Diagnostics *found) {
    DebugNode missed = NULL;
    Values methods = methods_of(record);
    EACH(method, methods) {
        if (!equal(node_name(method), node_name(virtual)) ||
            !equal(signature_of(method), signature_of(virtual)))
            continue;
        long slot = virtual_slot(method);
        bool same_slot = shares_table && return_type(method) == return_type(virtual);
        if (slot >= 0 && (!same_slot || slot == virtual_slot(virtual))) return;
        missed = method;
    }
    if (!missed) return;
    Position at = node_position(missed), base = node_position(virtual);
    const char *name = node_name(missed);
    Diagnostic warning = {
        .main = {at.file, format("'%s' hides overloaded virtual function " HIDING_WARNING, name),
                 at.line, 0}};
    Remark note = {base.file, format("hidden overloaded virtual function '%s' declared here", name),
                   base.line, 0};
    PUSH(warning.notes, note);
    warning.text = format("%s:%u: warning: %s\n%s:%u: note: %s\n", at.file, at.line,
                          warning.main.message, base.file, base.line, note.message);
    PUSH(*found, warning);
}

static void check_bases(DebugNode record, DebugNode derived, bool shares_table,
                        Diagnostics *found) {
    Values members = members_of(derived);
    EACH(member, members) {
        if (type_tag(member) != TAG_INHERITANCE) break;
        DebugNode base = inner_type(member);
        bool shares = shares_table && !bit_offset_of(member) && !is_virtual_base(member);
        Values methods = methods_of(base);
        EACH(method, methods)
            if (virtual_slot(method) >= 0) check_method(record, method, shares, found);
        check_bases(record, base, shares, found);
    }
}

Diagnostics find_missed_overrides(LLVMModuleRef module) {
    Diagnostics found = {0};
    Map seen = {0};
    Values functions = functions_of(module);
    EACH(function, functions) {
        DebugNode record = scope_of(declaration_of(function));
        if (!is_record(record) || map_get(&seen, record)) continue;
        map_put(&seen, record, record);
        if (!is_system_header(node_position(record).file))
            check_bases(record, record, true, &found);
    }
    return found;
}
