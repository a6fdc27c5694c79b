// Stops a CPU's compiler from reordering a thread's accesses to memory. A CPU's loop over threads,
// ours or PoCL's, tells the vectoriser that its turns are independent. LLVM then looks for no
// dependences at all, even within a turn, yet it joins accesses such as `p[2 * i]` and
// `p[2 * i + 1]`: loads at the first of them, and stores at the last. Where that could move one
// past an access to the same place, the loop is kept scalar.
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/widen.h"

#include <stdlib.h>

enum { MOST_JOINED = 8 }; // elements in a stride; LLVM's own limit

typedef struct {
    Value instruction, buffer, base; // its address is `base` plus `offset`
    uint64_t offset, size;
    const FlowNode *node;
    size_t stretch; // how many points come before it
    unsigned space;
    bool is_load, has_gaps, is_vector;
} OrderedAccess;
typedef VECTOR(OrderedAccess) Accesses;

static bool has_gaps(Strides *strides, Value address, uint64_t size) {
    uint64_t stride = (uint64_t)llabs(stride_of(strides, address));
    if (stride > MOST_STRIDE) return may_have_stride(strides, address);
    return stride > size && stride <= MOST_JOINED * size;
}

static OrderedAccess describe(Strides *strides, Value instruction) {
    Value address = address_of(instruction);
    Type type = LLVMTypeOf(LLVMIsAStoreInst(instruction) ? operand(instruction, 0) : instruction);
    OrderedAccess access = {.instruction = instruction,
                            .size = size_of(type),
                            .space = space_of(address),
                            .is_load = LLVMIsALoadInst(instruction) != NULL,
                            .has_gaps = has_gaps(strides, address, size_of(type)),
                            .is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind};
    access.buffer = access.base = strip_offsets(address, &access.offset);
    while (opcode_of(access.buffer) == LLVMGetElementPtr) access.buffer = operand(access.buffer, 0);
    // The threads' copies of a local array lie side by side.
    if (LLVMIsAAllocaInst(access.buffer))
        access.has_gaps = alloca_bytes(access.buffer) <= MOST_JOINED * access.size;
    return access;
}

static Accesses find_accesses(const Flow *flow) {
    Uniformity warp = analyse_uniformity(flow, ACROSS_WARP | ACROSS_IN_STEP);
    Strides strides = {.warp = &warp};
    Accesses accesses = {0};
    size_t stretch = 0;
    EACH(node, flow->nodes)
        FOR_INSTRUCTIONS(instruction, node->block) {
            stretch += sync_of(instruction) != NULL;
            if (!LLVMIsALoadInst(instruction) && !LLVMIsAStoreInst(instruction)) continue;
            OrderedAccess access = describe(&strides, instruction);
            access.node = node;
            access.stretch = stretch;
            PUSH(accesses, access);
        }
    return accesses;
}

static bool conflict(const OrderedAccess *a, const OrderedAccess *b) {
    return a->space == b->space && !(a->is_load && b->is_load);
}

static bool are_apart(const OrderedAccess *a, const OrderedAccess *b) {
    return a->base == b->base && a->offset - b->offset >= b->size &&
           b->offset - a->offset >= a->size;
}

// A vector may be split into its elements first.
static bool may_join(const OrderedAccess *a, const OrderedAccess *b) {
    if (a->is_load != b->is_load || a->space != b->space) return false;
    if (a->buffer != b->buffer && !LLVMIsAPHINode(a->buffer) && !LLVMIsAPHINode(b->buffer))
        return false;
    return (a->has_gaps && (b->has_gaps || b->is_vector)) || (a->is_vector && b->has_gaps);
}

// An access that may draw this one past a conflict, or NULL.
static const OrderedAccess *find_partner(Accesses accesses, size_t number) {
    const OrderedAccess *moved = &accesses.items[number];
    bool has_passed = false;
    while (moved->is_load ? number-- > 0 : ++number < accesses.count) {
        const OrderedAccess *other = &accesses.items[number];
        if (other->stretch != moved->stretch) break;
        if (has_passed && may_join(moved, other)) return other;
        has_passed |= conflict(moved, other) && !are_apart(moved, other);
    }
    return NULL;
}

// Once its loops are unrolled, an access may be joined to a copy of itself.
static bool passes_in_loop(Accesses accesses, const OrderedAccess *moved) {
    const FlowNode *loop = moved->node->loop;
    if (!loop || !moved->has_gaps) return false;
    while (loop->outer) loop = loop->outer;
    for (const OrderedAccess *other = accesses.items; other < accesses.items + accesses.count;
         other++)
        if (other != moved && other->stretch == moved->stretch && conflict(moved, other) &&
            is_in_loop(other->node, loop))
            return true;
    return false;
}

// A mark stands outside a loop where it can, so that the loop itself may still be vectorised.
static Value before_loop(const FlowNode *loop) {
    return LLVMGetBasicBlockTerminator(loop->dominator->block);
}

static Value place_for(const OrderedAccess *a, const OrderedAccess *b) {
    const FlowNode *first = a->node->loop, *second = b->node->loop;
    if (first == second) return a->instruction;
    return before_loop(first && !is_in_loop(b->node, first) ? first : second);
}

static void mark(Map *marked, Value place) {
    if (!map_get(marked, place)) keep_scalar(place);
    map_put(marked, place, place);
}

void keep_access_order(Value function) {
    Flow flow = analyse_flow(function);
    TEMPORARY Accesses accesses = find_accesses(&flow);
    forget_uniformity(&flow);
    Map marked = {0};
    const OrderedAccess *last = NULL; // that was marked itself
    for (size_t i = 0; i < accesses.count; i++) {
        const OrderedAccess *access = &accesses.items[i];
        if (!access->has_gaps && !access->is_vector) continue;
        if (passes_in_loop(accesses, access)) mark(&marked, before_loop(access->node->loop));
        if (last && last->node == access->node && last->stretch == access->stretch) continue;
        const OrderedAccess *partner = find_partner(accesses, i);
        if (!partner) continue;
        Value place = place_for(access, partner);
        if (place == access->instruction) last = access;
        mark(&marked, place);
    }
}
