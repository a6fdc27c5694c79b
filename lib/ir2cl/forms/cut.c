// Cuts a kernel at its synchronisation points, so that a thread can stop at one and go on later. A
// value that lives across a point waits in a variable, called a register; values that never wait
// together share one. It is saved at the first point after it is made, and restored at the last
// before it is used, so the code does not grow with points times values. What follows from the
// arguments and the thread's index alone is computed again instead, which also lets a vectoriser
// see how it varies.
#include "ir2cl/forms/cut.h"

#include "ir2cl/forms/forms.h"

#include <stdlib.h>

enum { MOST_RECOMPUTED = 40 }; // instructions, for one value

typedef struct {
    Value value, variable;
    size_t place; // its register
} Crossing;

typedef struct {
    Block stop;
    const void *scope;
    VECTOR(Crossing *) saved, restored;
    VECTOR(uint32_t) taken; // the registers that wait here
} Stop;

typedef enum { WALK_LIVE, WALK_UNSAVED, WALK_NEEDED, WALK_COUNT } Walk;

// A block, for the walks that follow one value.
typedef struct Passage Passage;
typedef VECTOR(Passage *) Passages;
struct Passage {
    Passages from, to;
    size_t resumes;           // the point that it follows, or 0
    Value latest[WALK_COUNT]; // the value for which each walk last came to its start
};

typedef struct {
    Cut cut;
    Value function;
    VECTOR(Stop) stops; // by point
    Map passages;       // by block
    Passages work;      // of the walk under way
    VECTOR(size_t) met; // the points that it has come to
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
    TEMPORARY Values instructions = instructions_of(cutter->function);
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

// Loads what a call gave, which varies as that did.
static Value load_result(Cutter *cutter, Value call, size_t place) {
    Value result = LLVMBuildLoad2(before(call), I32, register_at(cutter, place), "");
    map_put(cutter->block.varying, result, map_get(cutter->block.varying, call));
    map_put(cutter->warp.varying, result, map_get(cutter->warp.varying, call));
    return result;
}

// A matrix instruction has registers of its own, for its words. Its vector is only taken apart.
static void pass_words(Cutter *cutter, Value call, Value jump, Point *point) {
    point->matrix = callee_name(call);
    point->given_words = LLVMGetNumArgOperands(call) - 1;
    while (cutter->cut.word_count < larger(point->given_words, MATRIX_RESULTS))
        add_register(cutter, I32, format("words[%zu]", cutter->cut.word_count++), VARYING);
    for (unsigned i = 0; i < point->given_words; i++)
        LLVMBuildStore(before(jump), operand(call, 1 + i),
                       register_at(cutter, FIRST_SAVED_REGISTER + i));
    TEMPORARY Values parts = users_of(call);
    EACH(part, parts) {
        unsigned index = constant_operand(part, 1);
        if (index >= point->made_words) point->made_words = index + 1;
        replace(part, load_result(cutter, call, FIRST_SAVED_REGISTER + index));
    }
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
    bool has_result = LLVMTypeOf(call) == I32;
    if (sync->scope == SYNC_WARP && !is_plain_shuffle && !(cutter->is_in_step && is_matrix(sync)))
        LLVMBuildStore(builder, offer.mask, register_at(cutter, REGISTER_MASK));
    if (has_result && sync->scope != SYNC_CONVERGE)
        LLVMBuildStore(builder, offer.value, register_at(cutter, REGISTER_VALUE));
    if (sync->source && !is_permutation)
        LLVMBuildStore(builder, offer.source, register_at(cutter, REGISTER_SOURCE));

    Block resume = LLVMGetInstructionParent(call), stop = split_before(call);
    Value jump = LLVMBuildBr(at_end(stop), resume);
    if (cutter->sections) map_put(&cutter->sections->holding, stop, scope_of(cutter, resume));
    PUSH(cutter->cut.points, (Point){.sync = sync,
                                     .has_result = has_result,
                                     .line = position_of(call).line,
                                     .node = node,
                                     .is_permutation = is_permutation,
                                     .lane = is_permutation ? constant_operand(call, 2) : 0,
                                     .clamp = is_permutation ? constant_operand(call, 3) : 0,
                                     .fixed_mask = LLVMIsAConstantInt(offer.mask),
                                     .reach = offer.reach,
                                     .stopping = stopping,
                                     .is_turn = is_call_to(call, TURN_CALL),
                                     .is_together = !map_get(cutter->block.parted, node->block)});
    PUSH(cutter->stops, (Stop){.stop = stop});
    if (is_matrix(sync)) pass_words(cutter, call, jump, &cutter->cut.points.items[number]);
    replace(call, has_result ? load_result(cutter, call, REGISTER_VALUE) : NULL);
}

static Passage *passage_of(Cutter *cutter, Block block) {
    Passage *passage = map_get(&cutter->passages, block);
    if (!passage) map_put(&cutter->passages, block, passage = NEW(Passage, 1));
    return passage;
}

static void connect_passages(Cutter *cutter) {
    Blocks blocks = blocks_of(cutter->function);
    EACH(block, blocks) {
        Blocks successors = successors_of(block);
        EACH(next, successors) {
            Passage *from = passage_of(cutter, block), *to = passage_of(cutter, next);
            PUSH(from->to, to);
            PUSH(to->from, from);
        }
    }
    for (size_t point = 1; point < cutter->stops.count; point++) {
        Stop *stop = &cutter->stops.items[point];
        stop->scope = scope_of(cutter, stop->stop);
        passage_of(cutter, cutter->cut.points.items[point].resume)->resumes = point;
    }
}

// A split gives a block a new start, so these are known only after the last one.
static void find_resumes(Cutter *cutter) {
    cutter->cut.points.items[0].resume = LLVMGetNextBasicBlock(cutter->cut.entry);
    for (size_t point = 1; point < cutter->stops.count; point++) {
        Block resume = successors_of(cutter->stops.items[point].stop).items[0];
        cutter->cut.points.items[point].resume = resume;
    }
}

static void add_uses(Cutter *cutter, Value value) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        Value user = LLVMGetUser(use);
        for (unsigned i = 0; i < operand_count(user); i++) {
            if (operand(user, i) != value) continue;
            Block block = LLVMGetInstructionParent(place_of_use(user, i));
            if (block != LLVMGetInstructionParent(value))
                PUSH(cutter->work, passage_of(cutter, block));
        }
    }
}

