// Reads and edits the LLVM IR of a CUDA file's host code. Clang writes the calls that register the
// file's kernels and variables with the runtime in one function, and points at the device code from
// one wrapper.
#include "host_module.h"

#include "ir2cl/ir/ir.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>
#include <string.h>

enum { STAND_IN_ARGUMENT = 1, NAME_ARGUMENT = 3, IMAGE_FIELD = 2 };

static Value add_string(LLVMModuleRef module, const char *text) {
    Value contents = LLVMConstStringInContext2(LLVMGetGlobalContext(), text, strlen(text), false);
    Value global = LLVMAddGlobal(module, LLVMTypeOf(contents), "");
    LLVMSetInitializer(global, contents);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(global, true);
    return global;
}

// Clang omits a variable that is defined with `extern`, as a constant must be to be external.
static void register_externs(HostModule *host, LLVMModuleRef device, Value function) {
    Map registered = {0};
    EACH(registration, host->registrations)
        map_put(&registered, registration.stand_in, registration.stand_in);
    Builder builder = before(LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(function)));
    Values variables = globals_of(device);
    EACH(variable, variables) {
        const char *name = format("%s", name_of(variable));
        Value stand_in = LLVMGetNamedGlobal(host->module, name);
        if (!stand_in || map_get(&registered, stand_in) || LLVMIsDeclaration(stand_in) ||
            !LLVMIsUndef(LLVMGetInitializer(stand_in)) || space_of(variable) == SPACE_SHARED ||
            LLVMGetLinkage(variable) != LLVMExternalLinkage)
            continue;
        Value text = add_string(host->module, name);
        Value arguments[] = {LLVMGetParam(function, 0),
                             stand_in,
                             text,
                             text,
                             int32(0),
                             int64(0),
                             int32(0),
                             int32(0)};
        Value callee = LLVMGetNamedFunction(host->module, "__cudaRegisterVar");
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(callee), callee, arguments,
                       COUNT_OF(arguments), "");
        PUSH(host->registrations, (Registration){stand_in, name});
    }
}

HostModule read_host_module(const char *path, LLVMModuleRef device, const char *suffix) {
    HostModule host = {0};
    LLVMMemoryBufferRef contents = NULL;
    char *problem = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &contents, &problem) ||
        LLVMParseBitcode2(contents, &host.module))
        die("can't read %s: %s", path, problem ? problem : "it is damaged");
    LLVMDisposeMemoryBuffer(contents);
    Value function = LLVMGetNamedFunction(host.module, "__cuda_register_globals");
    if (!function) return host;
    Values instructions = instructions_of(function);
    EACH(call, instructions) {
        bool is_variable = is_call_to(call, "__cudaRegisterVar");
        if (!is_variable && !is_call_to(call, "__cudaRegisterFunction")) continue;
        Value stand_in = operand(call, STAND_IN_ARGUMENT);
        const char *name = constant_string(operand(call, NAME_ARGUMENT));
        // Clang makes a template's stand-in internal, yet lets the linker discard it as a repeat.
        if (is_variable && LLVMGetLinkage(stand_in) == LLVMInternalLinkage)
            LLVMSetComdat(stand_in, NULL);
        // Clang adds a suffix of its own only to those that the body of a host function names.
        if (suffix && is_variable && LLVMGetLinkage(stand_in) == LLVMInternalLinkage &&
            !strstr(name, "__static__")) {
            name = format("%s__static__%s", name, suffix);
            LLVMSetOperand(call, NAME_ARGUMENT, add_string(host.module, name));
        }
        PUSH(host.registrations, (Registration){stand_in, name});
    }
    register_externs(&host, device, function);
    return host;
}

void prefer_own_instances(const HostModule *host) {
    EACH(registration, host->registrations) {
        Value stub = registration.stand_in;
        if (!LLVMIsAFunction(stub) || LLVMGetLinkage(stub) != LLVMLinkOnceODRLinkage) continue;
        const char *name = format("%s", name_of(stub));
        set_name(stub, format("%s.own", name));
        // For the files that only declare the template.
        Value alias = LLVMAddAlias2(host->module, LLVMGlobalGetValueType(stub), 0, stub, name);
        LLVMSetLinkage(alias, LLVMWeakODRLinkage);
        LLVMSetVisibility(alias, LLVMGetVisibility(stub));
        LLVMSetComdat(stub, NULL);
        LLVMSetLinkage(stub, LLVMInternalLinkage);
    }
}

// The same numbers in the host's type, whose structs have other names. Addresses stay undefined.
static Value with_type(Value constant, Type type) {
    if (!constant) return LLVMGetUndef(type);
    if (LLVMIsNull(constant)) return LLVMConstNull(type);
    bool is_plain = LLVMIsAConstantInt(constant) || LLVMIsAConstantFP(constant) ||
                    LLVMIsAConstantDataSequential(constant);
    if (is_plain && LLVMTypeOf(constant) == type) return constant;
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    if (!is_struct && LLVMGetTypeKind(type) != LLVMArrayTypeKind) return LLVMGetUndef(type);
    unsigned count =
        is_struct ? LLVMCountStructElementTypes(type) : (unsigned)LLVMGetArrayLength2(type);
    Value *parts = NEW(Value, count);
    for (unsigned i = 0; i < count; i++)
        parts[i] =
            with_type(LLVMGetAggregateElement(constant, i),
                      is_struct ? LLVMStructGetTypeAtIndex(type, i) : LLVMGetElementType(type));
    return is_struct ? LLVMConstNamedStruct(type, parts, count)
                     : LLVMConstArray2(LLVMGetElementType(type), parts, count);
}

void copy_constant(Value stand_in, Value variable) {
    if (LLVMIsGlobalConstant(stand_in) && !LLVMIsDeclaration(stand_in) &&
        LLVMIsUndef(LLVMGetInitializer(stand_in)))
        LLVMSetInitializer(
            stand_in, with_type(LLVMGetInitializer(variable), LLVMGlobalGetValueType(stand_in)));
}

void write_host_module(const HostModule *host, const char *image, bool keeps_debug_info,
                       const char *path) {
    Value wrapper = LLVMGetNamedGlobal(host->module, "__cuda_fatbin_wrapper");
    if (wrapper) {
        Value empty = operand(LLVMGetInitializer(wrapper), IMAGE_FIELD);
        Value text = add_string(host->module, image);
        LLVMSetSection(text, LLVMGetSection(empty));
        LLVMSetAlignment(text, LLVMGetAlignment(empty));
        LLVMReplaceAllUsesWith(empty, text);
        LLVMDeleteGlobal(empty);
    }
    if (!keeps_debug_info) LLVMStripModuleDebugInfo(host->module);
    if (LLVMWriteBitcodeToFile(host->module, path)) die("can't write %s", path);
}
