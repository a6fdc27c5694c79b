// Inlines every function but the heads, because an OpenCL function must name the address space of
// each pointer that it takes, and that is known only within a whole kernel.
//
// Needs direct calls, with a function marked as the head of each recursive cycle. Leaves each
// kernel or head as one function with its variables in registers, and its loads and stores still as
// the user wrote them.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/analysis/sync.h"
#include "ir2cl/calls/bodies.h"
#include "ir2cl/calls/passes.h"
#include "ir2cl/ir/kernel.h"

#include <string.h>

static const char *const dropped_attributes[] = {"noinline", "optnone", "optsize", "minsize"};
static const char *const dropped_strings[] = {"target-cpu", "target-features"};

// Functions through which a thread can see what another has written.
static Map find_synchronising(LLVMModuleRef module) {
    Map found = {0};
    Values work = {0};
    for (Value f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (LLVMIsDeclaration(f) && orders_memory(name_of(f))) PUSH(work, f);
    EACH(function, work) {
        Values users = users_of(function);
        EACH(user, users) {
            if (!LLVMIsACallInst(user) || map_get(&found, function_of(user))) continue;
            map_put(&found, function_of(user), user);
            PUSH(work, function_of(user));
        }
    }
    return found;
}

// Clang calls every device function convergent, which would pin arithmetic in place.
static void free_pure_function(Value function) {
    LLVMAttributeRef memory =
        LLVMGetEnumAttributeAtIndex(function, WHOLE_FUNCTION, attribute_kind("memory"));
    if (!memory || LLVMGetEnumAttributeValue(memory) || LLVMGetIntrinsicID(function)) return;
    remove_attribute(function, "convergent");
    add_attribute(function, "willreturn");
    add_attribute(function, "nosync");
}

// To Clang, passing or returning a variable that was never set is undefined, so LLVM would delete
// the paths that do. Programs set a value in one lane and hand it to a shuffle in all.
static void allow_unset_values(Value function) {
    unsigned kind = attribute_kind("noundef");
    for (unsigned i = 0; i <= LLVMCountParams(function); i++)
        LLVMRemoveEnumAttributeAtIndex(function, i, kind);
    Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        LLVMSetMetadata(instruction, LLVMGetMDKindID("noundef", strlen("noundef")), NULL);
        if (!LLVMIsACallInst(instruction)) continue;
        for (unsigned i = 0; i <= LLVMGetNumArgOperands(instruction); i++)
            LLVMRemoveCallSiteEnumAttribute(instruction, i, kind);
    }
}

static void prepare(Value function, bool synchronises) {
    for (size_t i = 0; i < COUNT_OF(dropped_attributes); i++)
        remove_attribute(function, dropped_attributes[i]);
    for (size_t i = 0; i < COUNT_OF(dropped_strings); i++)
        LLVMRemoveStringAttributeAtIndex(function, WHOLE_FUNCTION, dropped_strings[i],
                                         (unsigned)strlen(dropped_strings[i]));
    if (is_head(function))
        remove_attribute(function, "alwaysinline");
    else
        add_attribute(function, "alwaysinline");
    // LLVM would take a restrict pointer's data to be untouched by a barrier.
    for (unsigned i = 0; synchronises && i < LLVMCountParams(function); i++)
        LLVMRemoveEnumAttributeAtIndex(function, i + 1, attribute_kind("noalias"));
    Values instructions = instructions_of(function);
    EACH(call, instructions) {
        if (!LLVMIsACallInst(call)) continue;
        LLVMRemoveCallSiteEnumAttribute(call, WHOLE_FUNCTION, attribute_kind("noinline"));
        LLVMRemoveCallSiteEnumAttribute(call, WHOLE_FUNCTION, attribute_kind("convergent"));
    }
}

void inline_calls(Translation *translation) {
    LLVMModuleRef module = translation->module;
    for (size_t i = 0; i < translation->kernels.count; i++)
        lay_out_parameters(&translation->details[i]);
    Map synchronising = find_synchronising(module);
    for (Value f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        allow_unset_values(f);
        if (LLVMIsDeclaration(f))
            free_pure_function(f);
        else
            prepare(f, map_get(&synchronising, f) != NULL);
    }
    EACH(kernel, translation->kernels) copy_struct_parameters(kernel);
    inline_marked(module);
}
