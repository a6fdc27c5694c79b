// Makes the forms that keep a kernel's control flow, and only say what each barrier and warp
// operation does. In the direct form the whole block must reach each such point together. The
// native form with sub-groups runs a warp's lanes in lockstep, so those that meet must come to a
// point by the same way. The native form with PTX runs on NVIDIA's own warps, which need nothing.
#include "ir2cl/forms/forms.h"
#include "ir2cl/ir/threads.h"

enum { DIRECT_WARP_BYTES = 2 * WARP_LANES * 4 }; // see cocl_exchange
enum { SEGMENT_SHIFT = 8 };                      // in a shuffle's last operand

// Unlike the others, a butterfly may read a lane of an earlier segment.
static uint32_t reach_of(Value shuffle) {
    uint64_t number = 0, lanes = WARP_LANES - 1;
    if (is_call_to(shuffle, "__cocl_shuffle_xor"))
        return (uint32_t)(is_number(operand(shuffle, 2), &number) ? number & lanes : lanes);
    return (uint32_t)(is_number(operand(shuffle, 3), &number) ? ~number >> SEGMENT_SHIFT & lanes
                                                              : lanes);
}

Offer build_offer(Value call) {
    const Sync *sync = sync_of(call);
    Offer offer = {int32(UINT32_MAX), int32(0), int32(0), 0};
    unsigned count = LLVMGetNumArgOperands(call), next = 0;
    if (sync->scope == SYNC_WARP) offer.mask = operand(call, next++);
    if (next < count) offer.value = operand(call, next);
    if (sync->source) {
        Value lane = build_primitive(before(call), PRIMITIVE_LANE, I32, NO_ARGUMENTS);
        offer.source = build_pure_call(before(call), sync->source, I32,
                                       ARGUMENTS(lane, operand(call, 2), operand(call, 3)));
        offer.reach = reach_of(call);
    }
    return offer;
}

void build_ordering(const Sync *sync) {
    synchronised_call(sync->scope == SYNC_BLOCK ? "__cocl_barrier" : "__cocl_warp_barrier", VOID,
                      NO_ARGUMENTS);
}

void use_exchange_scratch(Form *form) {
    form->exchanges = true;
    form->info.scratch_warp_bytes = DIRECT_WARP_BYTES;
}

// With sub-groups, `warp` says which points whole warps reach.
static Value build_operation(Form *form, Value point, const Uniformity *warp) {
    const Sync *sync = sync_of(point);
    Offer offer = build_offer(point);
    Builder builder = before(point);
    if (sync->scope == SYNC_BLOCK || !warp) use_exchange_scratch(form);
    if (sync->scope == SYNC_BLOCK)
        return build_primitive(builder, PRIMITIVE_COUNT_VOTES, I32, ARGUMENTS(offer.value));
    Value last =
        warp ? LLVMConstInt(I1, is_reached_together(warp, point), false) : int32(offer.reach);
    return build_primitive(
        builder, warp ? PRIMITIVE_SUBGROUP_EXCHANGE : PRIMITIVE_EXCHANGE, I32,
        ARGUMENTS(int32(sync->kind), offer.mask, offer.value, offer.source, last));
}

static void lower_points(Form *form, const Uniformity *warp) {
    Values points = syncs_in(form->function);
    EACH(point, points) {
        if (is_matrix(sync_of(point))) {
            if (!warp) use_exchange_scratch(form);
        } else if (LLVMTypeOf(point) != VOID) {
            replace(point, build_operation(form, point, warp));
        } else {
            before(point);
            build_ordering(sync_of(point));
            replace(point, NULL);
        }
    }
}

void make_direct(Form *form) { lower_points(form, NULL); }

// Lanes in lockstep may take a branch's ways in either order. So no point that orders memory may
// rely on others having exited first.
bool suits_subgroups(const Flow *flow, Values points, Across warps) {
    Uniformity block = analyse_uniformity(flow, ACROSS_BLOCK);
    Uniformity warp = warps ? analyse_uniformity(flow, warps) : block;
    Arrivals arrivals = analyse_arrivals(flow, warps);
    EACH(point, points) {
        const Sync *sync = sync_of(point);
        if (sync->scope == SYNC_YIELD || map_get(&arrivals.unequal_masks, point)) return false;
        if (is_reached_together(sync->scope == SYNC_BLOCK ? &block : &warp, point)) continue;
        if (sync->scope == SYNC_BLOCK || sync->kind == SYNC_KIND_WARP ||
            !meets_in_place(&arrivals, point))
            return false;
    }
    return true;
}

void make_subgroups(Form *form) {
    Flow flow = analyse_flow(form->function);
    Uniformity warp = analyse_uniformity(&flow, ACROSS_WARP);
    lower_points(form, &warp);
    forget_uniformity(&flow);
}

void make_native(Form *form) {
    add_yields(form->function);
    Values points = syncs_in(form->function);
    EACH(point, points) {
        const char *name = sync_of(point)->with_ptx;
        if (!name) continue;
        unsigned count = LLVMGetNumArgOperands(point);
        Value *arguments = NEW(Value, count);
        for (unsigned i = 0; i < count; i++) arguments[i] = operand(point, i);
        Value call = build_call(before(point), name, LLVMTypeOf(point), arguments, count);
        replace(point, LLVMTypeOf(point) == VOID ? NULL : call);
    }
}
