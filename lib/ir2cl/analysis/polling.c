// Finds the loops that poll, which are those whose exits depend on memory that another thread may
// change meanwhile. What the exits depend on is their slice: their operands, the branches that
// decide whether those run, and the stores that their loads may read. Every atomic or volatile
// access in the slice polls, but for two idioms that are proved to end without help: retrying a
// compare-and-swap, and adding to a counter until it reaches a limit (taking tickets).
#include "ir2cl/analysis/polling.h"

#include "ir2cl/analysis/strides.h"
#include "ir2cl/analysis/sync.h"
#include "ir2cl/ir/expression.h"
#include "ir2cl/ir/primitives.h"

enum { MOST_DEPTH = 4 };

typedef struct {
    const Flow *flow;
    const Nodes *deciders; // by order: the branches that a node is control-dependent on
    const FlowNode *header;
    Nodes latches, exits;
    Values writes;
    bool has_fence;
    bool rereads;    // something in it, such as an atomic, makes nvcc repeat its plain loads
    bool is_counted; // it tests a counter on every turn
    Map is_sliced;   // instructions and nodes
    Values slice;
} Loop;

static Value branch_of(const FlowNode *node) { return LLVMGetBasicBlockTerminator(node->block); }

static Value condition_of(const FlowNode *node) {
    Value branch = branch_of(node);
    return LLVMIsABranchInst(branch) && LLVMIsConditional(branch) ? LLVMGetCondition(branch) : NULL;
}

static bool holds(const Loop *loop, Value value) {
    const FlowNode *node = LLVMIsAInstruction(value) ? node_holding(loop->flow, value) : NULL;
    return node && is_in_loop(node, loop->header);
}

static bool is_fixed(const Loop *loop, Value value) {
    return !changes_in(loop->flow, value, loop->header, MOST_DEPTH);
}

static bool is_on_every_turn(const Loop *loop, const FlowNode *node) {
    EACH(latch, loop->latches)
        if (!dominates(node, latch)) return false;
    return true;
}

// The value of an exit's condition that stays in the loop.
static bool staying_outcome(const Loop *loop, const FlowNode *exit) {
    return is_in_loop(node_of(loop->flow, LLVMGetSuccessor(branch_of(exit), 0)), loop->header);
}

static bool is_counter(const Loop *loop, Value value) {
    for (unsigned depth = 0; depth < MOST_DEPTH && holds(loop, value); depth++) {
        if (LLVMIsAPHINode(value) && node_holding(loop->flow, value) == loop->header)
            for (unsigned i = 0; i < operand_count(value); i++)
                if (step_of(value, operand(value, i))) return true;
        if (!LLVMIsACastInst(value) && opcode_of(value) != LLVMAdd) break;
        value = operand(value, 0);
    }
    return false;
}

static bool is_private(Value access) { return space_of(address_of(access)) == SPACE_GENERIC; }

static Loop describe(const Flow *flow, const Nodes *deciders, const FlowNode *header) {
    Loop loop = {.flow = flow, .deciders = deciders, .header = header};
    EACH(from, header->predecessors)
        if (is_back_edge(from, header)) PUSH(loop.latches, from);
    for (size_t n = header->order; n < flow->nodes.count; n++) {
        FlowNode *node = flow->nodes.items[n];
        if (!is_in_loop(node, header)) break;
        bool leaves = false;
        EACH(next, node->successors) leaves |= !is_in_loop(next, header);
        if (leaves) PUSH(loop.exits, node);
        FOR_INSTRUCTIONS(instruction, node->block) {
            if (LLVMGetMetadata(instruction, never_waits_mark())) continue;
            bool is_access = address_of(instruction) != NULL;
            if (is_access && !LLVMIsALoadInst(instruction)) PUSH(loop.writes, instruction);
            loop.has_fence |= is_fence(instruction);
            loop.rereads |= is_access ? !is_plain_access(instruction) && !is_private(instruction)
                                      : orders_memory(callee_name(instruction));
        }
    }
    EACH(exit, loop.exits) {
        Value test = condition_of(exit);
        loop.is_counted |=
            test && LLVMIsAICmpInst(test) && is_on_every_turn(&loop, exit) &&
            (is_counter(&loop, operand(test, 0)) || is_counter(&loop, operand(test, 1)));
    }
    return loop;
}

// The value whose bits these are. A compare-and-swap stands for what it found.
static Value source_of_bits(Value value) {
    while (opcode_of(value) == LLVMBitCast || opcode_of(value) == LLVMFreeze ||
           is_call_to(value, "__cocl_f64_to_bits") || is_call_to(value, "__cocl_f64_from_bits") ||
           (LLVMIsAExtractValueInst(value) && *LLVMGetIndices(value) == 0))
        value = operand(value, 0);
    return value;
}

