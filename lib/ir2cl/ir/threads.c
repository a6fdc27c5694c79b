// Builds IR that reads a CUDA thread's indices, calls a function that threads take part in
// together, or ends the thread. threads.h describes each.
#include "ir2cl/ir/threads.h"

Value index_register(const char *name, char axis) {
    return build_call(the_builder(), format("llvm.nvvm.read.ptx.sreg.%s.%c", name, axis), I32,
                      NO_ARGUMENTS);
}

Value rank_of(const char *name) {
    const char *size = format("n%s", name);
    Value row = plus(times(index_register(name, 'z'), index_register(size, 'y')),
                     index_register(name, 'y'));
    return plus(times(row, index_register(size, 'x')), index_register(name, 'x'));
}

Value volume_of(const char *name) {
    return times(times(index_register(name, 'x'), index_register(name, 'y')),
                 index_register(name, 'z'));
}

Value lane_index(void) { return pure_call("__cocl_lane", I32, NO_ARGUMENTS); }

Value thread_variable(const char *name) {
    return pure_call(format(THREAD_VARIABLE_PREFIX "%s", name), pointer_type(SPACE_GENERIC),
                     NO_ARGUMENTS);
}

Value synchronised_call(const char *name, Type result, Value *arguments, unsigned count) {
    Value call = build_call(the_builder(), name, result, arguments, count);
    add_attribute(LLVMGetCalledValue(call), "convergent");
    return call;
}

void build_stop(Fault fault) {
    if (fault == FAULT_NONE)
        build_call(the_builder(), "__cocl_exit", VOID, NO_ARGUMENTS);
    else
        build_call(the_builder(), "__cocl_fault", VOID, ARGUMENTS(int32(fault)));
    LLVMBuildUnreachable(the_builder());
}
