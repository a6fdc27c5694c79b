// Maps the host's stand-ins for kernels and variables to their modules. A template that two files
// instantiate has one stand-in and is registered twice; the first registration that is still loaded
// answers for it. The files of a device link all register the same image, and share one module.
#include <search.h>

#include "runtime/module/module.h"

typedef struct Symbol {
    const void *host;
    struct Symbol *same_host;
    Link link;
    Module *module;
    const char *name;
    bool is_function, is_resolved;
    Function *function;
    size_t variable;
} Symbol;

enum { RECENT_COUNT = 64 };

static void *symbols;
// Searching the tree would be most of what a launch costs in a program with many kernels.
static struct {
    const void *host;
    Function *function;
} recent[RECENT_COUNT];

static int compare_hosts(const void *left, const void *right) {
    Address a = *(const Address *)left, b = *(const Address *)right;
    return (a > b) - (a < b);
}

static Symbol **find(const void *host) {
    return (Symbol **)tfind((const void *)&host, &symbols, compare_hosts);
}

Status registry_add_module(const char *image, Module **module) {
    *module = NULL;
    FOR_EACH(Module, loaded, modules, link)
        if (image && loaded->text == image) *module = loaded;
    if (!*module && !(*module = module_adopt(image))) return cudaErrorMemoryAllocation;
    (*module)->registrations++;
    return cudaSuccess;
}

static bool has_managed(const Module *module) {
    ImageHeader header;
    return module->text && image_read_header(module->text, SIZE_MAX, &header) == IMAGE_OK &&
           header.has_managed;
}

Status registry_add_symbol(Module *module, const void *host, const char *name, bool is_function) {
    REQUIRE(module);
    Symbol **known = find(host);
    if (known && (*known)->module == module) return cudaSuccess;
    Symbol *symbol = malloc(sizeof *symbol);
    if (symbol)
        *symbol =
            (Symbol){.host = host, .module = module, .name = name, .is_function = is_function};
    Symbol **place = symbol ? (Symbol **)tsearch(symbol, &symbols, compare_hosts) : NULL;
    if (!place) {
        free(symbol);
        return cudaErrorMemoryAllocation;
    }
    while (*place && *place != symbol) place = &(*place)->same_host;
    *place = symbol;
    list_append(&module->symbols, &symbol->link);

    size_t index;
    if (is_function || !has_managed(module) || module_read_early(module) ||
        !find_variable(&module->image, name, &index) ||
        !(module->image.variables[index].flags & VARIABLE_MANAGED))
        return cudaSuccess;
    Status status = module_place_managed(module, index, (void *)host);
    // Another module has the same inline variable, and has filled it.
    if (status == cudaErrorHostMemoryAlreadyRegistered) module->managed[index] = (void *)host;
    return status;
}

Status registry_finish_module(Module *module) {
    REQUIRE(module);
    if (module->is_read && !module->status) module_link_managed(module);
    return cudaSuccess;
}

static void remove_symbol(Symbol *symbol) {
    Symbol **place = find(symbol->host);
    if (*place == symbol && !symbol->same_host) {
        tdelete(symbol, &symbols, compare_hosts);
    } else {
        while (*place != symbol) place = &(*place)->same_host;
        *place = symbol->same_host;
    }
    free(symbol);
}

Status registry_remove_module(Module *module) {
    REQUIRE(module);
    if (--module->registrations) return cudaSuccess;
    memset(recent, 0, sizeof recent);
    for (Symbol *symbol; (symbol = POP(module->symbols, Symbol, link));) remove_symbol(symbol);
    module_unload(module);
    return cudaSuccess;
}

static Status resolve(const void *host, bool is_function, Symbol **resolved) {
    Symbol **found = find(host);
    Status status = cudaErrorSymbolNotFound;
    for (Symbol *symbol = found ? *found : NULL; symbol && symbol->is_function == is_function;
         symbol = symbol->same_host) {
        *resolved = symbol;
        if (symbol->is_resolved) return cudaSuccess;
        status = is_function ? module_function(symbol->module, symbol->name, &symbol->function)
                             : module_variable(symbol->module, symbol->name, &symbol->variable);
        if (status) continue;
        if (is_function) symbol->function->host_function = host;
        symbol->is_resolved = true;
        break;
    }
    return status;
}

Status registry_function(const void *host, Function **function) {
    __auto_type slot = &recent[((Address)host >> 4 ^ (Address)host >> 10) % RECENT_COUNT];
    *function = slot->function;
    if (host && slot->host == host) return cudaSuccess;
    Symbol *symbol;
    Status status = resolve(host, true, &symbol);
    if (status == cudaErrorSymbolNotFound) return function_resolve((cudaFunction_t)host, function);
    TRY(status);
    slot->host = host;
    slot->function = *function = symbol->function;
    return cudaSuccess;
}

Status registry_variable(const void *host, Address *address, size_t *size) {
    Device *device;
    Symbol *symbol;
    TRY(device_current(&device));
    Status status = resolve(host, false, &symbol);
    if (status) return status == cudaErrorSymbolNotFound ? cudaErrorInvalidSymbol : status;
    *size = symbol->module->image.variables[symbol->variable].size;
    return module_variable_address(symbol->module, device, symbol->variable, address);
}
