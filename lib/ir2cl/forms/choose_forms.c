// Decides which forms each kernel gets, and has them made. A form is one way to carry out barriers
// and warp operations on OpenCL (see forms.h). Which are right depends on whether the kernel's
// threads reach each of those together.
//
// Needs kernels with one exit. Leaves each with its forms, cheapest first; the runtime takes the
// first that suits the device.
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/passes.h"

enum { MOST_SPARE_INSTRUCTIONS = 2000 };

static Form *add_form(Kernel *kernel, Value model, FormKind kind, uint32_t flags) {
    Form *form = NEW(Form, 1);
    form->kernel = kernel;
    form->info = (ImageForm){.kind = kind, .flags = flags};
    form->function =
        clone_function(model, format("%s.%s", kernel->info->name, image_form_name(kind)));
    PUSH(kernel->forms, form);
    return form;
}

typedef struct {
    bool has_any, has_warps;
    bool is_block_uniform; // every point is reached by the whole block
    bool is_warp_uniform;  // or at least by whole warps, where only a warp waits
    bool skips_points;     // some way through the kernel misses one
} Needs;

static bool is_on_every_path(const Flow *flow, Value point) {
    const FlowNode *node = flow->nodes.items[0], *wanted = node_holding(flow, point);
    while (node && node != wanted) node = node->join;
    return node;
}

static Needs needs_of(Value function, const Flow *flow) {
    Values points = syncs_in(function);
    Needs needs = {points.count > 0, false, true, true, false};
    if (!points.count) return needs;
    Uniformity block = analyse_uniformity(flow, ACROSS_BLOCK);
    Uniformity warp = analyse_uniformity(flow, ACROSS_WARP);
    EACH(point, points) {
        SyncScope scope = sync_of(point)->scope;
        needs.has_warps |= scope != SYNC_BLOCK || is_call_to(point, "__cocl_barrier_count");
        needs.skips_points |= !is_on_every_path(flow, point);
        if (scope != SYNC_YIELD && is_reached_together(&block, point)) continue;
        needs.is_block_uniform = false;
        needs.is_warp_uniform &=
            (scope == SYNC_WARP || scope == SYNC_CONVERGE) && is_reached_together(&warp, point);
    }
    return needs;
}

// Whether the threads that a point waits for, exited ones apart, can only ever be at that point.
static bool meet_in_place(Value function, const Flow *flow, unsigned warps_across) {
    Uniformity block = analyse_uniformity(flow, ACROSS_BLOCK | ACROSS_STAYING);
    Uniformity warp = analyse_uniformity(flow, warps_across | ACROSS_STAYING);
    if (block.joins_late || warp.joins_late) return false;
    Values points = syncs_in(function);
    EACH(point, points) {
        SyncScope scope = sync_of(point)->scope;
        if (scope == SYNC_YIELD) return false;
        if (scope == SYNC_BLOCK && !is_reached_together(&block, point)) return false;
        if (scope != SYNC_WARP || is_reached_together(&warp, point)) continue;
        // The old warp functions take the lanes that have just converged.
        Value mask = operand(point, 0);
        if (!is_call_to(mask, "__cocl_activemask") ||
            LLVMGetInstructionParent(mask) != LLVMGetInstructionParent(point))
            return false;
    }
    return true;
}

typedef enum { MEETS_IN_PLACE, MEETS_IN_ROWS, MEETS_ANYWHERE } Meeting;

static Meeting meeting_of(Value function, const Flow *flow) {
    if (analyse_uniformity(flow, ACROSS_BLOCK).joins_late) return MEETS_ANYWHERE;
    if (meet_in_place(function, flow, ACROSS_BLOCK)) return MEETS_IN_PLACE;
    return meet_in_place(function, flow, ACROSS_WARP) ? MEETS_IN_ROWS : MEETS_ANYWHERE;
}

static bool communicates(Value function) {
    Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        Value pointer = address_of(instruction);
        if (orders_memory(callee_name(instruction)) ||
            (pointer && space_of(pointer) == SPACE_GLOBAL && !is_plain_access(instruction)))
            return true;
    }
    return false;
}

static bool only_sums(Value function) {
    Values instructions = instructions_of(function);
    EACH(access, instructions) {
        if (starts_with(callee_name(access), "__cocl_fence_")) return false;
        if (!address_of(access)) continue;
        bool is_sum = LLVMIsAAtomicRMWInst(access) && !LLVMGetFirstUse(access) &&
                      LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpFAdd;
        if (!is_sum && !is_plain_access(access)) return false;
    }
    return true;
}

// Code for a GPU's own warps, such as its tensor cores, has a portable twin behind this question.
static bool answer_native_warps(Value function, bool answer) {
    Values instructions = instructions_of(function);
    bool was_asked = false;
    EACH(call, instructions) {
        if (!is_call_to(call, "__cocl_native_warps")) continue;
        replace(call, LLVMConstInt(I1, answer, false));
        was_asked = true;
    }
    return was_asked;
}

static bool has_loop(const Flow *flow) {
    EACH(node, flow->nodes)
        if (node->loop) return true;
    return !flow->is_reducible;
}

// For a kernel whose threads are independent. A short one spends its time waiting for a few loads,
// and several blocks' worth of those can wait together.
static uint32_t independent_flags(const Kernel *kernel, const Flow *flow) {
    return FORM_SPLITS | (kernel->communicates || has_loop(flow) ? 0 : FORM_MERGES);
}

// Each thread of the lanes form has its own copy of these, all at once.
static bool has_private_memory(const Kernel *kernel, Value function) {
    Values instructions = instructions_of(function);
    EACH(instruction, instructions)
        if (LLVMIsAAllocaInst(instruction)) return true;
    return kernel->info->frame_bytes != 0;
}

