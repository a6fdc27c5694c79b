// Cuts a kernel at its synchronisation points, so that a thread can stop at one and go on later. A
// value that lives across a point is saved in a variable, called a register, before it and restored
// after it; values that are never saved together share a register. What follows from the arguments
// and the thread's index alone is computed again instead, which also lets a vectoriser see how it
// varies.
#include "ir2cl/forms/cut.h"

#include "ir2cl/forms/forms.h"

enum { MOST_RECOMPUTED = 40 }; // instructions, for one value

typedef struct {
    Value value, variable;
    size_t place; // its register
    VECTOR(size_t) points;
} Crossing;

typedef struct {
    Block stop;
    VECTOR(Crossing *) live;
} Stop;

typedef struct {
    Cut cut;
    Value function;
    VECTOR(Stop) stops; // by point
    Map resumes;        // block -> its point
    Map costs;
    VECTOR(Crossing *) crossings;
    Uniformity block, warp;
    bool is_in_step;
    Sections *sections; // NULL if the whole kernel is cut
} Cutter;

// A value from outside a section stays as it is while threads stop in there. So one is saved only
// at points for which this gives what it does for the value's own block, and that is not NULL.
static const void *scope_of(const Cutter *cutter, Block block) {
    return cutter->sections ? map_get(&cutter->sections->holding, block) : cutter;
}

static size_t add_register(Cutter *cutter, Type type, const char *name, Sameness sameness) {
    Value variable = LLVMBuildAlloca(at_end(cutter->cut.entry), type, name);
    PUSH(cutter->cut.registers, (FormRegister){variable, type, name, sameness});
    return cutter->cut.registers.count - 1;
}

static Sameness sameness_of(const Cutter *cutter, Value value) {
    if (!cutter->is_in_step) return VARYING;
    if (is_uniform(&cutter->block, value)) return SAME_IN_BLOCK;
    return is_uniform(&cutter->warp, value) ? SAME_IN_ROW : VARYING;
}

static Value register_at(const Cutter *cutter, size_t place) {
    return cutter->cut.registers.items[place].variable;
}

static void make_entry(Cutter *cutter) {
    Block start = LLVMGetEntryBasicBlock(cutter->function);
    cutter->cut.entry = LLVMInsertBasicBlock(start, "start");
    Values instructions = instructions_of(cutter->function);
    EACH(alloca, instructions) {
        if (!LLVMIsAAllocaInst(alloca)) continue;
        move(alloca, at_end(cutter->cut.entry));
        PUSH(cutter->cut.arrays,
             (LocalArray){alloca, alloca_bytes(alloca), LLVMGetAlignment(alloca)});
    }
    static const char *const names[] = {"point", "mask", "value", "source"};
    for (size_t i = 0; i < COUNT_OF(names); i++) add_register(cutter, I32, names[i], VARYING);
    PUSH(cutter->cut.points, (Point){.is_together = true});
    PUSH(cutter->stops, (Stop){0});
}

static uint32_t constant_operand(Value user, unsigned index) {
    return (uint32_t)LLVMConstIntGetZExtValue(operand(user, index));
}

