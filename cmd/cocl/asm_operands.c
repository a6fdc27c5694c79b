// nvcc converts an object to a number when it is an input of an asm statement, as in "n"(Int<4>()).
// Clang passes the object's bytes, and says nothing. The IR shows it: the operand is no constant
// where one is wanted, or is an object's bytes. It doesn't show where a macro spelt the operand, so
// every input with that constraint is then wrapped in prelude.h's conversion, which leaves numbers
// as they are.
#include "asm_operands.h"

#include "ir2cl/ir/ir.h"
#include "tokens.h"

#include <string.h>

static const char opening[] = "(::__cocl_operand(";

static bool is_object(Value value, Value call) {
    Value address = LLVMIsALoadInst(value) ? operand(value, 0) : NULL;
    if (!address || position_of(value).column != position_of(call).column)
        return false; // the load belongs to an expression, such as a cast
    return LLVMIsAArgument(address) ||
           (LLVMIsAAllocaInst(address) &&
            LLVMGetTypeKind(LLVMGetAllocatedType(address)) == LLVMStructTypeKind);
}

// Returns whether an immediate is an object.
static bool find_constraints(Value call, Words *found) {
    bool has_object = false;
    size_t length = 0;
    const char *text = LLVMGetInlineAsmConstraintString(LLVMGetCalledValue(call), &length);
    Words constraints = split_commas(copy_text(text, length));
    unsigned index = 0;
    EACH(constraint, constraints) {
        if (*constraint == '~' || (*constraint == '=' && !strchr(constraint, '*'))) continue;
        Value value = operand(call, index++);
        bool is_narrow = LLVMTypeOf(value) == I8; // no register is, but an empty class is
        bool is_wrong = equal(constraint, "n") ? !LLVMIsAConstantInt(value)
                                               : is_narrow || is_object(value, call);
        const char *quoted = format("\"%s\"", constraint);
        if (is_wrong && strchr("nhrlfd", *constraint) && !has_word(*found, quoted))
            ADD(found, quoted);
        has_object |= equal(constraint, "n") && is_object(value, call);
    }
    return has_object;
}

static void wrap_operands(Source *source, const char *constraint) {
    for (const char *at = source->text.chars; (at = strstr(at, constraint));) {
        at = skip_blanks(at + strlen(constraint));
        if (*at != '(' || starts_with(at, opening)) continue;
        edit_source(source, at, 0, opening);
        edit_source(source, skip_group(at), 0, ", 0))");
    }
}

// "X" takes any operand as it is, and lower_inline_ptx.c pastes in a string that has it. The
// constexpr variable makes Clang work the string's address out.
void respell_text_operands(Source *source) {
    for (const char *at = skip_blanks(source->text.chars); *at; at = skip_blanks(skip_token(at))) {
        const char *value = starts_with(at, "\"C\"") ? skip_blanks(skip_token(at)) : "";
        if (*value != '(') continue;
        edit_source(source, at + 1, 1, "X");
        edit_source(source, value, 0, "(__extension__({ constexpr const char *__cocl_text = ");
        edit_source(source, skip_group(value), 0, "; __cocl_text; }))");
    }
}

bool repair_asm_operands(Sources *sources, LLVMModuleRef module, Words files) {
    Words constraints = {0};
    Values with_objects = {0};
    Values functions = functions_of(module);
    EACH(function, functions) {
        for (Block block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block)) {
            FOR_INSTRUCTIONS(call, block)
                if (LLVMIsACallInst(call) && LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
                    find_constraints(call, &constraints))
                    PUSH(with_objects, call);
        }
    }
    EACH(constraint, constraints) {
        EACH(file, files) {
            Source *source = strstr(file, "/include/cocl/") ? NULL : open_source(sources, file);
            if (source) wrap_operands(source, constraint);
        }
    }
    if (apply_edits(*sources)) return true;
    EACH(call, with_objects)
        replace_with_unsupported(call,
                                 "cocl can't convert this \"n\" operand; cast it to an integer");
    return false;
}