// Without points, a CPU's own loops over work-items will do, unless ours vectorise.
static bool add_free_lanes(Kernel *kernel, Value stepped) {
    if (has_private_memory(kernel, stepped) || !add_steps(stepped)) return false;
    make_lanes(add_form(kernel, stepped, FORM_LANES, FORM_SUITS_CPU), true);
    return true;
}

static void add_meeting_lanes(Kernel *kernel, Value portable, Value stepped, Meeting meeting) {
    if (meeting != MEETS_ANYWHERE) {
        add_waits(stepped);
        add_steps(stepped);
        uint32_t rows = meeting == MEETS_IN_ROWS ? FORM_NEEDS_ROW_WARPS : 0;
        make_lanes(add_form(kernel, stepped, FORM_LANES, FORM_SUITS_CPU | rows), true);
    }
    if (meeting != MEETS_IN_PLACE)
        make_lanes(add_form(kernel, portable, FORM_LANES, FORM_SUITS_CPU), false);
}

// A kernel whose direct form suits every block has no need of it, unless that form may skip a
// barrier, which some drivers get wrong. As a spare it is not worth much time or space.
static bool wants_resumable(Value portable, const Needs *needs, Meeting meeting, bool all_forms) {
    if (meeting != MEETS_IN_PLACE) return true;
    bool may_be_refused = needs->is_block_uniform && needs->skips_points;
    return (may_be_refused || all_forms) &&
           instructions_of(portable).count <= MOST_SPARE_INSTRUCTIONS;
}

static void choose(Kernel *kernel, Value portable, Value stepped, bool all_forms) {
    kernel->only_sums = !kernel->loads_atomics && only_sums(kernel->function);
    kernel->communicates = communicates(kernel->function);
    Value original = kernel->function;
    if (add_waits(portable)) kernel->info->flags |= KERNEL_WAITS;
    Flow flow = analyse_flow(portable);
    Needs needs = needs_of(portable, &flow);
    Meeting meeting = needs.is_block_uniform ? MEETS_IN_PLACE : meeting_of(portable, &flow);
    if (needs.has_any) add_meeting_lanes(kernel, portable, stepped, meeting);
    bool has_lanes = needs.has_any || add_free_lanes(kernel, stepped);
    if (needs.has_warps || !needs.is_block_uniform)
        make_native(add_form(kernel, original, FORM_NATIVE, FORM_NEEDS_PTX));
    uint32_t skips = needs.skips_points ? FORM_SKIPS_BARRIERS : 0;
    if (needs.has_warps && needs.is_warp_uniform)
        make_subgroups(add_form(kernel, portable, FORM_NATIVE,
                                FORM_NEEDS_SUBGROUPS | FORM_NEEDS_ROW_WARPS | skips |
                                    (needs.is_block_uniform ? 0 : FORM_NEEDS_FREE_SUBGROUPS)));
    bool splits = !needs.has_any && !kernel->has_shared;
    if (needs.is_block_uniform)
        make_direct(add_form(kernel, portable, FORM_DIRECT,
                             splits ? independent_flags(kernel, &flow) : skips));
    else if (meeting == MEETS_IN_PLACE)
        make_staged(add_form(kernel, portable, FORM_DIRECT, 0));
    else if (meeting == MEETS_IN_ROWS)
        make_staged(add_form(kernel, portable, FORM_DIRECT, FORM_NEEDS_ROW_WARPS));
    if (needs.has_any && wants_resumable(portable, &needs, meeting, all_forms))
        make_resumable(add_form(kernel, portable, FORM_RESUMABLE, 0));
    if (!has_lanes && !splits) // For a block that is larger than a work-group.
        make_lanes(add_form(kernel, portable, FORM_LANES, 0), true);
    LLVMDeleteFunction(stepped);
    LLVMDeleteFunction(portable);
}

// The forms that were cut keep their values in variables until here.
static void tidy(const Translation *translation) {
    Values cut = {0};
    for (size_t i = 0; i < translation->kernels.count; i++) {
        EACH(form, translation->details[i].forms) {
            EACH(region, form->regions) PUSH(cut, region.function);
            if (form->function && form->cut.points.count) PUSH(cut, form->function);
        }
    }
    run_function_passes(cut, "mem2reg");
    EACH(function, cut) drop_idle_saves(function);
    run_function_passes(cut, "adce");
    EACH(function, cut) drop_idle_reads(function);
    run_function_passes(cut, "simplifycfg,early-cse,adce");
    make_reducible(cut);
}

void choose_forms(Translation *translation) {
    Values portables = {0}, answered = {0}, synchronising = {0};
    EACH(kernel, translation->kernels) {
        Value portable = clone_function(kernel, "portable");
        PUSH(portables, portable);
        if (answer_native_warps(kernel, true)) PUSH(answered, kernel);
        if (answer_native_warps(portable, false)) PUSH(answered, portable);
        if (syncs_in(portable).count) PUSH(synchronising, portable);
    }
    run_function_passes(answered, "instsimplify,simplifycfg,adce");
    run_function_passes(synchronising, "loop-simplify");
    EACH(portable, portables) keep_access_order(portable);
    Values stepped = {0};
    EACH(portable, portables) PUSH(stepped, clone_function(portable, "stepped"));
    run_function_passes(stepped, "loop-simplify,lcssa");
    EACH(portable, portables)
        choose(&translation->details[portable_index], portable, stepped.items[portable_index],
               translation->options.all_forms);
    tidy(translation);
}
