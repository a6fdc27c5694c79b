// Makes static device variables behave as they do under nvcc. Clang hides one that no host code
// names, and it may then be optimised away. An image that is loaded through the driver API has no
// host code, yet under nvcc its loader can read and set them.
#include "statics.h"

#include "ir2cl/ir/ir.h"

#include <stdlib.h>
#include <string.h>

// The name by which a loader asks for a variable, or NULL if it can't. "_ZL5table" gives "table",
// and a variable in a namespace keeps its mangled name.
static const char *loaded_name(const char *mangled) {
    if (starts_with(mangled, "_ZN")) return copy_text(mangled, strlen(mangled));
    if (!starts_with(mangled, "_ZL")) return NULL;
    char *name = NULL;
    size_t length = strtoul(mangled + strlen("_ZL"), &name, 10);
    return strlen(name) == length ? copy_text(name, length) : NULL;
}

void expose_statics(LLVMModuleRef module) {
    Values globals = globals_of(module);
    EACH(global, globals) {
        if (LLVMGetLinkage(global) != LLVMInternalLinkage) continue;
        const char *name = loaded_name(name_of(global));
        if (!name || LLVMIsGlobalConstant(global) || space_of(global) == SPACE_SHARED) continue;
        LLVMSetValueName2(global, name, strlen(name));
        LLVMSetLinkage(global, LLVMExternalLinkage);
        LLVMSetExternallyInitialized(global, true);
    }
}

void join_renamed_statics(LLVMModuleRef module) {
    Values globals = globals_of(module), stale = {0};
    EACH(global, globals) {
        const char *name = name_of(global), *suffix = strstr(name, "__static__");
        Value old =
            suffix ? LLVMGetNamedGlobal(module, copy_text(name, (size_t)(suffix - name))) : NULL;
        if (!old || LLVMIsDeclaration(global)) continue;
        LLVMReplaceAllUsesWith(old, global);
        PUSH(stale, old);
    }
    EACH(old, stale) LLVMDeleteGlobal(old);
}
