// Reads a file of LLVM IR, as text or bitcode, for the translator. What is damaged, or is not CUDA
// device code, is refused here with a message, so that the passes can trust their input.
#include "ir2cl/ir/ir.h"
#include "ir2cl/ir2cl.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <string.h>

static const char *first_line(const char *text) { return copy_text(text, strcspn(text, "\n")); }

static void fail_in_llvm(const char *reason) { die("%s", first_line(reason)); }

// Left alone, LLVM would print its warnings, and exit on an error with a message of its own.
static void take_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *unused) {
    (void)unused;
    if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError)
        fail_in_llvm(LLVMGetDiagInfoDescription(diagnostic));
}

LLVMModuleRef ir2cl_read(const char *path) {
    LLVMInstallFatalErrorHandler(fail_in_llvm);
    LLVMContextSetDiagnosticHandler(LLVMGetGlobalContext(), take_diagnostic, NULL);
    LLVMMemoryBufferRef contents = NULL;
    LLVMModuleRef module = NULL;
    char *problem = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &contents, &problem))
        die("can't read %s: %s", path, problem);
    if (LLVMParseIRInContext(LLVMGetGlobalContext(), contents, &module, &problem))
        die("not valid LLVM IR: %s", first_line(problem));
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &problem))
        die("not valid LLVM IR: %s: %s", path, first_line(problem));
    const char *triple = LLVMGetTarget(module);
    if (*triple && !starts_with(triple, "nvptx64"))
        die("%s is IR for %s; compile it with --cuda-device-only for a 64-bit host", path, triple);
    return module;
}
