// Finds the groups of functions that call each other recursively. They are the strongly connected
// components of the call graph, by Tarjan's algorithm.
#include "ir2cl/analysis/call_graph.h"

#define HEAD_ATTRIBUTE "cocl-head"

typedef struct {
    Groups groups;
    Values stack;
    Map numbers; // a function's place on the stack, plus 1, or SIZE_MAX once it has left
} GroupSearch;

Value defined_callee(Value instruction) {
    Value callee = *callee_name(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    return callee && !LLVMIsDeclaration(callee) ? callee : NULL;
}

bool contains(Values values, Value value) {
    EACH(item, values) {
        if (item == value) return true;
    }
    return false;
}

void make_head(Value function) { LLVMAddTargetDependentFunctionAttr(function, HEAD_ATTRIBUTE, ""); }

bool is_head(Value function) {
    return LLVMGetStringAttributeAtIndex(function, WHOLE_FUNCTION, HEAD_ATTRIBUTE,
                                         sizeof HEAD_ATTRIBUTE - 1);
}

// Returns the lowest place on the stack that the function leads to.
static size_t visit(GroupSearch *search, Value function) {
    if (map_get_number(&search->numbers, function))
        return map_get_number(&search->numbers, function);
    PUSH(search->stack, function);
    size_t own = search->stack.count, lowest = SIZE_MAX;
    map_put_number(&search->numbers, function, own);
    Values instructions = instructions_of(function);
    EACH(call, instructions) {
        size_t reached = defined_callee(call) ? visit(search, defined_callee(call)) : SIZE_MAX;
        if (reached < lowest) lowest = reached;
    }
    if (lowest < own) return lowest;
    Values group = {0};
    for (size_t i = own - 1; i < search->stack.count; i++) PUSH(group, search->stack.items[i]);
    EACH(member, group) map_put_number(&search->numbers, member, SIZE_MAX);
    search->stack.count = own - 1;
    if (lowest == own) PUSH(search->groups, group);
    return SIZE_MAX;
}

Groups recursive_groups(LLVMModuleRef module) {
    GroupSearch search = {0};
    Values functions = functions_of(module);
    EACH(function, functions) visit(&search, function);
    return search.groups;
}
