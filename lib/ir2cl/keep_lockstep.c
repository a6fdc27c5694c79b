// Needs inlined kernels whose loads and stores are as the user wrote them. Before sm_70 a warp ran
// in step, and old code passes data through shared memory with no barrier. Where a store is
// followed by a load of another element of that array, with nothing between that orders memory,
// this makes the warp's lanes meet before each access that could conflict with an earlier one.
// It applies to volatile accesses, and below sm_70 to all.
#include "ir2cl/analysis/flow.h"
#include "ir2cl/passes.h"
#include "ir2cl/sync.h"

enum { FIRST_ARCH_WITHOUT_LOCKSTEP = 70, MOST_DEPTH = 8 };

typedef struct {
    const Flow *flow;
    bool is_old;
    Map arrays;    // access -> the shared array that it touches
    Map exchanged; // arrays that lanes pass data through
    Value dynamic; // stands for every extern array, and for pointers that may reach several
} Search;

static Value array_behind(Search *search, Value pointer, Map *seen) {
    if (map_get(seen, pointer)) return NULL;
    map_put(seen, pointer, pointer);
    if (LLVMIsAGlobalVariable(pointer) && space_of(pointer) == SPACE_SHARED)
        return LLVMIsDeclaration(pointer) ? search->dynamic : pointer;
    if (is_call_to(pointer, "__cocl_shared_pointer")) return search->dynamic;
    LLVMOpcode opcode = opcode_of(pointer);
    if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast && opcode != LLVMPHI &&
        opcode != LLVMSelect)
        return NULL;
    Value found = NULL;
    for (unsigned i = 0; i < operand_count(pointer); i++) {
        Value array = is_pointer(operand(pointer, i))
                          ? array_behind(search, operand(pointer, i), seen)
                          : NULL;
        if (array) found = found && found != array ? search->dynamic : array;
    }
    return found;
}

// Nothing has merged equal expressions yet.
static bool is_same(Value a, Value b, unsigned depth) {
    if (a == b) return true;
    if (!depth || !LLVMIsAInstruction(a) || opcode_of(a) != opcode_of(b) ||
        LLVMTypeOf(a) != LLVMTypeOf(b) || operand_count(a) != operand_count(b))
        return false;
    if (LLVMIsAGetElementPtrInst(a)
            ? LLVMGetGEPSourceElementType(a) != LLVMGetGEPSourceElementType(b)
            : !LLVMIsABinaryOperator(a) && !LLVMIsACastInst(a) && !is_pure_call(a))
        return false;
    for (unsigned i = 0; i < operand_count(a); i++)
        if (!is_same(operand(a, i), operand(b, i), depth - 1)) return false;
    return true;
}

// Whether a value may differ from one turn of a loop to the next.
static bool may_change(const Flow *flow, Value value, unsigned depth) {
    if (!LLVMIsAInstruction(value) || !node_holding(flow, value)->loop) return false;
    if (!depth || LLVMIsAPHINode(value) || address_of(value)) return true;
    for (unsigned i = 0; i < operand_count(value); i++)
        if (may_change(flow, operand(value, i), depth - 1)) return true;
    return false;
}

typedef struct {
    Value access;
    bool is_from_last_turn;
} Pending;
typedef VECTOR(Pending) Pendings;

static bool conflicts(const Search *search, Pending earlier, Value access) {
    Value a = map_get(&search->arrays, earlier.access), b = map_get(&search->arrays, access);
    if (a != b && a != search->dynamic && b != search->dynamic) return false;
    if (LLVMIsALoadInst(earlier.access) && LLVMIsALoadInst(access)) return false;
    if (!search->is_old && !LLVMGetVolatile(earlier.access) && !LLVMGetVolatile(access))
        return false;
    // A thread's own element, unless every lane has the same one.
    Value address = address_of(access);
    return LLVMIsConstant(address) || !is_same(address_of(earlier.access), address, MOST_DEPTH) ||
           (earlier.is_from_last_turn && may_change(search->flow, address, MOST_DEPTH));
}

static bool add_pending(Pendings *pendings, Pending new) {
    EACH(old, *pendings) {
        if (old.access == new.access && old.is_from_last_turn >= new.is_from_last_turn)
            return false;
    }
    PUSH(*pendings, new);
    return true;
}

static void visit(Search *search, Value access, Pendings *pendings, bool inserts) {
    Value array = map_get(&search->arrays, access);
    bool must_meet = false;
    EACH(earlier, *pendings) {
        if (!conflicts(search, earlier, access)) continue;
        if (LLVMIsALoadInst(access)) {
            map_put(&search->exchanged, array, array);
            map_put(&search->exchanged, map_get(&search->arrays, earlier.access), array);
        }
        must_meet |= inserts && map_get(&search->exchanged, array);
    }
    if (must_meet) {
        build_converge(before(access));
        pendings->count = 0;
    }
    add_pending(pendings, (Pending){access, false});
}

// Carries the accesses since the last synchronisation along every path.
static void sweep(Search *search, bool inserts) {
    Pendings *at_start = NEW(Pendings, search->flow->nodes.count);
    for (bool changed = true; changed;) {
        changed = false;
        EACH(node, search->flow->nodes) {
            Pendings pendings = {0};
            EACH(pending, at_start[node->order]) PUSH(pendings, pending);
            FOR_INSTRUCTIONS(instruction, node->block) {
                if (orders_memory(callee_name(instruction)) && sync_of(instruction))
                    pendings.count = 0;
                if (map_get(&search->arrays, instruction))
                    visit(search, instruction, &pendings, inserts);
            }
            EACH(next, node->successors)
                EACH(pending, pendings) {
                    pending.is_from_last_turn |= is_back_edge(node, next);
                    changed |=
                        add_pending(&at_start[next->order], pending) && is_back_edge(node, next);
                }
        }
    }
}

static void keep(Value kernel, bool is_old) {
    Search search = {.is_old = is_old, .dynamic = kernel};
    Values instructions = instructions_of(kernel);
    bool is_volatile = false;
    EACH(access, instructions) {
        if (!LLVMIsALoadInst(access) && !LLVMIsAStoreInst(access)) continue;
        Value array = array_behind(&search, address_of(access), &(Map){0});
        if (array) map_put(&search.arrays, access, array);
        is_volatile |= array && LLVMGetVolatile(access);
    }
    if (!search.arrays.count || (!is_old && !is_volatile)) return;
    Flow flow = analyse_flow(kernel);
    search.flow = &flow;
    sweep(&search, false);
    if (search.exchanged.count) sweep(&search, true);
}

void keep_lockstep(Translation *translation) {
    EACH(kernel, translation->kernels)
        keep(kernel, translation->options.arch < FIRST_ARCH_WITHOUT_LOCKSTEP);
}
