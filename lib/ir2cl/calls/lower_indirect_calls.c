// Removes function pointers and virtual calls, which OpenCL C lacks. A function's address becomes a
// number, made from its name so that modules agree on it. An indirect call goes to a dispatcher,
// which switches over the functions that it may reach: those of its type and, if it loads from a
// table, those at that place in some vtable.
//
// Where targets lead back to their dispatcher, they move to a second one behind it. Only that one
// is recursive, so the other targets are still called without the stack.
//
// Needs every function that may be called to be in the module. Leaves only direct calls.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/ir/threads.h"

#define ANY_SLOT UINT64_MAX

enum { ID_STEP = 16, ID_MASK = 0x7ffffff0 }; // C++ uses a member pointer's lowest bit

typedef struct {
    Value function;
    uint64_t slot; // in bytes from where an object points into the vtable
} Method;

typedef struct {
    Type type;
    uint64_t slot;
    Value function;
    Values targets;
} Dispatcher;

typedef struct {
    LLVMModuleRef module;
    Values taken; // the functions whose address is used
    Map ids;
    VECTOR(Method) methods;
    VECTOR(Dispatcher) dispatchers;
} IndirectCalls;

static bool is_vtable(Value value) {
    return LLVMIsAGlobalVariable(value) && !LLVMIsDeclaration(value) &&
           (starts_with(name_of(value), "_ZTV") || starts_with(name_of(value), "_ZTC"));
}

static bool is_callee(Value user, LLVMUseRef use) {
    return LLVMIsACallInst(user) && LLVMGetOperandUse(user, operand_count(user) - 1) == use;
}

// Whether a value is used, other than by calling it, in a vtable or else outside one.
static bool is_used(Value value, bool in_vtable) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        Value user = LLVMGetUser(use);
        bool is_part = LLVMIsAConstant(user) && !LLVMIsAGlobalValue(user);
        if (is_part ? is_used(user, in_vtable)
                    : !is_callee(user, use) && is_vtable(user) == in_vtable)
            return true;
    }
    return false;
}

static void assign_ids(IndirectCalls *dispatch) {
    Map given = {0};
    for (Value f = LLVMGetFirstFunction(dispatch->module); f; f = LLVMGetNextFunction(f)) {
        if (!is_used(f, true) && !is_used(f, false)) continue;
        uint32_t id = (uint32_t)kernel_id(name_of(f)) & ID_MASK;
        while (id == 0 || map_get(&given, int32(id))) id = (id + ID_STEP) & ID_MASK;
        map_put(&given, int32(id), f);
        map_put(&dispatch->ids, f, int32(id));
        PUSH(dispatch->taken, f);
    }
}

// A vtable is a struct of arrays, and each constant address in it is one that objects point to.
static void find_methods(IndirectCalls *dispatch, Value vtable, Value pointer) {
    Values users = users_of(pointer);
    EACH(user, users) {
        if (LLVMIsAConstantExpr(user)) find_methods(dispatch, vtable, user);
    }
    uint64_t start = 0, offset = 0;
    if (strip_offsets(pointer, &start) != vtable || start == 0) return;
    Value arrays = LLVMGetInitializer(vtable);
    for (unsigned i = 0; i < operand_count(arrays) && offset <= start; i++) {
        Value array = operand(arrays, i);
        for (unsigned k = 0; k < operand_count(array); k++) {
            uint64_t unused = 0, at = offset + 8 * (uint64_t)k;
            Value entry = strip_offsets(operand(array, k), &unused);
            if (at >= start && LLVMIsAFunction(entry))
                PUSH(dispatch->methods, (Method){entry, at - start});
        }
        offset += size_of(LLVMTypeOf(array));
    }
}

static uint64_t slot_of(Value call) {
    Value callee = LLVMGetCalledValue(call);
    uint64_t slot = 0;
    bool is_from_table =
        LLVMIsALoadInst(callee) && LLVMIsALoadInst(strip_offsets(operand(callee, 0), &slot));
    return is_from_table ? slot : ANY_SLOT;
}

static bool may_reach(const IndirectCalls *dispatch, const Dispatcher *dispatcher, Value function) {
    // The C++ ABI's stand-ins for pure and deleted methods have no body.
    if (LLVMGlobalGetValueType(function) != dispatcher->type ||
        starts_with(name_of(function), "__cxa_"))
        return false;
    EACH(method, dispatch->methods) {
        if (method.function == function && method.slot == dispatcher->slot) return true;
    }
    return dispatcher->slot == ANY_SLOT || is_used(function, false);
}

