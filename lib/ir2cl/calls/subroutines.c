// Gives a function, the root, one copy of each function that it reaches, as a subroutine. A call
// sets the subroutine's parameters and its way back, and jumps to it. A return goes to the one
// switch that leads back to after every call. So the result is a single function with a loop, in
// which later passes follow pointers and barriers as in any other.
//
// Values that live across a call become variables. As registers, each costs phis all over the loop,
// so only some stay registers. The others, and a subroutine's arrays, are its frame on a stack.
// With no recursion, the stack's greatest height is known, and it can't overflow.
#include "ir2cl/calls/subroutines.h"

#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/analysis/flow.h"
#include "ir2cl/calls/bodies.h"
#include "ir2cl/calls/pauses.h"

// PoCL's time to build a kernel grows with about the cube of its phis.
enum { MOST_REGISTERS = 32, MOST_REGISTERS_TIMES_CALLS = 512 };

typedef struct {
    Block start;
    Body body;
    Values parameters;      // variables, as are the next three
    Value way_back, result; // the way back is a case of the switch
    Values saved;
    size_t first_register; // in Program.registers; those of later subroutines follow its own
    uint64_t frame_offset, frame_bytes; // the offset is the greatest that it can have
} Subroutine;

typedef struct {
    Subroutine *caller, *callee;
} Call;

typedef struct {
    Value function;
    VECTOR(Subroutine *) subroutines; // callers first; the first stands for the root
    Map by_function;
    VECTOR(Call) calls;
    Values results;   // for each call, the load that takes its result
    Value place, go;  // a variable for where to go next, and the switch on it
    Map is_placed;    // values that need no saving, and variables that a subroutine has listed
    Values registers; // the saved variables that are not on the stack
    Value stack, top; // the second is a variable: where the latest subroutine's frame starts
} Program;

typedef struct {
    const Program *program;
    const Subroutine *owner;
    Value variable;
    uint64_t offset;
    bool is_saved; // else the function had it in memory anyway
} Slot;
typedef VECTOR(Slot) Slots;

static Value add_variable(const Program *program, Type type, const char *name) {
    return LLVMBuildAlloca(at_entry(program->function), type, name);
}

static Value load(Value variable) {
    return LLVMBuildLoad2(the_builder(), LLVMGetAllocatedType(variable), variable, "");
}

static void store(Value value, Value variable) { LLVMBuildStore(the_builder(), value, variable); }

// The latest instruction that comes before every call.
static Value before_all_calls(const Flow *flow) {
    FlowNode *common = NULL;
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(call, node->block) {
            if (!defined_callee(call)) continue;
            if (!common) common = node;
            while (!dominates(common, node)) common = common->dominator;
        }
    FOR_INSTRUCTIONS(call, common->block)
        if (defined_callee(call)) return call;
    return LLVMGetBasicBlockTerminator(common->block);
}

// The loop starts as late as it can, so the root's code before and after its calls is outside it.
static void add_switch(Program *program) {
    program->place = add_variable(program, I32, "place");
    program->top = add_variable(program, I64, "top");
    Flow flow = analyse_flow(program->function);
    Value first = before_all_calls(&flow);
    const FlowNode *node = node_holding(&flow, first);
    Block head = split_before(first), next = LLVMInsertBasicBlock(node->block, "next");
    FOR_INSTRUCTIONS(value, head) map_put(&program->is_placed, value, value);
    for (const FlowNode *above = node->dominator; above; above = above->dominator)
        FOR_INSTRUCTIONS(value, above->block) map_put(&program->is_placed, value, value);
    Builder builder = at_end(head);
    store(int32(0), program->place);
    store(int64(0), program->top);
    LLVMBuildBr(builder, next);
    at_end(next);
    program->go = LLVMBuildSwitch(builder, load(program->place), node->block, 0);
}

static void declare(Program *program, Value function) {
    Subroutine *subroutine = NEW(Subroutine, 1);
    PUSH(program->subroutines, subroutine);
    map_put(&program->by_function, function, subroutine);
    if (program->subroutines.count == 1) return;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Value parameter = LLVMGetParam(function, i);
        PUSH(subroutine->parameters,
             add_variable(program, LLVMTypeOf(parameter), name_of(parameter)));
    }
    Type result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    subroutine->way_back = add_variable(program, I32, "way_back");
    subroutine->result = add_variable(program, result == VOID ? I1 : result, "result");
    PUSH(subroutine->saved, subroutine->way_back);
    if (result != VOID) PUSH(subroutine->saved, subroutine->result);
}

static void copy_in(const Program *program, Subroutine *subroutine, Value function) {
    subroutine->start = LLVMAppendBasicBlock(program->function, name_of(function));
    at_end(subroutine->start);
    Values arguments = {0};
    EACH(parameter, subroutine->parameters) PUSH(arguments, load(parameter));
    subroutine->body = copy_body(function, arguments, program->function);
    LLVMBuildBr(at_end(subroutine->start), subroutine->body.entry);
}

static void pass_in_variables(Program *program, Subroutine *caller, Block start) {
    Blocks blocks = reachable_from(start);
    Values calls = {0};
    EACH(block, blocks)
        FOR_INSTRUCTIONS(call, block)
            if (defined_callee(call)) PUSH(calls, call);
    EACH(call, calls) {
        Subroutine *callee = map_get(&program->by_function, defined_callee(call));
        before(call);
        EACH(parameter, callee->parameters)
            store(operand(call, (unsigned)parameter_index), parameter);
        Value result = load(callee->result);
        replace(call, LLVMTypeOf(call) == VOID ? NULL : result);
        PUSH(program->calls, (Call){caller, callee});
        PUSH(program->results, result);
    }
}

