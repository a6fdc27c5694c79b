// Decides which forms each kernel gets, and has them made. A form is one way to carry out barriers
// and warp operations on OpenCL (see forms.h). Which are right depends on whether the kernel's
// threads reach each of those together.
//
// Needs kernels with one exit. Leaves each with its forms, cheapest first; the runtime takes the
// first that suits the device.
#include "ir2cl/analysis/look_back.h"
#include "ir2cl/analysis/masks.h"
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/passes.h"

enum { MOST_RESUMABLE_INSTRUCTIONS = 2000 };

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
    size_t matrices;
    bool is_block_uniform; // every point is reached and left by the whole block
} Needs;

static Needs needs_of(Values points, const Flow *flow) {
    Needs needs = {.has_any = points.count > 0, .is_block_uniform = true};
    if (!points.count) return needs;
    Uniformity block = analyse_uniformity(flow, ACROSS_BLOCK);
    Map unequal_masks = points_with_unequal_masks(flow);
    EACH(point, points) {
        SyncScope scope = sync_of(point)->scope;
        needs.has_warps |= scope != SYNC_BLOCK || is_call_to(point, "__cocl_barrier_count");
        needs.matrices += is_matrix(sync_of(point));
        needs.is_block_uniform &= scope != SYNC_YIELD && is_reached_together(&block, point) &&
                                  !map_get(&unequal_masks, point);
    }
    return needs;
}

// Whether some way through a form that has been made misses a barrier. A call that threads take
// part in together may hold one.
static bool skips_barriers(const Form *form) {
    Flow flow = analyse_flow(form->function);
    Map unavoidable = post_dominators(flow.nodes.items[0]);
    EACH(node, flow.nodes) {
        if (node == flow.nodes.items[0] || map_get(&unavoidable, node)) continue;
        FOR_INSTRUCTIONS(call, node->block)
            if (*callee_name(call) &&
                has_attribute(LLVMGetCalledValue(call), WHOLE_FUNCTION, "convergent"))
                return true;
    }
    return false;
}

static bool all_meet_in_place(Values points, const Flow *flow, Across warps) {
    Arrivals arrivals = analyse_arrivals(flow, warps);
    EACH(point, points)
        if (!meets_in_place(&arrivals, point)) return false;
    return true;
}

typedef enum { MEETS_IN_PLACE, MEETS_IN_ROWS, MEETS_ANYWHERE } Meeting;

static Meeting meeting_of(Values points, const Flow *flow) {
    if (all_meet_in_place(points, flow, ACROSS_BLOCK)) return MEETS_IN_PLACE;
    return all_meet_in_place(points, flow, ACROSS_WARP) ? MEETS_IN_ROWS : MEETS_ANYWHERE;
}

static bool communicates(Value function) {
    TEMPORARY Values instructions = instructions_of(function);
    EACH(instruction, instructions) {
        Value pointer = address_of(instruction);
        if (orders_memory(callee_name(instruction)) ||
            (pointer && space_of(pointer) == SPACE_GLOBAL && !is_plain_access(instruction)))
            return true;
    }
    return false;
}

static bool only_sums(Value function) {
    TEMPORARY Values instructions = instructions_of(function);
    EACH(access, instructions) {
        if (starts_with(callee_name(access), "__cocl_fence_")) return false;
        if (!address_of(access)) continue;
        bool is_sum = LLVMIsAAtomicRMWInst(access) && !LLVMGetFirstUse(access) &&
                      LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpFAdd;
        if (!is_sum && !is_plain_access(access)) return false;
    }
    return true;
}

