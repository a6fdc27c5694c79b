// Makes the direct form for a kernel whose threads part, but only in ways that can't change who
// meets whom: some leave early, or whole warps branch off. OpenCL lets no work-item skip a barrier.
// So every work-item goes through every synchronisation point, in the order of the code, and runs
// the part after it, a stage, only if its thread stands there. A loop around points turns until no
// thread is left in it.
#include "ir2cl/forms/forms.h"

enum { ANY_THREAD_BYTES = 16 }; // see cocl_any_thread

typedef struct {
    Form *form;
    Cut cut;
    Block open; // where the next stage goes
} Stager;

static Value load_register(const Stager *stager, size_t place) {
    return read_register(&stager->cut, place, at_end(stager->open));
}

static void run_part(Stager *stager, size_t point, Value is_here) {
    Value function = stager->form->function;
    Block resume = stager->cut.points.items[point].resume;
    Map copies = {0};
    clone_blocks(reachable_from(resume), function, &copies);
    Block start = LLVMValueAsBasicBlock(map_get(&copies, LLVMBasicBlockAsValue(resume)));
    Block end = LLVMValueAsBasicBlock(map_get(&copies, LLVMBasicBlockAsValue(stager->cut.meet)));
    Block next = LLVMAppendBasicBlock(function, "stage");
    LLVMBuildCondBr(at_end(stager->open), is_here, start, next);
    LLVMBuildBr(at_end(end), next);
    stager->open = next;
}

static Value build_meeting(Stager *stager, Primitive meeting, Type result, Value *operands,
                           unsigned count) {
    use_exchange_scratch(stager->form);
    return build_primitive(at_end(stager->open), meeting, result, operands, count);
}

static void build_barrier(Stager *stager) {
    Value call = build_call(at_end(stager->open), "__cocl_barrier", VOID, NO_ARGUMENTS);
    add_attribute(LLVMGetCalledValue(call), "convergent");
}

static void add_stage(Stager *stager, size_t point) {
    const Point *at = &stager->cut.points.items[point];
    Value standing = load_register(stager, REGISTER_POINT);
    Value is_here =
        LLVMBuildICmp(at_end(stager->open), LLVMIntEQ, standing, int32((uint32_t)point), "here");
    if (at->sync->orders_memory) build_barrier(stager);
    if (at->has_result) {
        Value mask = load_register(stager, REGISTER_MASK);
        Value value = load_register(stager, REGISTER_VALUE);
        Value source = load_register(stager, REGISTER_SOURCE);
        Value result =
            build_meeting(stager, PRIMITIVE_STAGE, I32,
                          ARGUMENTS(int32(at->sync->kind), is_here, mask, value, source));
        Builder builder = at_end(stager->open);
        LLVMBuildStore(builder, LLVMBuildSelect(builder, is_here, result, value, ""),
                       stager->cut.registers.items[REGISTER_VALUE].variable);
    }
    run_part(stager, point, is_here);
}

// Adds the stages of the points from `first` that lie in a loop, and returns the point after them.
static size_t add_stages(Stager *stager, size_t first, const FlowNode *loop) {
    size_t point = first;
    while (point < stager->cut.points.count) {
        const FlowNode *node = stager->cut.points.items[point].node, *inner = node->loop;
        if (loop && !is_in_loop(node, loop)) break;
        if (inner == loop) {
            add_stage(stager, point++);
            continue;
        }
        while (inner->outer != loop) inner = inner->outer;
        Block top = LLVMAppendBasicBlock(stager->form->function, "turn");
        LLVMBuildBr(at_end(stager->open), top);
        stager->open = top;
        size_t start = point;
        point = add_stages(stager, start, inner);

        Value standing = load_register(stager, REGISTER_POINT);
        Builder builder = at_end(stager->open);
        Value is_inside = LLVMBuildICmp(builder, LLVMIntULT,
                                        LLVMBuildSub(builder, standing, int32((uint32_t)start), ""),
                                        int32((uint32_t)(point - start)), "inside");
        Value again = build_meeting(stager, PRIMITIVE_ANY_THREAD, I1, ARGUMENTS(is_inside));
        Block next = LLVMAppendBasicBlock(stager->form->function, "stage");
        LLVMBuildCondBr(at_end(stager->open), again, top, next);
        stager->open = next;
        stager->form->asks_all_threads = true;
        stager->form->info.scratch_bytes = ANY_THREAD_BYTES;
    }
    return point;
}

void make_staged(Form *form) {
    Stager stager = {form, cut_kernel(form->function, false), NULL};
    form->cut = stager.cut;
    stager.open = stager.cut.entry;
    clear_offer(&stager.cut);
    run_part(&stager, 0, LLVMConstInt(I1, true, false));
    add_stages(&stager, 1, NULL);
    LLVMBuildRetVoid(at_end(stager.open));
    LLVMBuildUnreachable(at_end(stager.cut.meet));
    lower_saved_registers(&stager.cut);
}
