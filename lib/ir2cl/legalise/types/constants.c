// A step of legalise_types.c that turns constant expressions, such as an offset from a global
// variable, into instructions before their users, so that later steps meet only instructions. The
// builder would fold such an instruction straight back, so it is built on a stand-in and is given
// its real operand afterwards.
#include "ir2cl/legalise/types/types.h"

static Value build_on(Value expression, Value first) {
    LLVMOpcode opcode = opcode_of(expression);
    Values rest = {0};
    for (unsigned i = 1; i < operand_count(expression); i++) PUSH(rest, operand(expression, i));
    switch (opcode) {
    case LLVMGetElementPtr:
        return LLVMBuildGEPWithNoWrapFlags(the_builder(), LLVMGetGEPSourceElementType(expression),
                                           first, rest.items, (unsigned)rest.count, "",
                                           LLVMGEPGetNoWrapFlags(expression));
    case LLVMExtractElement:
        return LLVMBuildExtractElement(the_builder(), first, rest.items[0], "");
    case LLVMInsertElement:
        return LLVMBuildInsertElement(the_builder(), first, rest.items[0], rest.items[1], "");
    case LLVMShuffleVector: report_types(first); return zero_for(expression);
    default:
        if (rest.count) return LLVMBuildBinOp(the_builder(), opcode, first, rest.items[0], "");
        return convert(opcode, first, LLVMTypeOf(expression));
    }
}

// `made` holds the parts that are already built, since an expression may use one many times.
static Value expand(Value expression, Value place, Map *made) {
    if (map_get(made, expression)) return map_get(made, expression);
    Value first = operand(expression, 0);
    Value stand_in = LLVMBuildFreeze(before(place), first, "");
    Value instruction = build_on(expression, stand_in);
    replace(stand_in, first);
    for (unsigned i = 0; LLVMIsAInstruction(instruction) && i < operand_count(instruction); i++)
        if (LLVMIsAConstantExpr(operand(instruction, i)))
            LLVMSetOperand(instruction, i, expand(operand(instruction, i), instruction, made));
    map_put(made, expression, instruction);
    return instruction;
}

void expand_constant_expressions(Value kernel) {
    Values instructions = instructions_of(kernel);
    EACH(user, instructions)
        for (unsigned i = 0; i < operand_count(user); i++)
            if (LLVMIsAConstantExpr(operand(user, i)))
                set_use(user, i, expand(operand(user, i), place_of_use(user, i), &(Map){0}));
}
