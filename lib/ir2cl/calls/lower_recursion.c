// Turns recursion, which OpenCL C forbids, into loops over a stack. There are two passes.
// mark_recursion picks functions, called heads, that break every cycle, so that inlining leaves
// only them. lower_recursion then copies each group of heads into one function, a loop around a
// switch on where to go next: into a head, or back to after a call.
//
// An activation's variables in memory are its frame on the thread's stack. A call pushes the values
// that live across it and then where to go back to. Arguments and results pass in variables, which
// become registers.
//
// Needs direct calls. Leaves no cycle among them.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/bodies.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/calls/pauses.h"
#include "ir2cl/ir/threads.h"

enum { STACK_ALIGNMENT = 16, RETURN_BYTES = 4 };

typedef struct {
    Value function, result;
    unsigned first_parameter; // among the merged function's
    Values arguments;         // variables; NULL where every recursive call passes the parameter on
    uint32_t frame_bytes;
} CycleMember;

typedef struct {
    Value function;
    VECTOR(CycleMember) members;
    Value place, base; // where to go next, and the stack's height on entry
    Value go;          // the switch
    Block next, back;  // goes to `place`; finds the place to return to
} Merged;

static void find_heads(Value function, Map *is_open) {
    enum { OPEN = 1, CLOSED };
    if (map_get_number(is_open, function) == OPEN) make_head(function);
    if (map_get_number(is_open, function)) return;
    map_put_number(is_open, function, OPEN);
    Values instructions = instructions_of(function);
    EACH(call, instructions) {
        Value callee = defined_callee(call);
        if (callee && !is_head(callee)) find_heads(callee, is_open);
    }
    map_put_number(is_open, function, CLOSED);
}

void mark_recursion(Translation *translation) {
    Map is_open = {0};
    Values functions = functions_of(translation->module);
    EACH(function, functions) find_heads(function, &is_open);
}

static Value load(Type type, Value pointer) {
    return LLVMBuildLoad2(the_builder(), type, pointer, "");
}
static void store(Value value, Value pointer) { LLVMBuildStore(the_builder(), value, pointer); }
static Value height(void) { return load(I32, thread_variable("stack_height")); }
static void raise_stack(int64_t bytes) {
    store(plus(height(), int32((uint32_t)bytes)), thread_variable("stack_height"));
}

static Value below_top(uint64_t bytes) {
    Value stack = pure_call("__cocl_stack", pointer_type(SPACE_GENERIC), NO_ARGUMENTS);
    return build_offset(the_builder(), stack, resize(minus(height(), int32((uint32_t)bytes)), I64));
}

// Leaves the builder in a new block, which is reached if there is room.
static void push_bytes(const Merged *merged, uint64_t bytes) {
    if (!bytes) return;
    Block fits = LLVMAppendBasicBlock(merged->function, ""),
          full = LLVMAppendBasicBlock(merged->function, "overflow");
    raise_stack((int64_t)bytes);
    Value limit = pure_call("__cocl_stack_bytes", I32, NO_ARGUMENTS);
    LLVMBuildCondBr(the_builder(), compare(LLVMIntULE, height(), limit), fits, full);
    LLVMPositionBuilderAtEnd(the_builder(), full);
    build_stop(FAULT_STACK_OVERFLOW);
    LLVMPositionBuilderAtEnd(the_builder(), fits);
}

static const CycleMember *member_called(const Merged *merged, Value call) {
    for (size_t i = 0; i < merged->members.count; i++)
        if (merged->members.items[i].function == defined_callee(call))
            return &merged->members.items[i];
    return NULL;
}

static Value place_of(const Merged *merged, const CycleMember *member) {
    return int32((uint32_t)(member - merged->members.items));
}

static bool is_passed_on(Values group, unsigned index) {
    Value function = group.items[0];
    Values calls = users_of(function);
    EACH(call, calls) {
        if (function_of(call) == function && operand(call, index) != LLVMGetParam(function, index))
            return false;
    }
    return group.count == 1;
}