// The offer is stored before the stop, and the result loaded after it.
static void split_at(Cutter *cutter, Value call, const FlowNode *node) {
    const Sync *sync = sync_of(call);
    Offer offer = build_offer(call);
    Builder builder = before(call);
    size_t number = cutter->cut.points.count;
    Value stopping =
        LLVMBuildStore(builder, int32((uint32_t)number), register_at(cutter, REGISTER_POINT));
    // When all its partners are here, a shuffle needs no mask, and a constant one no source.
    bool is_plain_shuffle = cutter->is_in_step && sync->source;
    bool is_permutation = is_plain_shuffle && LLVMIsAConstantInt(operand(call, 2)) &&
                          LLVMIsAConstantInt(operand(call, 3));
    if (sync->scope == SYNC_WARP && !is_plain_shuffle)
        LLVMBuildStore(builder, offer.mask, register_at(cutter, REGISTER_MASK));
    if (LLVMTypeOf(call) != VOID && sync->scope != SYNC_CONVERGE)
        LLVMBuildStore(builder, offer.value, register_at(cutter, REGISTER_VALUE));
    if (sync->source && !is_permutation)
        LLVMBuildStore(builder, offer.source, register_at(cutter, REGISTER_SOURCE));

    Block resume = LLVMGetInstructionParent(call), stop = split_before(call);
    LLVMBuildBr(at_end(stop), resume);
    if (cutter->sections) map_put(&cutter->sections->holding, stop, scope_of(cutter, resume));
    PUSH(cutter->cut.points, (Point){.sync = sync,
                                     .has_result = LLVMTypeOf(call) != VOID,
                                     .line = position_of(call).line,
                                     .node = node,
                                     .is_permutation = is_permutation,
                                     .lane = is_permutation ? constant_operand(call, 2) : 0,
                                     .clamp = is_permutation ? constant_operand(call, 3) : 0,
                                     .fixed_mask = LLVMIsAConstantInt(offer.mask),
                                     .reach = offer.reach,
                                     .stopping = stopping,
                                     .is_turn = is_call_to(call, TURN_CALL),
                                     .is_together = !map_get(&cutter->block.parted, node->block)});
    PUSH(cutter->stops, (Stop){.stop = stop});
    Value result = NULL;
    if (LLVMTypeOf(call) != VOID) {
        result = LLVMBuildLoad2(before(call), I32, register_at(cutter, REGISTER_VALUE), "");
        map_put(&cutter->block.varying, result, map_get(&cutter->block.varying, call));
        map_put(&cutter->warp.varying, result, map_get(&cutter->warp.varying, call));
    }
    replace(call, result);
}

// A split gives a block a new start, so these are known only after the last one.
static void find_resumes(Cutter *cutter) {
    cutter->cut.points.items[0].resume = LLVMGetNextBasicBlock(cutter->cut.entry);
    for (size_t point = 1; point < cutter->stops.count; point++) {
        Block resume = successors_of(cutter->stops.items[point].stop).items[0];
        cutter->cut.points.items[point].resume = resume;
        map_put_number(&cutter->resumes, resume, point);
    }
}

// Walks back from each use to the definition, noting the points on the way.
static void find_crossings(Cutter *cutter, Value value) {
    Block home = LLVMGetInstructionParent(value);
    const void *scope = scope_of(cutter, home);
    if (!scope) return;
    Blocks work = {0};
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        Value user = LLVMGetUser(use);
        for (unsigned i = 0; i < operand_count(user); i++) {
            Block block = LLVMGetInstructionParent(place_of_use(user, i));
            if (operand(user, i) == value && block != home) PUSH(work, block);
        }
    }
    Crossing crossing = {.value = value};
    Map seen = {0};
    EACH(block, work) {
        if (block == home || map_get(&seen, block)) continue;
        map_put(&seen, block, block);
        size_t point = map_get_number(&cutter->resumes, block);
        if (point && scope_of(cutter, cutter->stops.items[point].stop) == scope)
            PUSH(crossing.points, point);
        Blocks predecessors = predecessors_of(block);
        EACH(from, predecessors) PUSH(work, from);
    }
    if (!crossing.points.count) return;
    Crossing *kept = NEW(Crossing, 1);
    *kept = crossing;
    PUSH(cutter->crossings, kept);
    EACH(point, crossing.points) PUSH(cutter->stops.items[point].live, kept);
}

static bool is_cheap(Value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    if (opcode == LLVMCall)
        return is_pure_call(instruction) && primitive_of(instruction) != PRIMITIVE_LOOK_UP &&
               (primitive_of(instruction) || LLVMGetNumArgOperands(instruction) == 0);
    if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem)
        return LLVMIsAConstantInt(operand(instruction, 1)) != NULL;
    return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
           opcode == LLVMICmp || opcode == LLVMSelect || opcode == LLVMGetElementPtr;
}

// Such as a warp's number. It is better saved, so that a vectoriser sees that it doesn't vary.
static bool drops_lane(const Cutter *cutter, Value value) {
    if (sameness_of(cutter, value) != SAME_IN_ROW) return false;
    for (unsigned i = 0; i < operand_count(value); i++)
        if (sameness_of(cutter, operand(value, i)) == VARYING) return true;
    return false;
}

