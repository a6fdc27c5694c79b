// The runtime finds a kernel or variable by its mangled name, but Clang's two passes need not give
// it the same one. Lambdas, unnamed types and local names are numbered in the order in which a pass
// meets them, so one that only the host sees shifts the numbers of all that follow. Symbols are
// therefore paired by their names without those numbers, and by where in the source the numbered
// things are. A registration that is left with no partner fails when it is used, as under nvcc.
#include "pairing.h"

#include "debug_info.h"
#include "host.h"
#include "ir2cl/ir/kernel.h"

#include <ctype.h>
#include <llvm-c/Comdat.h>
#include <stdlib.h>
#include <string.h>

typedef struct PairedSymbol {
    Value value;
    const char *name;   // mangled
    const char *shape;  // the same without its numbering
    const char *order;  // the same, such that lower numbers sort first
    const char *title;  // as the source would write it, without positions
    const char *places; // the positions of the numbered things, if it may have any
    bool is_unnamed;    // one of those is a lambda or a class with no name
    struct PairedSymbol *partner;
} PairedSymbol;
typedef VECTOR(PairedSymbol *) Symbols;

// With -rdc, Clang adds these to static names, but not always in both passes.
static const char *without_suffix(const char *name) {
    const char *end = strstr(name, "__static__");
    if (!end) end = strstr(name, "__intern__");
    return copy_text(name, end ? (size_t)(end - name) : strlen(name));
}

// The Itanium ABI writes such numbers beside an underscore, as in UlvE0_, Ut1_, 1x_0 and 3$_2.
static void read_name(PairedSymbol *symbol) {
    const char *name = without_suffix(symbol->name);
    Text shape = {0}, order = {0};
    for (const char *at = name; *at;) {
        size_t digits = strspn(at, "0123456789"), length = digits ? digits : 1;
        bool is_numbering = digits && starts_with(name, "_Z") &&
                            (at[-1] == '_' || at[digits] == '_' || at[digits] == '$');
        if (is_numbering) {
            append(&order, "~%09lu", strtoul(at, NULL, 10));
        } else {
            append_bytes(&order, at, length);
            if (*at != '_' || !starts_with(name, "_Z")) append_bytes(&shape, at, length);
        }
        at += length;
    }
    symbol->shape = text_of(&shape);
    symbol->order = text_of(&order);
}

static void add_type_lines(Text *places, DebugNode node, Map *seen) {
    Values types = template_types(node);
    EACH(type, types) {
        while (type_tag(type) == TAG_POINTER) type = inner_type(type);
        if (!is_record(type) || map_get(seen, type)) continue;
        map_put(seen, type, type);
        append(places, " %u", node_position(type).line);
        add_type_lines(places, type, seen);
    }
}

// Clang names a kernel like "run<(lambda at main.cu:12:5)>".
static void read_source(PairedSymbol *symbol) {
    DebugNode node = declaration_of(symbol->value);
    Text title = {0}, places = {0};
    const char *at = node_name(node);
    for (const char *place; (place = strstr(at, " at "));) {
        append_bytes(&title, at, (size_t)(place - at));
        for (at = place + strlen(" at "); *at && !(*at == ')' && isdigit((unsigned char)at[-1]));)
            at++;
        append_bytes(&places, place, (size_t)(at - place));
    }
    append(&title, "%s", at);
    symbol->is_unnamed = places.length;
    // A Z starts a local name, and two blocks of one function may declare the same one.
    if (!symbol->is_unnamed && starts_with(symbol->name, "_Z") && strchr(symbol->name + 2, 'Z')) {
        append(&places, " %u", node_position(node).line);
        add_type_lines(&places, node, &(Map){0});
    }
    symbol->title = text_of(&title);
    symbol->places = text_of(&places);
}

static PairedSymbol *make_symbol(Value value, const char *name) {
    PairedSymbol *symbol = NEW(PairedSymbol, 1);
    *symbol = (PairedSymbol){.value = value, .name = format("%s", name)};
    read_name(symbol);
    read_source(symbol);
    return symbol;
}

// The keys, from the surest. A symbol with no key sits that round out.
static const char *by_name(const PairedSymbol *symbol) {
    return *symbol->places ? NULL : without_suffix(symbol->name);
}

static const char *by_position(const PairedSymbol *symbol) {
    return *symbol->places ? format("%s\n%s\n%s", symbol->shape, symbol->title, symbol->places)
                           : NULL;
}

// What looked like numbering may have been part of a name.
static const char *by_name_and_position(const PairedSymbol *symbol) {
    return symbol->is_unnamed ? NULL
                              : format("%s\n%s", without_suffix(symbol->name), symbol->places);
}