// The merged function takes where to start and every member's parameters, and returns a struct of
// every member's result.
static Merged begin_merging(Values group) {
    Merged merged = {0};
    VECTOR(Type) parameters = {0}, results = {0};
    PUSH(parameters, I32);
    EACH(function, group) {
        PUSH(merged.members,
             (CycleMember){.function = function, .first_parameter = (unsigned)parameters.count});
        for (unsigned i = 0; i < LLVMCountParams(function); i++)
            PUSH(parameters, LLVMTypeOf(LLVMGetParam(function, i)));
        Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
        PUSH(results, result == VOID ? I1 : result);
    }
    Type result = LLVMStructType(results.items, (unsigned)results.count, false);
    merged.function = LLVMAddFunction(
        LLVMGetGlobalParent(group.items[0]), "recursion",
        LLVMFunctionType(result, parameters.items, (unsigned)parameters.count, false));
    LLVMSetLinkage(merged.function, LLVMInternalLinkage);
    add_attribute(merged.function, "convergent");

    Builder builder = at_end(LLVMAppendBasicBlock(merged.function, ""));
    for (size_t m = 0; m < group.count; m++) {
        CycleMember *member = &merged.members.items[m];
        member->result = LLVMBuildAlloca(builder, results.items[m], "result");
        for (unsigned i = 0; i < LLVMCountParams(member->function); i++) {
            Value parameter = LLVMGetParam(merged.function, member->first_parameter + i);
            const char *name = name_of(LLVMGetParam(member->function, i));
            Value variable = is_passed_on(group, i)
                                 ? NULL
                                 : LLVMBuildAlloca(builder, LLVMTypeOf(parameter), name);
            if (variable) store(parameter, variable);
            PUSH(member->arguments, variable);
        }
    }
    merged.place = LLVMBuildAlloca(builder, I32, "place");
    store(LLVMGetParam(merged.function, 0), merged.place);
    merged.base = height();
    merged.next = LLVMAppendBasicBlock(merged.function, "next");
    merged.back = LLVMAppendBasicBlock(merged.function, "back");
    LLVMBuildBr(builder, merged.next);
    return merged;
}

static void build_loop(Merged *merged) {
    Block pop = LLVMAppendBasicBlock(merged->function, ""),
          done = LLVMAppendBasicBlock(merged->function, "returned");
    Block nowhere = LLVMAppendBasicBlock(merged->function, "");
    Builder builder = at_end(merged->next);
    merged->go = LLVMBuildSwitch(builder, load(I32, merged->place), nowhere, 0);
    LLVMBuildUnreachable(at_end(nowhere));
    at_end(merged->back);
    LLVMBuildCondBr(builder, compare(LLVMIntEQ, height(), merged->base), done, pop);
    at_end(pop);
    store(load(I32, below_top(RETURN_BYTES)), merged->place);
    LLVMBuildBr(builder, merged->next);
    at_end(done);
    Value *results = NEW(Value, merged->members.count);
    EACH(member, merged->members)
        results[member_index] = load(LLVMGetAllocatedType(member.result), member.result);
    LLVMBuildAggregateRet(builder, results, (unsigned)merged->members.count);
}

static Value address_in_frame(Value alloca, void *depth) {
    (void)alloca;
    return below_top(*(uint64_t *)depth);
}

static void copy_member(Merged *merged, CycleMember *member) {
    Block start = LLVMAppendBasicBlock(merged->function, name_of(member->function));
    LLVMAddCase(merged->go, place_of(merged, member), start);
    Values arguments = {0};
    at_end(start);
    EACH(variable, member->arguments) {
        Value parameter =
            LLVMGetParam(merged->function, member->first_parameter + (unsigned)variable_index);
        PUSH(arguments, variable ? load(LLVMTypeOf(parameter), variable) : parameter);
    }
    Body body = copy_body(member->function, arguments, merged->function);
    // Within an activation the top of the stack is always the end of its frame.
    uint64_t depth = 0;
    EACH(alloca, body.allocas) {
        depth = round_up(depth + saved_bytes(one_value(alloca)),
                         align_at(LLVMGetAlignment(alloca), STACK_ALIGNMENT));
        rebuild_at_uses(alloca, address_in_frame, &depth);
    }
    depth = round_up(depth, STACK_ALIGNMENT);
    at_end(start);
    push_bytes(merged, depth);
    LLVMBuildBr(the_builder(), body.entry);
    EACH(exit, body.returns) {
        before(exit);
        if (operand_count(exit)) store(operand(exit, 0), member->result);
        raise_stack(-(int64_t)depth);
        LLVMBuildBr(the_builder(), merged->back);
        replace(exit, NULL);
    }
}