// How many instructions compute a value again, plus 1; more than MOST_RECOMPUTED if it can't be.
static size_t cost_of(Cutter *cutter, Value value) {
    if (!LLVMIsAInstruction(value) || LLVMIsAAllocaInst(value) ||
        (!map_get(&cutter->costs, value) && !scope_of(cutter, LLVMGetInstructionParent(value))))
        return 1;
    size_t cost = map_get_number(&cutter->costs, value);
    if (cost) return cost;
    cost = is_cheap(value) && !drops_lane(cutter, value) ? 2 : MOST_RECOMPUTED + 1;
    for (unsigned i = 0; i < operand_count(value) && cost <= MOST_RECOMPUTED; i++) {
        Value input = operand(value, i);
        size_t more = cost_of(cutter, input) - 1;
        bool is_index =
            is_pointer(input) || LLVMGetTypeKind(LLVMTypeOf(input)) == LLVMIntegerTypeKind;
        // A uniform index that must be saved is as good as an argument.
        if (more < MOST_RECOMPUTED || !is_index || sameness_of(cutter, input) == VARYING)
            cost += more;
    }
    map_put_number(&cutter->costs, value, cost);
    return cost;
}

static Value recompute(Cutter *cutter, Value value, Value place, Map *made) {
    size_t cost = cost_of(cutter, value);
    if (cost == 1 || cost > MOST_RECOMPUTED) return value;
    Value copy = map_get(made, value);
    if (copy) return copy;
    copy = LLVMInstructionClone(value);
    for (unsigned i = 0; i < operand_count(value); i++)
        LLVMSetOperand(copy, i, recompute(cutter, operand(value, i), place, made));
    insert(before(place), copy, name_of(value));
    map_put(made, value, copy);
    map_put_number(&cutter->costs, copy, cost);
    return copy;
}

// Each block that uses such a value computes it itself, so it crosses no point.
static void recompute_at_uses(Cutter *cutter, Value value, Map *made_in) {
    Values users = users_of(value);
    EACH(user, users) {
        for (unsigned i = 0; i < operand_count(user); i++) {
            Block block = LLVMGetInstructionParent(place_of_use(user, i));
            if (operand(user, i) != value || block == LLVMGetInstructionParent(value)) continue;
            Map *made = map_get(made_in, block);
            if (!made) {
                map_put(made_in, block, made = NEW(Map, 1));
                map_put(made, block, first_after_phis(block));
            }
            set_use(user, i, recompute(cutter, value, map_get(made, block), made));
        }
    }
}

static void assign_register(Cutter *cutter, Crossing *crossing) {
    Type type = LLVMTypeOf(crossing->value);
    Sameness sameness = sameness_of(cutter, crossing->value);
    bool *taken = NEW(bool, cutter->cut.registers.count);
    EACH(point, crossing->points)
        EACH(other, cutter->stops.items[point].live) {
            taken[other->place] = true;
        }
    for (size_t i = FIRST_SAVED_REGISTER; i < cutter->cut.registers.count; i++) {
        FormRegister held = cutter->cut.registers.items[i];
        if (taken[i] || held.type != type || held.sameness != sameness) continue;
        crossing->place = i;
        return;
    }
    const char *name = format("%s", name_of(crossing->value));
    crossing->place = add_register(cutter, type, name, sameness);
}

void copy_variable(Builder builder, Value from, Value to) {
    LLVMBuildStore(builder, LLVMBuildLoad2(builder, LLVMGetAllocatedType(from), from, ""), to);
}

static void save_and_restore(Cutter *cutter, size_t point) {
    const Stop *stop = &cutter->stops.items[point];
    Value jump = LLVMGetBasicBlockTerminator(stop->stop);
    Value first = LLVMGetFirstInstruction(cutter->cut.points.items[point].resume);
    cutter->cut.points.items[point].resumed = first;
    EACH(crossing, stop->live) {
        copy_variable(before(jump), crossing->variable, register_at(cutter, crossing->place));
        copy_variable(before(first), register_at(cutter, crossing->place), crossing->variable);
    }
    LLVMSetSuccessor(jump, 0, cutter->cut.meet);
}

