// Makes the forms that keep a kernel's control flow, and only say what each barrier and warp
// operation does. The direct form passes values between lanes through local memory, so the whole
// block must reach each such point together. The native form with sub-groups needs whole warps
// there. The native form with PTX runs on NVIDIA's own warps, which need nothing.
#include "ir2cl/forms/forms.h"

enum { DIRECT_WARP_BYTES = 2 * WARP_LANES * 4 }; // see cocl_exchange

Offer build_offer(Value call) {
    const Sync *sync = sync_of(call);
    Offer offer = {int32(UINT32_MAX), int32(0), int32(0)};
    unsigned count = LLVMGetNumArgOperands(call), next = 0;
    if (sync->scope == SYNC_WARP) offer.mask = operand(call, next++);
    if (next < count) offer.value = operand(call, next);
    if (sync->source) {
        Value lane = build_primitive(before(call), PRIMITIVE_LANE, I32, NO_ARGUMENTS);
        offer.source = build_pure_call(before(call), sync->source, I32,
                                       ARGUMENTS(lane, operand(call, 2), operand(call, 3)));
    }
    return offer;
}

void use_exchange_scratch(Form *form) {
    form->exchanges = true;
    form->info.scratch_warp_bytes = DIRECT_WARP_BYTES;
}

static void exchange_with(Form *form, Primitive exchange, const char *fence) {
    Values points = syncs_in(form->function);
    EACH(point, points) {
        const Sync *sync = sync_of(point);
        if (is_call_to(point, "__cocl_barrier")) continue;
        if (LLVMTypeOf(point) == VOID) {
            build_call(before(point), fence, VOID, NO_ARGUMENTS);
            replace(point, NULL);
            continue;
        }
        Offer offer = build_offer(point);
        bool is_count = sync->scope == SYNC_BLOCK;
        if (is_count)
            replace(point, build_primitive(before(point), PRIMITIVE_COUNT_VOTES, I32,
                                           ARGUMENTS(offer.value)));
        else
            replace(point, build_primitive(before(point), exchange, I32,
                                           ARGUMENTS(int32(sync->kind), offer.mask, offer.value,
                                                     offer.source)));
        if (is_count || form->info.kind == FORM_DIRECT) use_exchange_scratch(form);
    }
}

void make_direct(Form *form) { exchange_with(form, PRIMITIVE_EXCHANGE, "__cocl_barrier"); }

void make_subgroups(Form *form) {
    exchange_with(form, PRIMITIVE_SUBGROUP_EXCHANGE, "__cocl_subgroup_fence");
    form->subgroup_size = WARP_LANES;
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
