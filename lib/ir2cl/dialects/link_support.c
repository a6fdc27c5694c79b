// Links in lib/device/support, the device functions that cocl writes in C, such as printf and
// malloc. They come as IR, so they are inlined and optimised with the kernels that call them.
//
// Needs nothing, and is run again by passes that add such calls. Leaves a definition for each of
// those functions that the module calls and lacked.
#include "ir2cl/analysis/sync.h"
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/embedded.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>

void link_support(Translation *translation) {
    LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRange(
        (const char *)support_bitcode, support_bitcode_size, "support", false);
    LLVMModuleRef support = NULL;
    if (LLVMParseBitcode2(bitcode, &support)) die("can't read the device support library");
    LLVMSetModuleDataLayout(support, data_layout());

    // The linker takes a link-once function only if it is called and has no other definition.
    Values offered = functions_of(support);
    EACH(function, offered) {
        if (LLVMGetLinkage(function) == LLVMExternalLinkage)
            LLVMSetLinkage(function, LLVMLinkOnceAnyLinkage);
        const char *section = LLVMGetSection(function);
        if (section && equal(section, "program")) continue;
        Values instructions = instructions_of(function);
        EACH(access, instructions) {
            if (address_of(access) || is_fence(access))
                LLVMSetMetadata(access, never_waits_mark(), LLVMMDNode(NULL, 0));
        }
    }
    if (LLVMLinkModules2(translation->module, support)) die("can't link the support library");
    Values functions = functions_of(translation->module);
    EACH(function, functions) {
        if (LLVMGetLinkage(function) == LLVMLinkOnceAnyLinkage)
            LLVMSetLinkage(function, LLVMInternalLinkage);
    }
}
