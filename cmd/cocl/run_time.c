// NVRTC compiles at run time by running cocl with --nvrtc, and this writes the reports that it
// needs. NVRTC adds to the source a function __cocl_name_N for each name that its caller asks
// about, which returns the address of the kernel or variable meant. Each report is a list with an
// item on each line.
#include "run_time.h"

#include "files.h"
#include "ir2cl/ir/ir.h"

#include <string.h>

void report_names(LLVMModuleRef module, const char *output) {
    Text names = {0};
    Value function = NULL;
    for (size_t i = 0; (function = LLVMGetNamedFunction(module, format("__cocl_name_%zu", i)));
         i++) {
        uint64_t offset = 0;
        Value result = operand(LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(function)), 0);
        Value named = strip_offsets(result, &offset);
        if (!LLVMIsAGlobalValue(named) || offset)
            die("name expression %zu is not the address of a kernel or a device variable", i + 1);
        // Nothing else may refer to it, but the client is going to ask for it.
        if (LLVMGetLinkage(named) != LLVMExternalLinkage && !LLVMIsDeclaration(named))
            LLVMSetLinkage(named, LLVMWeakODRLinkage);
        append(&names, "%s\n", name_of(named));
        LLVMDeleteFunction(function);
    }
    write_text(format("%s.names", output), text_of(&names));
}

void report_headers(Words files, const char *output) {
    Text headers = {0};
    EACH(file, files)
        if (!strstr(file, "/include/cocl/")) append(&headers, "%s\n", file);
    write_text(format("%s.headers", output), text_of(&headers));
}