// Follows a value from the blocks in `work`, and lists in `met` the points where it would wait.
//   WALK_LIVE goes back to its definition.
//   WALK_UNSAVED goes forward while it is live, as far as a point. A thread may run on past a turn.
//   WALK_NEEDED goes back as far as a point.
static void walk(Cutter *cutter, Value value, Walk kind) {
    Block block = LLVMGetInstructionParent(value);
    const Passage *home = passage_of(cutter, block);
    const void *scope = scope_of(cutter, block);
    cutter->met.count = 0;
    while (cutter->work.count) {
        Passage *at = cutter->work.items[--cutter->work.count];
        if (at == home || at->latest[kind] == value) continue;
        if (kind == WALK_UNSAVED && at->latest[WALK_LIVE] != value) continue;
        at->latest[kind] = value;
        if (at->resumes && cutter->stops.items[at->resumes].scope == scope) {
            PUSH(cutter->met, at->resumes);
            if (kind == WALK_NEEDED) continue;
            if (kind == WALK_UNSAVED && !cutter->cut.points.items[at->resumes].is_turn) continue;
        }
        Passages edges = kind == WALK_UNSAVED ? at->to : at->from;
        EACH(next, edges) PUSH(cutter->work, next);
    }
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
    TEMPORARY Values users = users_of(value);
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

// One that is free at all the points in `met`.
static size_t choose_register(Cutter *cutter, Value value) {
    Type type = LLVMTypeOf(value);
    Sameness sameness = sameness_of(cutter, value);
    size_t count = cutter->cut.registers.count,
           place = FIRST_SAVED_REGISTER + cutter->cut.word_count;
    bool *taken = NEW(bool, count);
    EACH(point, cutter->met)
        EACH(other, cutter->stops.items[point].taken) taken[other] = true;
    for (; place < count; place++) {
        const FormRegister *held = &cutter->cut.registers.items[place];
        if (!taken[place] && held->type == type && held->sameness == sameness) break;
    }
    free(taken);
    return place < count ? place
                         : add_register(cutter, type, format("%s", name_of(value)), sameness);
}

// Gives a value that lives across a point its register, and its places to be saved and restored.
static void find_crossing(Cutter *cutter, Value value) {
    Block home = LLVMGetInstructionParent(value);
    if (!scope_of(cutter, home)) return;
    add_uses(cutter, value);
    if (!cutter->work.count) return;
    walk(cutter, value, WALK_LIVE);
    if (!cutter->met.count) return;
    Crossing *crossing = NEW(Crossing, 1);
    *crossing = (Crossing){.value = value, .place = choose_register(cutter, value)};
    PUSH(cutter->crossings, crossing);
    EACH(point, cutter->met) PUSH(cutter->stops.items[point].taken, (uint32_t)crossing->place);

    Passages successors = passage_of(cutter, home)->to;
    EACH(next, successors) PUSH(cutter->work, next);
    walk(cutter, value, WALK_UNSAVED);
    EACH(point, cutter->met) {
        PUSH(cutter->stops.items[point].saved, crossing);
        PUSH(cutter->work, passage_of(cutter, cutter->stops.items[point].stop));
    }
    add_uses(cutter, value);
    walk(cutter, value, WALK_NEEDED);
    EACH(point, cutter->met) PUSH(cutter->stops.items[point].restored, crossing);
}

void copy_variable(Builder builder, Value from, Value to) {
    LLVMBuildStore(builder, LLVMBuildLoad2(builder, LLVMGetAllocatedType(from), from, ""), to);
}

static void save_and_restore(Cutter *cutter, size_t point) {
    const Stop *stop = &cutter->stops.items[point];
    Value jump = LLVMGetBasicBlockTerminator(stop->stop);
    Value first = LLVMGetFirstInstruction(cutter->cut.points.items[point].resume);
    Point *at = &cutter->cut.points.items[point];
    at->resumed = first;
    at->waiting = stop->taken.items;
    at->waiting_count = stop->taken.count;
    at->restored_count = stop->restored.count;
    EACH(crossing, stop->saved)
        copy_variable(before(jump), crossing->variable, register_at(cutter, crossing->place));
    EACH(crossing, stop->restored)
        copy_variable(before(first), register_at(cutter, crossing->place), crossing->variable);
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
    TEMPORARY Values instructions = instructions_of(cutter->function);
    EACH(value, instructions) cost_of(cutter, value); // before any has a copy as an operand
    for (size_t i = instructions.count; i-- > 0;) {
        size_t cost = cost_of(cutter, instructions.items[i]);
        if (cost > 1 && cost <= MOST_RECOMPUTED)
            recompute_at_uses(cutter, instructions.items[i], &made_in);
    }
    connect_passages(cutter);
    EACH(value, instructions)
        if (!LLVMIsAAllocaInst(value)) find_crossing(cutter, value);
    EACH(crossing, cutter->crossings) crossing->variable = demote(crossing->value);

    cutter->cut.meet = LLVMAppendBasicBlock(cutter->function, "meet");
    for (size_t point = 1; point < cutter->stops.count; point++) save_and_restore(cutter, point);
    release_items(&cutter->costs);
}

static Cutter new_cutter(Value function) {
    return (Cutter){.function = function, .block = all_uniform(), .warp = all_uniform()};
}

Cut cut_kernel(Value function, bool is_in_step) {
    Cutter cutter = new_cutter(function);
    cutter.is_in_step = is_in_step;
    Flow flow = analyse_flow(function);
    if (is_in_step) {
        cutter.block = analyse_uniformity(&flow, ACROSS_BLOCK | ACROSS_IN_STEP);
        cutter.warp = analyse_uniformity(&flow, ACROSS_WARP | ACROSS_IN_STEP);
    }
    split_at_all(&cutter, &flow, points_in_order(&flow));
    keep_crossing_values(&cutter);
    forget_uniformity(&flow);
    TEMPORARY Values instructions = instructions_of(function);
    EACH(exit, instructions) {
        if (!LLVMIsAReturnInst(exit)) continue;
        LLVMBuildStore(before(exit), int32(POINT_EXITED), register_at(&cutter, REGISTER_POINT));
        LLVMBuildBr(before(exit), cutter.cut.meet);
        replace(exit, NULL);
    }
    return cutter.cut;
}

Cut cut_sections(Value function, Sections *sections) {
    Cutter cutter = new_cutter(function);
    cutter.sections = sections;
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