// Whether a test can only have this outcome if the swap found what it did not expect.
static bool implies_failure(Value test, bool outcome, Value swap, unsigned depth) {
    LLVMOpcode opcode = opcode_of(test);
    if (opcode == LLVMExtractValue) return operand(test, 0) == swap && !outcome;
    if (depth && opcode == LLVMXor && is_exactly(operand(test, 1), 1))
        return implies_failure(operand(test, 0), !outcome, swap, depth - 1);
    bool needs_both = opcode == (outcome ? LLVMAnd : LLVMOr);
    if (opcode == LLVMSelect) needs_both = is_exactly(operand(test, outcome ? 2 : 1), !outcome);
    for (unsigned i = 0; depth && needs_both && i < operand_count(test); i++)
        if (implies_failure(operand(test, i), outcome, swap, depth - 1)) return true;
    bool says_unequal = false;
    if (opcode == LLVMICmp)
        says_unequal = LLVMGetICmpPredicate(test) == (outcome ? LLVMIntNE : LLVMIntEQ);
    if (opcode == LLVMFCmp)
        says_unequal = LLVMGetFCmpPredicate(test) == (outcome ? LLVMRealUNE : LLVMRealOEQ);
    if (is_call_to(test, "__cocl_eq_f64")) says_unequal = !outcome;
    if (!says_unequal) return false;
    Value a = source_of_bits(operand(test, 0)), b = source_of_bits(operand(test, 1));
    Value expected = source_of_bits(operand(swap, 1));
    return (a == swap && b == expected) || (a == expected && b == swap);
}

static bool expects_last_seen(const Loop *loop, Value swap) {
    Value expected = source_of_bits(operand(swap, 1));
    if (!holds(loop, expected)) return false;
    if (LLVMIsALoadInst(expected)) return address_of(expected) == address_of(swap);
    if (!LLVMIsAPHINode(expected) || node_holding(loop->flow, expected) != loop->header)
        return false;
    for (unsigned i = 0; i < operand_count(expected); i++)
        if (is_in_loop(node_of(loop->flow, LLVMGetIncomingBlock(expected, i)), loop->header) &&
            source_of_bits(operand(expected, i)) != swap)
            return false;
    return true;
}

// A loop that leaves when a swap succeeds, and otherwise expects what is there now, ends on its
// next turn unless another thread has got on.
static bool only_retries(const Loop *loop) {
    EACH(swap, loop->writes) {
        if (!LLVMIsAAtomicCmpXchgInst(swap) || !is_fixed(loop, address_of(swap)) ||
            !expects_last_seen(loop, swap))
            continue;
        EACH(exit, loop->exits)
            if (condition_of(exit) && is_on_every_turn(loop, exit) &&
                implies_failure(condition_of(exit), staying_outcome(loop, exit), swap, MOST_DEPTH))
                return true;
    }
    return false;
}

static void add_to_slice(Loop *loop, Value value) {
    if (!holds(loop, value) || map_get(&loop->is_sliced, value)) return;
    map_put(&loop->is_sliced, value, value);
    PUSH(loop->slice, value);
}

static void add_deciders(Loop *loop, const FlowNode *node) {
    if (!node || !is_in_loop(node, loop->header) || map_get(&loop->is_sliced, node)) return;
    map_put(&loop->is_sliced, node, node);
    EACH(decider, loop->deciders[node->order]) add_to_slice(loop, branch_of(decider));
}

// A write may feed a load if this is the same for both: a global buffer, or else a whole space.
static const void *memory_of(Value access) {
    Value pointer = address_of(access);
    if (space_of(pointer) != SPACE_GLOBAL) return LLVMTypeOf(pointer);
    while (opcode_of(pointer) == LLVMGetElementPtr) pointer = operand(pointer, 0);
    return pointer;
}

static void slice_exits(Loop *loop) {
    Map is_read = {0};
    EACH(exit, loop->exits) add_to_slice(loop, branch_of(exit));
    EACH(value, loop->slice) {
        add_deciders(loop, node_holding(loop->flow, value));
        for (unsigned i = 0; i < operand_count(value); i++) {
            add_to_slice(loop, operand(value, i));
            if (LLVMIsAPHINode(value))
                add_to_slice(loop, LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(value, i)));
        }
        if (!LLVMIsALoadInst(value) || loop->is_counted || map_get(&is_read, memory_of(value)))
            continue;
        map_put(&is_read, memory_of(value), value);
        EACH(write, loop->writes) {
            if (memory_of(write) != memory_of(value)) continue;
            add_to_slice(loop, operand(write, LLVMIsAStoreInst(write) ? 0 : 1));
            add_deciders(loop, node_holding(loop->flow, write));
        }
    }
}

