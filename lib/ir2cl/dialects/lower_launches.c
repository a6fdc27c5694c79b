// Lowers kernel launches that are made from device code, which OpenCL 1.2 can't make itself. Clang
// leaves one as a direct call to the kernel. That becomes a call to lib/device/support, which
// queues the launch for the runtime, with its parameters laid out as CUDA lays them out.
//
// Needs the list of kernels. Leaves none of them called or named: wherever else device code names a
// kernel, it gets the kernel's id, by which the runtime finds it.
#include "ir2cl/analysis/call_graph.h"
#include "ir2cl/dialects/passes.h"
#include "ir2cl/ir/kernel.h"
#include "ir2cl/ir/llvm_versions.h"
#include "ir2cl/ir/threads.h"

static void lower_launch(const Kernel *kernel, Value call) {
    Type pointer = pointer_type(SPACE_GENERIC);
    Builder builder = before(call);
    Value block = build_call(builder, "__cocl_finish_launch", pointer,
                             ARGUMENTS(kernel->function, int32(kernel->info->parameter_bytes)));
    // The block is null when the launch has failed.
    CountedLoop once = begin_loop(call, resize(is_nonzero(block), I32));
    for (unsigned i = 0; i < kernel->info->parameter_count; i++) {
        ImageParameter place = kernel->info->parameters[i];
        Value to = build_offset(builder, block, int64(place.offset));
        unsigned align = align_at(parameter_alignment(kernel->function, i), LAUNCH_ALIGNMENT);
        if (by_value_type(kernel->function, i))
            LLVMBuildMemCpy(builder, to, align, operand(call, i), align, int64(place.size));
        else
            LLVMBuildStore(builder, operand(call, i), to);
    }
    end_loop(once);
    replace(call, NULL);
}

// A kernel that was not asked for has no place in the image, so it can't be launched.
static void refuse_launches(LLVMModuleRef module, Value kernel) {
    Values calls = calls_to(module, name_of(kernel));
    EACH(call, calls)
        replace_with_unsupported(
            call, format("a kernel can't be translated without '%s', which it launches",
                         demangle(name_of(kernel))));
}

void lower_launches(Translation *translation) {
    Values functions = functions_of(translation->module);
    EACH(function, functions) {
        if (is_kernel(function) && !contains(translation->kernels, function))
            refuse_launches(translation->module, function);
    }
    EACH(function, translation->kernels) {
        Values calls = calls_to(translation->module, name_of(function));
        if (calls.count) lay_out_parameters(&translation->details[function_index]);
        EACH(call, calls) lower_launch(&translation->details[function_index], call);
        if (!LLVMGetFirstUse(function)) continue;
        Value id = int64(kernel_id(name_of(function)));
        LLVMReplaceAllUsesWith(function, LLVMConstIntToPtr(id, LLVMTypeOf(function)));
    }
}
