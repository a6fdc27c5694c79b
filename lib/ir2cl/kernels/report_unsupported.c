// Reports the calls, variables and arrays that have no translation. Only what a kernel still
// reaches after optimisation counts, since dead code may hold anything.
//
// Needs optimised kernels. Leaves them calling only intrinsics and what may be a function of
// lib/device, naming only defined or shared variables, and with local arrays of constant size.
#include "ir2cl/ir/expression.h"
#include "ir2cl/kernels/passes.h"

static bool is_number_or_vector(Type type) {
    return type == VOID || is_float(type) || is_vector(type) ||
           (is_kind(type, LLVMIntegerTypeKind) && bits_in(type) <= 64);
}

// The printer has the last word on these. The maths library takes no pointers and no structs.
static bool may_be_ours(Value call) {
    const char *name = callee_name(call);
    if (starts_with(name, "llvm.") || starts_with(name, "__cocl_")) return true;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (!is_number_or_vector(LLVMTypeOf(operand(call, i)))) return false;
    return starts_with(name, "__nv_") && is_number_or_vector(LLVMTypeOf(call));
}

static void check_call(Value call) {
    const char *name = callee_name(call);
    Value callee = LLVMGetCalledValue(call);
    if (*unsupported_message(call))
        report_at(call, "%s", unsupported_message(call));
    else if (!*name)
        report_at(call, "cocl can't translate this call through a pointer");
    else if (!LLVMIsDeclaration(callee))
        report_at(call, "cocl can't translate this call to '%s'", demangle(name));
    else if (!may_be_ours(call))
        report_at(call, "undefined reference to the device function '%s'", demangle(name));
    else
        return;
    replace(call, zero_for(call));
}

// An undefined variable that a constant names, or that the contents of its variables lead to.
static Value find_undefined(Value constant, Map *answers) {
    if (LLVMIsAGlobalVariable(constant) && LLVMIsDeclaration(constant))
        return space_of(constant) == SPACE_SHARED ? NULL : constant;
    if (!LLVMIsAConstant(constant) || LLVMIsAFunction(constant) || !operand_count(constant))
        return NULL;
    if (!map_get(answers, constant)) {
        Value *answer = NEW(Value, 1);
        map_put(answers, constant, answer);
        for (unsigned i = 0; !*answer && i < operand_count(constant); i++)
            *answer = find_undefined(operand(constant, i), answers);
    }
    return *(Value *)map_get(answers, constant);
}

void report_unsupported(Translation *translation) {
    Map answers = {0};
    Values undefined = {0};
    EACH(kernel, translation->kernels) {
        Values instructions = instructions_of(kernel);
        EACH(instruction, instructions) {
            for (unsigned i = 0; i < operand_count(instruction); i++) {
                Value variable = find_undefined(operand(instruction, i), &answers);
                if (!variable) continue;
                report_at(instruction, "undefined reference to the device variable '%s'",
                          demangle(name_of(variable)));
                PUSH(undefined, variable);
            }
            if (LLVMIsAAllocaInst(instruction) && !LLVMIsAConstantInt(operand(instruction, 0))) {
                report_at(instruction,
                          "cocl can't translate an array whose size is not a constant");
                LLVMSetOperand(instruction, 0, like(operand(instruction, 0), 1));
            }
            if (LLVMIsACallInst(instruction)) check_call(instruction);
        }
    }
    EACH(variable, undefined) LLVMReplaceAllUsesWith(variable, zero_for(variable));
}