// Code for a GPU's own warps, such as its named barriers, has a portable twin behind this question.
static bool answer_native_warps(Value function, bool answer) {
    TEMPORARY Values instructions = instructions_of(function);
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
    TEMPORARY Values instructions = instructions_of(function);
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

// Without it, lanes that part would run their stages in turn.
static void add_subgroups(Kernel *kernel, Value portable, const Flow *flow) {
    Values points = syncs_in(portable);
    uint32_t flags = FORM_TAKES_SUBGROUPS | FORM_NEEDS_REAL_WARPS | FORM_NEEDS_FREE_SUBGROUPS;
    if (!suits_subgroups(flow, points, ACROSS_BLOCK)) {
        if (!suits_subgroups(flow, points, ACROSS_WARP)) return;
        flags |= FORM_NEEDS_ROW_WARPS;
    }
    make_subgroups(add_form(kernel, portable, FORM_NATIVE, flags));
}

// Gives the one that suits every block.
static Form *add_direct(Kernel *kernel, Value portable, const Needs *needs, Meeting meeting) {
    uint32_t flags = needs->has_warps ? FORM_TAKES_SUBGROUPS : 0;
    if (meeting == MEETS_IN_ROWS) {
        Form *rows = add_form(kernel, portable, FORM_DIRECT, flags | FORM_NEEDS_ROW_WARPS);
        make_staged(rows, ACROSS_WARP);
        if (skips_barriers(rows)) rows->info.flags |= FORM_SKIPS_BARRIERS;
    }
    Form *form = add_form(kernel, portable, FORM_DIRECT, flags);
    if (needs->is_block_uniform)
        make_direct(form);
    else
        make_staged(form, ACROSS_BLOCK);
    // With no points it has no barrier, though a call such as a fence may look like one.
    if (needs->has_any && skips_barriers(form)) form->info.flags |= FORM_SKIPS_BARRIERS;
    return form;
}

// It takes two barriers for each point that a thread comes to, so it is the better form where the
// direct one would take some for every point of a section. It is also a spare for drivers that get
// a skipped barrier wrong. But drivers take minutes over a large one.
static void add_resumable(Kernel *kernel, Value portable, Form *direct, bool all_forms) {
    bool is_small = instructions_of(portable).count <= MOST_RESUMABLE_INSTRUCTIONS;
    if (is_small && direct->has_costly_passes) direct->info.flags |= FORM_NEEDS_REAL_WARPS;
    bool is_spare = !direct->cut.points.count && direct->info.flags & FORM_SKIPS_BARRIERS;
    if (is_small ? direct->has_costly_passes || is_spare || all_forms
                 : all_forms && direct->cut.points.count)
        make_resumable(add_form(kernel, portable, FORM_RESUMABLE, 0));
}

static void choose(Kernel *kernel, Value portable, Value stepped, bool all_forms) {
    kernel->only_sums = !kernel->loads_atomics && only_sums(kernel->function);
    kernel->communicates = communicates(kernel->function);
    Value original = kernel->function;
    if (add_waits(portable)) kernel->info->flags |= KERNEL_WAITS;
    Flow flow = analyse_flow(portable);
    if (kernel->info->flags & KERNEL_WAITS && only_looks_back(&flow))
        kernel->info->flags |= KERNEL_LOOKS_BACK;
    Values points = syncs_in(portable);
    Needs needs = needs_of(points, &flow);
    kernel->matrix_count = needs.matrices;
    Meeting meeting = needs.is_block_uniform ? MEETS_IN_PLACE : meeting_of(points, &flow);
    if (needs.has_any) add_meeting_lanes(kernel, portable, stepped, meeting);
    bool has_lanes = needs.has_any || add_free_lanes(kernel, stepped);
    if (needs.has_warps || !needs.is_block_uniform)
        make_native(add_form(kernel, original, FORM_NATIVE, FORM_NEEDS_PTX));
    if (!needs.is_block_uniform) add_subgroups(kernel, portable, &flow);
    Form *direct = add_direct(kernel, portable, &needs, meeting);
    bool splits = !needs.has_any && !kernel->has_shared;
    if (splits) direct->info.flags |= independent_flags(kernel, &flow);
    // A meeting passes one word for each thread, and a matrix instruction has more.
    if (needs.has_any && !needs.matrices) add_resumable(kernel, portable, direct, all_forms);
    if (!has_lanes && !splits) // For a block that is larger than a work-group.
        make_lanes(add_form(kernel, portable, FORM_LANES, 0), true);
    forget_uniformity(&flow);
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
