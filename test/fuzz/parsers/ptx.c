// Any text in an asm statement becomes valid IR, or the mark of something unsupported.
#include "target.h"

#include "ir2cl/dialects/passes.h"

#include <llvm-c/Analysis.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char constraints[] = "=r,=l,=f,=d,=h,r,l,f,d,h,l,~{memory}";
    Type types[] = {I32, I64, LLVMFloatType(), LLVMDoubleType(), I16, LLVMPointerType(I8, 0)};
    LLVMModuleRef module = LLVMModuleCreateWithName("");
    Type type = LLVMFunctionType(LLVMStructType(types, 5, false), types, COUNT_OF(types), false);
    Value function = LLVMAddFunction(module, "f", type), arguments[COUNT_OF(types)];
    LLVMGetParams(function, arguments);
    Value statement =
        LLVMGetInlineAsm(type, (const char *)data, size, constraints, sizeof constraints - 1, true,
                         false, LLVMInlineAsmDialectATT, false);
    Builder builder = at_end(LLVMAppendBasicBlock(function, ""));
    LLVMBuildRet(builder, LLVMBuildCall2(builder, type, statement, arguments, COUNT_OF(types), ""));

    lower_inline_ptx(&(Translation){.module = module});
    REQUIRE(!LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    LLVMDisposeModule(module);
    return 0;
}