// Returns the instruction that takes the call's result.
static Value pass_in_variables(const Merged *merged, const CycleMember *callee, Value call) {
    before(call);
    EACH(variable, callee->arguments) {
        if (variable) store(operand(call, (unsigned)variable_index), variable);
    }
    store(place_of(merged, callee), merged->place);
    Value result = load(LLVMGetAllocatedType(callee->result), callee->result);
    replace(call, LLVMTypeOf(call) == VOID ? NULL : result);
    return result;
}

static void lower_calls(const Merged *merged) {
    Values instructions = instructions_of(merged->function), results = {0};
    EACH(call, instructions) {
        const CycleMember *callee = member_called(merged, call);
        if (callee) PUSH(results, pass_in_variables(merged, callee, call));
    }
    // The base is the same for every activation, so no pause need save it.
    demote(merged->base);
    Pauses pauses = pause_before(results);
    EACH(pause, pauses) {
        uint64_t bytes = round_up(saved_bytes(pause.variables) + RETURN_BYTES, STACK_ALIGNMENT);
        Value place = int32((uint32_t)(merged->members.count + pause_index));
        at_end(pause.stop);
        push_bytes(merged, bytes);
        save_variables(pause.variables, below_top(bytes));
        store(place, below_top(RETURN_BYTES));
        LLVMBuildBr(the_builder(), merged->next);

        before(LLVMGetFirstInstruction(pause.resume));
        restore_variables(pause.variables, below_top(bytes));
        raise_stack(-(int64_t)bytes);
        LLVMAddCase(merged->go, place, pause.resume);
    }
}

static void call_merged(const Merged *merged, const CycleMember *member, Value call) {
    unsigned count = LLVMCountParams(merged->function);
    Value *arguments = NEW(Value, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMGetUndef(LLVMTypeOf(LLVMGetParam(merged->function, i)));
    arguments[0] = place_of(merged, member);
    for (unsigned i = 0; i < member->arguments.count; i++)
        arguments[member->first_parameter + i] = operand(call, i);
    Value results = LLVMBuildCall2(before(call), LLVMGlobalGetValueType(merged->function),
                                   merged->function, arguments, count, "");
    replace(call, LLVMTypeOf(call) == VOID
                      ? NULL
                      : field_of(results, (unsigned)(member - merged->members.items)));
}

static void merge(Values group) {
    Merged merged = begin_merging(group);
    build_loop(&merged);
    for (size_t i = 0; i < group.count; i++) copy_member(&merged, &merged.members.items[i]);
    lower_calls(&merged);
    EACH(function, group) {
        Values calls = users_of(function);
        EACH(call, calls) {
            if (!contains(group, function_of(call)))
                call_merged(&merged, member_called(&merged, call), call);
        }
    }
}

void lower_recursion(Translation *translation) {
    LLVMModuleRef module = translation->module;
    if (functions_of(module).count == translation->kernels.count) return;
    Groups groups = recursive_groups(module);
    EACH(group, groups)
        EACH(function, group) {
            copy_struct_arguments(function);
            // nvcc makes loops of tail calls too, and programs rely on that for their depth.
            run_function_passes(one_value(function), "sroa,tailcallelim,simplifycfg");
        }
    groups = recursive_groups(module);
    EACH(group, groups) merge(group);
    run_llvm_passes(module, "globaldce");
}
