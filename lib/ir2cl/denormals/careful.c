// Builds the careful copy of a run. A driver inlines each careful operation, and would take minutes
// over a kernel with a thousand. So in a large kernel, sums and products that follow one another
// are interpreted: their operands go into an array of slots, and one loop does the steps that a
// string lists. Every step is a multiply-add, and names the slots of its operands and its result by
// four characters. See cocl_interpret in lib/device.
#include "ir2cl/denormals/guard.h"
#include "ir2cl/ir/expression.h"

enum { FEWEST_STEPS = 8, FIRST_SLOT = ' ', MOST_SLOTS = 256 - FIRST_SLOT, TERMS = 3 };

typedef struct {
    Value result, terms[TERMS];
} MultiplyAdd;
typedef VECTOR(MultiplyAdd) MultiplyAdds;

typedef struct {
    Guard *guard;
    Block block;
    Map copies;
    MultiplyAdds steps;    // not yet built
    const Operation *call; // that those which are calls make
} Copier;

// Its result is NULL if the operation can't be put so.
static MultiplyAdd as_multiply_add(Value value) {
    Value a = operand(value, 0), b = operand(value, operand_count(value) > 1);
    Value one = LLVMConstReal(F32, 1), minus_one = LLVMConstReal(F32, -1),
          nothing = LLVMConstReal(F32, -0.0);
    if (operation_of(value)->kind == MULTIPLY_ADD)
        return (MultiplyAdd){value, {a, b, operand(value, 2)}};
    switch (opcode_of(value)) {
    case LLVMFAdd: return (MultiplyAdd){value, {b, one, a}};
    case LLVMFSub: return (MultiplyAdd){value, {b, minus_one, a}};
    case LLVMFMul: return (MultiplyAdd){value, {a, b, nothing}};
    case LLVMFNeg: return (MultiplyAdd){value, {a, minus_one, nothing}};
    default: return (MultiplyAdd){0};
    }
}

static Value copy_of(const Copier *copier, Value value) {
    Value copy = map_get(&copier->copies, value);
    return copy ? copy : value;
}

static void copy_inline(Copier *copier, Value value) {
    Value copy = LLVMInstructionClone(value);
    for (unsigned i = 0; i < operand_count(copy); i++)
        LLVMSetOperand(copy, i, copy_of(copier, operand(copy, i)));
    insert(at_end(copier->block), copy, name_of(value));
    map_put(&copier->copies, value, copy);
}

typedef struct {
    Map numbers;   // value -> its slot
    Map last_uses; // value -> the number of the last step that reads it
    Map results;   // of the steps
    size_t count;
    VECTOR(size_t) free;
} Slots;

static bool outlives_steps(const Slots *slots, Value value) {
    if (!map_get(&slots->results, value)) return false;
    Values users = users_of(value);
    EACH(user, users)
        if (!map_get(&slots->results, user)) return true;
    return false;
}

static Slots fill_slots(Copier *copier) {
    Slots slots = {0};
    Values terms = {0};
    EACH(step, copier->steps) {
        for (size_t i = 0; i < TERMS; i++) {
            Value term = step.terms[i];
            bool is_new = !map_get(&slots.results, term) && !map_get(&slots.last_uses, term);
            map_put_number(&slots.last_uses, term, step_index + 1);
            if (!is_new) continue;
            map_put_number(&slots.numbers, term, slots.count++);
            PUSH(terms, copy_of(copier, term));
        }
        add_to(&slots.results, step.result);
    }
    at_end(copier->block);
    for (size_t i = 0; i < terms.count; i += AT_A_TIME)
        build_by_fours("__cocl_fill_slots", VOID, int32((uint32_t)i), terms, i);
    return slots;
}

// A result takes the slot of a value that is finished with, to keep the array small.
static Text list_steps(const Copier *copier, Slots *slots) {
    Text text = {0};
    EACH(step, copier->steps) {
        for (size_t i = 0; i < TERMS; i++) {
            Value term = step.terms[i];
            size_t slot = map_get_number(&slots->numbers, term);
            append(&text, "%c", (int)(FIRST_SLOT + slot));
            if (map_get_number(&slots->last_uses, term) != step_index + 1) continue;
            map_put_number(&slots->last_uses, term, 0);
            if (!outlives_steps(slots, term)) PUSH(slots->free, slot);
        }
        size_t slot = slots->free.count ? slots->free.items[--slots->free.count] : slots->count++;
        map_put_number(&slots->numbers, step.result, slot);
        append(&text, "%c", (int)(FIRST_SLOT + slot));
    }
    return text;
}

static void interpret(Copier *copier) {
    Slots slots = fill_slots(copier);
    Text text = list_steps(copier, &slots);
    if (slots.count > copier->guard->slots) copier->guard->slots = slots.count;
    bool must_fuse = copier->call && equal(copier->call->name, "__nv_fmaf");
    Builder builder = at_end(copier->block);
    Value least = build_call(builder, "__cocl_interpret", I32,
                             ARGUMENTS(LLVMBuildGlobalString(builder, text_of(&text), "steps"),
                                       int32((uint32_t)copier->steps.count),
                                       LLVMConstInt(I1, must_fuse, false)));
    Value are_summable = build_reaches(least, SUMMABLE_THRESHOLD);
    EACH(step, copier->steps) {
        if (!outlives_steps(&slots, step.result)) continue;
        Value slot = int32((uint32_t)map_get_number(&slots.numbers, step.result));
        Value copy = build_call(builder, "__cocl_slot", F32, ARGUMENTS(slot));
        map_put(&copier->guard->sure, copy, are_summable);
        map_put(&copier->copies, step.result, copy);
    }
}

static void build_steps(Copier *copier) {
    if (copier->steps.count >= FEWEST_STEPS)
        interpret(copier);
    else
        EACH(step, copier->steps) copy_inline(copier, step.result);
    copier->steps = (MultiplyAdds){0};
    copier->call = NULL;
}

static size_t count_new(const MultiplyAdd *step, const Map *values) {
    size_t count = 1;
    for (size_t i = 0; i < TERMS; i++) count += !map_get(values, step->terms[i]);
    return count;
}

Map copy_carefully(Guard *guard, Values run, Block block) {
    Copier copier = {.guard = guard, .block = block};
    Map values = {0}; // that the steps name, each of which may need a slot
    EACH(value, run) {
        MultiplyAdd step = guard->is_large ? as_multiply_add(value) : (MultiplyAdd){0};
        const Operation *call = LLVMIsACallInst(value) ? operation_of(value) : NULL;
        if (!step.result || values.count + count_new(&step, &values) > MOST_SLOTS ||
            (call && copier.call && call != copier.call)) {
            build_steps(&copier);
            values = (Map){0};
        }
        if (!step.result) {
            copy_inline(&copier, value);
            continue;
        }
        PUSH(copier.steps, step);
        if (call) copier.call = call;
        add_to(&values, value);
        for (size_t i = 0; i < TERMS; i++) add_to(&values, step.terms[i]);
    }
    build_steps(&copier);
    return copier.copies;
}

void declare_slots(Guard *guard) {
    if (guard->slots)
        build_call(at_entry(guard->function), "__cocl_declare_slots", VOID,
                   ARGUMENTS(int32((uint32_t)round_up(guard->slots, AT_A_TIME))));
}
