// Clang fills a local array or struct by copying a constant, even one that holds the addresses of
// shared variables, as in `float *halves[] = {a, b};`. Those addresses depend on the kernel, so the
// segment can't hold them. This stores the constant's value instead.
//
// Needs IR that has not been optimised. Leaves no such constant, unless something else uses it.
#include "ir2cl/dialects/passes.h"

static void store_instead(Value copy, Value table) {
    Value contents = LLVMGetInitializer(table);
    if (!starts_with(callee_name(copy), "llvm.memcpy.") ||
        operand(copy, 2) != int64(size_of(LLVMTypeOf(contents))))
        return;
    LLVMSetAlignment(LLVMBuildStore(before(copy), contents, operand(copy, 0)),
                     LLVMGetAlignment(table));
    replace(copy, NULL);
}

void lower_shared_tables(Translation *translation) {
    Values globals = globals_of(translation->module);
    EACH(table, globals) {
        if (LLVMGetLinkage(table) != LLVMPrivateLinkage || !LLVMIsGlobalConstant(table) ||
            !names_shared_memory(LLVMGetInitializer(table)))
            continue;
        Values copies = users_of(table);
        EACH(copy, copies) store_instead(copy, table);
        if (!LLVMGetFirstUse(table)) LLVMDeleteGlobal(table);
    }
}