// A dispatcher takes the arguments and then the pointer.
static Value add_dispatcher(LLVMModuleRef module, Type called) {
    unsigned count = LLVMCountParamTypes(called);
    Type *types = NEW(Type, count + 1);
    LLVMGetParamTypes(called, types);
    types[count] = pointer_type(SPACE_GENERIC);
    Value function = LLVMAddFunction(
        module, "dispatch", LLVMFunctionType(LLVMGetReturnType(called), types, count + 1, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(function, "convergent");
    return function;
}

// A struct passed by value is copied by the call that says so.
static void forward(Value from, Value to) {
    Value *arguments = NEW(Value, LLVMCountParams(from));
    LLVMGetParams(from, arguments);
    Value call = LLVMBuildCall2(the_builder(), LLVMGlobalGetValueType(to), to, arguments,
                                LLVMCountParams(to), "");
    for (unsigned i = 1; i <= LLVMCountParams(to); i++) {
        LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(to, i, attribute_kind("byval"));
        if (by_value) LLVMAddCallSiteAttribute(call, i, by_value);
    }
    LLVMBuildRet(the_builder(), LLVMTypeOf(call) == VOID ? NULL : call);
}

static void build_switch(const IndirectCalls *dispatch, Value function, Values targets,
                         Value next) {
    while (LLVMGetFirstBasicBlock(function)) LLVMDeleteBasicBlock(LLVMGetFirstBasicBlock(function));
    Block entry = LLVMAppendBasicBlock(function, ""),
          otherwise = LLVMAppendBasicBlock(function, "");
    at_end(entry);
    Value id = resize(bits_of(LLVMGetLastParam(function)), I32);
    Value branch = LLVMBuildSwitch(the_builder(), id, otherwise, (unsigned)targets.count);
    EACH(target, targets) {
        Block block = LLVMAppendBasicBlock(function, "");
        LLVMAddCase(branch, map_get(&dispatch->ids, target), block);
        at_end(block);
        forward(function, target);
    }
    at_end(otherwise);
    if (next)
        forward(function, next);
    else
        build_stop(FAULT_BAD_CALL);
}

static Value dispatcher_for(IndirectCalls *dispatch, Value call) {
    Dispatcher wanted = {.type = LLVMGetCalledFunctionType(call), .slot = slot_of(call)};
    EACH(known, dispatch->dispatchers) {
        if (known.type == wanted.type && known.slot == wanted.slot) return known.function;
    }
    EACH(function, dispatch->taken) {
        if (may_reach(dispatch, &wanted, function)) PUSH(wanted.targets, function);
    }
    wanted.function = add_dispatcher(dispatch->module, wanted.type);
    build_switch(dispatch, wanted.function, wanted.targets, NULL);
    PUSH(dispatch->dispatchers, wanted);
    return wanted.function;
}

static void lower_call(IndirectCalls *dispatch, Value call) {
    if (LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call))) {
        replace_with_unsupported(call, "cocl can't call a variadic function through a pointer");
        return;
    }
    Value dispatcher = dispatcher_for(dispatch, call);
    Values arguments = arguments_of(call);
    PUSH(arguments, LLVMGetCalledValue(call));
    Value direct = LLVMBuildCall2(before(call), LLVMGlobalGetValueType(dispatcher), dispatcher,
                                  arguments.items, (unsigned)arguments.count, "");
    replace(call, LLVMTypeOf(call) == VOID ? NULL : direct);
}

static void split_off_recursion(const IndirectCalls *dispatch, const Dispatcher *dispatcher,
                                Values group) {
    Values inside = {0}, outside = {0};
    EACH(target, dispatcher->targets) PUSH(*(contains(group, target) ? &inside : &outside), target);
    Value second = add_dispatcher(dispatch->module, dispatcher->type);
    make_head(second);
    build_switch(dispatch, second, inside, NULL);
    build_switch(dispatch, dispatcher->function, outside, second);
}

static void replace_address(Value function, Value id) {
    Values users = users_of(function), calls = {0};
    EACH(user, users) {
        if (LLVMIsACallInst(user) && LLVMGetCalledValue(user) == function) PUSH(calls, user);
    }
    LLVMReplaceAllUsesWith(
        function, LLVMConstIntToPtr(int64(LLVMConstIntGetZExtValue(id)), LLVMTypeOf(function)));
    EACH(call, calls) LLVMSetOperand(call, operand_count(call) - 1, function);
}

void lower_indirect_calls(Translation *translation) {
    IndirectCalls dispatch = {.module = translation->module};
    assign_ids(&dispatch);
    Values globals = globals_of(dispatch.module), functions = functions_of(dispatch.module);
    EACH(global, globals) {
        if (is_vtable(global)) find_methods(&dispatch, global, global);
    }
    EACH(function, functions) {
        Values instructions = instructions_of(function);
        EACH(call, instructions) {
            if (LLVMIsACallInst(call) && !LLVMIsAGlobalValue(LLVMGetCalledValue(call)))
                lower_call(&dispatch, call);
        }
    }
    Groups groups = recursive_groups(dispatch.module);
    EACH(group, groups)
        EACH(dispatcher, dispatch.dispatchers) {
            if (contains(group, dispatcher.function))
                split_off_recursion(&dispatch, &dispatcher, group);
        }
    EACH(function, dispatch.taken) replace_address(function, map_get(&dispatch.ids, function));
}