// A lambda, a kernel or a variable may be written twice, once for each pass.
static const char *by_order(const PairedSymbol *symbol) {
    return symbol->is_unnamed ? format("%s\n%s", symbol->shape, symbol->title)
                              : without_suffix(symbol->name);
}

static int lower_numbers_first(const void *a, const void *b) {
    return strcmp((*(PairedSymbol *const *)a)->order, (*(PairedSymbol *const *)b)->order);
}

typedef struct {
    Symbols sides[2];
} Group;

// Pairs in order the symbols that have one key, if both passes have as many.
static void pair_by(const char *(*key_of)(const PairedSymbol *), const Symbols sides[2]) {
    VECTOR(Group *) groups = {0};
    Map by_key = {0};
    for (int side = 0; side < 2; side++) {
        EACH(symbol, sides[side]) {
            const char *key = symbol->partner ? NULL : key_of(symbol);
            if (!key) continue;
            Group *group = map_get_text(&by_key, key);
            if (!group) {
                map_put_text(&by_key, key, group = NEW(Group, 1));
                PUSH(groups, group);
            }
            PUSH(group->sides[side], symbol);
        }
    }
    EACH(group, groups) {
        Symbols host = group->sides[0], device = group->sides[1];
        if (host.count != device.count) continue;
        qsort((void *)host.items, host.count, sizeof(PairedSymbol *), lower_numbers_first);
        qsort((void *)device.items, device.count, sizeof(PairedSymbol *), lower_numbers_first);
        EACH(symbol, host) {
            symbol->partner = device.items[symbol_index];
            symbol->partner->partner = symbol;
        }
    }
}

static Symbols device_symbols(LLVMModuleRef device) {
    Symbols symbols = {0};
    Values kernels = kernels_of(device), variables = globals_of(device);
    EACH(kernel, kernels) PUSH(symbols, make_symbol(kernel, name_of(kernel)));
    EACH(variable, variables) {
        if (!LLVMIsDeclaration(variable) && LLVMGetLinkage(variable) != LLVMPrivateLinkage &&
            (space_of(variable) == SPACE_GLOBAL || space_of(variable) == SPACE_CONSTANT))
            PUSH(symbols, make_symbol(variable, name_of(variable)));
    }
    return symbols;
}

static void rename_symbols(Symbols host, Symbols device) {
    Map registered = {0};
    EACH(symbol, host) map_put_text(&registered, symbol->name, symbol);
    // First out of the way, since one may be about to take another's name.
    EACH(symbol, device) {
        const PairedSymbol *namesake = map_get_text(&registered, symbol->name);
        if (namesake == symbol->partner) continue;
        set_name(symbol->value, format("%s__device", symbol->name));
        LLVMSetComdat(symbol->value, NULL);
    }
    EACH(symbol, host)
        if (symbol->partner) set_name(symbol->partner->value, symbol->name);
}

// Clang hides a static variable unless the device pass saw host code name it first.
static void expose(Value variable, Value stand_in) {
    LLVMLinkage linkage = LLVMGetLinkage(variable);
    if (linkage == LLVMInternalLinkage) LLVMSetLinkage(variable, LLVMExternalLinkage);
    if (linkage == LLVMLinkOnceODRLinkage) LLVMSetLinkage(variable, LLVMWeakODRLinkage);
    if (!LLVMIsGlobalConstant(stand_in)) LLVMSetExternallyInitialized(variable, true);
    copy_constant(stand_in, variable);
}

Pairs pair_symbols(const HostModule *host, LLVMModuleRef device) {
    Symbols sides[2] = {{0}, device_symbols(device)};
    EACH(registration, host->registrations)
        PUSH(sides[0], make_symbol(registration.stand_in, registration.name));
    pair_by(by_name, sides);
    pair_by(by_position, sides);
    pair_by(by_name_and_position, sides);
    pair_by(by_order, sides);
    rename_symbols(sides[0], sides[1]);
    Pairs pairs = {0};
    EACH(symbol, sides[0]) {
        if (!symbol->partner) continue;
        PUSH(pairs, (Pair){symbol->value, symbol->partner->value});
        if (!LLVMIsAFunction(symbol->value)) expose(symbol->partner->value, symbol->value);
    }
    return pairs;
}

bool lacks_variable(const HostModule *host, LLVMModuleRef device) {
    EACH(registration, host->registrations) {
        if (!LLVMIsAFunction(registration.stand_in) &&
            !LLVMGetNamedGlobal(device, registration.name) &&
            !is_system_header(node_position(declaration_of(registration.stand_in)).file))
            return true;
    }
    return false;
}

void drop_unused_variables(LLVMModuleRef device) {
    Value kept = LLVMGetNamedGlobal(device, "llvm.compiler.used");
    if (kept) LLVMDeleteGlobal(kept);
    run_llvm_passes(device, "globaldce");
}