static Values points_in_order(const Flow *flow) {
    Values calls = {0}, turns = {0};
    EACH(node, flow->nodes) {
        while (turns.count && !is_in_loop(node, node_holding(flow, turns.items[turns.count - 1])))
            PUSH(calls, turns.items[--turns.count]);
        FOR_INSTRUCTIONS(call, node->block)
            if (sync_of(call)) PUSH(*(is_call_to(call, TURN_CALL) ? &turns : &calls), call);
    }
    while (turns.count) PUSH(calls, turns.items[--turns.count]);
    return calls;
}

static void split_at_all(Cutter *cutter, const Flow *flow, Values calls) {
    if (calls.count >= POINT_EXITED)
        fail_at(calls.items[0], "a kernel can have at most %d synchronisation points",
                POINT_EXITED - 1);
    make_entry(cutter);
    Nodes nodes = {0};
    EACH(call, calls) PUSH(nodes, node_holding(flow, call));
    EACH(call, calls) split_at(cutter, call, nodes.items[call_index]);
    find_resumes(cutter);
}

static void keep_crossing_values(Cutter *cutter) {
    Map made_in = {0};
    Values instructions = instructions_of(cutter->function);
    EACH(value, instructions) cost_of(cutter, value); // before any has a copy as an operand
    for (size_t i = instructions.count; i-- > 0;) {
        size_t cost = cost_of(cutter, instructions.items[i]);
        if (cost > 1 && cost <= MOST_RECOMPUTED)
            recompute_at_uses(cutter, instructions.items[i], &made_in);
    }
    EACH(value, instructions)
        if (!LLVMIsAAllocaInst(value)) find_crossings(cutter, value);
    EACH(crossing, cutter->crossings) assign_register(cutter, crossing);
    EACH(crossing, cutter->crossings) crossing->variable = demote(crossing->value);

    cutter->cut.meet = LLVMAppendBasicBlock(cutter->function, "meet");
    for (size_t point = 1; point < cutter->stops.count; point++) save_and_restore(cutter, point);
}

Cut cut_kernel(Value function, bool is_in_step) {
    Cutter cutter = {.function = function, .is_in_step = is_in_step};
    Flow flow = analyse_flow(function);
    if (is_in_step) {
        cutter.block = analyse_uniformity(&flow, ACROSS_BLOCK | ACROSS_IN_STEP);
        cutter.warp = analyse_uniformity(&flow, ACROSS_WARP | ACROSS_IN_STEP);
    }
    split_at_all(&cutter, &flow, points_in_order(&flow));
    keep_crossing_values(&cutter);
    Values instructions = instructions_of(function);
    EACH(exit, instructions) {
        if (!LLVMIsAReturnInst(exit)) continue;
        LLVMBuildStore(before(exit), int32(POINT_EXITED), register_at(&cutter, REGISTER_POINT));
        LLVMBuildBr(before(exit), cutter.cut.meet);
        replace(exit, NULL);
    }
    return cutter.cut;
}

Cut cut_sections(Value function, Sections *sections) {
    Cutter cutter = {.function = function, .sections = sections};
    Flow flow = analyse_flow(function);
    Values points = points_in_order(&flow), calls = {0};
    EACH(section, sections->all) {
        section->loop = node_of(&flow, section->start)->loop;
        section->first = calls.count + 1;
        EACH(call, points) {
            if (call != section->end &&
                scope_of(&cutter, LLVMGetInstructionParent(call)) == section)
                PUSH(calls, call);
        }
        PUSH(calls, section->end);
        section->last = calls.count;
    }
    split_at_all(&cutter, &flow, calls);
    EACH(section, sections->all)
        map_put(&sections->holding, cutter.cut.points.items[section->last].resume, NULL);
    keep_crossing_values(&cutter);
    return cutter.cut;
}

Value read_register(const Cut *cut, size_t place, Builder builder) {
    const FormRegister *held = &cut->registers.items[place];
    return LLVMBuildLoad2(builder, I32, held->variable, held->name);
}
