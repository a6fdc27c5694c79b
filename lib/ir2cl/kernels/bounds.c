// Builds the IR that tracks each pointer's bounds, which --check tests an access against. Offsets
// add up, and a select or phi of pointers becomes one of bounds. Optimisation folds most of that to
// constants.
#include "ir2cl/kernels/bounds.h"

#include "ir2cl/ir/expression.h"

#include <string.h>

uint32_t line_of_name(BoundsBuilder *builder, const char *name) {
    if (!map_get_text(&builder->lines, name)) {
        uint32_t *line = NEW(uint32_t, 1);
        *line = (uint32_t)builder->lines.count;
        map_put_text(&builder->lines, name, line);
        append(&builder->names, "%s\n", name);
    }
    return *(uint32_t *)map_get_text(&builder->lines, name);
}

// "tile" for "step(float*)::tile", and for "tile.i", as inlining renames it.
static const char *source_name(Value variable) {
    const char *name = demangle(copy_text(name_of(variable), strcspn(name_of(variable), ".")));
    return strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
}

static Bounds whole(BoundsBuilder *builder, AreaKind kind, const char *name, Value size) {
    return (Bounds){int32(kind | line_of_name(builder, name) << AREA_NAME_SHIFT), int64(0), size};
}

static Value bytes_in(Type type) { return int64(size_of(type)); }

static Type parameter_struct(Value parameter) {
    Value function = LLVMGetParamParent(parameter);
    unsigned index = 0;
    while (LLVMGetParam(function, index) != parameter) index++;
    return by_value_type(function, index);
}

static Bounds root_bounds(BoundsBuilder *builder, Value root) {
    if (LLVMIsAInstruction(root))
        after(root);
    else
        before(builder->start);
    if (LLVMIsAAllocaInst(root))
        return whole(builder, AREA_LOCAL, source_name(root),
                     times(resize(operand(root, 0), I64), bytes_in(LLVMGetAllocatedType(root))));
    if (LLVMIsAArgument(root) && parameter_struct(root))
        return whole(builder, AREA_LOCAL, source_name(root), bytes_in(parameter_struct(root)));
    if (LLVMIsAGlobalVariable(root) && !LLVMIsDeclaration(root))
        return whole(builder, space_of(root) == SPACE_SHARED ? AREA_SHARED : AREA_VARIABLE,
                     source_name(root), bytes_in(LLVMGlobalGetValueType(root)));
    if (LLVMIsAGlobalVariable(root) && space_of(root) == SPACE_SHARED)
        return whole(builder, AREA_DYNAMIC, source_name(root),
                     pure_call("__cocl_dynamic_bytes", I64, NO_ARGUMENTS));
    if (is_call_to(root, "__cocl_stack"))
        return whole(builder, AREA_STACK, "",
                     resize(pure_call("__cocl_stack_bytes", I32, NO_ARGUMENTS), I64));
    // Only our own code reaches the context, which has no address.
    if (starts_with(callee_name(root), "__cocl_context"))
        return whole(builder, AREA_VARIABLE, "", int64(INT64_MAX));
    if (LLVMIsNull(root) || LLVMIsUndef(root))
        return (Bounds){int32(AREA_ANY_GLOBAL), int64(0), int64(0)};
    Value generic = LLVMBuildPointerCast(the_builder(), root, pointer_type(SPACE_GENERIC), "");
    return (Bounds){pure_call("__cocl_space_of", I32, ARGUMENTS(generic)),
                    convert(LLVMPtrToInt, generic, I64), int64(0)};
}

static Bounds moved_bounds(BoundsBuilder *builder, Value gep) {
    Bounds bounds = bounds_of(builder, operand(gep, 0));
    Steps steps = steps_of(gep);
    before(LLVMIsAInstruction(gep) ? gep : builder->start);
    EACH(step, steps.varying)
        bounds.offset =
            plus(bounds.offset, times(resize_as(step.index, I64, true), int64(step.scale)));
    bounds.offset = plus(bounds.offset, int64(steps.bytes));
    return bounds;
}

static Bounds chosen_bounds(BoundsBuilder *builder, Value select) {
    Bounds yes = bounds_of(builder, operand(select, 1)),
           no = bounds_of(builder, operand(select, 2));
    Value condition = operand(select, 0);
    before(select);
    return (Bounds){choose(condition, yes.area, no.area), choose(condition, yes.offset, no.offset),
                    choose(condition, yes.size, no.size)};
}

static Bounds build_bounds(BoundsBuilder *builder, Value pointer) {
    switch (opcode_of(pointer)) {
    case LLVMAddrSpaceCast:
    case LLVMBitCast:
    case LLVMFreeze: return bounds_of(builder, operand(pointer, 0));
    case LLVMGetElementPtr: return moved_bounds(builder, pointer);
    case LLVMSelect: return chosen_bounds(builder, pointer);
    case LLVMPHI:
        PUSH(builder->phis, pointer);
        return (Bounds){LLVMBuildPhi(before(pointer), I32, "area"),
                        LLVMBuildPhi(before(pointer), I64, "offset"),
                        LLVMBuildPhi(before(pointer), I64, "size")};
    default: return root_bounds(builder, pointer);
    }
}

Bounds bounds_of(BoundsBuilder *builder, Value pointer) {
    Bounds *bounds = map_get(&builder->known, pointer);
    if (!bounds) {
        bounds = NEW(Bounds, 1);
        *bounds = build_bounds(builder, pointer);
        map_put(&builder->known, pointer, bounds);
    }
    return *bounds;
}

// The variables go first, so that they stay in the entry block when it is split.
BoundsBuilder begin_bounds(Value kernel) {
    Values variables = {0};
    Value start = NULL;
    FOR_INSTRUCTIONS(instruction, LLVMGetEntryBasicBlock(kernel)) {
        if (LLVMIsAAllocaInst(instruction) && LLVMIsConstant(operand(instruction, 0)))
            PUSH(variables, instruction);
        else if (!start)
            start = instruction;
    }
    EACH(variable, variables) move(variable, before(start));
    return (BoundsBuilder){.start = start};
}

void end_bounds(BoundsBuilder *builder) {
    EACH(phi, builder->phis) {
        Bounds own = bounds_of(builder, phi);
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            Bounds incoming = bounds_of(builder, LLVMGetIncomingValue(phi, i));
            add_incoming(own.area, incoming.area, LLVMGetIncomingBlock(phi, i));
            add_incoming(own.offset, incoming.offset, LLVMGetIncomingBlock(phi, i));
            add_incoming(own.size, incoming.size, LLVMGetIncomingBlock(phi, i));
        }
    }
}