static void note_saved(Program *program, Subroutine *caller, Value variable) {
    if (map_get(&program->is_placed, variable)) return;
    map_put(&program->is_placed, variable, variable);
    Values users = users_of(variable);
    EACH(user, users)
        if (LLVMIsAStoreInst(user) && !map_get(&program->is_placed, operand(user, 0)))
            PUSH(caller->saved, variable);
}

// Outer functions get the registers, since a pointer on the stack no longer shows its buffer.
static Slots lay_out_stack(Program *program) {
    Slots slots = {0};
    size_t registers = smaller(MOST_REGISTERS, MOST_REGISTERS_TIMES_CALLS / program->calls.count);
    unsigned alignment = 1;
    EACH(subroutine, program->subroutines) {
        Values framed = subroutine->body.allocas;
        subroutine->first_register = program->registers.count;
        EACH(variable, subroutine->saved)
            PUSH(*(program->registers.count < registers ? &program->registers : &framed), variable);
        EACH(variable, framed) {
            uint64_t offset = round_up(subroutine->frame_bytes, LLVMGetAlignment(variable));
            PUSH(slots, (Slot){program, subroutine, variable, offset,
                               variable_index >= subroutine->body.allocas.count});
            subroutine->frame_bytes = offset + alloca_bytes(variable);
            if (LLVMGetAlignment(variable) > alignment) alignment = LLVMGetAlignment(variable);
        }
    }
    EACH(subroutine, program->subroutines)
        subroutine->frame_bytes = round_up(subroutine->frame_bytes, alignment);
    uint64_t height = 0;
    EACH(call, program->calls) {
        uint64_t offset = call.caller->frame_offset + call.caller->frame_bytes;
        if (offset > call.callee->frame_offset) call.callee->frame_offset = offset;
        if (offset + call.callee->frame_bytes > height) height = offset + call.callee->frame_bytes;
    }
    program->stack = add_variable(program, LLVMArrayType2(I8, height), "stack");
    LLVMSetAlignment(program->stack, alignment);
    return slots;
}

static bool is_root(const Subroutine *subroutine) { return !subroutine->start; }

static Value frame_of(const Program *program, const Subroutine *running) {
    return is_root(running) ? int64(0) : load(program->top);
}

static Value address_in_frame(Value variable, void *context) {
    (void)variable;
    const Slot *slot = context;
    Value frame =
        build_offset(the_builder(), slot->program->stack, frame_of(slot->program, slot->owner));
    return build_offset(the_builder(), frame, int64(slot->offset));
}

// LLVM can't tell that a return leads only to its own call, so it would keep every register alive.
static void drop_registers(const Program *program, const Subroutine *running, Values needed) {
    for (size_t i = running->first_register; i < program->registers.count; i++) {
        Value variable = program->registers.items[i];
        if (!contains(needed, variable))
            store(LLVMGetUndef(LLVMGetAllocatedType(variable)), variable);
    }
}

static void connect_call(const Program *program, size_t number, Pause pause) {
    Call call = program->calls.items[number];
    Value way_back = int32((uint32_t)number + 1), bytes = int64(call.caller->frame_bytes);
    at_end(pause.stop);
    PUSH(pause.variables, call.caller->way_back);
    drop_registers(program, call.caller, pause.variables);
    store(plus(frame_of(program, call.caller), bytes), program->top);
    store(way_back, call.callee->way_back);
    LLVMBuildBr(the_builder(), call.callee->start);
    LLVMAddCase(program->go, way_back, pause.resume);
    after(program->results.items[number]);
    if (!is_root(call.caller)) store(minus(load(program->top), bytes), program->top);
}

static void connect_returns(const Program *program, const Subroutine *subroutine) {
    EACH(exit, subroutine->body.returns) {
        before(exit);
        store(load(subroutine->way_back), program->place);
        drop_registers(program, subroutine, (Values){0});
        if (operand_count(exit)) store(operand(exit, 0), subroutine->result);
        LLVMBuildBr(the_builder(), LLVMGetInstructionParent(program->go));
        replace(exit, NULL);
    }
}

// Otherwise LLVM, ours and the driver's, would search every way back for each load's store.
static void make_volatile(Value variable) {
    Values accesses = users_of(variable);
    EACH(access, accesses) LLVMSetVolatile(access, true);
}

Value with_subroutines(Routine *root) {
    Program program = {.function = clone_function(root->function, "subroutines")};
    LLVMSetLinkage(program.function, LLVMInternalLinkage);
    add_attribute(program.function, "convergent");
    add_switch(&program);
    Routines routines = reached_from(root);
    EACH(routine, routines) declare(&program, routine->function);
    EACH(subroutine, program.subroutines) {
        if (subroutine_index)
            copy_in(&program, subroutine, routines.items[subroutine_index]->function);
        pass_in_variables(&program, subroutine,
                          subroutine_index ? subroutine->start
                                           : LLVMGetEntryBasicBlock(program.function));
    }
    Pauses pauses = pause_before(program.results);
    EACH(pause, pauses)
        EACH(variable, pause.variables)
            note_saved(&program, program.calls.items[pause_index].caller, variable);
    Slots slots = lay_out_stack(&program);
    EACH(pause, pauses) connect_call(&program, pause_index, pause);
    EACH(subroutine, program.subroutines) connect_returns(&program, subroutine);
    EACH(slot, slots) {
        if (slot.is_saved) make_volatile(slot.variable);
        rebuild_at_uses(slot.variable, address_in_frame, &slot);
    }
    run_function_passes(one_value(program.function), "sroa,early-cse,simplifycfg");
    return program.function;
}