// Whether a comparison only makes the loop end, once one of its operands is large enough.
static bool ends_when_large(const Loop *loop, Value test, Value large) {
    LLVMIntPredicate p = LLVMGetICmpPredicate(test);
    if (p == LLVMIntEQ || p == LLVMIntNE) return false;
    bool is_less = p == LLVMIntULT || p == LLVMIntULE || p == LLVMIntSLT || p == LLVMIntSLE;
    Values users = users_of(test);
    EACH(user, users) {
        if (!map_get(&loop->is_sliced, user)) continue;
        if (!LLVMIsABranchInst(user)) return false;
        // The successor that small values take.
        unsigned small = is_less == (operand(test, 0) == large) ? 0 : 1;
        if (is_in_loop(node_of(loop->flow, LLVMGetSuccessor(user, 1 - small)), loop->header))
            return false;
    }
    return true;
}

static bool is_positive(Value value) {
    return LLVMIsAConstantInt(value) && LLVMConstIntGetSExtValue(value) > 0;
}

// Whether a value grows with one of its operands.
static bool grows_with(Value user, Value input) {
    switch (opcode_of(user)) {
    case LLVMPHI:
    case LLVMZExt:
    case LLVMSExt:
    case LLVMFreeze:
    case LLVMAdd: return true;
    case LLVMOr: return LLVMGetIsDisjoint(user);
    case LLVMMul:
    case LLVMShl: return is_positive(operand(user, 1));
    default: return sync_of(user) && sync_of(user)->source && operand(user, 1) == input;
    }
}

// An addition to a counter that only rises, in a loop that ends when that is large.
static bool takes_ticket(const Loop *loop, Value addition) {
    if (!LLVMIsAAtomicRMWInst(addition) ||
        LLVMGetAtomicRMWBinOp(addition) != LLVMAtomicRMWBinOpAdd ||
        !is_positive(operand(addition, 1)))
        return false;
    // A semaphore adds too, but takes its addition back when there was no room.
    EACH(write, loop->writes)
        if (write != addition && address_of(write) == address_of(addition)) return false;
    Map seen = {0};
    Values work = one_value(addition);
    EACH(value, work) {
        Values users = users_of(value);
        EACH(user, users) {
            if (!map_get(&loop->is_sliced, user) || map_get(&seen, user)) continue;
            map_put(&seen, user, user);
            if (LLVMIsAICmpInst(user) ? !ends_when_large(loop, user, value)
                                      : !grows_with(user, value))
                return false;
            if (!LLVMIsAICmpInst(user)) PUSH(work, user);
        }
    }
    return true;
}

static bool polls(const Loop *loop, Value access) {
    if (is_private(access) || LLVMGetMetadata(access, never_waits_mark())) return false;
    if (!is_plain_access(access)) return !takes_ticket(loop, access);
    bool stays = is_fixed(loop, address_of(access));
    if (loop->is_counted) return stays && loop->has_fence;
    bool is_unwritten = space_of(address_of(access)) == SPACE_GLOBAL && is_steady(access);
    return loop->has_fence || (stays && !is_unwritten);
}

static Nodes *find_deciders(const Flow *flow) {
    Nodes *deciders = NEW(Nodes, flow->nodes.count);
    EACH(node, flow->nodes) {
        if (!node->loop || node->successors.count < 2) continue;
        EACH(next, node->successors)
            for (FlowNode *at = next; at && at != node->join && at->loop; at = at->join)
                PUSH(deciders[at->order], node);
    }
    return deciders;
}

// Fills in both answers.
static void analyse(const Flow *flow, unsigned *spaces, Map *accesses) {
    const Nodes *deciders = find_deciders(flow);
    EACH(header, flow->nodes) {
        if (header->loop != header) continue;
        Loop loop = describe(flow, deciders, header);
        if (!loop.rereads || only_retries(&loop)) continue;
        slice_exits(&loop);
        EACH(access, loop.slice) {
            if (!address_of(access) || !polls(&loop, access)) continue;
            spaces[header->order] |= 1U << space_of(address_of(access));
            map_put(accesses, access, access);
        }
    }
}

unsigned *find_polled_spaces(const Flow *flow) {
    unsigned *spaces = NEW(unsigned, flow->nodes.count);
    analyse(flow, spaces, &(Map){0});
    return spaces;
}

Map find_polls(const Flow *flow) {
    Map accesses = {0};
    analyse(flow, NEW(unsigned, flow->nodes.count), &accesses);
    return accesses;
}
